"""Some rows of a source, with each one's entry in the lookups."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from kedro_dataprep.engines.duckdb.per_value.domains import Domain, Domains
from kedro_dataprep.engines.duckdb.per_value.lookup import Lookup
from kedro_dataprep.engines.duckdb.per_value.per_row import RowFormulas
from kedro_dataprep.table import arrays
from kedro_dataprep.table.arrays import Flags, Integers


class Batch:
    """Methods that take `flags` are about the rows for which each of those slots is 1."""

    def __init__(
        self,
        domains: Domains,
        lookups: Mapping[Domain, Lookup],
        formulas: Mapping[tuple[str, ...], RowFormulas],
        scanned: Mapping[str, pa.ChunkedArray],
        size: int,
    ) -> None:
        self.size = size
        self._domains = domains
        self._lookups = lookups
        self._formulas = formulas
        self._scanned = scanned
        self._raw: dict[tuple[str, tuple[str, ...]], pa.Array] = {}
        self._computed: dict[tuple[str, ...], pa.Table] = {}
        self._entries: dict[Domain, Integers] = {}
        self._totals: dict[Domain, Integers] = {}
        self._masks: dict[tuple[str, ...], Flags | None] = {(): None}
        self._places: dict[tuple[str, ...], Integers] = {}

    def size_of(self, flags: tuple[str, ...]) -> int:
        return self.size if (mask := self._mask(flags)) is None else int(np.count_nonzero(mask))

    def counts(self, domain: Domain, flags: tuple[str, ...]) -> Integers:
        """How many rows each entry has."""
        entries, mask = self._entries_in(domain), self._mask(flags)
        known = len(self._lookups[domain])
        if domain not in self._totals:
            self._totals[domain] = np.bincount(entries, minlength=known)
        if mask is None:
            return self._totals[domain]
        return self._totals[domain] - np.bincount(entries[~mask], minlength=known)

    def column(self, slot: str, flags: tuple[str, ...], *, coded: bool = False) -> pa.Array:
        places = self._kept(flags)
        if formula := self._domains.per_row.get(slot):
            return _taken(
                self._computed_for(formula.flags)[slot], self._among(formula.flags, flags)
            )
        if not (domain := self._domains.owners.get(slot)):
            if (key := (self._domains.raw.get(slot, slot), flags)) not in self._raw:
                self._raw[key] = _plain(_taken(self._scanned[key[0]], places))
            return self._raw[key]
        lookup, entries = self._lookups[domain], self._entries_in(domain)
        entries = entries if places is None else entries.take(places)
        if not coded:
            return lookup.taken(slot, entries)
        values = lookup.columns[slot]
        if len(values) > len(entries):  # DuckDB goes through the whole dictionary for each batch
            values, entries = lookup.taken(slot, entries), np.arange(len(entries))
        codes = arrays.integers(entries).cast(pa.int32())
        return pa.DictionaryArray.from_arrays(codes, values, safe=False)

    def _computed_for(self, flags: tuple[str, ...]) -> pa.Table:
        if flags not in self._computed:
            formulas = self._formulas[flags]
            inputs = {slot: self.column(slot, flags) for slot in formulas.inputs}
            self._computed[flags] = formulas.computed(inputs)
        return self._computed[flags]

    def _among(self, earlier: tuple[str, ...], flags: tuple[str, ...]) -> Integers | None:
        """The places of the rows that pass `flags`, in those that pass the `earlier` of them."""
        if self.size_of(flags) == self.size_of(earlier):
            return None
        places, before = self._kept(flags), self._kept(earlier)
        return places if before is None or places is None else before.searchsorted(places)

    def _entries_in(self, domain: Domain) -> Integers:
        if domain not in self._entries:
            lookup, owners = self._lookups[domain], self._domains.owners
            if not domain.inputs or not self.size:
                entries = np.zeros(self.size, np.int64)
            elif owners[first := domain.inputs[0]] is domain:
                entries = lookup.entries_of_column(self._scanned[self._domains.coded[first]])
            else:
                parts = (owners[slot] for slot in domain.inputs)
                entries = lookup.entries_of_parts(
                    [(self._lookups[p], self._entries_in(p)) for p in parts]
                )
            self._entries[domain] = entries
        return self._entries[domain]

    def _mask(self, flags: tuple[str, ...]) -> Flags | None:
        """None stands for all the rows."""
        if flags not in self._masks:
            earlier, mask = self._mask(flags[:-1]), self._passing(flags)
            mask = mask if earlier is None else mask & earlier
            self._masks[flags] = None if mask.all() else mask
        return self._masks[flags]

    def _passing(self, flags: tuple[str, ...]) -> Flags:
        """Where the last is 1. It may say anything of a row that fails an earlier one."""
        if domain := self._domains.owners.get(flag := flags[-1]):
            entries = self._entries_in(domain)
            passes: Flags = np.from_dlpack(self._lookups[domain].columns[flag]) == 1
            return passes.take(entries)
        passes, earlier = np.zeros(self.size, np.bool_), self._mask(flags[:-1])
        passes[... if earlier is None else earlier] = np.from_dlpack(self.column(flag, flags[:-1]))
        return passes

    def _kept(self, flags: tuple[str, ...]) -> Integers | None:
        if (mask := self._mask(flags)) is None:
            return None
        if flags not in self._places:
            self._places[flags] = np.flatnonzero(mask)
        return self._places[flags]


def _taken(column: pa.ChunkedArray, places: Integers | None) -> pa.Array:
    if not column.chunks:
        return pa.nulls(0, column.type)
    if places is None:
        return pa.concat_arrays(column.chunks)
    # Chunk by chunk, since Arrow would first join them all, however few rows are wanted.
    starts = np.cumsum([0, *map(len, column.chunks)])
    own = zip(
        column.chunks, starts, np.split(places, places.searchsorted(starts[1:-1])), strict=False
    )
    return pa.concat_arrays([chunk.take(arrays.integers(at - start)) for chunk, start, at in own])


def _plain(column: pa.Array) -> pa.Array:
    return column.dictionary_decode() if pa.types.is_dictionary(column.type) else column
