"""Read text as dates and times. Whether day or month is first is decided for the whole column."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.date_fields import Reading, reading_of
from kedro_dataprep.functions.date_formats import DateFormat, date_format
from kedro_dataprep.functions.date_layouts import (
    HAS_ZONE,
    KINDS_BY_SPELLING,
    LIKE_A_DATE,
    USUAL_LAYOUTS,
    Layout,
    as_typed,
    layout_of,
)
from kedro_dataprep.functions.moments import add_microseconds, in_kind
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import casts, kinds, labels
from kedro_dataprep.table.kinds import Kind
from kedro_dataprep.table.labels import Label
from kedro_dataprep.table.relations import Measured
from kedro_dataprep.table.sql import Primitive, literal

_WIDENING = (kinds.TIME, kinds.DATE, kinds.DATETIME, kinds.TIMESTAMP)
_ISO_DAY = "[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}"
_ISO = rf"^{_ISO_DAY}([ T]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{{1,6}})?Z?)?$"
_DAY_FIRST = "^(1[3-9]|[23][0-9])[-/.][0-9]"
_ORDERS = ("either", "day", "month")
_STRPTIME = {"y": "%Y", "M": "%m", "d": "%d", "H": "%H", "m": "%M", "s": "%S"}

_from_iso = Primitive(
    "from_iso",
    googlesql=lambda text: f"SAFE_CAST(RTRIM({text}, 'Z') AS DATETIME)",
    duckdb=lambda text: f"TRY_CAST({text} AS TIMESTAMP)",
)
_parsed_moment = Primitive(
    "parsed_moment",
    googlesql=lambda text, format_: f"SAFE.PARSE_DATETIME({format_}, {text})",
    duckdb=lambda text, format_: f"try_strptime({text}, {format_})",
)


def looks_like_date(text: Value) -> str:
    """SQL for whether text is spelt like a date, whichever of day and month comes first."""
    return casts.matches(text, LIKE_A_DATE)


def is_constant_date(value: Value) -> bool:
    """Whether a value is constant text that spells a date, as a variable may be."""
    if value.label and value.label.formats:
        return _is_constant_in(value, _readable(value.label))
    return _is_constant_in(value, LIKE_A_DATE)


def spelt_like(constant: Value, other: Value) -> Value:
    """Constant text that is written as a column's dates are, to be read as they are."""
    if not other.label or other.label.name != labels.DATETIME.name:
        return constant
    alike = replace(constant, label=other.label)
    return alike if is_constant_date(alike) else constant


def try_moment(scope: Scope, text: Value, kind: Kind | None = None) -> Value:
    """Text as dates or times, NULL where it is none. Nothing is counted as lost.

    With no `kind`, it is the one that loses nothing, which may take a look at the column.
    """
    label = text.label or labels.DATETIME
    kind = kind or _fitting_kind(scope, text, label)
    if not label.formats and _is_constant_in(text, f"^{_ISO_DAY}$"):
        with suppress(ValueError):
            return in_kind(scope, Value.fixed(date.fromisoformat(str(text.constant))), kind)
    quick = scope.slot(_quickly(text, label), text.name)
    rest = scope.slot(f"IF({quick} IS NULL, {text}, NULL)", text.name)
    reading = reading_of(scope, rest, _layouts(label))
    day = _day(scope, text, reading, matters=kind != kinds.TIME)
    if kind != kinds.TIME:
        day = f"IF({reading.is_time_alone}, NULL, {day})"
    midnight = scope.slot(f"CAST({day} AS DATETIME)", "midnight")
    moment = f"COALESCE({quick}, {add_microseconds(midnight, reading.time)})"
    return in_kind(scope, scope.let(Value(moment, kinds.DATETIME, name=text.name)), kind)


def iso_moment(text: Value) -> str:
    """SQL for a DATETIME where text is spelt as ISO 8601 has it, which is quick to read."""
    return f"IF({casts.matches(text, _ISO)}, {_from_iso(text)}, NULL)"


def is_moment(scope: Scope, text: Value) -> str:
    """SQL for whether text is a date or a time. It never asks which of day and month is first."""
    return f"{try_moment(scope, text, kinds.TIME)} IS NOT NULL"


def has_zone(value: Value) -> str:
    """SQL for whether a date or time names its own zone."""
    if value.kind != kinds.TEXT:
        return literal(value.kind == kinds.TIMESTAMP)
    if value.label and value.label.formats:
        formats = map(date_format, value.label.formats)
        zoned = [layout_of(format_).regex for format_ in formats if format_.has("X")]
        return casts.matches(value, as_typed(zoned)) if zoned else "FALSE"
    return casts.matches(value, HAS_ZONE)


def as_moment(scope: Scope, value: Value, kind: Kind | None = None) -> Value:
    """A value as a date or a time: of `kind`, or else of the kind that loses nothing."""
    if value.kind.is_temporal:
        return in_kind(scope, value, kind or value.kind)
    if value.is_null:
        kind = kind or kinds.DATE
        return replace(value, sql=f"CAST(NULL AS {kind.sql})", kind=kind)
    if value.kind == kinds.INTEGER:
        digits = Value(casts.text_of(value, value.kind), kinds.TEXT, name=value.name)
        value = Value.fixed(str(value.constant)) if value.is_constant else scope.let(digits)
    if value.kind != kinds.TEXT:
        raise DataprepError(f"A date is needed here, and {value.name} is a {value.kind.name}.")
    if value.constant and not _is_constant_in(value, _readable(value.label)):
        raise DataprepError(f"A date is needed here, and {value.constant!r} is not one.")
    moment = try_moment(scope, value, kind)
    scope.count_losses(value, moment, "a time" if moment.kind == kinds.TIME else "a date")
    return moment


