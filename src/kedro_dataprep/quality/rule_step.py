"""Rules as lines of a recipe."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.arguments import read_word
from kedro_dataprep.functions.types import label_named
from kedro_dataprep.quality.enforcing import enforce
from kedro_dataprep.quality.rules import Action, Allowance, Copy, Operand, Rule, RuleType
from kedro_dataprep.steps.parameters import (
    Columns,
    Formula,
    Formulas,
    Matcher,
    Order,
    formula_of,
    items_of,
    keys_of,
    order_of,
    words_of,
)
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Table
from kedro_dataprep.table.labels import Label
from kedro_dataprep.wrangle import Array, Call, Constant, Name, Node

Metric = Literal[
    "average",
    "distinctCount",
    "min",
    "max",
    "sum",
    "stdev",
    "variance",
    "count",
    "correlation",
    "zScore",
]

_AGGREGATES = {"distinctCount": "COUNTDISTINCT", "variance": "VAR", "correlation": "CORREL"}
_PATTERN = ("pattern", "ignoreCase")
# What each type takes. It needs the first, unless that is in `_OPTIONAL`.
_PARAMETERS: dict[RuleType, tuple[str, ...]] = {
    "unique": ("keep",),
    "implies": ("source",),
    "notMissing": (),
    "notNull": (),
    "valid": ("dataType",),
    "match": _PATTERN,
    "notMatch": _PATTERN,
    "startsWith": _PATTERN,
    "endsWith": _PATTERN,
    "equal": ("value", "ignoreCase"),
    "notEqual": ("value", "ignoreCase"),
    "inRange": ("min", "max", "inclusive"),
    "greaterThan": ("value", "inclusive"),
    "lessThan": ("value", "inclusive"),
    "inSet": ("values", "ignoreCase"),
    "notInSet": ("values", "ignoreCase"),
    "formula": ("value",),
    "length": ("min", "max", "inclusive"),
}
_OPTIONAL = {"keep", "ignoreCase", "inclusive", "dataType"}


@step("rule")
def rule(
    table: Table,
    type: RuleType,
    col: Columns = (),
    *,
    metric: Metric | None = None,
    value: Formula | None = None,
    values: Formulas = (),
    min: Formula | None = None,
    max: Formula | None = None,
    inclusive: bool | None = None,
    pattern: Matcher | None = None,
    ignore_case: bool | None = None,
    data_type: Formulas = (),
    source: Columns = (),
    keep: Copy | None = None,
    allow_missing: bool = False,
    group: Columns = (),
    order: Order = (),
    action: Action = "warn",
    tolerance: str | float | None = None,
    as_: str = "",
) -> Table:
    """Check each of the columns, or a `metric` of them. No value is changed.

    | `type` | Takes |
    |---|---|
    | `notMissing`, `notNull` | |
    | `valid` | `dataType`, which is the column's own if left out |
    | `unique` | `keep: first` or `last`, to pass one copy, by `order`; the columns form one key |
    | `implies` | `source`: rows that agree in these columns must agree in `col` |
    | `match`, `notMatch`, `startsWith`, `endsWith` | `pattern`, `ignoreCase` |
    | `equal`, `notEqual` | `value`, `ignoreCase` |
    | `inSet`, `notInSet` | `values`, `ignoreCase` |
    | `greaterThan`, `lessThan` | `value`, `inclusive` (false) |
    | `inRange`, `length` | `min`, `max`, `inclusive` (true) |
    | `formula` | `value`, a condition, in place of `col` |

    A missing value breaks a rule unless `allowMissing` is true, and so does one that cannot be
    compared. A broken rule can `warn`, `reject` the row or `fail` the run. `tolerance` is how many
    rows may break it: `5`, `0.01` or `'1%'`. `as` names the rule.
    """
    given = {"value": value, "values": values, "min": min, "max": max, "inclusive": inclusive}
    given |= {"pattern": pattern, "ignoreCase": ignore_case, "dataType": data_type}
    given |= {"source": source, "keep": keep}
    _check_parameters(type, {name: v for name, v in given.items() if v is not None and v != ()})
    if type in ("greaterThan", "lessThan"):
        min, max, value = (value, None, None) if type == "greaterThan" else (None, value, None)
        inclusive = bool(inclusive)
    sought = Constant(pattern) if isinstance(pattern, str) else pattern
    operands = items_of(values or [node for node in (sought, value) if node is not None])
    shared = Rule(
        type,
        inputs=(),
        values=() if type == "formula" else operands,
        min=None if min is None else formula_of(min),
        max=None if max is None else formula_of(max),
        include_min=inclusive is not False,
        include_max=inclusive is not False,
        ignore_case=bool(ignore_case),
        keep=keep,
        allow_missing=allow_missing,
        is_metric=metric not in (None, "zScore"),
        group=tuple(keys_of(table, group)),
        order=tuple(order_of(table, order)),
        action=action,
        tolerance=None if tolerance is None else Allowance.of(tolerance),
    )
    if shared.is_metric and action == "reject":
        raise DataprepError("A metric has no row to reject. Use `action: warn` or `fail`.")
    if shared.is_metric and type == "implies":
        raise DataprepError("`type: implies` compares rows, so it takes no such `metric:`.")
    if type == "formula" and (col or metric):
        raise DataprepError("A `formula` rule takes no `col:` or `metric:`. Put them in `value:`.")
    subjects = list(operands) if type == "formula" else _subjects(keys_of(table, col), metric)
    sources = keys_of(table, source)
    keys = [tuple(subjects)] if type == "unique" else [(*sources, each) for each in subjects]
    rules = [replace(shared, inputs=inputs) for inputs in keys]
    if type == "valid":
        rules = [replace(r, label=_label(table, r.inputs[0], data_type)) for r in rules]
    if as_:
        titles = [f"{as_} ({each.name})" for each in rules] if rules[1:] else [as_]
        rules = [replace(each, title=title) for each, title in zip(rules, titles, strict=True)]
    return enforce(table, rules)


def _check_parameters(type: RuleType, given: Mapping[str, object]) -> None:
    taken = _PARAMETERS[type]
    needed = [name for name in taken if name not in _OPTIONAL]
    if needed and given.keys().isdisjoint(needed):
        raise DataprepError(f"`type: {type}` needs {' or '.join(f'`{n}:`' for n in needed)}.")
    if unused := sorted(given.keys() - taken):
        raise DataprepError(f"`type: {type}` takes no `{unused[0]}:`.")
    if empty := [name for name, value in given.items() if _is_empty_list(value)]:
        raise DataprepError(f"`{empty[0]}:` is an empty list, so the rule would test nothing.")


def _is_empty_list(value: object) -> bool:
    items = value.items if isinstance(value, Array) else value
    return isinstance(items, list | tuple) and all(map(_is_empty_list, items))


def _subjects(columns: list[Node], metric: Metric | None) -> list[Node]:
    if metric == "count":
        return [Call("COUNTA", (column,)) for column in columns] or [Call("COUNT")]
    if not columns:
        raise DataprepError("`rule` needs `col:`.")
    if metric is None:
        return columns
    if metric == "zScore":
        return [_z_score(column) for column in columns]
    function = _AGGREGATES.get(metric, metric.upper())
    if metric == "correlation":
        return [Call(function, tuple(columns))]
    return [Call(function, (column,)) for column in columns]


def _z_score(column: Node) -> Node:
    distance = Call("SUBTRACT", (column, Call("AVERAGE", (column,))))
    spread = Call("STDEV", (column,))
    is_constant = Call("EQUAL", (spread, Constant(0)))
    return Call("IF", (is_constant, distance, Call("DIVIDE", (distance, spread))))


def _label(table: Table, subject: Operand, data_type: Formulas) -> Label:
    own = table.column(subject.text).type if isinstance(subject, Name) else None
    words = [read_word(node) for node in words_of(data_type).items]
    if own and words in ([], [own.name]):
        return own
    if not words:
        raise DataprepError("`type: valid` needs `dataType:`, because the column has no type yet.")
    return label_named(*words)
