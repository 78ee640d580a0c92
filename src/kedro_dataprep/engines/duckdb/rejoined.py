"""A source's rows beside what a query has computed for them."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
lazy from pyarrow.parquet import ParquetFile

from kedro_dataprep.table import arrays
from kedro_dataprep.table.arrow import arrow_type, conformed, kind_of
from kedro_dataprep.table.kinds import Field
from kedro_dataprep.table.source import ORDINAL, Source


class Rejoined(Source):
    """A row for each of a Parquet file's, with the source's row that has its `ORDINAL`.

    The file is in that order. It may leave rows of the source out, or repeat them.
    """

    def __init__(self, source: Source, path: Path) -> None:
        self._source = source
        self._file = ParquetFile(path)
        stored = self._file.schema_arrow
        self._added = {c.name: kind_of(c.type) for c in stored if c.name != ORDINAL.name}
        self.name, self.lineage = source.name, source.lineage
        self.fields = (*source.fields, *map(Field._make, self._added.items()))

    @property
    def size(self) -> int:
        return self._source.size

    def close(self) -> None:
        self._file.close()

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        kinds = dict((*self.fields, *self.lineage))
        schema = pa.schema((name, arrow_type(kinds[name])) for name in names)
        plain = (
            pa.record_batch(
                [*map(conformed, batch.columns, schema.types, strict=True)], schema=schema
            )
            for batch in self.read_coded(names, ())
        )
        return pa.RecordBatchReader.from_batches(schema, plain)

    def read_coded(self, names: Sequence[str], coded: Collection[str]) -> Iterator[pa.RecordBatch]:
        added = [name for name in names if name in self._added]
        own = [*dict.fromkeys([ORDINAL.name, *(name for name in names if name not in added)])]
        batches = iter(self._source.read_coded(own, coded))
        ordinals: Any = ()
        for computed in self._file.iter_batches(columns=[ORDINAL.name, *added]):
            while len(computed):
                wanted = np.from_dlpack(computed[0])
                while not len(ordinals) or ordinals[-1] < wanted[0]:
                    ordinals = np.from_dlpack((batch := next(batches))[0])
                wanted = wanted[: wanted.searchsorted(ordinals[-1], "right")]
                rows = _rows_at(batch, ordinals.searchsorted(wanted))
                beside, computed = computed[: len(rows)], computed[len(rows) :]
                columns = [(beside if name in added else rows)[name] for name in names]
                yield pa.RecordBatch.from_arrays(columns, names)


def _rows_at(batch: pa.RecordBatch, places: arrays.Integers) -> pa.RecordBatch:
    is_run = bool((np.diff(places) == 1).all())
    return batch.slice(places[0], len(places)) if is_run else batch.take(arrays.integers(places))
