"""Parse a file once, however many questions the steps ask of it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

import pyarrow as pa

from kedro_dataprep.engines.duckdb.repeats import repeats_in
from kedro_dataprep.engines.duckdb.spool import Spool
from kedro_dataprep.table.arrow import arrow_type
from kedro_dataprep.table.source import FILE_PATH, Source

MOST_SOURCES, MOST_BYTES = 16, 2 << 30
"""Of temporary disk. Past either, the oldest copies go, since a notebook's engine lasts long."""
MOST_CODED_COLUMNS = 64
"""Each read goes through every dictionary, whichever columns it wants."""


class Holdings:
    """The sources that an engine has copies of."""

    def __init__(self, new_spool: Callable[[], Spool]) -> None:
        self._new_spool = new_spool
        self._held: dict[Source, _Held] = {}

    def hold(self, source: Source) -> None:
        """Copy it when it is next read, if that saves time and the copy is likely to fit."""
        if not source.is_parsed or 2 * source.size > MOST_BYTES or source in self._held:
            return
        while len(self._held) >= MOST_SOURCES or self._bytes() + source.size > MOST_BYTES:
            self._held.pop(next(iter(self._held))).spool.remove()
        self._held[source] = _Held(source, self._new_spool(), MOST_BYTES - self._bytes())

    def rows_of(self, source: Source) -> Source:
        return self._held.get(source, source)

    def _bytes(self) -> int:
        return sum(held.bytes for held in self._held.values())


class _Held(Source):
    def __init__(self, source: Source, spool: Spool, most_bytes: int) -> None:
        self.name, self.fields, self.lineage = source.name, source.fields, source.lineage
        self.spool = spool
        self.bytes = 0
        self._most_bytes = most_bytes
        self._kinds = dict((*source.fields, *source.lineage))
        self._source = source

    @property
    def size(self) -> int:
        return self._source.size

    def first_values(self, names: Collection[str]) -> Mapping[str, pa.Array]:
        return self._source.first_values(names)

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        plain = pa.schema((name, arrow_type(self._kinds[name])) for name in names)
        return self._rows.read(names).cast(plain)

    def read_coded(self, names: Sequence[str], coded: Collection[str]) -> Iterable[pa.RecordBatch]:
        return self._rows.read_coded(names, coded)

    @cached_property
    def _rows(self) -> Source:
        with suppress(OSError):  # a full disk costs only speed
            if self._copy():
                return self.spool
        self.spool.remove()
        self.bytes = 0
        return self._source

    def _copy(self) -> bool:
        few = self._kinds if len(self.fields) <= MOST_CODED_COLUMNS else ()
        coded = {FILE_PATH.name, *repeats_in(self._source, few).closely}
        self.spool.remove()  # an earlier try may have stopped halfway
        self.bytes = 0
        for batch in self._source.read_coded(list(self._kinds), coded):
            self.spool.write(batch)
            self.bytes += batch.get_total_buffer_size()
            if self.bytes > self._most_bytes:
                return False
        self.spool.close()
        return self.bytes > 0
