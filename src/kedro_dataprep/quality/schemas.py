"""Read a pandera schema as rules. Its own objects are enough, so pandera is not imported."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, time
from decimal import Decimal
from enum import Enum
from typing import Any

from kedro_dataprep.errors import DataprepError, listed
from kedro_dataprep.functions import Value
from kedro_dataprep.quality.rules import Copy, Rule, RuleType
from kedro_dataprep.table import Table, labels
from kedro_dataprep.table.labels import Label
from kedro_dataprep.wrangle import Call, Name, Regex
from kedro_dataprep.wrangle.patterns import to_regex

Schema = Any
"""A pandera `DataFrameSchema`, or a `DataFrameModel` class."""

_LABELS = (
    (r"u?int", labels.INTEGER),
    (r"float|double|decimal", labels.FLOAT),
    (r"bool", labels.BOOL),
    (r"date|timestamp", labels.DATETIME),
    (r"(large_)?str|utf8", labels.STRING),
    (r"(large_)?list|array", labels.ARRAY),
    (r"dict\b|struct", labels.MAP),
)
_KEPT_COPIES: dict[str, Copy] = {"exclude_first": "first", "exclude_last": "last"}
# Python's classes take in every script, and RE2's only ASCII.
_CLASSES = {r"\w": r"\pL\pN_", r"\d": r"\p{Nd}", r"\s": r"\s\v\x1c-\x1f\x85\pZ"}
_REGEX_PART = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\$")
_SIMPLE: dict[str, RuleType] = {
    "equal_to": "equal",
    "not_equal_to": "notEqual",
    "isin": "inSet",
    "notin": "notInSet",
    "unique_values_eq": "inSet",
    "str_startswith": "startsWith",
    "str_endswith": "endsWith",
}
_BOUNDED: dict[str, RuleType] = {
    "greater_than": "greaterThan",
    "greater_than_or_equal_to": "greaterThan",
    "less_than": "lessThan",
    "less_than_or_equal_to": "lessThan",
    "in_range": "inRange",
    "str_length": "length",
}


@dataclass
class Reading:
    """What a schema asks of one table.

    Attributes:
        rules: Each fails the run, unless its check has `raise_warning`.
        custom: Checks that only pandera can run, each with its column if it has one.
        absent: Optional columns that the table lacks.
    """

    types: dict[str, Label] = field(default_factory=dict)
    rules: list[Rule] = field(default_factory=list)
    custom: list[tuple[str | None, Any]] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)


def schema_of(given: Schema) -> Any:
    schema = given.to_schema() if hasattr(given, "to_schema") else given
    if not isinstance(getattr(schema, "columns", None), dict):
        raise DataprepError(
            f"A pandera DataFrameSchema or DataFrameModel is needed, not {type(given).__name__}."
        )
    return schema


def label_for(dtype: Any) -> Label | None:
    """The Wrangle type for one of pandera's, if there is one."""
    return next((label for name, label in _LABELS if re.match(name, str(dtype), re.I)), None)


def read_schema(schema: Any, table: Table) -> Reading:
    _refuse_changes(schema)
    reading = Reading(custom=[(None, check) for check in schema.checks])
    for key, column in schema.columns.items():
        names = _names_for(str(key), column, table)
        reading.absent += [] if names else [str(key)]
        for name in names:
            _read_column(reading, name, column, label_for(schema.dtype or column.dtype))
    if schema.unique:
        groups = [schema.unique] if isinstance(schema.unique[0], str) else schema.unique
        reading.rules += [_unique(group, schema) for group in groups]
    _check_layout(schema, table, reading.columns)
    return reading


def _refuse_changes(schema: Any) -> None:
    columns = schema.columns.values()
    asked = {
        "parsers": any(getattr(part, "parsers", None) for part in (schema, *columns)),
        "default": any(column.default is not None for column in columns),
        "add_missing_columns": schema.add_missing_columns,
        "index": schema.index is not None,
    }
    if refused := [name for name, present in asked.items() if present]:
        raise DataprepError(
            f"The schema has {listed(refused)}, which rules do not apply: a table has no index,"
            " and rules change no value. Use a step such as `align` or `replacemissing` first."
        )


def _names_for(key: str, column: Any, table: Table) -> list[str]:
    if not column.regex:
        return [table.column(key).name] if column.required or table.find(key) else []
    names = [name for name in table.names if re.match(key, name)]
    if column.required and not names:
        raise DataprepError(f"No column matches the schema's {key!r}.")
    return names


def _check_layout(schema: Any, table: Table, expected: list[str]) -> None:
    extra = [name for name in table.names if name not in expected]
    if schema.strict is True and extra:
        raise DataprepError(f"The schema is strict, and has no column {listed(extra)}.")
    in_order = list(dict.fromkeys(expected))
    if schema.ordered and [name for name in table.names if name in expected] != in_order:
        raise DataprepError(f"The schema wants the columns in this order: {listed(in_order)}.")


