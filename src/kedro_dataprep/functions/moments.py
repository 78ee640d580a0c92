"""The calendar arithmetic that reading dates and the date functions are built from."""

from datetime import date

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import kinds
from kedro_dataprep.table.kinds import Kind
from kedro_dataprep.table.sql import Primitive, literal

MONTH_NAMES = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
A_SECOND = 1_000_000
"""In microseconds, which is what engines keep of a time."""

_BEYOND_THE_CALENDAR = "A date falls outside the years 1 to 9999."

date_of_parts = Primitive(
    "date_of_parts",
    googlesql=lambda year, month, day: f"SAFE.DATE({year}, {month}, {day})",
    duckdb=lambda year, month, day: (
        f"CASE WHEN {year} BETWEEN 1 AND 9999 AND {month} BETWEEN 1 AND 12 AND {day} >= 1 THEN"
        f" CASE WHEN {day} <= 28 OR {day} <= day(last_day(make_date({year}, {month}, 1)))"
        f" THEN make_date({year}, {month}, {day}) END END"
    ),
)


def _adding(unit: str, interval: str) -> Primitive:
    """A DATETIME some units later: NULL if that is outside the years 1 to 9999."""

    def in_duckdb(moment: str, count: str) -> str:
        later = f"{moment} + {interval.format(count)}"
        ends = "TIMESTAMP '0001-01-01' AND TIMESTAMP '9999-12-31 23:59:59.999999'"
        return f"CASE WHEN TRY({later}) BETWEEN {ends} THEN {later} END"

    return Primitive(
        f"add_{unit.lower()}s",
        # The BigQuery emulator has no SAFE.DATETIME_ADD.
        googlesql=lambda moment, count: (
            f"IF({count} BETWEEN DATETIME_DIFF(DATETIME '0001-01-01 00:00:00', {moment}, {unit})"
            f" AND DATETIME_DIFF(DATETIME '9999-12-31 23:59:59.999999', {moment}, {unit}),"
            f" DATETIME_ADD({moment}, INTERVAL {count} {unit}), NULL)"
        ),
        duckdb=in_duckdb,
    )


add_months = _adding("MONTH", "to_months(CAST({} AS INTEGER))")
add_days = _adding("DAY", "to_days(CAST({} AS INTEGER))")
add_microseconds = _adding("MICROSECOND", "to_microseconds({})")


def shifted(scope: Scope, add: Primitive, moment: Value, count: str) -> Value:
    """A date or time moved by one of the `add_` primitives. Leaving the calendar is an error."""
    start, count = in_kind(scope, moment, kinds.DATETIME), scope.slot(count, "count")
    absent = f"{start} IS NULL OR {count} IS NULL"
    overflow = f"IF({absent}, CAST(NULL AS DATETIME), ERROR('{_BEYOND_THE_CALENDAR}'))"
    later = Value(f"COALESCE({add(start, count)}, {overflow})", kinds.DATETIME)
    return in_kind(scope, scope.let(later), moment.kind)


def in_kind(scope: Scope, moment: Value, kind: Kind) -> Value:
    """A date or time in another of their kinds. A TIMESTAMP is read on a UTC clock."""
    if moment.kind == kind:
        return moment
    if moment.kind == kinds.TIME:
        raise DataprepError(f"A date is needed here, and {moment.name} is only a time of day.")
    if kinds.DATETIME not in (moment.kind, kind):
        moment = in_kind(scope, moment, kinds.DATETIME)
    return scope.let(Value(f"CAST({moment} AS {kind.sql})", kind, name=moment.name))


def part(name: str, moment: object) -> str:
    """SQL for a field such as `YEAR`, as an integer."""
    return f"EXTRACT({name} FROM {moment})"


def unix_microseconds(moment: Value) -> str:
    """SQL for the microseconds since 1970 or, for a time of day alone, since midnight."""
    dated = f"DATETIME(DATE '1970-01-01', {moment})" if moment.kind == kinds.TIME else moment
    return f"UNIX_MICROS(CAST({dated} AS TIMESTAMP))"


def day_number(day: object) -> str:
    """SQL for the days from 1 January of the year 1, a Monday, to a DATE."""
    return f"DATE_DIFF({day}, {literal(date.min)}, DAY)"


def week_number(day: object) -> str:
    """SQL for a DATE's week of the year. Weeks start on Sunday, and week 1 holds 1 January."""
    return f"DIV({part('DAYOFYEAR', day)} - MOD({day_number(day)} + 1, 7) + 12, 7)"
