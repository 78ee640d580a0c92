"""Write dates and times as text."""

from dataclasses import replace
from itertools import groupby

from kedro_dataprep.functions.arguments import FixedText, Integer
from kedro_dataprep.functions.convert import as_text
from kedro_dataprep.functions.date_formats import DateFormat, Token, date_format
from kedro_dataprep.functions.moments import add_microseconds, in_kind, part, week_number
from kedro_dataprep.functions.read_dates import as_moment
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import kinds, labels
from kedro_dataprep.table.labels import Label
from kedro_dataprep.table.sql import Primitive, literal

EPOCH = "CAST('1970-01-01' AS DATETIME)"
_MOST_MILLISECONDS = 10**15

_CODES = {
    "yy": "%y", "MM": "%m", "MMM": "%b", "MMMM": "%B", "dd": "%d", "DDD": "%j",
    "E": "%a", "EE": "%a", "EEE": "%a", "EEEE": "%A",
    "HH": "%H", "hh": "%I", "mm": "%M", "ss": "%S",
}  # fmt: skip
_CODES_AT_ANY_WIDTH = {"y": "%Y", "a": "%p", "X": "Z"}
_PARTS = {"M": "MONTH", "d": "DAY", "D": "DAYOFYEAR", "H": "HOUR", "m": "MINUTE", "s": "SECOND"}

_formatted = Primitive(
    "formatted_moment",
    # BigQuery's %Y does not pad the years before 1000.
    googlesql=lambda moment, codes: f"FORMAT_DATETIME({codes.replace('%Y', '%E4Y')}, {moment})",
    duckdb=lambda moment, codes: f"strftime({moment}, {codes})",
)
_microseconds = Primitive(
    "microseconds_as_text",
    googlesql=lambda moment: f"SUBSTR(FORMAT_DATETIME('%E6S', {moment}), 4)",
    duckdb=lambda moment: f"strftime({moment}, '%f')",
)
_on_any_day = Primitive(
    "on_any_day",
    googlesql=lambda time: f"DATETIME(DATE '2000-01-01', {time})",
    duckdb=lambda time: f"DATE '2000-01-01' + {time}",
)


def as_clock(scope: Scope, moment: Value) -> Value:
    """A date or time as a DATETIME. A time of day alone is put on some day."""
    if moment.kind == kinds.TIME:
        return scope.let(Value(_on_any_day(moment), kinds.DATETIME, name=moment.name))
    return in_kind(scope, moment, kinds.DATETIME)


@function("DATEFORMAT")
def format_date(scope: Scope, date: Value, format_: FixedText) -> Value:
    """The date as text in a format such as `'dd MMM yyyy'`. What is no date gives missing.

    The result is a Datetime in that format if it still tells the date or time, else a String.
    """
    stated = date_format(format_)
    kind = kinds.TIME if stated.kind == kinds.TIME else kinds.DATETIME
    clock = as_clock(scope, as_moment(scope, date, kind))
    pieces = []
    for has_code, run in groupby(stated.tokens, key=lambda token: _code(token) is not None):
        if has_code:
            pieces.append(_formatted(clock, literal("".join(_code(token) or "" for token in run))))
        else:
            pieces += [_spelt(token, clock) for token in run]
    return Value(" || ".join(pieces), kinds.TEXT, _label_for(stated))


@function("UNIXTIMEFORMAT")
def format_unix_time(scope: Scope, milliseconds: Integer, format_: FixedText) -> Value:
    """The UTC time that many milliseconds after the start of 1970, as text in a format."""
    count = f"IF({milliseconds} BETWEEN -{_MOST_MILLISECONDS} AND {_MOST_MILLISECONDS},"
    count = scope.slot(f"{count} {milliseconds}, NULL)", "milliseconds")
    moment = scope.let(Value(add_microseconds(EPOCH, f"{count} * 1000"), kinds.DATETIME))
    digits = replace(as_text(scope, milliseconds), name=milliseconds.name)
    scope.count_losses(digits, moment, "milliseconds since 1970")
    return format_date(scope, moment, format_)


def _label_for(format_: DateFormat) -> Label:
    hides_half_of_day = format_.has("h") and not format_.has("aH")
    if hides_half_of_day or not format_.is_readable:
        return labels.STRING
    return replace(labels.DATETIME, formats=(format_.text,))


def _code(token: Token) -> str | None:
    """The token for `strftime`, if every engine has it."""
    if token.text:
        return None if "%" in token.text else token.text
    if token.letter == "X" and token.width > 1:
        return "+0000" if token.width == 2 else "+00:00"
    return _CODES.get(token.letter * min(token.width, 4)) or _CODES_AT_ANY_WIDTH.get(token.letter)


def _spelt(token: Token, clock: Value) -> str:
    if token.text:
        return literal(token.text)
    if token.letter == "S":
        return f"RPAD({_microseconds(clock)}, {token.width}, '0')"
    if token.letter == "w":
        number = week_number(f"CAST({clock} AS DATE)")
    elif token.letter == "h":
        number = f"MOD({part('HOUR', clock)} + 11, 12) + 1"
    else:
        number = part(_PARTS[token.letter], clock)
    digits = f"CAST({number} AS STRING)"
    if token.width == 1:
        return digits
    return f"IF({number} < {10 ** (token.width - 1)}, LPAD({digits}, {token.width}, '0'), {digits})"
