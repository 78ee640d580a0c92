"""Aggregates that need all of a group's values at once: lists, modes, ranks and percentiles."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Annotated

from kedro_dataprep.errors import DataprepError, counted
from kedro_dataprep.functions.aggregate_forms import aggregate
from kedro_dataprep.functions.aggregates import Comparable
from kedro_dataprep.functions.arguments import Count, Number, Unread
from kedro_dataprep.functions.elements import at, commonest
from kedro_dataprep.functions.keys import group_keys, over, partition_key, row_order, spelling
from kedro_dataprep.functions.read_numbers import constant_number
from kedro_dataprep.functions.reduction import Reduction
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import SortKey, kinds
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.relations import Audit, Measured
from kedro_dataprep.table.sql import Primitive, literal
from kedro_dataprep.wrangle import Node, print_node

LONGEST_LIST = 1000
"""Unless the call states a limit."""
_MILLION = 10**6

_head = Primitive(
    "gathered_head",
    googlesql=lambda values, most: (
        f"ARRAY(SELECT v FROM UNNEST({values}) AS v WITH OFFSET o WHERE o < {most} ORDER BY o)"
    ),
    duckdb=lambda values, most: f"coalesce({values}[1:{most}], [])",
)
_sorted = Primitive(
    "gathered_sorted",
    googlesql=lambda values: f"ARRAY(SELECT v FROM UNNEST({values}) AS v ORDER BY v)",
    duckdb=lambda values: f"list_sort({values})",
)
_distinct = Primitive(
    "gathered_distinct",
    googlesql=lambda values: f"ARRAY(SELECT DISTINCT v FROM UNNEST({values}) AS v)",
    duckdb=lambda values: f"list_distinct({values})",
)


def _read_fixed_number(scope: Scope, node: Node) -> Decimal:
    if number := constant_number(scope.evaluate(node)):
        return Decimal(str(number.constant))
    raise DataprepError(f"A fixed number is needed here, not {print_node(node)}.")


FixedNumber = Annotated[Decimal, _read_fixed_number]


@aggregate("LIST", conditional=True, rolls=True)
def list_(scope: Scope, value: Value, limit: Count | None = None) -> Reduction:
    """An array of the values that are not missing, in row order or, if there is none, sorted.

    A list is cut at `limit`, with a warning. With no limit, more than 1,000 values fail the run.
    """
    most = LONGEST_LIST if limit is None else _positive(limit, "A list's limit")
    item = value if value.kind.fields else spelling(scope, value)
    order = _list_order(scope, value)
    judge = partial(_cut_lists, scope.table.step, value.name, limit)

    def finish(scope: Scope, values: str, length: str) -> Value:
        measures = {"cut": f"COUNTIF({length} > {most})", "longest": f"MAX({length})"}
        scope.relation = Audit(scope.relation, measures, judge)
        return Value(_head(values, most), kinds.array(item.kind))

    return Reduction(finish, (f"COUNT({item})",), gathers=item, order=order)


@aggregate("UNIQUE")
def unique(scope: Scope, value: Value, limit: Count | None = None) -> Reduction:
    """As `LIST`, with each value only the first time that it occurs."""
    same = [*group_keys(scope), partition_key(scope, value)]
    order = _list_order(scope, value)
    first = scope.slot(f"IF(ROW_NUMBER() {over(same, order)} = 1, {value}, NULL)")
    return list_(scope, Value(first, value.kind, value.label, value.name), limit)


@aggregate("MODE", conditional=True, dated=True, rolls=True)
def mode(value: Comparable) -> Reduction:
    """The most frequent value that is not missing. Of several, the lowest."""
    return Reduction(
        lambda _, values: Value(commonest(values), value.kind, value.label), gathers=value
    )


@aggregate("KTHLARGEST", conditional=True, dated=True, rolls=True)
def kth_largest(value: Comparable, k: Count) -> Reduction:
    """The `k`th highest value, from 1, counting repeats. Missing if there are fewer."""
    _positive(k, "k")

    def finish(scope: Scope, values: str) -> Value:
        chosen = at(_sorted(values), f"ARRAY_LENGTH({values}) - {k}")
        return Value(chosen, value.kind, value.label)

    return Reduction(finish, gathers=value)


@aggregate("KTHLARGESTUNIQUE", conditional=True, dated=True, rolls=True)
def kth_largest_unique(value: Comparable, k: Count) -> Reduction:
    """The `k`th highest of the different values, from 1. Missing if there are fewer."""
    every = kth_largest(value, k)
    return replace(
        every, finish=lambda scope, values: every.finish(scope, scope.slot(_distinct(values)))
    )


@aggregate("PERCENTILE")
def percentile(value: Number, percent: FixedNumber) -> Reduction:
    """The number `percent` of the way, from 0 to 100, along the sorted numbers.

    Between two of them it is interpolated, as a spreadsheet's PERCENTILE.INC does.
    """
    millionths = percent * _MILLION / 100
    if not 0 <= percent <= 100 or millionths % 1:
        raise DataprepError(f"A percentile is 0 to 100, with up to 4 decimals. {percent} is not.")
    exact = value.kind != kinds.FLOAT
    kind = kinds.DECIMAL if exact else kinds.FLOAT

    def finish(scope: Scope, values: str) -> Value:
        ranked = scope.slot(_sorted(values))
        place = scope.slot(f"(ARRAY_LENGTH({values}) - 1) * {int(millionths)}")
        low, high = (
            scope.slot(f"CAST({at(ranked, f'DIV({place} + {up}, {_MILLION})')} AS {kind.sql})")
            for up in (0, _MILLION - 1)
        )
        share = f"MOD({place}, {_MILLION}) * {literal(Decimal(1) / _MILLION)}"
        between = f"{low} + ({high} - {low}) * ({share})"
        return Value(f"CAST({between} AS {kind.sql})", kind)

    return Reduction(finish, gathers=value)


@aggregate("MEDIAN")
def median(value: Number) -> Reduction:
    """The middle number, or the mean of the middle two."""
    return percentile(value, Decimal(50))


@aggregate("QUARTILE")
def quartile(value: Number, quarter: Count) -> Reduction:
    """The `PERCENTILE` at so many quarters, from 0 to 4."""
    if not 0 <= quarter <= 4:
        raise DataprepError(f"A quartile is 0 to 4. {quarter} is not.")
    return percentile(value, Decimal(25 * quarter))


@aggregate("APPROXIMATEMEDIAN")
def approximate_median(value: Number, error: Unread | None = None) -> Reduction:
    """The same as `MEDIAN`: the result is exact, and so within any `error`."""
    return median(value)


@aggregate("APPROXIMATEPERCENTILE")
def approximate_percentile(
    value: Number, percent: FixedNumber, error: Unread | None = None
) -> Reduction:
    """The same as `PERCENTILE`: the result is exact, and so within any `error`."""
    return percentile(value, percent)


@aggregate("APPROXIMATEQUARTILE")
def approximate_quartile(value: Number, quarter: Count, error: Unread | None = None) -> Reduction:
    """The same as `QUARTILE`: the result is exact, and so within any `error`."""
    return quartile(value, quarter)


def _list_order(scope: Scope, value: Value) -> list[SortKey]:
    return row_order(scope) or [SortKey(scope.slot(spelling(scope, value).sql))]


def _positive(number: int, what: str) -> int:
    if number < 1:
        raise DataprepError(f"{what} is 1 or more, not {number}.")
    return number


def _cut_lists(step: str, name: str, limit: int | None, found: Measured) -> Iterator[Finding]:
    if not found["cut"]:
        return
    lists, longest = f"{counted(found['cut'], 'list')} of {name}", f"{found['longest']:,}"
    if limit is None:
        message = (
            f"{lists} would pass {LONGEST_LIST:,} values, and the longest has {longest}."
            " Give the function a limit of its own, after the column."
        )
    else:
        message = f"{lists} had to be cut at the limit of {limit:,}. The longest had {longest}."
    yield Finding("step", "warned" if limit else "failed", step, message, found["cut"])
