"""Reduce many rows to one value: for each group, on every row of a group, or over a frame."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.keys import frame_of, group_keys, ordered_window, over
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import SortKey
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.relations import Attach, Audit, Compute, Grouped, Measured, slots_of
from kedro_dataprep.table.sql import Primitive, literal, new_slot

MOST_ROWS_A_FRAME = 1000
"""For the rolling functions that hold all of a frame's values for each row."""


@dataclass(frozen=True)
class Reduction:
    """An aggregate function, apart from the rows that it is applied to.

    Attributes:
        finish: Makes the result from a scope and a slot for `gathers`, if any, and for each call.
        calls: SQL aggregates.
        gathers: The values to collect in an array, without NULLs and in `order`.
        takes_window: Whether each of `calls` can be followed by OVER.
    """

    finish: Callable[..., Value]
    calls: tuple[str, ...] = ()
    gathers: Value | None = None
    order: Sequence[SortKey] = ()
    takes_window: bool = True


class Grouping:
    """A GROUP BY under construction. Once it is `closed`, finish reductions in that scope."""

    def __init__(self, scope: Scope, keys: Sequence[str]) -> None:
        self._scope = scope
        self._keys = list(dict.fromkeys(keys))
        self._slots: dict[str, str] = {}

    def select(self, sql: str, hint: str = "") -> str:
        """A slot of the grouped rows, for a key or an aggregate."""
        return self._slots.setdefault(sql, new_slot(hint))

    def reduce(self, reduction: Reduction, hint: str = "") -> Callable[[Scope], Value]:
        calls = list(reduction.calls)
        if reduction.gathers:
            calls.insert(0, _gather(reduction.gathers, *_spread(reduction.order)))
        slots = [self.select(call, hint) for call in calls]
        return lambda scope: reduction.finish(scope, *slots)

    def first_order(self) -> list[SortKey]:
        """Keys that put the groups in the order of their first rows."""
        order = self._scope.table.order if self._keys else ()
        if len(order) == 1 and not order[0].descending:
            return [SortKey(self.select(f"MIN({order[0].slot})", "ordinal"))]
        members = ", ".join(f"{key.slot} AS k{n}" for n, key in enumerate(order))
        row = first_of(f"STRUCT({members})", order)
        return [
            SortKey(self.select(f"({row}).k{n}", "ordinal"), key.descending)
            for n, key in enumerate(order)
        ]

    def closed(self) -> Scope:
        grouped = f" GROUP BY {', '.join(self._keys)}" if self._keys else ""
        select = {slot: sql for sql, slot in self._slots.items()}
        query = Grouped((self._scope.relation,), select, f"FROM input_0{grouped}")
        return Scope(replace(self._scope.table, relation=query, computed={}))


def first_of(value: object, order: Sequence[SortKey]) -> str:
    """An aggregate for the first value that is not NULL."""
    return _first(value, *_spread(order))


def on_every_row(scope: Scope, reduction: Reduction) -> Value:
    """The result for each row's whole `group:`."""
    keys = group_keys(scope)
    if reduction.takes_window and not reduction.gathers:
        slots = [
            scope.slot(f"{call} {over(keys)}") if keys else scope.overall(call)
            for call in reduction.calls
        ]
        return reduction.finish(scope, *slots)
    # A window would give each row its own copy of the group's values, so they are joined back.
    grouping = Grouping(scope, keys)
    same = [f"input_0.{key} IS NOT DISTINCT FROM input_1.{grouping.select(key)}" for key in keys]
    finish = grouping.reduce(reduction)
    result = finish(groups := grouping.closed())
    slot = new_slot(result.name)
    select = {own: f"input_0.{own}" for own in slots_of(scope.relation)}
    select[slot] = f"input_1.{groups.slot(result.sql)}"
    joined = f"JOIN input_1 ON {' AND '.join(same)}" if same else "CROSS JOIN input_1"
    attached = Attach((scope.relation, groups.relation), select, f"FROM input_0 {joined}")
    scope.relation = Compute(attached, own := new_slot(result.name), slot)
    return replace(result, sql=own)


