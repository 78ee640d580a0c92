"""One pass over a source: look its values up, filter its rows, and note what goes by."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import pyarrow as pa

from kedro_dataprep.engines.duckdb.per_value.aside import Aside
from kedro_dataprep.engines.duckdb.per_value.batch import Batch
from kedro_dataprep.engines.duckdb.per_value.domains import Domain, Domains
from kedro_dataprep.engines.duckdb.per_value.lookup import Lookup
from kedro_dataprep.engines.duckdb.per_value.per_row import ROWS_A_SLICE, RowFormulas
from kedro_dataprep.engines.duckdb.repeats import Repeats
from kedro_dataprep.engines.duckdb.spool import SlotSource, Spool
from kedro_dataprep.engines.files.ahead import one_ahead
from kedro_dataprep.table import arrays
from kedro_dataprep.table.arrays import Integers
from kedro_dataprep.table.arrow import CODED_TEXT, arrow_type, conformed
from kedro_dataprep.table.source import FILE_PATH, ORDINAL, Source

MOST_ENTRIES = 400_000
"""In all the lookups, beyond those expected. Past it they start afresh, to bound memory."""
ROWS_A_BATCH, BYTES_A_BATCH = 500_000, 16 << 20
WEIGHT = "`weight#0`"


@dataclass(eq=False)
class Tap:
    """Spools some slots of the rows for which every one of `flags` is 1.

    With a `domain`, that is one row for each of its entries, with how many there were as `WEIGHT`.

    Attributes:
        slots: By the name that each has in the spool.
        place: Spooled as `place`, by taps that share a spool.
    """

    flags: tuple[str, ...]
    domain: Domain | None
    spool: Spool
    slots: dict[str, str] = field(default_factory=dict)
    place: int = 0
    counts: Integers = field(default_factory=lambda: np.zeros(0, np.int64))


class Stream(SlotSource):
    """The rows for which every one of the domains' `flags` is 1. It can be read once.

    Attributes:
        rows_read: How many rows the source has given so far.
    """

    def __init__(
        self,
        source: Source,
        repeats: Repeats,
        domains: Domains,
        aside: Aside,
    ) -> None:
        self.taps: list[Tap] = []
        self.rows_read = 0
        self._source = source
        self._most_entries = MOST_ENTRIES + repeats.expected
        self.domains = domains
        self._aside = aside
        self._kinds = dict((*source.fields, *source.lineage))
        self._coded = {*repeats.closely, FILE_PATH.name}
        self._scanned: dict[str, None] = {}
        self._lookups: dict[Domain, Lookup] = {}
        self._formulas: dict[tuple[str, ...], RowFormulas] = {}
        self._batches: Iterator[Sequence[pa.Array]] | None = None

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        schema = self.schema(names)
        made = (pa.record_batch(columns, schema=schema) for columns in self.columns(schema))
        return pa.RecordBatchReader.from_batches(schema, chain.from_iterable(map(_sliced, made)))

    def schema(self, slots: Collection[str]) -> pa.Schema:
        """Get ready to give these. Text that is looked up stays coded, which is quicker to use."""
        self._open_lookups(slots)
        no_rows = self._no_rows()
        types = {slot: no_rows.column(slot, self.domains.flags).type for slot in slots}
        coded = (s for s in slots if s in self.domains.owners and types[s] == pa.string())
        types |= dict.fromkeys(coded, CODED_TEXT)
        return pa.schema((slot, types[slot]) for slot in slots)

    def columns(self, schema: pa.Schema) -> Iterator[Sequence[pa.Array]]:
        """For each batch, an array for each field of the latest `schema`."""
        self._batches = one_ahead(self._pass(schema))
        return self._batches

    def finish(self) -> None:
        """Go through whatever rows have not been asked for, for the taps' sake."""
        for _ in self._batches or self.columns(self.schema([])):
            pass

    def _open_lookups(self, slots: Collection[str]) -> None:
        owners = self.domains.owners
        pending = [*slots, *self.domains.flags]
        pending += (slot for tap in self.taps for slot in (*tap.flags, *tap.slots.values()))
        self._open_formulas(pending)
        wanted: dict[Domain, dict[str, None]] = {t.domain: {} for t in self.taps if t.domain}
        pending += (slot for domain in wanted for slot in domain.inputs)
        while pending:
            slot = pending.pop()
            if slot in owners and slot not in wanted.setdefault(owners[slot], {}):
                wanted[owners[slot]][slot] = None
                pending += owners[slot].inputs
            if name := self.domains.coded.get(slot) or self.domains.raw.get(slot):
                self._scanned[name] = None
            elif slot == ORDINAL.name:
                self._scanned[slot] = None
        for domain, own in wanted.items():
            self._lookups[domain] = Lookup(domain, self.domains.constants, [*own], self._aside)
        for domain in wanted:
            self._start(domain)

    def _open_formulas(self, wanted: list[str]) -> None:
        """Adds their inputs to `wanted`."""
        per_row = self.domains.per_row
        for flags in reversed(dict.fromkeys(formula.flags for formula in per_row.values())):
            if own := {slot for slot in wanted if slot in per_row and per_row[slot].flags == flags}:
                self._formulas[flags] = RowFormulas(self.domains, flags, own, self._aside)
                wanted += self._formulas[flags].inputs

    def _start(self, domain: Domain) -> Lookup:
        """The domain's lookup, with its first entry."""
        if not len(lookup := self._lookups[domain]):
            owners, first = self.domains.owners, np.zeros(1, np.int64)
            lookup.extend(
                [
                    pa.nulls(1, arrow_type(self._kinds[self.domains.coded[slot]]))
                    if owners[slot] is domain
                    else self._start(owners[slot]).taken(slot, first)
                    for slot in domain.inputs
                ]
            )
        return lookup

    def _no_rows(self) -> Batch:
        empty = {
            name: pa.chunked_array([pa.nulls(0, self._type_of(name))]) for name in self._scanned
        }
        return Batch(self.domains, self._lookups, self._formulas, empty, 0)

    def _type_of(self, name: str) -> pa.DataType:
        return CODED_TEXT if name in self._coded else arrow_type(self._kinds[name])

    def _pass(self, schema: pa.Schema) -> Iterator[Sequence[pa.Array]]:
        names = list(self._scanned) or [(*self._source.lineage, *self._source.fields)[0].name]
        flags = self.domains.flags
        self._tap(self._no_rows())
        for reads in one_ahead(_grouped(self._source.read_coded(names, self._coded))):
            scanned = {
                name: pa.chunked_array([conformed(read[n], self._type_of(name)) for read in reads])
                for n, name in enumerate(names)
            }
            batch = Batch(
                self.domains, self._lookups, self._formulas, scanned, sum(map(len, reads))
            )
            self.rows_read += batch.size
            self._tap(batch)
            yield [batch.column(f.name, flags, coded=f.type == CODED_TEXT) for f in schema]
            if sum(map(len, self._lookups.values())) > self._most_entries:
                self._spool_counts()
                for lookup in self._lookups.values():
                    lookup.clear()
                for domain in self._lookups:
                    self._start(domain)
        self._spool_counts()
        for spool in dict.fromkeys(tap.spool for tap in self.taps):
            spool.close()

    def _tap(self, batch: Batch) -> None:
        for tap in self.taps:
            if tap.domain:
                counts = batch.counts(tap.domain, tap.flags)
                earlier, tap.counts = tap.counts, counts.copy()
                tap.counts[: len(earlier)] += earlier
            elif (size := batch.size_of(tap.flags)) or not batch.size:
                columns = [batch.column(slot, tap.flags) for slot in tap.slots.values()]
                _write(tap, columns, np.ones(size, np.int64))

    def _spool_counts(self) -> None:
        for tap in self.taps:
            if tap.domain:
                lookup, seen = self._lookups[tap.domain], np.flatnonzero(tap.counts)
                _write(tap, [lookup.taken(s, seen) for s in tap.slots.values()], tap.counts[seen])
                tap.counts = tap.counts[:0]


