"""Rebuild what a stream leaves of a request, over the stream's rows or over what it spools."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from kedro_dataprep.engines.compiler import Request
from kedro_dataprep.engines.compiler.chains import Chain, wanted_by
from kedro_dataprep.table.relations import (
    Audit,
    Beside,
    Operation,
    Query,
    Reject,
    Relation,
    Union,
    Watch,
)


class Remainder:
    """Add the chains in order, and then ask for the requests.

    Attributes:
        originals: For each watch of those requests, the one that it stands for.
    """

    def __init__(self, request: Request) -> None:
        self.originals: dict[Watch, Watch] = {}
        self._request = request
        self._tips: dict[Relation, Relation] = {}
        self._ends: dict[Relation, None] = {}
        self._late: set[Relation] = set()

    def start(self, tip: Relation, streamed: Relation, left_over: Sequence[Operation]) -> None:
        """Let the stream's rows, after the operations that it has not done, stand for `tip`."""
        self._tips[tip] = self._on(streamed, left_over)
        self._ends |= dict.fromkeys([tip] if left_over else [])

    def add(self, chain: Chain, spooled: Mapping[Relation, Relation]) -> None:
        """`spooled` has what stands for the chain's base, or for a chain that it reads."""
        reads = [read for read, _ in wanted_by(chain)]
        if spooled or self._late.intersection(reads):
            self._late.add(chain.tip)
        base = spooled.get(chain.base) or _moved(chain, {**self._tips, **spooled})
        self._tips[chain.tip] = self._on(base, chain.operations)
        self._ends = {end: None for end in (*self._ends, chain.tip) if end not in reads}

    def during(self, *, with_rows: bool) -> Request | None:
        """What reads the stream, or has nothing to do with it."""
        rows, ends = self._request.relation, [e for e in self._ends if e not in self._late]
        if self._request.select:
            ends = [rows] * with_rows + [end for end in ends if end is not rows]
        return self._all_of([self._tips[end] for end in ends], with_rows)

    def after(self, observed: Iterable[Relation]) -> Request | None:
        """What reads the spools, once the stream has finished."""
        late = (self._tips[end] for end in self._ends if end in self._late)
        return self._all_of([*observed, *late], with_rows=False)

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

    def _all_of(self, ends: Sequence[Relation], with_rows: bool) -> Request | None:
        """A request for the watches of all, and perhaps for the rows of the first."""
        if not ends:
            return None
        relation = ends[0]
        for branch in ends[1:]:
            relation = Beside(relation, branch)
        request = replace(self._request, relation=relation, watches=lambda _: True)
        return request if with_rows and request.select else replace(request, select={}, order=())


def _moved(chain: Chain, tips: Mapping[Relation, Relation]) -> Relation:
    """A chain's base, reading the rebuilt chains."""
    if chain.continues:
        return tips[chain.base]
    if isinstance(chain.base, Query):
        return replace(chain.base, tables=tuple(tips[table] for table in chain.base.tables))
    if isinstance(chain.base, Union):
        return Union(tuple((tips[table], select) for table, select in chain.base.branches))
    return chain.base
