"""A domain's slots for each value seen so far. DuckDB computes those of new values."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kedro_dataprep.engines.compiler import Program, Request, compile_program
from kedro_dataprep.engines.duckdb.dialect import DuckDBDialect
from kedro_dataprep.engines.duckdb.per_value.aside import Aside, StreamFailedError
from kedro_dataprep.engines.duckdb.per_value.domains import Domain
from kedro_dataprep.engines.duckdb.spool import SlotSource
from kedro_dataprep.table import SortKey, arrays
from kedro_dataprep.table.arrays import Integers
from kedro_dataprep.table.relations import Compute, Join, Relation, Scan
from kedro_dataprep.table.source import ORDINAL
from kedro_dataprep.table.sql import new_slot


class Lookup:
    """Entries are numbered as they appear. The first is that of a row of nulls."""

    def __init__(
        self,
        domain: Domain,
        constants: Domain,
        slots: Sequence[str],
        aside: Aside,
    ) -> None:
        self._inputs = domain.inputs
        self._computed = [slot for slot in slots if slot not in domain.inputs]
        program = _program(domain, constants, self._computed) if self._computed else None
        self._run = aside.prepare(program) if program else None
        self.clear()

    def __len__(self) -> int:
        return self._size

    def clear(self) -> None:
        self.columns: dict[str, pa.Array] = {}
        self._size = 0
        self._entries: dict[tuple[int, ...], int] = {}
        self._codes: dict[str, Integers] = {}

    def extend(self, values: Sequence[pa.Array]) -> None:
        """Add an entry for each of these values of the inputs."""
        count = len(values[0]) if values else 1
        added = dict(zip(self._inputs, values, strict=True))
        if self._run:
            numbered = {**added, ORDINAL.name: arrays.integers(np.arange(count))}
            found = self._run(pa.Table.from_arrays([*numbered.values()], [*numbered]))
            if len(found) != count:
                raise StreamFailedError
            added |= zip(self._computed, (c.combine_chunks() for c in found.columns), strict=True)
        old = self.columns
        self.columns = {s: pa.concat_arrays([old[s], c]) if old else c for s, c in added.items()}
        self._size += count
        self._codes = {}

    def entries_of_column(self, column: pa.ChunkedArray) -> Integers:
        """Each row's entry, in a domain of one scanned column."""
        if not pa.types.is_dictionary(column.type):
            return self._entries_of(column.chunks).astype(np.int64)
        places = self._entries_of([chunk.dictionary for chunk in column.chunks])
        entries, row = np.empty(len(column), np.int64), 0
        for chunk in column.chunks:
            own, places = np.split(places, [len(chunk.dictionary)])
            codes = chunk.indices
            if codes.null_count:
                codes = pc.coalesce(
                    codes, arrays.integers(np.array([len(own)])).cast(codes.type)[0]
                )
            own = np.append(own, np.int64(0))
            own.take(_int32s(codes), out=entries[row : row + len(chunk)], mode="clip")
            row += len(chunk)
        return entries

    def _entries_of(self, values: Sequence[pa.Array]) -> NDArray[np.int32]:
        known = self.columns[self._inputs[0]]
        numbered = pc.dictionary_encode(pa.concat_arrays([known, *values]), null_encoding="encode")
        if len(numbered.dictionary) > len(known):
            self.extend([numbered.dictionary[len(known) :]])
        return _int32s(numbered.indices)[len(known) :]

    def entries_of_parts(self, parts: Sequence[tuple[Lookup, Integers]]) -> Integers:
        """Each row's entry, given its entry in the owner of each input."""
        owned = list(zip(self._inputs, parts, strict=True))
        codes = [owner.codes(slot).take(entries) for slot, (owner, entries) in owned]
        key = codes[0]
        for more in codes[1:]:
            key = _numbered(arrays.integers((key << 32) | more))
        rows = np.empty(key.max() + 1, np.int64)
        rows[key] = np.arange(len(key))  # any row will do, to stand for those like it
        known, before = self._entries, len(self)
        known.setdefault((0,) * len(codes), 0)
        combinations = zip(*(each.take(rows).tolist() for each in codes), strict=True)
        found = np.array([known.setdefault(each, len(known)) for each in combinations])
        if len(fresh := rows[found >= before]):
            self.extend([owner.taken(slot, entries[fresh]) for slot, (owner, entries) in owned])
        return found.take(key)

    def codes(self, slot: str) -> Integers:
        """For each entry, a lasting number that equal values of the slot share."""
        if slot not in self._codes:
            column = getattr(self.columns[slot], "storage", self.columns[slot])
            is_plain = not pa.types.is_nested(column.type)
            self._codes[slot] = _numbered(column) if is_plain else np.arange(len(self))
        return self._codes[slot]

    def taken(self, slot: str, entries: Integers) -> pa.Array:
        return arrays.taken(self.columns[slot], entries)


def _int32s(codes: pa.Array) -> NDArray[np.int32]:
    return np.from_dlpack(codes).view(np.int32)


def _numbered(values: pa.Array) -> Integers:
    codes = pc.dictionary_encode(values, null_encoding="encode").indices
    return np.from_dlpack(codes).astype(np.int64)


def _program(domain: Domain, constants: Domain, slots: Sequence[str]) -> Program:
    ordinal = new_slot("ordinal")
    fields = {slot: slot for slot in domain.inputs} | {ordinal: ORDINAL.name}
    relation: Relation = Scan(SlotSource(), fields)
    live, kept = list(fields), []
    for step in domain.steps if domain is constants else (*constants.steps, *domain.steps):
        if isinstance(step, Compute):
            relation = replace(step, parent=relation)
            live.append(step.slot)
        else:
            kept.append(step.tables[1])
            select = {**{slot: f"input_0.{slot}" for slot in live}, **step.select}
            relation = Join((relation, step.tables[1]), select, step.body)
            live = list(select)
    select = {f"c{n}": slot for n, slot in enumerate(slots)}
    return compile_program(
        Request(relation, select, [SortKey(ordinal)], kept=kept), DuckDBDialect()
    )
