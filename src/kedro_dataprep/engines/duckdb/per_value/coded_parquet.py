"""Write coded text as Parquet with Arrow, which keeps the codes. DuckDB would hash each row."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy from pyarrow.parquet import ParquetWriter

from kedro_dataprep.table import arrays
from kedro_dataprep.table.arrow import CODED_TEXT

_TYPES = (CODED_TEXT, pa.bool8(), pa.bool_(), pa.int64(), pa.float64(), pa.date32())


def can_write(schema: pa.Schema) -> bool:
    """Whether Arrow stores these types just as DuckDB does, and faster."""
    return all(type_ in _TYPES for type_ in schema.types)


def write_parquet(
    path: Path, names: Sequence[str], schema: pa.Schema, batches: Iterable[Sequence[pa.Array]]
) -> int:
    """Returns how many rows it wrote. Each batch is a row group."""
    types = (pa.bool_() if type_ == pa.bool8() else type_ for type_ in schema.types)
    rows, stored = 0, pa.schema(zip(names, types, strict=True))
    with ParquetWriter(path, stored, store_schema=False) as writer:
        for columns in (columns for columns in batches if len(columns[0])):
            writer.write_batch(pa.record_batch(list(map(_stored, columns)), schema=stored))
            rows += len(columns[0])
    return rows


def _stored(column: pa.Array) -> pa.Array:
    if column.type == pa.bool8():
        return column.storage.cast(pa.bool_())
    if column.type != CODED_TEXT:
        return column
    # Parquet's dictionary has each value once, and no null. A removed row's must not be there.
    codes = np.from_dlpack(column.indices).view(np.int32)
    is_used = np.zeros(len(column.dictionary), np.bool_)
    is_used[codes] = True
    used = pc.dictionary_encode(column.dictionary.filter(arrays.mask(is_used)))
    return arrays.taken(used, (is_used.cumsum() - 1).take(codes))
