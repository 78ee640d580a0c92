"""Steps that keep or delete rows."""

from functools import reduce
from typing import Literal

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.arguments import read_condition
from kedro_dataprep.steps.formulas import scope_of
from kedro_dataprep.steps.parameters import (
    Columns,
    Formula,
    Formulas,
    Matcher,
    Order,
    formula_of,
    items_of,
    keys_of,
    words_of,
)
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Table
from kedro_dataprep.wrangle import Array, Call, Constant, Node

FilterType = Literal[
    "custom",
    "missing",
    "mismatched",
    "exactly",
    "not",
    "oneOf",
    "notOneOf",
    "lessThan",
    "greaterThan",
    "between",
    "contains",
    "startsWith",
    "endsWith",
    "top",
    "range",
    "interval",
]


@step("keep")
def keep(table: Table, row: Formula, *, group: Columns = (), order: Order = ()) -> Table:
    """Keep the rows for which the condition is true."""
    scope = scope_of(table, group, order)
    condition = read_condition(scope, formula_of(row))
    return scope.table.where(condition.sql)


@step("delete")
def delete(table: Table, row: Formula, *, group: Columns = (), order: Order = ()) -> Table:
    """Delete the rows for which the condition is true. Where it is missing, the row stays."""
    scope = scope_of(table, group, order)
    condition = read_condition(scope, formula_of(row))
    return scope.table.where(f"{condition} IS NOT TRUE")


@step("filter")
def filter_(
    table: Table,
    row: Formula | None = None,
    *,
    action: Literal["Keep", "Delete", "Drop"] = "Keep",
    type: FilterType | None = None,
    row_type: Literal["single", "multiple"] = "single",
    col: Columns = (),
    missing: Columns = (),
    mismatched: Formulas = (),
    exactly: Formula | None = None,
    not_: Formula | None = None,
    one_of: Formulas = (),
    not_one_of: Formulas = (),
    less_than: Formula | None = None,
    less_than_equal: Formula | bool = False,
    greater_than: Formula | None = None,
    greater_than_equal: Formula | bool = False,
    contains: Matcher | None = None,
    starts_with: Matcher | None = None,
    ends_with: Matcher | None = None,
    ignore_case: bool = False,
    top: int | None = None,
    start: int | None = None,
    end: int | None = None,
    interval: int | None = None,
    group: Columns = (),
    order: Order = (),
) -> Table:
    """Keep or delete the rows that meet every condition given. `type` may be left out.

    | `type` | Condition |
    |---|---|
    | `custom` | `row` is true; aggregates and window functions use `group` and `order` |
    | `missing` | any of the columns in `missing` is missing |
    | `mismatched` | `col` is not of the type `mismatched` |
    | `exactly`, `not`, `oneOf`, `notOneOf` | `col` against the parameter of the same name |
    | `lessThan`, `greaterThan`, `between` | `col` against `lessThan`, `greaterThan` or both |
    | `contains`, `startsWith`, `endsWith` | `col` against the parameter of the same name |
    | `top`, `range`, `interval` | the first `top` rows; `start` to `end`; every `interval`th |

    With several columns in `col`, any one may meet the condition. `lessThanEqual` and
    `greaterThanEqual` are `true` to include the bound, or are the bound. Rows count from 1 in each
    `group`. A missing or mismatched value is not less or greater, so `Keep` loses its row and
    `Delete` leaves it. `ignoreCase` is for equal, listed or contained text.
    """
    tests = {
        "mismatched": mismatched and ("ISMISMATCHED", words_of(mismatched)),
        "exactly": exactly and ("EQUAL", _one_value(exactly, "oneOf")),
        "not": not_ and ("NOTEQUAL", _one_value(not_, "notOneOf")),
        "oneOf": one_of and ("IN", Array(items_of(one_of))),
        "notOneOf": not_one_of and ("NOTIN", Array(items_of(not_one_of))),
        "lessThan": _bound("LESSTHAN", less_than, less_than_equal),
        "greaterThan": _bound("GREATERTHAN", greater_than, greater_than_equal),
        "contains": _sought("MATCHES", contains, ignore_case),
        "startsWith": _sought("STARTSWITH", starts_with, ignore_case),
        "endsWith": _sought("ENDSWITH", ends_with, ignore_case),
    }
    asked = {name: test for name, test in tests.items() if isinstance(test, tuple) and test}
    if type == "missing" and not missing:
        missing, col = col, ()
    if bool(asked) != bool(col):
        raise DataprepError("`filter` needs `col:` and something to compare it with, or neither.")
    if asked.keys().isdisjoint(_TESTS_OF_TEXT) and ignore_case:
        raise DataprepError("`ignoreCase:` is for `col:` against text. In a formula, use LOWER.")
    each_meets = [_meets(c, [*asked.values()], ignore_case) for c in keys_of(table, col)]
    conditions = {
        "row": row and formula_of(row),
        "missing": missing and Call("ISMISSING", (Array(tuple(keys_of(table, missing))),)),
        "col": col and _joined("OR", each_meets),
        **_positions(top=top, start=start, end=end, interval=interval),
    }
    given = {name: node for name, node in conditions.items() if isinstance(node, Node)}
    _check_type(type, {*given, *asked})
    condition = _joined("AND", list(given.values()))
    return (keep if action == "Keep" else delete)(table, condition, group=group, order=order)


