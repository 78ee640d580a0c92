"""SQL that sorts text into fields by its layout, and makes a date and a time of them."""

from collections.abc import Sequence
from typing import NamedTuple

from kedro_dataprep.functions.date_layouts import (
    COMMONEST,
    DAY_OF_YEAR,
    EITHER_ORDER,
    FIELDS,
    SEPARATORS,
    SPACES,
    TIME_ALONE,
    USUAL_LAYOUTS,
    Layout,
)
from kedro_dataprep.functions.moments import A_SECOND, MONTH_NAMES, add_days, date_of_parts, part
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.table.casts import matches
from kedro_dataprep.table.sql import literal

YEARS_BACK = 80
"""A two-digit year falls in the hundred years that start this long before the run."""

_NAME_WIDTH = 10
_PADDED_NAMES = "".join(f" {name}".ljust(_NAME_WIDTH) for name in MONTH_NAMES)


class Reading(NamedTuple):
    """SQL for what a text says. Each is NULL where the text fits no layout.

    Attributes:
        day: The DATE. Where the order is in doubt, with the month taken to be first.
        swapped: Only where the order is in doubt, the DATE with the day taken to be first.
        time: Microseconds from midnight, on a UTC clock if the text has a zone.
    """

    day: str
    swapped: str
    time: str
    is_either_order: str
    is_time_alone: str


def reading_of(scope: Scope, text: str, layouts: Sequence[Layout]) -> Reading:
    """Read text by the first of the layouts that it fits."""
    split = scope.slot(f"SPLIT({_joined_fields(scope, text, layouts)}, '|')", "fields")
    fields = {name: f"{split}[SAFE_OFFSET({n})]" for n, name in enumerate(FIELDS)}
    year = scope.slot(_year(fields["year"], scope.table.engine.run_time.year), "year")
    month = scope.slot(_month(fields["month"]), "month")
    day = scope.slot(_integer(fields["day"]), "day")
    date = date_of_parts(year, month, day)
    if any(layout.template.startswith(DAY_OF_YEAR) for layout in layouts):
        date = f"IF({fields['note']} = '{DAY_OF_YEAR}', {_nth_day(scope, year, day)}, {date})"
    either = scope.slot(f"{fields['note']} = '{EITHER_ORDER}'", "either_order")
    return Reading(
        day=scope.slot(date, "date"),
        swapped=scope.slot(f"IF({either}, {date_of_parts(year, day, month)}, NULL)", "swapped"),
        time=scope.slot(_time(scope, fields), "time"),
        is_either_order=either,
        is_time_alone=scope.slot(f"{fields['note']} = '{TIME_ALONE}'", "time_alone"),
    )


def _joined_fields(scope: Scope, text: str, layouts: Sequence[Layout]) -> str:
    whens = []
    if layouts == USUAL_LAYOUTS:  # a regex that captures takes five times as long
        is_common, fields = scope.slot(matches(text, COMMONEST), "common"), text
        for separator, bars in SEPARATORS.items():
            fields = f"REPLACE({fields}, '{separator}', '{bars}')"
        whens.append(f"WHEN {is_common} THEN CONCAT('{EITHER_ORDER}|', {fields}, '||||||')")
        text = f"IF({is_common}, NULL, {text})"
    plain = scope.slot(f"TRIM(REGEXP_REPLACE(LOWER({text}), {literal(SPACES)}, ' '), ' ')", "plain")
    whens += (
        f"WHEN {matches(plain, regex)}"
        f" THEN REGEXP_REPLACE({plain}, {literal(regex)}, {literal(template)})"
        for regex, template in dict.fromkeys(layouts)
    )
    return f"CASE {' '.join(whens)} END"


def _integer(digits: str) -> str:
    return f"SAFE_CAST({digits} AS INT64)"


def _or_zero(digits: str) -> str:
    return f"IF({digits} = '', 0, {_integer(digits)})"


def _year(digits: str, this_year: int) -> str:
    first = this_year - YEARS_BACK
    in_window = f"{first} + MOD({_integer(digits)} + {100 - first % 100}, 100)"
    return f"IF(LENGTH({digits}) = 2, {in_window}, {_integer(digits)})"


def _month(spelt: str) -> str:
    """A name may be cut short anywhere, as in `sept`. One that is no month's gives 0."""
    place = f"STRPOS('{_PADDED_NAMES}', CONCAT(' ', {spelt}))"
    return f"IF({spelt} < 'a', {_integer(spelt)}, DIV({place} + {_NAME_WIDTH - 1}, {_NAME_WIDTH}))"


def _nth_day(scope: Scope, year: str, n: str) -> str:
    new_year = f"CAST({date_of_parts(year, 1, 1)} AS DATETIME)"
    day = scope.slot(f"CAST({add_days(new_year, f'{n} - 1')} AS DATE)", "date")
    return f"IF({part('YEAR', day)} = {year}, {day}, NULL)"


def _time(scope: Scope, fields: dict[str, str]) -> str:
    half, minute, zone = fields["half"], fields["minute"], fields["offset"]
    written = scope.slot(_or_zero(fields["hour"]), "hour")
    hour = (
        f"CASE WHEN {half} = '' THEN IF({fields['hour']} != '' AND {minute} = '', NULL, {written})"
        f" WHEN {written} BETWEEN 1 AND 12 THEN MOD({written}, 12) + IF({half} = 'p', 12, 0) END"
    )
    signed = _integer(f"REPLACE({zone}, ':', '')")
    offset = (
        f"CASE WHEN {zone} = '' THEN 0 WHEN LENGTH({zone}) <= 3 THEN {signed} * 60"
        f" ELSE DIV({signed}, 100) * 60 + MOD({signed}, 100) END"
    )
    seconds = f"({hour} * 60 + {_or_zero(minute)} - {offset}) * 60 + {_or_zero(fields['second'])}"
    fraction = fields["fraction"]
    padded = _integer(f"RPAD({fraction}, 6, '0')")
    return f"({seconds}) * {A_SECOND} + IF({fraction} = '', 0, {padded})"