def _layouts(label: Label | None) -> tuple[Layout, ...]:
    formats = label.formats if label else ()
    return tuple(layout_of(date_format(text)) for text in formats) or USUAL_LAYOUTS


def _readable(label: Label | None) -> str:
    return as_typed([layout.regex for layout in _layouts(label)])


def _is_constant_in(value: Value, regex: str) -> bool:
    return isinstance(value.constant, str) and bool(re.search(regex, value.constant))


def _fitting_kind(scope: Scope, text: Value, label: Label) -> Kind:
    if label.formats:
        return max((date_format(format_).kind for format_ in label.formats), key=_WIDENING.index)
    if text.is_constant:
        spelt = (kind for regex, kind in KINDS_BY_SPELLING.items() if _is_constant_in(text, regex))
        return next(spelt, kinds.DATE)
    whens = " ".join(
        f"WHEN {casts.matches(text, regex)} THEN {_WIDENING.index(kind)}"
        for regex, kind in KINDS_BY_SPELLING.items()
    )
    plain_date = _WIDENING.index(kinds.DATE)
    width = (
        f"CASE WHEN {text} LIKE '____-__-__' THEN {plain_date}"
        f" WHEN NOT IFNULL({casts.matches(text, _readable(label))}, FALSE) THEN NULL"
        f" {whens} ELSE {plain_date} END"
    )
    widest: int | None = scope.probe({"widest": f"MAX({width})"})["widest"]
    return kinds.DATE if widest is None else _WIDENING[widest]


def _quickly(text: Value, label: Label) -> str:
    """SQL that reads the likeliest spelling at little cost, and gives NULL for the rest."""
    if not label.formats:
        return iso_moment(text)
    first = date_format(label.formats[0])
    if not _engines_parse_alike(first):
        return "CAST(NULL AS DATETIME)"
    codes = "".join(_STRPTIME.get(token.letter, token.text) for token in first.tokens)
    regex = "(?i)" + layout_of(first).regex.replace("[0-9]{4}", "[1-9][0-9]{3}")
    return f"IF({casts.matches(text, regex)}, {_parsed_moment(text, literal(codes))}, NULL)"


def _engines_parse_alike(format_: DateFormat) -> bool:
    fields = [token for token in format_.tokens if token.letter]
    return (
        sorted(token.letter for token in fields) in map(sorted, ("yMd", "yMdHm", "yMdHms"))
        and all((token.width == 4) == (token.letter == "y") and token.is_digits for token in fields)
        and not {"%", "*"} & set(format_.text)
    )


def _day(scope: Scope, text: Value, reading: Reading, matters: bool) -> str:
    """The day that a reading means. Unless it `matters` which, any day that it could mean."""
    day, swapped = reading.day, reading.swapped
    label = text.label or labels.DATETIME
    if label.formats or label.day_first is False:
        return day
    if label.day_first:
        return f"IF({reading.is_either_order}, {swapped}, {day})"
    if not matters:
        return f"COALESCE({day}, {swapped})"
    day_first = scope.once(f"day first in {text}", partial(_assume_order, scope, text, reading))
    return f"IF({day_first}, COALESCE({swapped}, {day}), COALESCE({day}, {swapped}))"


def _assume_order(scope: Scope, text: Value, reading: Reading) -> str:
    decide = partial(_is_day_first, text, scope.table.step, scope.before_filters(text))
    return scope.assume(text, _DAY_FIRST, _evidence(scope, text, reading), decide)


def _evidence(scope: Scope, text: Value, reading: Reading) -> dict[str, str]:
    day, swapped = reading.day, reading.swapped
    order = scope.slot(
        f"CASE WHEN {day} != {swapped} THEN 'either'"
        f" WHEN {day} IS NULL AND {swapped} IS NOT NULL THEN 'day'"
        f" WHEN {reading.is_either_order} AND {day} IS NOT NULL AND {swapped} IS NULL THEN 'month'"
        " END",
        "order",
    )
    return {way: f"MIN(IF({order} = '{way}', {text}, NULL))" for way in _ORDERS}


def _is_day_first(text: Value, step: str, whole: Scope | None, examples: Measured) -> bool:
    if whole and examples["either"] and not examples["day"] and not examples["month"]:
        examples = whole.probe(_evidence(whole, text, reading_of(whole, text.sql, USUAL_LAYOUTS)))
    either, day, month = (examples[way] for way in _ORDERS)
    if not either or bool(day) != bool(month):
        return bool(either and day)
    if text.is_constant:
        raise DataprepError(
            f"In {either!r}, day and month could be either way round. Write it as yyyy-MM-dd."
        )
    both = f": {day!r} has the day first, and {month!r} the month" if day else ""
    raise DataprepError(
        f"In {text.name}, day and month of {either!r} could be either way round{both}."
        f" State the format, in a step before `{step}`:"
        f" settype col: {{{text.name}}} type: Datetime dayFirst: true (or false),"
        " or type: Datetime,'dd/MM/yyyy'"
    )
