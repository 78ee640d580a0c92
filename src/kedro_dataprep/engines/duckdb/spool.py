"""Rows whose fields are slots, for a query to read."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from kedro_dataprep.table.source import Source

HELD_BYTES = 1 << 20
LITTLE = 32
"""Under one column in so many."""


class SlotSource(Source):
    """Its columns are in whatever types DuckDB gave them, so it declares no fields."""

    name = "computed rows"
    fields = ()

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        raise NotImplementedError


class Spool(SlotSource):
    """Written once, then read any number of times. Past a small size it goes to a file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._schema = pa.schema([])
        self._held: list[pa.RecordBatch] = []
        self._bytes = 0
        self._writer: pa.ipc.RecordBatchStreamWriter | None = None

    def write(self, batch: pa.RecordBatch) -> None:
        """A batch gives the schema, even if it has no rows."""
        self._schema = batch.schema
        if len(batch):
            self._held.append(batch)
            self._bytes += batch.get_total_buffer_size()
        if self._bytes > HELD_BYTES:
            self._writer = self._writer or pa.ipc.new_stream(str(self._path), batch.schema)
            self._writer.write_batch(_joined(self._held))
            self._held, self._bytes = [], 0

    def close(self) -> None:
        if self._writer:
            self._writer.close()

    def remove(self) -> None:
        """Forget what was written."""
        self._held, self._bytes, self._writer = [], 0, None
        self._path.unlink(missing_ok=True)

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        places = sorted(map(self._schema.get_field_index, names))

        def batches() -> Iterator[pa.RecordBatch]:
            if self._writer:
                only = pa.ipc.IpcReadOptions(included_fields=places)
                # A map skips the other columns, but counts as memory for those that are read.
                is_little = len(names) * LITTLE < len(self._schema)
                with (pa.memory_map if is_little else pa.OSFile)(str(self._path)) as file:
                    yield from (b.select(names) for b in pa.ipc.open_stream(file, options=only))
            if self._held:
                yield _joined([batch.select(names) for batch in self._held])

        schema = pa.schema(map(self._schema.field, names))
        return pa.RecordBatchReader.from_batches(schema, batches())


def _joined(batches: Sequence[pa.RecordBatch]) -> pa.RecordBatch:
    return pa.concat_batches(batches) if batches[1:] else batches[0]
