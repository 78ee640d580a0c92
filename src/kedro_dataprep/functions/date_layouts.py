"""The ways in which dates are spelt, each as a regex that sorts a text into the same fields.

The regexes are for text in lower case, with single spaces and none at its ends.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from kedro_dataprep.functions.date_formats import DateFormat, Token
from kedro_dataprep.functions.moments import MONTH_NAMES
from kedro_dataprep.table import casts, kinds

FIELDS = ("note", "month", "day", "year", "hour", "minute", "second", "fraction", "half", "offset")
EITHER_ORDER, TIME_ALONE, DAY_OF_YEAR = "either", "time", "ordinal"
"""What the field `note` may say about the others."""

SPACES = "[\t\n\r \u00a0\u202f]+"

_YEAR, _ANY_YEAR = "([0-9]{4})", "([0-9]{4}|[0-9]{2})"
_MONTH, _DAY, _HOUR = "1[0-2]|0?[1-9]", "(3[01]|[12][0-9]|0?[1-9])", "(2[0-3]|[01]?[0-9])"
_MONTH_NAME = f"(?:{'|'.join(name[:3] for name in MONTH_NAMES)})[a-z]*"
_WEEKDAY = "(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_NTH = f"{_DAY}(?:st|nd|rd|th)?"
_APOSTROPHE = r"\x27"
_GAP = "(?:[-/.,]| )"
_HALF = r" ?([ap])\.?m\.?"
_OFFSET = "([+-][01]?[0-9](?::?[0-5][0-9])?)"
_ZONE = f"(?: ?(?:z|utc|gmt))?(?: ?{_OFFSET})?"
_MINUTES = ":([0-5][0-9])(?::([0-5][0-9])(?:[.,]([0-9]+))?)?"
_PACKED_TIME = "(2[0-3]|[01][0-9])([0-5][0-9])([0-5][0-9])"
_BEFORE = rf"(?:{_WEEKDAY}\.?,? ?)?"
_AFTER = f"(?:(?:t|,? (?:at |- )?){_HOUR}(?:{_MINUTES})?(?:{_HALF})?{_ZONE})?"
_CLOCK = "hour minute second fraction half offset"
_ANY_DAY = {"year": "2000", "month": "1", "day": "1"}


class Layout(NamedTuple):
    """`template` is the replacement that turns a match into its fields, joined by `|`."""

    regex: str
    template: str


def _layout(regex: str, groups: str, **fixed: str) -> Layout:
    captured = {field: f"\\{n}" for n, field in enumerate(groups.split(), 1)}
    return Layout(f"^{regex}$", "|".join((fixed | captured).get(field, "") for field in FIELDS))


_NUMERIC_GAP = r"(?:[-/]|\. ?)"
_DATES = {
    "year month day": f"{_YEAR}{_GAP}({_MONTH}|{_MONTH_NAME}){_GAP}{_NTH}",
    "day month year": f"{_NTH}(?: of)?{_GAP}*({_MONTH_NAME}){_GAP}*{_APOSTROPHE}?{_ANY_YEAR}",
    "month day year": f"({_MONTH_NAME}){_GAP}*{_NTH}{_GAP}+{_APOSTROPHE}?{_ANY_YEAR}",
}
_TIMES = (
    _layout(f"{_HOUR}{_MINUTES}(?:{_HALF})?{_ZONE}", _CLOCK, note=TIME_ALONE, **_ANY_DAY),
    _layout(f"{_HOUR}{_HALF}", "hour half", note=TIME_ALONE, **_ANY_DAY),
)
_YEAR_AFTER_TIME = _layout(
    f"{_BEFORE}({_MONTH_NAME}) {_DAY} {_HOUR}{_MINUTES}{_ZONE} {_YEAR}",
    "month day hour minute second fraction offset year",
)
USUAL_LAYOUTS = (
    _layout(
        f"{_BEFORE}{_DAY}{_NUMERIC_GAP}{_DAY}{_NUMERIC_GAP}{_ANY_YEAR}{_AFTER}",
        f"month day year {_CLOCK}",
        note=EITHER_ORDER,
    ),
    *(_layout(_BEFORE + day + _AFTER, f"{groups} {_CLOCK}") for groups, day in _DATES.items()),
    _layout(
        f"{_YEAR}([01][0-9])([0-3][0-9])(?:(?:t| )?{_PACKED_TIME}{_ZONE})?",
        "year month day hour minute second offset",
    ),
    _YEAR_AFTER_TIME,
    *_TIMES,
)
COMMONEST = (
    f"^{_DAY}[-/.]{_DAY}[-/.]{_ANY_YEAR}(?: {_HOUR}:[0-5][0-9](?::[0-5][0-9](?: [AP]M)?)?)?$"
)
"""Of the first layout, as it is typed. Its fields come in order, so `SEPARATORS` are enough."""
SEPARATORS = {" AM": "||a", " PM": "||p"} | dict.fromkeys("-/.: ", "|")


def as_typed(regexes: Sequence[str]) -> str:
    """One regex for text that fits any of these, whatever its letter case and spaces."""
    either = "|".join(regex.strip("^$") for regex in regexes)
    return "(?i)" + casts.whole_text(either.replace(" ", f"(?:{SPACES})"))


# Eight digits are as likely a code, and `1.2.10` a version: they are dates only where one is asked.
_PLAINLY_NUMERIC = (
    f"{_DAY}[-/]{_DAY}[-/]{_ANY_YEAR}",
    rf"{_DAY}\. ?{_DAY}\. ?{_YEAR}",
    r"[0-3][0-9]\.[0-3][0-9]\.[0-9]{2}",
)
LIKE_A_DATE = as_typed(
    [
        f"{_BEFORE}(?:{'|'.join([*_PLAINLY_NUMERIC, *_DATES.values()])}){_AFTER}",
        *(layout.regex for layout in (_YEAR_AFTER_TIME, *_TIMES)),
    ]
)
_HAS_TIME = rf"(?::[0-9]{{2}}|[0-9](?:{SPACES})?[ap]\.?m\b|[0-9]{{8}}.?[0-9]{{6}})"
HAS_ZONE = f"(?i){_HAS_TIME}.*(?:z|utc|gmt|[+-][0-9])"
KINDS_BY_SPELLING = {
    as_typed([layout.regex for layout in _TIMES]): kinds.TIME,
    HAS_ZONE: kinds.TIMESTAMP,
    f"(?i){_HAS_TIME}": kinds.DATETIME,
}
"""For text in a usual layout: the first of these that it contains, or else DATE, holds it."""

_FIELD_OF_LETTER = dict(zip("MdyHmsSaX", FIELDS[1:], strict=True)) | {"D": "day", "h": "hour"}
_REGEX_OF_LETTER = {
    "M": f"({_MONTH})",
    "d": _DAY,
    "D": "([0-9]{1,3})",
    "H": _HOUR,
    "h": _HOUR,
    "m": "([0-5]?[0-9])",
    "s": "([0-5]?[0-9])",
    "S": "([0-9]+)",
    "w": "[0-9]{1,2}",
    "E": _WEEKDAY,
    "a": _HALF,
    "X": f" ?(?:z|utc|gmt|(?:utc|gmt)?{_OFFSET})",
}


@cache
def layout_of(format_: DateFormat) -> Layout:
    """The layout that a stated format describes. In it, `*` is any separator."""
    regex, groups = "", []
    padded = (Token(), *format_.tokens, Token())
    for before, token, after in zip(padded, format_.tokens, padded[2:], strict=False):
        piece = _regex_of(token, packed=before.is_digits or after.is_digits)
        if field := _FIELD_OF_LETTER.get(token.letter):
            if field in groups or (token.letter == "D" and format_.has("d")):
                piece = re.sub(r"\((?!\?)", "(?:", piece)
            else:
                groups.append(field)
        regex += piece
    by_ordinal = format_.has("D") and not format_.has("d")
    note = TIME_ALONE if format_.kind == kinds.TIME else DAY_OF_YEAR if by_ordinal else ""
    single_spaced = re.sub(" +(?![?])", " ", regex).removeprefix(" ?").strip()
    return _layout(single_spaced, " ".join(groups), note=note, minute="0", **_ANY_DAY)


def _regex_of(token: Token, packed: bool) -> str:
    """With digits `packed` against them, a field's own digits need their leading zero."""
    if token.text == "*":
        return "(?:[-/.,:_*t]| )+"
    if token.text:
        return re.sub(r"[\\^$.|?*+()\[\]{}]", r"\\\g<0>", re.sub(SPACES, " ", token.text.lower()))
    if token.letter == "y":
        return "([0-9]{2})" if token.width == 2 else _YEAR
    if token.letter == "M" and token.width > 2:
        return f"({_MONTH_NAME})"
    regex = _REGEX_OF_LETTER[token.letter]
    if packed and token.is_digits and token.width > 1:
        return regex.replace("?", "").replace("{1,3}", "{3}")
    return regex
