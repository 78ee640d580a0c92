"""Take a whole column's aggregates in a pass of their own, so that its rows can then stream.

As windows, they would have DuckDB hold every row, and then sort them back into order.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from kedro_dataprep.engines.compiler import Request
from kedro_dataprep.engines.compiler.chains import chains_of
from kedro_dataprep.table.relations import (
    Compute,
    Filter,
    Measured,
    Measures,
    Operation,
    Overall,
    Relation,
    Scan,
)
from kedro_dataprep.table.source import Source
from kedro_dataprep.table.sql import Primitive, is_row_by_row, literal

MOST_AT_ONCE = 32
Probe = Callable[[Relation, Measures], Measured]


def _cast(text: str, type_: str) -> str:
    return f"CAST({text} AS {type_[1:-1]})"


_constant = Primitive("constant", googlesql=_cast, duckdb=_cast)


def next_constants(
    request: Request,
    is_large: Callable[[Source], bool],
    probe: Probe,
) -> dict[str, str]:
    """SQL for some of the request's aggregates, by slot. Empty once there are no more."""
    for chain in chains_of(request, request.order):
        if not isinstance(chain.base, Scan) or not is_large(chain.base.source):
            continue
        if found := list(islice(_of_same_rows(chain.operations), MOST_AT_ONCE)):
            return _constants(found, probe)
    return {}


def _constants(found: Sequence[Overall], probe: Probe) -> dict[str, str]:
    measures = {f"text {n}": f"CAST({each.call} AS STRING)" for n, each in enumerate(found)}
    measures |= {f"type {n}": f"TYPEOF({each.call})" for n, each in enumerate(found)}
    answer = probe(found[-1].parent, measures)
    return {
        each.slot: _constant(literal(answer[f"text {n}"]), literal(answer[f"type {n}"]))
        for n, each in enumerate(found)
    }


def _of_same_rows(operations: Sequence[Operation]) -> Iterator[Overall]:
    """The first aggregates, if the steps before them are cheap to repeat and give the same."""
    has_begun = False
    for operation in operations:
        match operation:
            case Overall():
                has_begun = True
                yield operation
            case Compute(sql=sql) if not is_row_by_row(sql):
                return
            case Filter() if has_begun:
                return