def _read_column(reading: Reading, name: str, column: Any, label: Label | None) -> None:
    base = Rule("notNull", (Name(name),), allow_missing=True, empty_is_missing=False, action="fail")
    reading.columns.append(name)
    if not column.nullable:
        reading.rules.append(replace(base, title=f"{name} must not be missing"))
    if label:
        reading.types[name] = label
    if label and label != labels.STRING:
        reading.rules.append(replace(base, type="valid", label=label, empty_is_missing=True))
    if categories := getattr(column.dtype, "categories", None):
        reading.rules.append(replace(base, type="inSet", values=_members(categories)))
    if column.unique:
        reading.rules.append(_unique([name], column))
    for check in column.checks:
        try:
            reading.rules += list(_rules_for(check, name, base))
        except _NotSqlError:
            reading.custom.append((name, check))


def _unique(names: list[str], part: Any) -> Rule:
    keep = _KEPT_COPIES.get(getattr(part, "report_duplicates", "all"))
    return Rule("unique", tuple(map(Name, names)), keep=keep, empty_is_missing=False, action="fail")


class _NotSqlError(Exception):
    """Only pandera itself can run this check."""


def _rules_for(check: Any, column: str, base: Rule) -> Iterator[Rule]:
    # A built-in check keeps its function when it is given another name.
    function = check._check_fn
    if not type(function).__module__.startswith("pandera.") or check.groupby:
        raise _NotSqlError
    name = function.__name__
    rule = _built_in(name, check.statistics, base)
    passes_null = check.ignore_na or rule.type in ("notEqual", "notInSet")
    title = check.title or (check.name if check.name != name else "")
    rule = replace(
        rule,
        allow_missing=passes_null,
        title=title,
        action="warn" if check.raise_warning else "fail",
    )
    yield rule
    if name == "unique_values_eq":
        distinct = (Call("COUNTDISTINCT", (Name(column),)),)
        wanted = (Value.fixed(len(rule.values)),)
        yield Rule("equal", distinct, wanted, is_metric=True, action=rule.action)


def _built_in(name: str, given: dict[str, Any], base: Rule) -> Rule:
    if name in _SIMPLE:
        (operand,) = given.values()
        is_set = _SIMPLE[name] in ("inSet", "notInSet")
        values = _members(operand) if is_set else (_constant(operand),)
        return replace(base, type=_SIMPLE[name], values=values)
    if name in ("str_matches", "str_contains"):
        sought = (_regex(given["pattern"]),)
        return replace(base, type="startsWith" if name == "str_matches" else "match", values=sought)
    if name not in _BOUNDED:
        raise _NotSqlError
    exact = given.get("exact_value")
    low, high = (given.get(end) if exact is None else exact for end in ("min_value", "max_value"))
    return replace(
        base,
        type=_BOUNDED[name],
        min=None if low is None else _constant(low),
        max=None if high is None else _constant(high),
        include_min=given.get("include_min", name != "greater_than"),
        include_max=given.get("include_max", name != "less_than"),
    )


def _members(values: Any) -> tuple[Value, ...]:
    present = (value for value in values if value is not None)
    return tuple(map(_constant, sorted(set(present), key=lambda v: (str(type(v)), v))))


def _constant(value: Any) -> Value:
    plain = value.value if isinstance(value, Enum) else value
    plain = plain.item() if type(plain).__module__ == "numpy" else plain
    if not isinstance(plain, str | int | float | Decimal | date | time) or plain != plain:
        raise _NotSqlError
    return Value.fixed(plain)


def _regex(pattern: str | re.Pattern[str]) -> Regex:
    compiled = re.compile(pattern)
    if not isinstance(pattern, str) and compiled.flags != re.UNICODE:
        raise _NotSqlError
    try:
        to_regex(regex := Regex(_REGEX_PART.sub(_as_in_python, compiled.pattern)))
    except DataprepError:  # a look-ahead, say, which RE2 lacks
        raise _NotSqlError from None
    return regex


def _as_in_python(part: re.Match[str]) -> str:
    """A part of a regular expression, respelt to mean to RE2 what it means to Python."""
    text = part[0]
    if text == "$":
        return r"\n?$"
    if text.startswith("["):
        if re.search(r"\\[WDS]", text):
            raise _NotSqlError
        return re.sub(r"\\.", lambda escape: _CLASSES.get(escape[0], escape[0]), text)
    if text.lower() == r"\b":
        raise _NotSqlError
    members = _CLASSES.get(text.lower())
    return f"[{'^' * text[1].isupper()}{members}]" if members else text
