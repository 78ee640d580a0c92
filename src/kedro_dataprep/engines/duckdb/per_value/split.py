"""Split a request into a pass over its largest source, and the queries that finish it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from kedro_dataprep.engines.compiler import Program, Request
from kedro_dataprep.engines.compiler.chains import Chain, chains_of, inputs_of, wanted_by
from kedro_dataprep.engines.duckdb.per_value.domains import Domains
from kedro_dataprep.engines.duckdb.per_value.hoisting import hoist
from kedro_dataprep.engines.duckdb.per_value.lookup import Compiled
from kedro_dataprep.engines.duckdb.per_value.observer import Observer
from kedro_dataprep.engines.duckdb.per_value.stream import Stream
from kedro_dataprep.engines.duckdb.repeats import repeats_in
from kedro_dataprep.engines.duckdb.spool import Spool
from kedro_dataprep.table.relations import (
    Audit,
    Beside,
    Compute,
    Filter,
    Join,
    Keep,
    Operation,
    Query,
    Reject,
    Relation,
    Scan,
    Tally,
    Union,
    Watch,
    upstream,
)
from kedro_dataprep.table.source import ORDINAL, Source
from kedro_dataprep.table.sql import is_row_by_row, new_slot, slots_in

SMALL_BYTES, SMALL_ROWS = 4 << 20, 50_000
LARGEST_LOOKUP, TIMES_SMALLER = 64 << 20, 8
_LEFT_SLOT = re.compile(r"input_0\.(`[^`]+`)")


class Host(Protocol):
    """What the engine does for a split."""

    def keep(self, relation: Relation, slots: Iterable[str]) -> Keep: ...

    def prepare(self, program: Program, *, many_rows: bool = False) -> Compiled: ...

    def spool(self) -> Spool: ...

    def rows_of(self, source: Source) -> Source: ...


class Split:
    """Run `during`, which may read the stream; finish the stream; then run `after`.

    Attributes:
        streamed: The scan, and the joins that the stream does as lookups.
        watches: The request's own, in the order in which they are to be judged.
        originals: For each watch of `during` and `after`, the one that it stands for.
        direct: The output's slots by name, if its rows are the stream's and nothing else reads it.
        beside: What is left of `during` if those are taken from the stream.
    """

    def __init__(self, request: Request, scan: Scan, host: Host) -> None:
        request = _with_select_computed(request)
        chains = chains_of(request, request.order)
        self.watches = [op for chain in chains for op in chain.operations if isinstance(op, Watch)]
        self.originals: dict[Watch, Watch] = {}
        self.scan = scan
        self._request = request
        self._host = host
        self._readers: dict[Relation, list[Chain]] = defaultdict(list)
        for chain in chains:
            for read in _read_by(chain, request):
                self._readers[read].append(chain)
        first = next(chain for chain in chains if chain.base is scan and not chain.continues)
        source = host.rows_of(scan.source)
        names = {slot: name for slot, name in scan.fields.items() if slot in first.wanted_from_base}
        repeats = repeats_in(source, {*names.values()})
        self._domains = Domains(scan, [slot for slot in names if names[slot] in repeats.at_all])
        self.has_repeats = bool(repeats.at_all)
        self.stream = Stream(source, repeats, self._domains, host.prepare)
        self._observer = Observer(self.stream, self._domains, host.spool, self.originals)
        self._tallies: dict[Chain, Relation] = {}
        self._spooled: dict[Relation, Relation] = {}
        self._main = _main_line(request)
        taken, done = self._walk(first)
        self.streamed = {chain.base for chain in taken}
        hoist(taken[-1], done, self._following, self._domains)
        left_over = taken[-1].operations[done:]
        self.during, self.beside, self.after = self._rebuilt(chains, taken, left_over)
        is_whole = taken[-1].tip is request.relation and not left_over
        self.direct = self._direct() if is_whole else {}

    def _walk(self, chain: Chain) -> tuple[list[Chain], int]:
        """The chains that the stream takes on, and how many of the last one's operations."""
        taken = []
        while True:
            taken.append(chain)
            for place, operation in enumerate(chain.operations):
                if not self._take(operation):
                    return taken, place
            for reader in self._readers[chain.tip]:
                if reader.tip not in self._main:
                    self._take_branch(reader, chain.tip)
            following = self._following(chain)
            if not following or not (following.continues or self._take_join(following, chain.tip)):
                return taken, len(chain.operations)
            chain = following

    def _following(self, chain: Chain) -> Chain | None:
        """The one chain that goes on with these rows, apart from those that only measure them."""
        others = [reader for reader in self._readers[chain.tip] if reader.tip in self._main]
        return others[0] if len(others) == 1 and chain.tip is not self._request.relation else None

    def _take_branch(self, branch: Chain, rows: Relation) -> None:
        """Have the stream spool what a branch measures, which is then run afterwards."""
        if isinstance(branch.base, Tally) and not branch.continues:
            self._tallies[branch] = self._observer.tally(branch.base)
        else:
            wanted = (slot for read, slots in wanted_by(branch) if read is rows for slot in slots)
            self._spooled[rows] = self._observer.rows(filter(self._domains.has, wanted))

    def _take(self, operation: Operation) -> bool:
        match operation:
            case Compute(slot=slot, sql=sql):
                if fits := is_row_by_row(sql) and self._domains.has_room_for(sql):
                    self._domains.add(slot, sql)
                return fits
            case Filter(condition=condition):
                flag = self._observer.flag(condition)
                self._domains.flags += (flag,) if flag else ()
                return bool(flag)
            case Watch():
                return self._observer.watch(operation)
        return True

    def _take_join(self, chain: Chain, left: Relation) -> bool:
        if not isinstance(join := chain.base, Join) or join.tables[0] is not left:
            return False
        domain = self._domains.domain_for(keys := _LEFT_SLOT.findall(join.body))
        if not domain or not domain.inputs or not self._is_small(join.tables[1]):
            return False
        used = [*join.carried(1).values(), *(s for s in slots_in(join.body) if s not in keys)]
        right = self._host.keep(join.tables[1], used)
        self._domains.add_join(domain, join, right, chain.wanted_from_base)
        return True

    def _is_small(self, relation: Relation) -> bool:
        """Whether it can be gone through again for each batch that has new keys."""
        most = min(max(self.scan.source.size // TIMES_SMALLER, SMALL_BYTES), LARGEST_LOOKUP)
        sources = (node.source for node in upstream(relation) if isinstance(node, Scan))
        return all(0 < s.bulk < most or 0 < (s.row_count or 0) < SMALL_ROWS for s in sources)

    def _rebuilt(
        self, chains: Sequence[Chain], taken: Sequence[Chain], left_over: Sequence[Operation]
    ) -> tuple[Request | None, Request | None, Request | None]:
        """The other chains, over the stream or over what it has spooled."""
        domains, request = self._domains, self._request
        fields = {slot: slot for slot in domains.carried([*domains.owners, *domains.per_row])}
        fields |= {s: name if name == ORDINAL.name else s for s, name in domains.raw.items()}
        streamed = domains.with_constants(Scan(self.stream, fields))
        tips = {taken[-1].tip: self._on(streamed, left_over)}
        late: set[Relation] = set()
        ends = dict.fromkeys([taken[-1].tip] if left_over else [])
        for chain in (chain for chain in chains if chain not in taken):
            reads = _read_by(chain, request)
            spooled = {} if chain.tip in self._main else self._spooled
            if chain in self._tallies or any(read in late or read in spooled for read in reads):
                late.add(chain.tip)
            base = self._tallies.get(chain) or _moved(chain, reads, tips | spooled)
            tips[chain.tip] = self._on(base, chain.operations)
            ends = {end: None for end in (*ends, chain.tip) if end not in reads}
        if request.select:
            ends = {request.relation: None} | ends
        during = [tips[end] for end in ends if end not in late]
        after = [*self._observer.relations(), *(tips[end] for end in ends if end in late)]
        no_rows = replace(request, select={})
        return _all_of(during, request), _all_of(during[1:], no_rows), _all_of(after, no_rows)

    def _on(self, relation: Relation, operations: Iterable[Operation]) -> Relation:
        for operation in operations:
            if not isinstance(operation, Watch):
                relation = replace(operation, parent=relation)
                continue
            if isinstance(operation, Reject):
                copy: Watch = replace(operation, parent=relation)
            else:
                copy = Audit(relation, operation.measures, lambda _: ())
            self.originals[copy] = operation
            relation = copy
        return relation

    def _direct(self) -> Mapping[str, str]:
        select, order = self._request.select, self._request.order
        in_order = not order or (
            self._domains.raw.get(order[0].slot) == ORDINAL.name and not order[0].descending
        )
        return select if in_order else {}


def largest_scan(request: Request, is_large: Callable[[Source], bool]) -> Scan | None:
    nodes = upstream(request.relation, lambda node: inputs_of(node, request))
    scans = (n for n in nodes if isinstance(n, Scan) and is_large(n.source))
    return max(scans, key=lambda scan: scan.source.size, default=None)


def _main_line(request: Request) -> set[Relation]:
    """What the request's rows rest on. All else is a branch that is only measured."""

    def inputs(node: Relation) -> tuple[Relation, ...]:
        return inputs_of(node, request)[: 1 if isinstance(node, Beside) else None]

    return set(upstream(request.relation, inputs))


def _with_select_computed(request: Request) -> Request:
    """Give the output's own expressions slots, so that they too can be computed per value."""
    relation, select = request.relation, {}
    for name, sql in request.select.items():
        select[name] = new_slot("cell")
        relation = Compute(relation, select[name], sql)
    return replace(request, relation=relation, select=select)


def _read_by(chain: Chain, request: Request) -> tuple[Relation, ...]:
    if chain.continues:
        return (chain.base,)
    return () if chain.base in request.kept else chain.base.inputs


def _moved(chain: Chain, reads: Sequence[Relation], tips: Mapping[Relation, Relation]) -> Relation:
    """A chain's base, reading the rebuilt chains."""
    if chain.continues:
        return tips[chain.base]
    if isinstance(chain.base, Query):
        return replace(chain.base, tables=tuple(tips[read] for read in reads))
    if isinstance(chain.base, Union):
        return Union(tuple((tips[read], select) for read, select in chain.base.branches))
    return chain.base


def _all_of(ends: Sequence[Relation], request: Request) -> Request | None:
    """A request for the rows of the first, if any are wanted, and for the watches of all."""
    if not ends:
        return None
    relation = ends[0]
    for branch in ends[1:]:
        relation = Beside(relation, branch)
    order = request.order if request.select else ()
    return replace(request, relation=relation, order=order, watches=lambda _: True)
