"""Functions of a row's place among the rows of its `group:`, taken in `order:`."""

from datetime import timedelta
from typing import Annotated

from kedro_dataprep.errors import DataprepError, unknown_name
from kedro_dataprep.functions.arguments import Count, Word
from kedro_dataprep.functions.keys import (
    frame_of,
    group_keys,
    ordered_window,
    over,
    present,
    stated_order,
)
from kedro_dataprep.functions.moments import unix_microseconds
from kedro_dataprep.functions.read_dates import as_moment
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import kinds
from kedro_dataprep.wrangle import Node

_SESSION_UNITS = ("millisecond", "second", "minute", "hour", "day", "week")


def _read_on_all_rows(scope: Scope, node: Node) -> Value:
    with scope.on_all_rows():
        return scope.evaluate(node)


EveryRow = Annotated[Value, _read_on_all_rows]
"""A value that other rows will see, whichever branch of a choice this row takes."""


@function("ROWNUMBER")
def row_number(scope: Scope) -> Value:
    """The row's place in its group, from 1. Rows that tie keep the order they came in."""
    return Value(f"ROW_NUMBER() {ordered_window(scope)}", kinds.INTEGER)


@function("RANK")
def rank(scope: Scope) -> Value:
    """The row's rank by `order`. Rows that tie share a rank, and leave a gap: 1, 1, 3."""
    return Value(f"RANK() {_ranking(scope)}", kinds.INTEGER)


@function("DENSERANK")
def dense_rank(scope: Scope) -> Value:
    """The row's rank by `order`. Rows that tie share a rank, and leave no gap: 1, 1, 2."""
    return Value(f"DENSE_RANK() {_ranking(scope)}", kinds.INTEGER)


@function("PREV")
def previous(scope: Scope, value: EveryRow, rows: Count = 1) -> Value:
    """The value so many rows earlier in the group. Missing if there is no such row."""
    return _shifted(scope, value, -rows)


@function("NEXT")
def next_(scope: Scope, value: EveryRow, rows: Count = 1) -> Value:
    """The value so many rows later in the group. Missing if there is no such row."""
    return _shifted(scope, value, rows)


@function("FILL")
def fill(scope: Scope, value: EveryRow, before: Count = -1, after: Count = 0) -> Value:
    """The value or, if it is missing, the nearest one within `before` rows, else within `after`.

    -1 stands for all rows. The default is all before and none after.
    """
    known = present(scope, value)
    found = [f"LAST_VALUE({known} IGNORE NULLS) {ordered_window(scope, frame_of(before, 0))}"]
    if after:
        later = ordered_window(scope, frame_of(0, after))
        found.append(f"FIRST_VALUE({known} IGNORE NULLS) {later}")
    return Value(f"COALESCE({', '.join(found)}, {value})", value.kind, value.label)


@function("SESSION")
def session(scope: Scope, moment: EveryRow, gap: Count, unit: Word) -> Value:
    """A number from 1 that rises when a row is more than `gap` units from the one before.

    The unit is millisecond, second, minute, hour, day or week. A row with no date has no session.
    """
    if unit.lower() not in _SESSION_UNITS:
        raise DataprepError(unknown_name("unit for a session", unit, _SESSION_UNITS))
    with scope.on_all_rows():
        moment = as_moment(scope, moment)
    longest = gap * (timedelta(**{f"{unit.lower()}s": 1}) // timedelta(microseconds=1))
    now = scope.slot(unix_microseconds(moment))
    earlier = ordered_window(scope, "ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING")
    is_new = scope.slot(f"ABS({now} - LAST_VALUE({now} IGNORE NULLS) {earlier}) > {longest}")
    so_far = f"COUNTIF({is_new}) {ordered_window(scope, frame_of(-1, 0))}"
    return Value(f"IF({now} IS NULL, NULL, 1 + {so_far})", kinds.INTEGER)


def _ranking(scope: Scope) -> str:
    if not scope.order:
        raise DataprepError("A rank needs `order:`, to say what the rows are ranked by.")
    return over(group_keys(scope), stated_order(scope))


def _shifted(scope: Scope, value: Value, rows: int) -> Value:
    shift = f"{'LEAD' if rows > 0 else 'LAG'}({value}, {abs(rows)})"
    return Value(f"{shift} {ordered_window(scope)}", value.kind, value.label)
