"""Conditions, choices and missing values. A branch loses values only on the rows that take it."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.arguments import Condition, One, Unread, Values, read_condition
from kedro_dataprep.functions.convert import unified
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import kinds
from kedro_dataprep.wrangle import Array, Constant, Node


def first_true(scope: Scope, conditions: Sequence[str], results: Sequence[Value]) -> Value:
    """The result that goes with the first true condition. One more result is the default."""
    *branches, default = unified(scope, results)
    whens = " ".join(f"WHEN {c} THEN {r}" for c, r in zip(conditions, branches, strict=True))
    return Value(f"CASE {whens} ELSE {default} END", default.kind, default.label)


def either(scope: Scope, condition: str, then: Node | Value, otherwise: Node | Value) -> Value:
    """One of two values. A formula is evaluated for the rows that take it."""
    results = []
    for reached, branch in ((condition, then), (f"({condition}) IS NOT TRUE", otherwise)):
        with scope.when(reached):
            results.append(branch if isinstance(branch, Value) else scope.evaluate(branch))
    return first_true(scope, [condition], results)


@function("AND")
def and_(scope: Scope, left: Condition, right: Unread) -> Value:
    """`left && right`."""
    with scope.when(f"{left} IS NOT FALSE"):
        return Value(f"{left} AND {read_condition(scope, right)}", kinds.BOOL)


@function("OR")
def or_(scope: Scope, left: Condition, right: Unread) -> Value:
    """`left || right`."""
    with scope.when(f"{left} IS NOT TRUE"):
        return Value(f"{left} OR {read_condition(scope, right)}", kinds.BOOL)


@function("NOT")
def not_(condition: Condition) -> Value:
    """`!condition`. A missing condition stays missing."""
    return Value(f"NOT {condition}", kinds.BOOL)


@function("IF")
def if_(scope: Scope, condition: Condition, then: Unread, otherwise: Unread | None = None) -> Value:
    """`then` where the condition is true, and `otherwise` where it is false or missing."""
    return either(scope, condition.sql, then, otherwise or Constant(None))


@function("CASE")
def case(scope: Scope, cases: Unread) -> Value:
    """The value after the first true condition in `[condition, value, ..., default]`."""
    if not isinstance(cases, Array) or not cases.items[1:]:
        raise DataprepError("CASE takes one list: [condition, value, ..., default].")
    nodes = [*cases.items, Constant(None)]
    conditions: list[str] = []
    results = []
    undecided = "TRUE"
    for test, result in zip(nodes[:-1:2], cases.items[1::2], strict=False):
        # Every row meets the first test, so later ones need not count again what it loses.
        with scope.when(undecided) if conditions else nullcontext():
            conditions.append(read_condition(scope, test).sql)
            with scope.when(conditions[-1]):
                results.append(scope.evaluate(result))
        undecided = scope.slot(f"{undecided} AND {conditions[-1]} IS NOT TRUE", "undecided")
    with scope.when(undecided):
        results.append(scope.evaluate(nodes[2 * len(conditions)]))
    return first_true(scope, conditions, results)


@function("NULL")
def null() -> Value:
    """The null value."""
    return Value.fixed(None)


@function("ISNULL")
def is_null(values: Values) -> Value:
    """Whether a value is null. Empty text is not, though an empty cell of a file is."""
    return Value(" OR ".join(f"{value} IS NULL" for value in values), kinds.BOOL)


@function("ISMISSING")
def is_missing(values: Values) -> Value:
    """Whether any of the values is null or empty text."""
    return Value(" OR ".join(value.missing for value in values), kinds.BOOL)


@function("IFNULL")
def if_null(scope: Scope, value: One, replacement: Unread) -> Value:
    """The value, or the replacement where it is null."""
    return replace(either(scope, f"{value} IS NULL", replacement, value), name=value.name)


@function("IFMISSING")
def if_missing(scope: Scope, value: One, replacement: Unread) -> Value:
    """The value, or the replacement where it is null or empty text."""
    return replace(either(scope, value.missing, replacement, value), name=value.name)


@function("COALESCE")
def coalesce(scope: Scope, values: Values) -> Value:
    """The first of the values that is not missing."""
    present = [f"NOT {value.missing}" for value in values]
    return first_true(scope, present, [*values, Value.fixed(None)])
