"""Count in working days. Each has a place in the sequence of them all, so a count is a gap."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Annotated

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.arguments import Date, FixedText, Integer, read_word
from kedro_dataprep.functions.moments import add_days, day_number, shifted
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import kinds
from kedro_dataprep.wrangle import Array, Node

USUAL_WEEKEND = "0000011"


def read_holidays(node: Node) -> tuple[date, ...]:
    days = []
    for text in map(read_word, node.items if isinstance(node, Array) else (node,)):
        try:
            days.append(date.fromisoformat(text))
        except ValueError:
            raise DataprepError(f"A holiday is written as 'yyyy-MM-dd', not {text!r}.") from None
    return tuple(days)


Holidays = Annotated[tuple[date, ...], lambda _, node: read_holidays(node)]


@dataclass(frozen=True)
class _Calendar:
    """Days are numbered as `day_number` does it, so a remainder of 0 by 7 is a Monday."""

    weekdays: list[int]
    holidays: list[int]

    @classmethod
    def of(cls, weekend: str, holidays: tuple[date, ...]) -> _Calendar:
        if not re.fullmatch("[01]{7}", weekend) or "0" not in weekend:
            raise DataprepError(
                f"{weekend!r} is no weekend. Write seven digits from Monday on, with 0 for a"
                f" working day and 1 for a day off: '{USUAL_WEEKEND}'."
            )
        weekdays = [n for n, digit in enumerate(weekend) if digit == "0"]
        numbers = {(day - date.min).days for day in holidays}
        return cls(weekdays, sorted(number for number in numbers if number % 7 in weekdays))

    def worked_before(self, scope: Scope, day: str) -> str:
        """A slot for how many working days come before a numbered day."""
        day = scope.slot(day, "day")
        in_week = _how_many_below(f"MOD({day}, 7)", self.weekdays)
        off = _how_many_below(day, self.holidays)
        return scope.slot(f"DIV({day}, 7) * {len(self.weekdays)} + {in_week} - {off}", "worked")

    def day_at(self, scope: Scope, worked: str) -> str:
        """SQL for the number of the working day that has `worked` others before it."""
        worked, a_week = scope.slot(worked, "worked"), len(self.weekdays)
        worked_before_holidays = [
            day // 7 * a_week + self.weekdays.index(day % 7) - earlier
            for earlier, day in enumerate(self.holidays)
        ]
        skipped = _how_many_below(f"{worked} + 1", worked_before_holidays)
        place = scope.slot(f"{worked} + {skipped}", "place")
        whens = " ".join(f"WHEN {n} THEN {day}" for n, day in enumerate(self.weekdays))
        return f"DIV({place}, {a_week}) * 7 + CASE MOD({place}, {a_week}) {whens} ELSE -7 END"


def _how_many_below(number: str, ascending: list[int]) -> str:
    whens = " ".join(f"WHEN {number} <= {bound} THEN {n}" for n, bound in enumerate(ascending))
    return f"CASE {whens} ELSE {len(ascending)} END" if ascending else "0"


@function("NETWORKDAYS")
def net_workdays(scope: Scope, start: Date, end: Date, holidays: Holidays = ()) -> Value:
    """The days from Monday to Friday between start and end, both included, that are no holidays.

    Holidays are a list such as `['2025-12-25']`. The count is negative if the end is earlier.
    """
    return net_workdays_intl(scope, start, end, USUAL_WEEKEND, holidays)


@function("NETWORKDAYSINTL")
def net_workdays_intl(
    scope: Scope,
    start: Date,
    end: Date,
    weekend: FixedText = USUAL_WEEKEND,
    holidays: Holidays = (),
) -> Value:
    """`NETWORKDAYS` with another weekend: seven digits from Monday on, with 1 for a day off."""
    calendar = _Calendar.of(weekend, holidays)
    first, last = (
        day_number(f"IF({start} {order} {end}, {start}, IF({start} IS NULL, NULL, {end}))")
        for order in "<>"
    )
    before, through = (calendar.worked_before(scope, day) for day in (first, f"{last} + 1"))
    return Value(f"({through} - {before}) * IF({end} < {start}, -1, 1)", kinds.INTEGER)


@function("WORKDAY")
def workday(scope: Scope, start: Date, days: Integer, holidays: Holidays = ()) -> Value:
    """The date that many working days after the start, or before it for a negative number.

    Working days are Monday to Friday, apart from holidays such as `['2025-12-25']`.
    """
    return workday_intl(scope, start, days, USUAL_WEEKEND, holidays)


@function("WORKDAYINTL")
def workday_intl(
    scope: Scope,
    start: Date,
    days: Integer,
    weekend: FixedText = USUAL_WEEKEND,
    holidays: Holidays = (),
) -> Value:
    """`WORKDAY` with another weekend: seven digits from Monday on, with 1 for a day off."""
    calendar = _Calendar.of(weekend, holidays)
    today = scope.slot(day_number(start), "day")
    forward = f"IF({days} > 0, 1, 0)"
    worked = calendar.worked_before(scope, f"{today} + {forward}")
    reached = calendar.day_at(scope, f"{worked} + {days} - {forward}")
    return shifted(scope, add_days, start, f"IF({days} = 0, 0, {reached} - {today})")
