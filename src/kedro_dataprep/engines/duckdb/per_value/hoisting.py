"""Move costly formulas up into the stream, from beyond the step at which it had to stop.

A date is the same before a join, a window or a grouping as after it, and in the stream it is
read once for each value.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from kedro_dataprep.engines.compiler.chains import Chain
from kedro_dataprep.engines.duckdb.per_value.domains import Domains
from kedro_dataprep.engines.duckdb.statement import MOST_COSTLY_CALLS_REPEATED, costly_calls
from kedro_dataprep.table.relations import Compute, Flatten, Grouped, Join, Query, Relation
from kedro_dataprep.table.sql import is_row_by_row, is_slot, new_slot, replace_slots, slots_in


class _Move(NamedTuple):
    """The formula at `place` in the last of `chains` can be the stream's `slot`, as `sql`."""

    chains: Sequence[Chain]
    place: int
    slot: str
    sql: str


def hoist(
    chain: Chain, start: int, following: Callable[[Chain], Chain | None], domains: Domains
) -> None:
    """Change, in place, the chain's operations from `start` on, and the chains that follow it."""
    moves = list(_moves(chain, start, following, {slot: slot for slot in domains.owners}))
    if sum(costly_calls(move.sql) for move in moves) <= MOST_COSTLY_CALLS_REPEATED:
        return  # carrying their results would cost more
    for chains, place, slot, sql in moves:
        domains.add(slot, sql)
        if slot in domains.constants.slots:
            continue
        operations = chains[-1].operations
        operations[place] = replace(cast(Compute, operations[place]), sql=slot)
        for later in (each for each in chains[1:] if not each.continues):
            query = cast(Query, later.base)
            later.base = replace(query, select={**query.select, slot: _carrying(query, slot)})


def _moves(
    first: Chain, start: int, following: Callable[[Chain], Chain | None], twins: dict[str, str]
) -> Iterator[_Move]:
    """`twins` has, for each slot that the rows have by now, its equal in the stream."""
    chains = [first]
    while True:
        for place, step in list(enumerate(chains[-1].operations))[start:]:
            if not isinstance(step, Compute) or not is_row_by_row(step.sql):
                continue
            if twins.keys() >= {*slots_in(step.sql)}:
                twins[step.slot] = new_slot("early")
                yield _Move(
                    chains, place, twins[step.slot], replace_slots(step.sql, twins.__getitem__)
                )
        if not (chain := following(chains[-1])):
            return
        if not chain.continues:
            carried = _carried(chain.base, chains[-1].tip)
            if not (twins := {new: twins[old] for new, old in carried.items() if old in twins}):
                return
        chains, start = [*chains, chain], 0


def _carried(query: Relation, rows: Relation) -> Mapping[str, str]:
    """For each slot that a query takes over unchanged from some rows, its slot there."""
    if isinstance(query, Join):
        return query.carried(0) if query.tables[0] is rows else {}
    if isinstance(query, (Flatten, Grouped)):
        return {new: old for new, old in query.select.items() if is_slot(old)}
    return {}


def _carrying(query: Query, slot: str) -> str:
    if isinstance(query, Grouped):
        return f"ANY_VALUE({slot})"  # it depends on the keys alone
    return f"input_0.{slot}" if isinstance(query, Join) else slot