def _grouped(reads: Iterable[pa.RecordBatch]) -> Iterator[list[pa.RecordBatch]]:
    """Many rows at a time, since each group may bring new values for DuckDB to compute."""
    group, rows, size = [], 0, 0
    for read in filter(len, reads):
        group.append(read)
        rows, size = rows + len(read), size + read.get_total_buffer_size()
        if rows >= ROWS_A_BATCH or size >= BYTES_A_BATCH:
            yield group
            group, rows, size = [], 0, 0
    if group:
        yield group


def _sliced(batch: pa.RecordBatch) -> Iterator[pa.RecordBatch]:
    """DuckDB gives a batch to one thread, buffers all its output, and scans its dictionaries."""
    sizes = (len(each.dictionary) for each in batch.columns if each.type == CODED_TEXT)
    step = max(ROWS_A_SLICE, 4 * max(sizes, default=0))
    return (batch.slice(start, step) for start in range(0, len(batch), step))


def _write(tap: Tap, columns: Sequence[pa.Array], weights: Integers) -> None:
    own = {WEIGHT: weights} | ({"place": np.full(len(weights), tap.place)} if tap.domain else {})
    every = [*columns, *map(arrays.integers, own.values())]
    tap.spool.write(pa.RecordBatch.from_arrays(every, [*tap.slots, *own]))
