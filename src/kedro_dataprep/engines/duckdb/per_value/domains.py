"""Sort a scan's slots by the repetitive values that decide them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import prod
from typing import NamedTuple

from kedro_dataprep.table.relations import Compute, Join, Keep, Relation, Scan
from kedro_dataprep.table.sql import is_slot, new_slot, slots_in

MOST_COMBINED_DOMAINS = 64
MOST_COMBINATIONS = 1_000_000
"""That could occur. Past it, too few rows may be alike for a lookup to pay."""
# A domain's slots are computed in one statement, which is planned again for each new value.
MOST_STEPS_A_DOMAIN = 150


@dataclass(eq=False)
class Domain:
    """Slots that are the same wherever `inputs` are.

    Attributes:
        inputs: One scanned slot, slots of other domains, or none for constants.
        sizes: For each field that decides them, about how many values it has.
        steps: Formulas, and joins that find at most one row. Their own parents do not count.
    """

    inputs: tuple[str, ...]
    sizes: Mapping[str, int] = field(default_factory=dict)
    steps: list[Compute | Join] = field(default_factory=list)
    slots: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.slots.update(self.inputs)


class RowFormula(NamedTuple):
    """SQL for each of the rows that pass `flags`."""

    sql: str
    flags: tuple[str, ...]


class Domains:
    """Every slot is a domain's, or `raw` from the source, or computed `per_row`.

    Attributes:
        flags: The slots that are 1 for the rows which have passed the filters so far.
    """

    def __init__(self, scan: Scan, sizes: Mapping[str, int]) -> None:
        """`sizes` says, for each field that repeats, about how many values it has."""
        self.constants = Domain(())
        self.coded = {slot: name for slot, name in scan.fields.items() if name in sizes}
        self.raw = {slot: name for slot, name in scan.fields.items() if name not in sizes}
        self.per_row: dict[str, RowFormula] = {}
        self.flags: tuple[str, ...] = ()
        self.owners = {s: Domain((s,), {name: sizes[name]}) for s, name in self.coded.items()}
        self._scan = scan
        self._combined: list[Domain] = []

    def has(self, slot: str) -> bool:
        return slot in self.owners or slot in self.raw or slot in self.per_row

    def domain_for(self, used: Iterable[str]) -> Domain | None:
        """The domain that has all these slots, if they are all some domain's."""
        slots = {slot for slot in used if slot not in self.constants.slots}
        if not slots <= self.owners.keys():
            return None
        if not slots:
            return self.constants
        for domain in (*(self.owners[slot] for slot in slots), *self._combined):
            if slots <= domain.slots:
                return domain if len(domain.steps) < MOST_STEPS_A_DOMAIN else None
        sizes = {name: size for slot in slots for name, size in self.owners[slot].sizes.items()}
        if len(self._combined) == MOST_COMBINED_DOMAINS or prod(sizes.values()) > MOST_COMBINATIONS:
            return None
        self._combined.append(Domain(tuple(sorted(slots)), sizes))
        return self._combined[-1]

    def has_room_for(self, sql: str) -> bool:
        """Formulas of each row are planned again for each batch, so there may not be many."""
        return len(self.per_row) < MOST_STEPS_A_DOMAIN or bool(self.domain_for(slots_in(sql)))

    def add(self, slot: str, sql: str) -> None:
        if sql in self.raw:
            self.raw[slot] = self.raw[sql]
        elif domain := self.domain_for(slots_in(sql)):
            self._extend(domain, Compute(self._scan, slot, sql), [slot])
        else:
            self.per_row[slot] = RowFormula(sql, self.flags)

    def slot_for(self, sql: str) -> str:
        if not is_slot(sql):
            self.add(slot := new_slot("value"), sql)
            return slot
        return sql

    def add_join(self, domain: Domain, join: Join, right: Keep, wanted: Collection[str]) -> None:
        """`domain` has the left keys, and so decides the right side's columns."""
        own, found = (
            {new: old for new, old in join.carried(side).items() if new in wanted}
            for side in (0, 1)
        )
        select = {slot: join.select[slot] for slot in found}
        self._extend(domain, replace(join, tables=(self._scan, right), select=select), found)
        for new, old in own.items():
            self.add(new, old)

    def with_constants(self, relation: Relation) -> Relation:
        for step in self.constants.steps:
            if isinstance(step, Compute):
                relation = replace(step, parent=relation)
        return relation

    def carried(self, slots: Iterable[str]) -> list[str]:
        """Those of the slots that a row must carry, for `with_constants` to give them all."""
        return sorted(set(slots) - self.constants.slots)

    def _extend(self, domain: Domain, step: Compute | Join, slots: Collection[str]) -> None:
        domain.steps.append(step)
        domain.slots.update(slots)
        self.owners.update(dict.fromkeys(slots, domain))
