"""Compare values. The side whose type is known chooses the cast for the other."""

from dataclasses import replace

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.arguments import Values
from kedro_dataprep.functions.convert import (
    as_natural,
    as_text,
    census,
    infer_type,
    try_bool,
    unified,
)
from kedro_dataprep.functions.read_dates import (
    as_moment,
    is_constant_date,
    spelt_like,
    try_moment,
)
from kedro_dataprep.functions.read_numbers import (
    as_number,
    constant_number,
    fitting_kind,
    try_number,
)
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.text_order import audit_text_order, is_meant_as_text
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import kinds, labels
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.kinds import Kind

DIGITS_A_FLOAT_HOLDS = 15


def equal(scope: Scope, left: Value, right: Value) -> str:
    """SQL for `==`. Text that is not of the other side's type is unequal, and is not lost."""
    if left.is_null or right.is_null:
        other = right if left.is_null else left
        if not other.is_constant:
            message = f"A comparison of {other.name} with null is never true. Use ISMISSING."
            finding = Finding("step", "warned", scope.table.step, message)
            scope.audit_once(message, {}, lambda _: [finding])
        return "CAST(NULL AS BOOL)"
    left, right = spelt_like(left, right), spelt_like(right, left)
    if left.kind != kinds.TEXT and right.kind == kinds.TEXT:
        left, right = right, left
    if left.kind.is_nested or right.kind.is_nested:
        return f"{as_text(scope, left)} = {as_text(scope, right)}"
    if left.kind != kinds.TEXT:
        return " = ".join(map(str, _alike(scope, left, right)))
    if right.kind == kinds.TEXT and not _are_typed_alike(left, right):
        return f"{_or_empty(left)} = {_or_empty(right)}"
    if left.constant == "":
        return right.missing
    if right.kind == kinds.TEXT:
        typed = equal(scope, left, _quietly_as_label(scope, right, left.label or right.label))
        return f"({_or_empty(left)} = {_or_empty(right)} OR {typed})"
    typed = " = ".join(map(str, _alike(scope, _quietly_like(scope, left, right), right)))
    return f"IFNULL({typed}, IF({left.missing} OR {right.missing}, NULL, FALSE))"


def ordered(scope: Scope, left: Value, operator: str, right: Value) -> str:
    """SQL for `<`, `<=`, `>` or `>=`."""
    if left.is_null or right.is_null:
        return "CAST(NULL AS BOOL)"
    if left.kind == right.kind == kinds.TEXT:
        left, right = spelt_like(left, right), spelt_like(right, left)
        left, right = _natural_beside(scope, left, right), _natural_beside(scope, right, left)
    if left.kind == right.kind and not (is_meant_as_text(left) or is_meant_as_text(right)):
        audit_text_order(scope, left)
        audit_text_order(scope, right)
    left, right = _alike(scope, _like(scope, left, right), _like(scope, right, left))
    if left.kind == kinds.TEXT:
        return f"NULLIF({left}, '') {operator} NULLIF({right}, '')"
    return f"{left} {operator} {right}"


@function("EQUAL")
def equal_(scope: Scope, left: Value, right: Value) -> Value:
    """`left == right`. Columns of numbers are compared by value, and other text exactly.

    Missing text equals `''`.
    """
    return Value(equal(scope, *_inferred(scope, left, right)), kinds.BOOL)


@function("NOTEQUAL")
def not_equal(scope: Scope, left: Value, right: Value) -> Value:
    """`left != right`, also written `<>`. It is true for missing text against other text."""
    return Value(f"NOT ({equal(scope, *_inferred(scope, left, right))})", kinds.BOOL)


@function("IN")
def in_(scope: Scope, value: Value, choices: Values) -> Value:
    """Whether the value equals any of the choices."""
    exact = (isinstance(c.constant, str) and not _are_typed_alike(value, c) for c in choices)
    if value.kind == kinds.TEXT and all(exact):
        return Value(f"{_or_empty(value)} IN ({', '.join(map(str, choices))})", kinds.BOOL)
    return Value(" OR ".join(f"({equal(scope, value, choice)})" for choice in choices), kinds.BOOL)


