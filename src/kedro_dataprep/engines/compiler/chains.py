"""Cut the graph into chains of operations, and find out which slots each must deliver."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from kedro_dataprep.engines.compiler.program import Request
from kedro_dataprep.table.column import SortKey
from kedro_dataprep.table.relations import (
    Assume,
    Beside,
    Comment,
    Compute,
    Filter,
    Operation,
    Query,
    Reject,
    Relation,
    Union,
    Watch,
    upstream,
)
from kedro_dataprep.table.sql import is_movable, literal, repeats_arguments, slots_in


@dataclass(eq=False)
class Chain:
    """Operations that follow one another with no fork between them.

    Attributes:
        base: What the first operation reads: the tip of another chain if `continues`.
        operations: Those that matter to the request.
        wanted: The slots that later chains use. Some may belong to the other side of a join.
        uses: How often each slot occurs in `operations`.
    """

    tip: Relation
    base: Relation
    continues: bool
    operations: list[Operation]
    wanted: set[str] = field(default_factory=set)
    wanted_from_base: set[str] = field(default_factory=set)
    uses: Counter[str] = field(default_factory=Counter)


def chains_of(request: Request, order: Iterable[SortKey]) -> list[Chain]:
    """The chains behind a request, each after those it reads."""
    chains = _cut(request)
    wanted = [*slots_in(" ".join(request.select.values())), *(key.slot for key in order)]
    chains[request.relation].wanted.update(wanted)
    for chain in reversed(chains.values()):
        _prune(chain, request)
        for read, slots in wanted_by(chain):
            chains[read].wanted.update(slots)
    return list(chains.values())


def wanted_by(chain: Chain) -> Iterator[tuple[Relation, Iterable[str]]]:
    """The tips of the chains that it reads, each with the slots that it may use."""
    if chain.continues:
        yield chain.base, chain.wanted_from_base
    elif isinstance(chain.base, Query):
        slots = slots_in(" ".join([*used(chain.base.select, chain).values(), chain.base.body]))
        yield from ((table, slots) for table in chain.base.tables)
    elif isinstance(chain.base, Union):
        for table, select in chain.base.branches:
            yield table, slots_in(" ".join(used(select, chain).values()))


def used(select: Mapping[str, str], chain: Chain) -> dict[str, str]:
    """The part of a base's select list that the chain uses: at least one item, as SQL needs."""
    items = {slot: sql for slot, sql in select.items() if slot in chain.wanted_from_base}
    return items or dict([next(iter(select.items()))])


def inputs_of(node: Relation, request: Request) -> tuple[Relation, ...]:
    """Those that the request has to compute."""
    if node in request.kept:
        return ()
    if node in request.stand_ins:
        return (request.stand_ins[node],)
    if isinstance(node, Beside) and not request.watches(node.branch):
        return (node.parent,)
    return node.inputs


def _cut(request: Request) -> dict[Relation, Chain]:
    inputs = partial(inputs_of, request=request)
    nodes = list(upstream(request.relation, inputs))
    readers = Counter(read for node in nodes for read in inputs(node))
    followed = {inputs(node)[0] for node in nodes if isinstance(node, Operation) and inputs(node)}
    chains: dict[Relation, Chain] = {}
    for tip in nodes:
        if readers[tip] == 1 and tip in followed:
            continue
        operations: list[Operation] = []
        base = tip
        while isinstance(base, Operation) and inputs(base) and base not in chains:
            if base not in request.stand_ins:
                operations.append(base)
            base = inputs(base)[0]
        chains[tip] = Chain(tip, base, base in chains, operations[::-1])
    return chains


def _prune(chain: Chain, request: Request) -> None:
    live = set(chain.wanted)
    remaining = []
    for original in reversed(chain.operations):
        for operation in _needed_for(original, live, request):
            remaining.append(operation)
            slots = slots_in(sql := " ".join(expressions_of(operation)))
            # Counted twice, a window's keys stay columns, which engines plan far better.
            is_single = is_movable(sql) and not repeats_arguments(sql)
            chain.uses.update(slots if is_single else slots * 2)
            live.update(slots)
    chain.operations = remaining[::-1]
    chain.wanted_from_base = live


def _needed_for(operation: Operation, live: set[str], request: Request) -> list[Operation]:
    """What an operation comes down to for this request, last first."""
    match operation:
        case Compute(slot=slot) | Assume(slot=slot) if slot not in live:
            return []
        case Compute(slot=slot) | Assume(slot=slot) if slot in request.settled:
            return [Compute(operation.parent, slot, request.settled[slot])]
        case Assume(parent=parent, slot=slot):
            return [Compute(parent, slot, literal(slot in request.likely)), operation]
        case Reject(parent=parent, reason=reason):
            accepted = Filter(parent, f"{reason} IS NULL")
            return [accepted, operation] if request.watches(operation) else [accepted]
        case Watch():
            return [operation] if operation.measures and request.watches(operation) else []
        case Compute() | Filter() | Comment():
            return [operation]
    return []


def expressions_of(operation: Operation) -> list[str]:
    match operation:
        case Compute(sql=sql) | Filter(condition=sql):
            return [sql]
        case Reject():
            cells = [*operation.record.values(), *(key.slot for key in operation.order)]
            return [operation.reason, *operation.measures.values(), *cells]
        case Watch():
            return list(operation.measures.values())
    return []
