"""Parse a file once, however many questions the steps ask of it."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

import pyarrow as pa

from kedro_dataprep.engines.duckdb.repeats import repeats_in
from kedro_dataprep.engines.duckdb.spool import Spool
from kedro_dataprep.table.arrow import arrow_type
from kedro_dataprep.table.source import FILE_PATH, Source

MOST_BYTES = 2 << 30
"""Of temporary disk, for one source. A larger one is parsed for each question."""
MOST_CODED_COLUMNS = 64
"""Each read goes through every dictionary, whichever columns it wants."""


class Held(Source):
    """Another source's rows. They are copied into a spool when they are first read."""

    def __init__(self, source: Source, spool: Spool) -> None:
        self.name, self.fields, self.lineage = source.name, source.fields, source.lineage
        self._kinds = dict((*source.fields, *source.lineage))
        self._source = source
        self._spool = spool

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        plain = pa.schema((name, arrow_type(self._kinds[name])) for name in names)
        return self._rows.read(names).cast(plain)

    def read_coded(self, names: Sequence[str], coded: Collection[str]) -> Iterable[pa.RecordBatch]:
        return self._rows.read_coded(names, coded)

    @cached_property
    def _rows(self) -> Source:
        few = self._kinds if len(self.fields) <= MOST_CODED_COLUMNS else ()
        coded = {FILE_PATH.name, *repeats_in(self._source, few).closely}
        size = 0
        for batch in self._source.read_coded(list(self._kinds), coded):
            self._spool.write(batch)
            if (size := size + batch.get_total_buffer_size()) > MOST_BYTES:
                break
        self._spool.close()
        if 0 < size <= MOST_BYTES:
            return self._spool
        self._spool.remove()
        return self._source