def _ordering(name: str, operator: str) -> None:
    @function(name, summary=f"`left {operator} right`. With a missing value it is not true.")
    def compare(scope: Scope, left: Value, right: Value) -> Value:
        return Value(ordered(scope, left, operator, right), kinds.BOOL)


_ordering("LESSTHAN", "<")
_ordering("LESSTHANEQUAL", "<=")
_ordering("GREATERTHAN", ">")
_ordering("GREATERTHANEQUAL", ">=")


def _inferred(scope: Scope, *sides: Value) -> list[Value]:
    """Two columns of text, labelled as numbers if both are, so that `2.50` equals `2.5`."""
    are_columns = all(side.kind == kinds.TEXT and not side.is_constant for side in sides)
    may_be_numbers = are_columns and all(not s.label or s.label.is_number for s in sides)
    if may_be_numbers and all(infer_type(scope, side).is_number for side in sides):
        return [replace(side, label=side.label or labels.FLOAT) for side in sides]
    return list(sides)


def _or_empty(text: Value) -> str:
    return text.sql if text.is_constant else f"IFNULL({text}, '')"


def _are_typed_alike(left: Value, right: Value) -> bool:
    """Whether two texts are both meant as numbers, or both as dates, so spelling is no matter."""
    sides = (left, right)
    if left.is_constant and right.is_constant:
        return False
    numbers = (constant_number(side) or (side.label and side.label.is_number) for side in sides)
    dates = (is_constant_date(s) or (s.label and s.label.name == "Datetime") for s in sides)
    return all(numbers) or all(dates)


def _quietly_as_label(scope: Scope, text: Value, label: labels.Label | None) -> Value:
    if label and label.is_number:
        return constant_number(text) or try_number(scope, text, fitting_kind(scope, text))
    return try_moment(scope, text)


def _kind_against(number: Value) -> Kind | None:
    """A float compares truly with a short constant, and needs no look at the column."""
    digits = sum(character.isdigit() for character in str(number.constant))
    short = number.is_constant and digits <= DIGITS_A_FLOAT_HOLDS
    return kinds.FLOAT if short or number.kind == kinds.FLOAT else None


def _clock_against(text: Value, moment: Value) -> Kind | None:
    """A DATETIME compares truly with any date, and needs no look at the column."""
    return None if text.is_constant or moment.kind == kinds.TIME else kinds.DATETIME


def _quietly_like(scope: Scope, text: Value, other: Value) -> Value:
    if other.kind.is_number:
        if number := constant_number(text):
            return number
        return try_number(scope, text, _kind_against(other) or fitting_kind(scope, text))
    if other.kind == kinds.BOOL:
        return try_bool(scope, text)
    return try_moment(scope, text, _clock_against(text, other))


def _like(scope: Scope, value: Value, other: Value) -> Value:
    if value.kind != kinds.TEXT or other.kind == kinds.TEXT:
        return value
    if other.kind.is_number:
        return as_number(scope, value, _kind_against(other))
    return (
        as_moment(scope, value, _clock_against(value, other)) if other.kind.is_temporal else value
    )


def _natural_beside(scope: Scope, text: Value, other: Value) -> Value:
    """Text against text: a column is read as what it holds, unless the other side rules it out."""
    if text.is_constant or other.label == labels.STRING:
        return text
    if other.is_constant:
        number, date = constant_number(other), is_constant_date(other)
        label = infer_type(scope, text) if number or date else labels.STRING
        if not (label.is_number if number else label.name == labels.DATETIME.name):
            return as_moment(scope, text) if date and _has_dates(scope, text) else text
    return as_natural(scope, text)


def _has_dates(scope: Scope, text: Value) -> bool:
    """Whether untyped text has any. Among many a `TBD`, they still have no order as text."""
    return not text.label and bool(census(scope, text)["dates"])


def _alike(scope: Scope, left: Value, right: Value) -> list[Value]:
    pair = unified(scope, [left, right])
    if pair[0].kind.is_nested or (pair[0].kind == kinds.TEXT and left.kind != right.kind):
        raise DataprepError(
            f"{left.name}, a {left.kind.name}, cannot be compared with {right.name},"
            f" a {right.kind.name}."
        )
    return pair