def rolling(scope: Scope, reduction: Reduction, before: int, after: int) -> Value:
    """The result for the rows around each row."""
    window = ordered_window(scope, frame_of(before, after))
    slots = [scope.slot(f"{call} {window}") for call in reduction.calls]
    if reduction.gathers:
        held = ordered_window(scope, _bounded_frame(scope, before, after))
        values = scope.slot(f"ARRAY_AGG({reduction.gathers}) {held}")
        slots.insert(0, scope.slot(_without_nulls(values)))
    return reduction.finish(scope, *slots)


def _bounded_frame(scope: Scope, before: int, after: int) -> str:
    """The frame, cut short where it is open. The run fails if that leaves a row out."""
    advice = (
        f"This rolling function can span at most {MOST_ROWS_A_FRAME:,} rows."
        " Give it fewer rows before and after, or smaller groups."
    )
    if before + after >= MOST_ROWS_A_FRAME:
        raise DataprepError(advice)
    if -1 not in (before, after):
        return frame_of(before, after)
    step = scope.table.step

    def judge(found: Measured) -> Iterator[Finding]:
        if (found["rows"] or 0) > MOST_ROWS_A_FRAME:
            yield Finding("step", "failed", step, advice)

    rows = scope.slot(f"COUNT(*) {ordered_window(scope, frame_of(before, after))}")
    scope.relation = Audit(scope.relation, {"rows": f"MAX({rows})"}, judge)
    return frame_of(*(MOST_ROWS_A_FRAME if side == -1 else side for side in (before, after)))


def _spread(order: Sequence[SortKey]) -> list[str]:
    """Sort keys as a primitive's arguments: each slot, then whether it descends."""
    return [part for key in order for part in (key.slot, literal(key.descending))]


def _order_by(spread: Sequence[str], rising: str, falling: str) -> str:
    pairs = zip(spread[::2], spread[1::2], strict=True)
    keys = [f"{slot} {falling if descends == 'TRUE' else rising}" for slot, descends in pairs]
    return f" ORDER BY {', '.join(keys)}" if keys else ""


def _googlesql_order(spread: Sequence[str]) -> str:
    return _order_by(spread, "ASC", "DESC")


def _duckdb_order(spread: Sequence[str]) -> str:
    return _order_by(spread, "NULLS FIRST", "DESC NULLS LAST")


_gather = Primitive(
    "gather",
    googlesql=lambda value, *keys: f"ARRAY_AGG({value} IGNORE NULLS{_googlesql_order(keys)})",
    duckdb=lambda value, *keys: f"list({value}{_duckdb_order(keys)}) FILTER ({value} IS NOT NULL)",
)
_first = Primitive(
    "first_in_order",
    # In a struct, because the value may be an array.
    googlesql=lambda value, *keys: (
        f"ARRAY_AGG(IF({value} IS NULL, NULL, STRUCT({value} AS v))"
        f" IGNORE NULLS{_googlesql_order(keys)} LIMIT 1)[SAFE_OFFSET(0)].v"
    ),
    duckdb=lambda value, *keys: f"any_value({value}{_duckdb_order(keys)})",
)
looked_up = Primitive(
    "looked_up",
    googlesql=lambda value, key, wanted: _first.googlesql(f"IF({key} = {wanted}, {value}, NULL)"),
    duckdb=lambda value, key, wanted: f"list({value})[list_position(list({key}), {wanted})]",
)
"""An aggregate for the value in the one row that has the wanted key. Many share their lists."""
_without_nulls = Primitive(
    "frame_without_nulls",
    googlesql=lambda values: (
        f"ARRAY(SELECT v FROM UNNEST({values}) AS v WITH OFFSET o WHERE v IS NOT NULL ORDER BY o)"
    ),
    duckdb=lambda values: f"list_filter({values}, lambda v: v IS NOT NULL)",
)
