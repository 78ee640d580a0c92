"""Reading Parquet files, whose columns keep their types."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from kedro_dataprep.engines.files.header import column_names
from kedro_dataprep.engines.files.options import MEGABYTE
from kedro_dataprep.engines.files.reader import File, Part, Reader
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table.arrow import kind_of
from kedro_dataprep.table.kinds import Field

MOST_ROWS_AT_ONCE = 65_536


class ParquetReader(Reader):
    untyped = False

    def __init__(self, file: File) -> None:
        super().__init__(file)
        with self._opened() as parquet:
            self.stored = parquet.schema_arrow
        file.check_width(len(self.stored))
        self.fields = tuple(
            map(self._field, column_names(self.stored.names), self.stored.types, strict=True)
        )

    def _field(self, name: str, stored: pa.DataType) -> Field:
        try:
            return Field(name, kind_of(stored))
        except DataprepError as error:
            raise self.file.error(f"column {name!r}: {error}") from error

    def parts(self, columns: Sequence[int]) -> Iterator[Part]:
        stored = self.stored.names
        names = [stored[column] for column in columns]
        repeats = len(set(stored)) < len(stored)
        row = 2  # as if there were a header, so that rows are numbered alike in every format
        with self._opened() as parquet:
            batches = parquet.iter_batches(_batch_size(parquet), columns=None if repeats else names)
            for batch in batches:
                selected = batch.select(columns if repeats else names)
                yield Part(selected.columns, np.arange(row, row + len(batch)))
                row += len(batch)

    @contextmanager
    def _opened(self) -> Iterator[pq.ParquetFile]:
        with self.file.open() as stream:
            try:
                yield pq.ParquetFile(stream, pre_buffer=False, buffer_size=MEGABYTE)
            except pa.ArrowException as error:
                raise self.file.error(f"this is not a whole Parquet file. {error}") from error


def _batch_size(parquet: pq.ParquetFile) -> int:
    """Fewer rows at once where they are wide."""
    stored = parquet.metadata
    size = sum(stored.row_group(group).total_byte_size for group in range(stored.num_row_groups))
    row_size: int = max(size // max(stored.num_rows, 1), 8 * stored.num_columns, 1)
    return max(1, min(MOST_ROWS_AT_ONCE, 16 * MEGABYTE // row_size))
