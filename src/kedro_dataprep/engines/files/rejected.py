"""The rows that a run set aside, as a source that can be written like any other."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

import pyarrow as pa

from kedro_dataprep.engines.base import SqlEngine
from kedro_dataprep.table import Table
from kedro_dataprep.table.kinds import TEXT, Field
from kedro_dataprep.table.relations import Reject, upstream
from kedro_dataprep.table.source import Source
from kedro_dataprep.table.table import REASON

_ORIGIN = ("_file", "_row", REASON)


class RejectedRows(Source):
    """Those that could not be read, then those of each rejecting step, combined by column name.

    Attributes:
        unreadable: How many could not be read.
    """

    name = "rejected rows"

    def __init__(self, table: Table) -> None:
        """`table` has been run."""
        nodes = list(upstream(table.relation))
        self._engine = cast("SqlEngine[Any]", table.engine)
        self._rejects = [node for node in nodes if isinstance(node, Reject)]
        self._unread = [rows for source in table.sources if (rows := source.unreadable_rows())]
        self.unreadable = sum(map(len, self._unread))
        names = dict.fromkeys(name for reject in self._rejects for name in reject.record)
        origin = [name for name in _ORIGIN if name in names or self._unread or not names]
        data = [name for name in names if name not in _ORIGIN]
        self.fields = tuple(Field(name, TEXT) for name in (*data, *origin))

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        schema = pa.schema([(name, pa.string()) for name in names])

        def widened(batch: pa.RecordBatch) -> pa.RecordBatch:
            held = dict(zip(batch.schema.names, batch.columns, strict=True))
            empty = pa.nulls(len(batch), pa.string())
            return pa.RecordBatch.from_arrays([held.get(n, empty) for n in names], schema=schema)

        return pa.RecordBatchReader.from_batches(schema, map(widened, self._batches()))

    def _batches(self) -> Iterator[pa.RecordBatch]:
        for rows in self._unread:
            yield from rows.rename_columns(_ORIGIN).to_batches()
        for reject in self._rejects:
            for batch in self._engine.batches(self._engine.rejected[reject]):
                yield batch.rename_columns(list(reject.record))
