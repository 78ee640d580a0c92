"""Dataprep's data types: which text is valid for each, and the functions that test and convert."""

from dataclasses import replace
from typing import Annotated

from kedro_dataprep.errors import DataprepError, unknown_name
from kedro_dataprep.functions.arguments import (
    Integer,
    Number,
    One,
    Text,
    Unread,
    read_words,
)
from kedro_dataprep.functions.convert import as_bool, as_text, widened
from kedro_dataprep.functions.date_formats import described_formats
from kedro_dataprep.functions.logic import either
from kedro_dataprep.functions.read_dates import is_moment
from kedro_dataprep.functions.read_numbers import is_short_digits, try_number
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import casts, kinds, labels
from kedro_dataprep.table.labels import Label
from kedro_dataprep.table.sql import Primitive
from kedro_dataprep.wrangle.pattern_tokens import STATES, TOKENS

_PATTERNS = {
    "Zipcode": TOKENS["zip"],
    "SSN": "[0-9]{3}[- ]?[0-9]{2}[- ]?[0-9]{4}",
    "Phone": TOKENS["phone"],
    "Emailaddress": TOKENS["email"],
    "Creditcard": "(?:[0-9][- ]?){13,15}[0-9]",
    "State": f"(?i:{'|'.join([*STATES, *STATES.values()])})",
    "Gender": "(?i:m|f|male|female)",
    "Ipaddress": TOKENS["ip-address"],
    "Url": TOKENS["url"],
    "Httpcodes": "[1-5][0-9]{2}",
}
TYPE_NAMES = ("String", "Integer", "Float", "Bool", "Datetime", "Array", "Map", *_PATTERNS)
_SHOWN_AS = {"decimal": "Float", "boolean": "Bool", "object": "Map"}
_BY_FOLDED_NAME = {name.casefold(): name for name in TYPE_NAMES} | _SHOWN_AS
_OPENING_BRACKETS = {"Array": r"^\s*\[", "Map": r"^\s*\{"}

_is_json = Primitive(
    "is_valid_json",
    googlesql=lambda text: f"SAFE.PARSE_JSON({text}, wide_number_mode => 'round') IS NOT NULL",
    duckdb=lambda text: f"json_valid({text})",
)


def label_named(
    name: str, *details: str, decimal_mark: str = "", day_first: bool | None = None
) -> Label:
    """The type that a recipe names, in any letter case.

    For `Datetime`, `details` are a descriptor (`'dd-mm-yy', 'dd*mm*yyyy'`) or date formats.
    """
    if name.casefold() not in _BY_FOLDED_NAME:
        raise DataprepError(unknown_name("type", name, TYPE_NAMES))
    label = Label(_BY_FOLDED_NAME[name.casefold()])
    if details and label != labels.DATETIME:
        raise DataprepError(
            f"Only Datetime takes a format, so {details[0]!r} cannot follow {name}."
        )
    if decimal_mark and not (label.is_number and decimal_mark in {".", ","}):
        raise DataprepError("`decimalMark` is '.' or ',', and is for the types Integer and Float.")
    if day_first is not None and (details or label != labels.DATETIME):
        raise DataprepError("`dayFirst` is for the type Datetime, when no format is stated.")
    return Label(label.name, described_formats(details), decimal_mark, day_first, is_stated=True)


def refined(label: Label, value: Value) -> Label:
    """A type named with no details keeps those that the value has, such as its date format."""
    if not value.label or label != Label(label.name) or label == labels.STRING:
        return label
    if label.is_number:
        return replace(label, decimal_mark=value.label.decimal_mark)
    return value.label if value.label.name == label.name else label


def is_valid(scope: Scope, value: Value, label: Label) -> str:
    """SQL for whether a value is of a type. It is false for a missing value, and never NULL."""
    if label == labels.STRING or is_stored_as(value, label):
        return f"(NOT {value.missing})"
    label = refined(label, value)
    text = replace(as_text(scope, value), label=label)
    return scope.slot(f"IFNULL({_fits(scope, text, label)}, FALSE)", "valid")


