"""Bring values to the type that a use needs, or to a type that several share."""

from collections.abc import Sequence
from dataclasses import replace

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.questions import ask
from kedro_dataprep.functions.read_dates import as_moment, looks_like_date, try_moment
from kedro_dataprep.functions.read_numbers import (
    MOST_INTEGER_DIGITS,
    as_number,
    fitting_kind,
    is_simple,
    shape_of,
    try_number,
)
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.text_order import compared_as_text
from kedro_dataprep.functions.value import Value, number_kind, whole_digits
from kedro_dataprep.table import casts, kinds, labels
from kedro_dataprep.table.kinds import MOST_WHOLE_DIGITS, Kind
from kedro_dataprep.table.labels import Label
from kedro_dataprep.table.relations import Measured, Measures

TYPE_THRESHOLD = 0.75
"""The share of an untyped column's values that must be numbers, or dates, for it to be so."""


def as_text(scope: Scope, value: Value) -> Value:
    if value.kind == kinds.TEXT:
        return value
    if value.is_constant and value.kind == kinds.INTEGER:
        return Value.fixed(str(value.constant))
    return scope.let(Value(casts.text_of(value, value.kind), kinds.TEXT, name=value.name))


def try_bool(scope: Scope, text: Value) -> Value:
    return scope.let(Value(casts.bool_of(text), kinds.BOOL, name=text.name))


def spells_bool(text: str) -> bool:
    """Whether text is read as true or false, or is blank and so missing."""
    return text.strip().lower() in (*casts.TRUE_WORDS, *casts.FALSE_WORDS, "")


def as_bool(scope: Scope, value: Value) -> Value:
    """A value as true or false. A number is true unless it is 0."""
    if value.kind == kinds.BOOL:
        return value
    if value.kind.is_number:
        return scope.let(Value(f"{value} != 0", kinds.BOOL, name=value.name))
    if value.kind != kinds.TEXT:
        raise DataprepError(f"A condition is needed here, and {value.name} is a {value.kind.name}.")
    if isinstance(value.constant, str) and not spells_bool(value.constant):
        raise DataprepError(f"{value.constant!r} is no word for true or false, such as yes or no.")
    truth = try_bool(scope, value)
    scope.count_losses(value, truth, "true or false")
    return truth


def infer_type(scope: Scope, value: Value) -> Label:
    """A value's Wrangle type. For untyped text this looks at the whole column.

    Digits with a leading zero, or too many for an integer, are codes: the column is a String.
    """
    if value.type:
        return value.type
    found = census(scope, value)
    enough = max(1, TYPE_THRESHOLD * found["present"])
    if found["dates"] >= enough:
        return labels.DATETIME
    if found["digits"] < enough:
        return labels.STRING
    shape = shape_of(scope, value)
    if shape["numbers"] < enough or shape["leading_zeros"]:
        return labels.STRING
    if shape["decimals"] or shape["exponents"]:
        return labels.FLOAT
    return labels.STRING if shape["whole_digits"] > MOST_INTEGER_DIGITS else labels.INTEGER


def census(scope: Scope, text: Value) -> Measured:
    """How many values are present, and how many look like dates or like numbers."""
    return ask(scope, text, _census)


def _census(scope: Scope, text: Value) -> Measures:
    simple = is_simple(scope, text)
    return {
        "present": f"COUNTIF(IF({simple}, TRUE, {casts.is_filled(text)}))",
        "dates": f"COUNTIF(IF({simple}, FALSE, {looks_like_date(text)}))",
        # Asked first, so that words with a stray `1,234` raise no question about commas.
        "digits": f"COUNTIF(IF({simple}, TRUE, {casts.matches(text, casts.NUMBER_LIKE)}))",
    }


def as_natural(scope: Scope, value: Value) -> Value:
    """Text as the numbers or dates that it holds, if it does. Other values are left alone."""
    if value.kind != kinds.TEXT or value.is_constant:
        return value
    label = infer_type(scope, value)
    if label.is_number:
        return as_number(scope, value)
    if label.name == labels.DATETIME.name:
        return as_moment(scope, value)
    if not value.label:
        _tell_of_text_order(scope, value)
    return value


def _tell_of_text_order(scope: Scope, text: Value) -> None:
    """As text, 9 comes after 10, which surprises in a column that has many numbers."""
    found = census(scope, text)
    if found["digits"] > (1 - TYPE_THRESHOLD) * found["present"]:
        why = "has codes or words among its numbers"
        warning = compared_as_text(scope.table.step, text.name, why)
        scope.relation = scope.table.noting(warning).relation


def try_typed(scope: Scope, text: Value) -> Value:
    """Labelled text as the stored values that it stands for. Nothing is counted as lost."""
    match text.label.name if text.label and text.kind == kinds.TEXT else None:
        case "Integer":
            return try_number(scope, text, kinds.INTEGER)
        case "Float":
            kind = fitting_kind(scope, text)
            return try_number(scope, text, kinds.DECIMAL if kind == kinds.INTEGER else kind)
        case "Bool":
            return try_bool(scope, text)
        case "Datetime":
            return try_moment(scope, text)
    return text


def common_kind(values: Sequence[Value]) -> Kind:
    """The kind that holds all of the values unharmed. In the end that is text."""
    found = {value.kind for value in values if not value.is_null}
    if len(found) == 1:
        return found.pop()
    if found and all(kind.is_number for kind in found):
        if kinds.FLOAT in found:
            return kinds.FLOAT
        whole = min(max(map(whole_digits, found)), MOST_WHOLE_DIGITS)
        return number_kind(whole, max(kind.scale for kind in found))
    if found and found <= {kinds.DATE, kinds.DATETIME, kinds.TIMESTAMP}:
        return kinds.TIMESTAMP if kinds.TIMESTAMP in found else kinds.DATETIME
    return kinds.TEXT


def widened(scope: Scope, value: Value, kind: Kind) -> Value:
    """A value in a kind that `common_kind` chose for it."""
    if value.kind == kind:
        return value
    if value.is_null:
        return replace(value, sql=f"CAST(NULL AS {kind.sql})", kind=kind)
    if kind == kinds.TEXT:
        return as_text(scope, value)
    return scope.let(Value(f"CAST({value} AS {kind.sql})", kind, name=value.name))


def unified(scope: Scope, values: Sequence[Value]) -> list[Value]:
    """The values in one kind and under one label, as the branches of a choice must be."""
    kind = common_kind(values)
    found = {value.label for value in values if not value.is_constant}
    label = found.pop() if len(found) == 1 and kind == kinds.TEXT else None
    return [replace(widened(scope, value, kind), label=label) for value in values]
