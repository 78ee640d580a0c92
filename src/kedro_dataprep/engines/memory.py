"""Rows that are already in memory, as a source."""

from collections.abc import Sequence

import pyarrow as pa

from kedro_dataprep.table.arrow import kind_of
from kedro_dataprep.table.kinds import Field
from kedro_dataprep.table.source import ORDINAL, Source

ROWS_A_BATCH = 65_536


class ArrowSource(Source):
    """An Arrow table, in its own order."""

    lineage: tuple[Field, ...] = (ORDINAL,)

    def __init__(self, rows: pa.Table, name: str = "memory", *, untyped: bool = False) -> None:
        self.name = name
        self.untyped = untyped
        self.fields = tuple(Field(column.name, kind_of(column.type)) for column in rows.schema)
        self.rows = rows

    @property
    def size(self) -> int:
        return int(self.rows.nbytes)

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        rows = self.rows
        if ORDINAL.name in names:
            rows = rows.append_column(ORDINAL.name, pa.arange(0, rows.num_rows))
        return rows.select(names).to_reader(ROWS_A_BATCH)


class FirstRows(Source):
    """The start of another source."""

    def __init__(self, source: Source, rows: int) -> None:
        self.name, self.fields, self.lineage = source.name, source.fields, source.lineage
        self.untyped = source.untyped
        self._source = source
        self._rows = rows

    @property
    def files(self) -> Sequence[str]:
        return self._source.files

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        whole, batches, wanted = self._source.read(names), [], self._rows
        for batch in whole:
            batches.append(batch[:wanted])
            if (wanted := wanted - len(batch)) <= 0:
                break
        return pa.RecordBatchReader.from_batches(whole.schema, batches)
