"""Split a request into a pass over its largest source, and the queries that finish it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from kedro_dataprep.engines.compiler import Request
from kedro_dataprep.engines.compiler.chains import Chain, chains_of, inputs_of, wanted_by
from kedro_dataprep.engines.duckdb.per_value.aside import Aside
from kedro_dataprep.engines.duckdb.per_value.domains import Domains
from kedro_dataprep.engines.duckdb.per_value.hoisting import hoist
from kedro_dataprep.engines.duckdb.per_value.observer import Observer
from kedro_dataprep.engines.duckdb.per_value.remainder import Remainder
from kedro_dataprep.engines.duckdb.per_value.stream import Stream
from kedro_dataprep.engines.duckdb.repeats import repeats_in
from kedro_dataprep.engines.duckdb.spool import Spool
from kedro_dataprep.table.relations import (
    Beside,
    Compute,
    Filter,
    Join,
    Keep,
    Operation,
    Relation,
    Scan,
    Tally,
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

    aside: Aside

    def keep(self, relation: Relation, slots: Iterable[str]) -> Keep: ...

    def spool(self) -> Spool: ...

    def rows_of(self, source: Source) -> Source: ...


class Split:
    """Run what is left `during` the stream, finish the stream, and run what comes `after`.

    Attributes:
        streamed: The scan, and the joins that the stream does as lookups.
        watches: The request's own, in the order in which they are to be judged.
        direct: The output's slots by name, if its rows are the stream's and nothing else reads it.
    """

    def __init__(self, request: Request, scan: Scan, host: Host) -> None:
        request = _with_select_computed(request)
        chains = chains_of(request, request.order)
        self.watches = [op for chain in chains for op in chain.operations if isinstance(op, Watch)]
        self.scan = scan
        self.remainder = Remainder(request)
        self._request = request
        self._host = host
        self._main = _main_line(request)
        self._readers: dict[Relation, list[Chain]] = defaultdict(list)
        for chain in chains:
            for read, _ in wanted_by(chain):
                self._readers[read].append(chain)
        first = next(chain for chain in chains if chain.base is scan and not chain.continues)
        source = host.rows_of(scan.source)
        names = {name for slot, name in scan.fields.items() if slot in first.wanted_from_base}
        keys = {scan.fields[slot] for slot in _behind_keys(chains) & scan.fields.keys()}
        repeats = repeats_in(source, names, keys)
        self.has_repeats = bool(repeats.values)
        self._domains = Domains(scan, repeats.values)
        self.stream = Stream(source, repeats, self._domains, host.aside)
        self._observer = Observer(self.stream, self._domains, host.spool, self.remainder.originals)
        self._spooled: dict[Chain, dict[Relation, Relation]] = {}

        taken, done = self._walk(first)
        self.streamed = {chain.base for chain in taken}
        hoist(last := taken[-1], done, self._following, self._domains)
        self.remainder.start(last.tip, self._streamed_rows(), left_over := last.operations[done:])
        for chain in (chain for chain in chains if chain not in taken):
            self.remainder.add(chain, self._spooled.get(chain, {}))
        self.after = self.remainder.after(self._observer.relations())
        self.direct = self._direct() if last.tip is request.relation and not left_over else {}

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
            self._spooled[branch] = {branch.base: self._observer.tally(branch.base)}
        else:
            wanted = (slot for read, slots in wanted_by(branch) if read is rows for slot in slots)
            self._spooled[branch] = {rows: self._observer.rows(filter(self._domains.has, wanted))}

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

    def _streamed_rows(self) -> Relation:
        domains = self._domains
        fields = {slot: slot for slot in domains.carried([*domains.owners, *domains.per_row])}
        fields |= {s: name if name == ORDINAL.name else s for s, name in domains.raw.items()}
        return domains.with_constants(Scan(self.stream, fields))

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


def _behind_keys(chains: Sequence[Chain]) -> set[str]:
    """The slots that the left keys of joins are made from."""
    slots: set[str] = set()
    for chain in reversed(chains):
        for operation in reversed(chain.operations):
            if isinstance(operation, Compute) and operation.slot in slots:
                slots.update(slots_in(operation.sql))
        if isinstance(join := chain.base, Join):
            slots.update([old for new, old in join.carried(0).items() if new in slots])
            slots.update(_LEFT_SLOT.findall(join.body))
    return slots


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
