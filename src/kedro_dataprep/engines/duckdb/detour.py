"""Send through a window or a join only the columns that it needs, and add the rest afterwards.

DuckDB holds every row that it is given for these, and has to sort them back into order. Most
columns only ride along. Read again from the source, they can go on being worked on per value.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from kedro_dataprep.engines.compiler import Request
from kedro_dataprep.engines.compiler.chains import chains_of, inputs_of
from kedro_dataprep.engines.duckdb.spool import SlotSource
from kedro_dataprep.table import SortKey
from kedro_dataprep.table.relations import (
    Assume,
    Attach,
    Audit,
    Compute,
    Filter,
    Flatten,
    Join,
    Operation,
    Relation,
    Scan,
    slots_of,
)
from kedro_dataprep.table.source import ORDINAL, Source
from kedro_dataprep.table.sql import is_row_by_row, slots_in

FEWEST_SPARED = 5
"""With fewer slots than this to leave out, reading the source again costs more than it saves."""


@dataclass(frozen=True)
class Detour:
    """Run `narrow`, and then the `rest` on its rows beside those of the source.

    Attributes:
        obstacle: The request's last window or join.
        narrow: For each row after it, its `ORDINAL` and the slots that the source cannot give.
        formulas: SQL for the slots that it can give, each from the scan's or from earlier ones.
    """

    request: Request
    scan: Scan
    obstacle: Relation
    narrow: Request
    formulas: Mapping[str, str]

    def rest(self, rejoined: Source) -> Request:
        added = {slot: slot for slot in self.narrow.select if slot != ORDINAL.name}
        relation: Relation = Scan(rejoined, {**self.scan.fields, **added})
        for slot, sql in self.formulas.items():
            relation = Compute(relation, slot, sql)
        return replace(self.request, stand_ins={self.narrow.relation: relation})


def detour_for(request: Request, scan: Scan) -> Detour | None:
    """The detour that pays, if the request's rows each come from one of the scan's."""
    path = _path(request, scan) if request.select and not request.stand_ins else []
    needed = _needed(request) if any(map(_is_obstacle, path)) else ()
    if not (places := [n for n, node in enumerate(path) if node in needed and _is_obstacle(node)]):
        return None
    # The rest of its step comes along, since that often removes rows or combines slots.
    after = takewhile(_is_within_step, path[places[-1] + 1 :])
    *_, end = path = [*path[: places[-1] + 1], *after]
    formulas = _formulas(path, scan, replace(request, relation=end, select={}, order=()))
    present, given = slots_of(end), {*scan.fields, *formulas}
    wanted = _wanted_from(end, request)
    ordinal = next((slot for slot in _ordinals(scan, formulas) if slot in present), None)
    if not ordinal or len(wanted & given & {*present}) < FEWEST_SPARED:
        return None
    order = [*takewhile(lambda key: key.slot in present, request.order)]
    added = {slot: slot for slot in present if slot in wanted and slot not in given}
    narrow = replace(
        request,
        relation=end,
        select={ORDINAL.name: ordinal, **added},
        order=order if order[:1] == [SortKey(ordinal)] else [SortKey(ordinal)],
    )
    return Detour(request, scan, path[places[-1]], narrow, formulas)


def _path(request: Request, scan: Scan) -> list[Relation]:
    """What the scan's rows go through. Empty if anything on the way merges or adds rows."""
    path: list[Relation] = []
    node = request.relation
    while isinstance(node, (Operation, Join, Attach, Flatten)) and inputs_of(node, request):
        path.append(node)
        node = node.inputs[0]
    return path[::-1] if node is scan else []


def _needed(request: Request) -> set[Relation]:
    chains = chains_of(request, request.order)
    return {node for chain in chains for node in (chain.base, *chain.operations)}


def _is_obstacle(node: Relation) -> bool:
    is_window = isinstance(node, Compute) and not is_row_by_row(node.sql)
    return is_window or isinstance(node, (Join, Attach))


def _is_within_step(node: Relation) -> bool:
    return isinstance(node, (Compute, Assume, Audit, Filter))


def _formulas(path: Sequence[Relation], scan: Scan, narrow: Request) -> dict[str, str]:
    formulas: dict[str, str] = {}
    given, checked = {*scan.fields}, _needed(narrow)
    for node in path:
        own = node.carried(0) if isinstance(node, Join) else {}
        if isinstance(node, (Compute, Assume)) and node.slot in narrow.settled:
            own = {node.slot: narrow.settled[node.slot]}
        elif isinstance(node, Assume) and node in checked:
            own = {node.slot: "NULL"}  # the compiler uses what `narrow` settles
        elif isinstance(node, Compute) and is_row_by_row(node.sql):
            own = {node.slot: node.sql}
        for slot, sql in own.items():
            if given.issuperset(slots_in(sql)):
                given.add(slot)
                formulas[slot] = sql
    return formulas


def _ordinals(scan: Scan, formulas: Mapping[str, str]) -> list[str]:
    """The slots that are copies of the source's ordinal."""
    copies = [slot for slot, name in scan.fields.items() if name == ORDINAL.name]
    for slot, sql in formulas.items():
        if sql in copies:
            copies.append(slot)
    return copies


def _wanted_from(operation: Relation, request: Request) -> set[str]:
    """The slots that come after an operation uses, and some that it computes itself."""
    nothing = Scan(SlotSource(), {})
    chains = chains_of(replace(request, stand_ins={operation: nothing}), request.order)
    return next(chain for chain in chains if chain.base is nothing).wanted_from_base
