"""Dates in paths: matched against a range on the way in, stamped on the way out."""

import re
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import NamedTuple

from kedro_dataprep.errors import DataprepError

_UNITS = {"yyyy": "%Y", "yy": "%y", "MM": "%m", "dd": "%d", "HH": "%H", "mm": "%M", "ss": "%S"}
_LETTERS = re.compile(r"(y+|M+|d+|H+|m+|s+|[YDh]+)")
_TIMESTAMP = re.compile(r"<timestamp(?::([^>]+))?>")
_LAST = re.compile(r"(?:the )?last (\d{1,5}) (day|week)s?")


def _pieces(layout: str) -> list[str]:
    """Literal text and units such as `yyyy`, in turns."""
    pieces = _LETTERS.split(layout)
    if wrong := [unit for unit in pieces[1::2] if unit not in _UNITS]:
        raise DataprepError(f"{layout!r} has {wrong[0]!r}. A path may use {', '.join(_UNITS)}.")
    return pieces


def date_regex(layout: str, groups: set[str]) -> str:
    """Match a date, a group for each unit. One that is in `groups` already must match the same."""
    regex = ""
    for place, piece in enumerate(_pieces(layout)):
        if place % 2 == 0:
            regex += re.escape(piece)
        else:
            regex += f"(?P={piece})" if piece in groups else rf"(?P<{piece}>\d{{{len(piece)}}})"
            groups.add(piece)
    return regex


def stamped(path: str, now: datetime) -> str:
    """Fill in each `<timestamp>` or `<timestamp:yyyy-MM-dd>`."""

    def stamp(match: re.Match[str]) -> str:
        pieces = _pieces(match[1] or "yyyyMMdd_HHmmss")
        return "".join(now.strftime(_UNITS[each]) if each in _UNITS else each for each in pieces)

    return _TIMESTAMP.sub(stamp, path)


class DateRange(NamedTuple):
    """From one day to another, both included."""

    first: date
    last: date

    @classmethod
    def parse(cls, text: str, now: datetime) -> DateRange:
        today = now.date()
        named = {"today": today, "yesterday": today - timedelta(1)}
        words = text.strip().lower()
        if last := _LAST.fullmatch(words):
            days = int(last[1]) * (7 if last[2] == "week" else 1)
            return cls(today - timedelta(days - 1), today)
        try:
            ends = [named.get(end) or date.fromisoformat(end) for end in words.split(" to ", 1)]
        except ValueError:
            raise DataprepError(
                f"Cannot read the dates {text!r}. Write `last 7 days`, `last 2 weeks`, "
                "`yesterday`, `2025-01-31` or `2025-01-01 to today`."
            ) from None
        return cls(ends[0], ends[-1])

    def holds(self, units: Mapping[str, str]) -> bool:
        """Whether the day, month or year that a path names falls at least partly in the range."""
        if "yyyy" not in units and "yy" not in units:
            raise DataprepError("To fit a range of dates, the path's <date:...> needs a year.")
        year = int(units.get("yyyy") or "20" + units["yy"])
        named = (year, *(int(units[unit]) for unit in ("MM", "dd") if unit in units))
        size = len(named)
        return self.first.timetuple()[:size] <= named <= self.last.timetuple()[:size]