def is_mismatched(scope: Scope, value: Value, label: Label) -> str:
    """SQL for whether a value is there, but is not of a type. It is never NULL."""
    return f"(NOT {value.missing} AND NOT {is_valid(scope, value, label)})"


def is_stored_as(value: Value, label: Label) -> bool:
    """Whether a value's kind alone shows that it is of a type. JSON can hold anything."""
    stored = labels.label_of(value.kind)
    return value.kind not in {kinds.TEXT, kinds.JSON, kinds.BYTES} and stored.name == label.name


def _fits(scope: Scope, text: Value, label: Label) -> str:
    if label.name in _PATTERNS:
        return casts.matches(text, casts.whole_text(_PATTERNS[label.name]))
    if label.name in _OPENING_BRACKETS:
        return f"{casts.matches(text, _OPENING_BRACKETS[label.name])} AND {_is_json(text)}"
    if label == labels.BOOL:
        return f"({casts.bool_of(text)}) IS NOT NULL"
    if not label.is_number:
        return is_moment(scope, text)
    kind = kinds.INTEGER if label.name == labels.INTEGER.name else kinds.FLOAT
    if label.decimal_mark:
        return f"{try_number(scope, text, kind)} IS NOT NULL"
    form = "[+-]?[0-9]+" if kind == kinds.INTEGER else casts.PLAIN_NUMBER.strip("^$")
    return (
        f"CASE WHEN {is_short_digits(text)} THEN TRUE"
        f" WHEN {casts.matches(text, casts.whole_text(form))}"
        f" THEN ({casts.number_of(casts.trimmed(text), kind)}) IS NOT NULL END"
    )


Type = Annotated[Label, lambda _, node: label_named(*read_words(node))]


@function("ISVALID", "VALID")
def is_valid_(scope: Scope, value: One, type_: Type) -> Value:
    """Whether the value is of the type, such as `['Integer']`. False for a missing value."""
    return Value(is_valid(scope, value, type_), kinds.BOOL)


@function("ISMISMATCHED")
def is_mismatched_(scope: Scope, value: One, type_: Type) -> Value:
    """Whether the value is not of the type, such as `['Integer']`. False for a missing value."""
    return Value(is_mismatched(scope, value, type_), kinds.BOOL)


@function("IFVALID")
def if_valid(scope: Scope, value: One, type_: Type, replacement: Unread) -> Value:
    """The replacement where the value is of the type, and the value itself elsewhere."""
    return replace(
        either(scope, is_valid(scope, value, type_), replacement, value), name=value.name
    )


@function("IFMISMATCHED")
def if_mismatched(scope: Scope, value: One, type_: Type, replacement: Unread) -> Value:
    """The replacement where the value is not of the type. A missing value stays missing."""
    mismatched = is_mismatched(scope, value, type_)
    return replace(either(scope, mismatched, replacement, value), name=value.name)


@function("PARSEINT")
def parse_int(value: Integer) -> Value:
    """The value as an Integer. A fraction is not rounded: like other text, it gives missing."""
    return value


@function("PARSEFLOAT")
def parse_float(scope: Scope, value: Number) -> Value:
    """The value as a Float, exact where it can be. Text that is no number gives missing."""
    return widened(scope, value, kinds.DECIMAL) if value.kind == kinds.INTEGER else value


@function("PARSEBOOL")
def parse_bool(scope: Scope, value: One) -> Value:
    """The value as a Bool: true/false, t/f, yes/no, y/n, on/off or 1/0. Other text is missing."""
    return as_bool(scope, value)


@function("PARSESTRING")
def parse_string(value: Text) -> Value:
    """The value as a String, which is then sorted and compared as text."""
    return replace(value, label=label_named(labels.STRING.name))