_Test = tuple[str, *tuple[Node, ...]]
"""A function, and the arguments that follow the column."""

_TESTS_OF_TEXT = {"exactly", "not", "oneOf", "notOneOf", "contains", "startsWith", "endsWith"}
_NEEDS = {"custom": ["row"], "between": ["greaterThan", "lessThan"], "range": ["start", "end"]}


def _check_type(type: FilterType | None, given: set[str]) -> None:
    for needed in _NEEDS.get(type, [type]) if type else ():
        if needed not in given:
            raise DataprepError(f"`type: {type}` needs `{needed}:`.")
    if not given:
        raise DataprepError("`filter` needs a condition, such as `row:` or `missing:`.")


def _bound(function: str, bound: Formula | None, inclusive: Formula | bool) -> _Test | None:
    node = Constant(inclusive) if isinstance(inclusive, bool) else formula_of(inclusive)
    if isinstance(node, Constant) and isinstance(node.value, bool):
        return (function + "EQUAL" * node.value, formula_of(bound)) if bound else None
    if bound:
        raise DataprepError(
            "Beside a bound, `lessThanEqual` or `greaterThanEqual` is true or false."
        )
    return (f"{function}EQUAL", node)


def _sought(function: str, matcher: Matcher | None, ignore_case: bool) -> _Test | None:
    if matcher is None:
        return None
    node = Constant(matcher) if isinstance(matcher, str) else matcher
    return (function, node, Constant(ignore_case))


def _one_value(formula: Formula, for_lists: str) -> Node:
    if isinstance(node := formula_of(formula), Array):
        raise DataprepError(f"To compare with a list, use `{for_lists}:`.")
    return node


def _meets(column: Node, tests: list[_Test], ignore_case: bool) -> Node:
    calls: list[Node] = []
    for function, *others in tests:
        arguments = (column, *others)
        if ignore_case and function in ("EQUAL", "NOTEQUAL", "IN", "NOTIN"):
            arguments = tuple(map(_lowered, arguments))
        is_negated = function == "NOTIN"
        calls.append(
            Call("NOT", (Call("IN", arguments),)) if is_negated else Call(function, arguments)
        )
    return _joined("AND", calls)


def _lowered(node: Node) -> Node:
    match node:
        case Array(items):
            return Array(tuple(map(_lowered, items)))
        case Constant(value):
            return Constant(value.lower()) if isinstance(value, str) else node
    return Call("LOWER", (node,))


def _positions(**counts: int | None) -> dict[str, Node]:
    conditions: dict[str, Node] = {}
    for name, count in counts.items():
        if count is None:
            continue
        if count < 1:
            raise DataprepError(f"Rows count from 1, so `{name}:` cannot be {count}.")
        number, limit = Call("ROWNUMBER"), Constant(count)
        if name == "interval":
            offset = Call("SUBTRACT", (number, Constant(counts["start"] or 1)))
            conditions[name] = Call("EQUAL", (Call("MOD", (offset, limit)), Constant(0)))
        else:
            function = "GREATERTHANEQUAL" if name == "start" else "LESSTHANEQUAL"
            conditions[name] = Call(function, (number, limit))
    return conditions


def _joined(operator: str, conditions: list[Node]) -> Node:
    return reduce(lambda left, right: Call(operator, (left, right)), conditions)
