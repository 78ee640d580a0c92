"""What puts rows in groups and in order, for steps and for window functions."""

from collections.abc import Sequence
from dataclasses import replace

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.convert import as_text, infer_type, try_typed
from kedro_dataprep.functions.read_numbers import all_fit
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.text_order import audit_text_order
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import SortKey, Table, kinds
from kedro_dataprep.wrangle import Call, Node


def present(scope: Scope, value: Value) -> Value:
    """The value with empty text as NULL, which aggregates skip and joins never match."""
    if value.kind != kinds.TEXT:
        return value
    return scope.let(Value(f"NULLIF({value}, '')", value.kind, value.label, value.name))


def spelling(scope: Scope, value: Value) -> Value:
    """A value that is equal for cells which are written alike, in a kind that can be grouped."""
    return as_text(scope, value) if value.kind.is_nested else present(scope, value)


def meaning(scope: Scope, value: Value) -> Value:
    """As `spelling`, but text that has been given a type goes by its value: `01` is `1`."""
    typed, written = try_typed(scope, value), spelling(scope, value)
    if typed.kind == value.kind:
        return written
    return scope.let(Value(f"IFNULL({as_text(scope, typed)}, {written})", kinds.TEXT))


def partition_key(scope: Scope, value: Value) -> str:
    return partition_by(scope, meaning(scope, value))


def partition_by(scope: Scope, key: Value) -> str:
    # BigQuery cannot partition by a float.
    return scope.slot((as_text(scope, key) if key.kind == kinds.FLOAT else key).sql, key.name)


def group_keys(scope: Scope) -> list[str]:
    """Slots that are equal for the rows of one `group:`."""
    return [partition_key(scope, _key(scope, node)) for node in scope.group]


def stated_order(scope: Scope) -> list[SortKey]:
    """The keys of `order:`. Rising, valid values come first, then mismatched, then missing."""
    keys = []
    for node in scope.order:
        negated = node.arguments if isinstance(node, Call) and node.function == "NEGATE" else ()
        value = _key(scope, negated[0] if negated else node)
        keys += [SortKey(scope.slot(sql, "order"), bool(negated)) for sql in _ranked(scope, value)]
    return keys


def row_order(scope: Scope) -> list[SortKey]:
    """The keys of `order:`, with ties in the table's own order."""
    return distinct_keys([*stated_order(scope), *scope.table.order])


def total_order(table: Table) -> list[SortKey]:
    """The table's order or, if it has none, one by its values that is the same in every run."""
    by_value = (SortKey(column.slot) for column in table.columns if not column.kind.is_nested)
    return distinct_keys([*(table.order or by_value)])


def distinct_keys(keys: Sequence[SortKey]) -> list[SortKey]:
    first: dict[str, SortKey] = {}
    for key in keys:
        first.setdefault(key.slot, key)
    return list(first.values())


def over(partition: Sequence[str], order: Sequence[SortKey] = (), frame: str = "") -> str:
    clauses = (
        f"PARTITION BY {', '.join(partition)}" if partition else "",
        f"ORDER BY {', '.join(map(str, order))}" if order else "",
        frame,
    )
    return f"OVER ({' '.join(filter(None, clauses))})"


def ordered_window(scope: Scope, frame: str = "") -> str:
    """An OVER clause for a function whose result depends on the order of the rows."""
    if not (order := row_order(scope)):
        raise DataprepError("These rows have no order of their own, so this needs `order:`.")
    return over(group_keys(scope), order, frame)


def frame_of(before: int, after: int) -> str:
    """A frame of so many rows on each side of this one, where -1 is all of them."""
    if min(before, after) < -1:
        raise DataprepError("A number of rows before or after is 0 or more, or -1 for all of them.")
    first, last = ("UNBOUNDED" if rows == -1 else rows for rows in (before, after))
    return f"ROWS BETWEEN {first} PRECEDING AND {last} FOLLOWING"


def _key(scope: Scope, node: Node) -> Value:
    # A new column goes after those that its formula uses, which keys are not.
    used = len(scope.used)
    value = scope.evaluate(node)
    del scope.used[used:]
    return value


def _ranked(scope: Scope, value: Value) -> list[str]:
    if value.kind.is_nested:
        return [value.missing, as_text(scope, value).sql]
    if value.kind != kinds.TEXT:
        return [value.missing, value.sql]
    typed = try_typed(scope, replace(value, label=infer_type(scope, value)))
    folded = f"LOWER(NULLIF({value}, ''))"
    if typed.kind == kinds.TEXT:
        audit_text_order(scope, value)
        return [value.missing, folded]
    if typed.kind.is_number and all_fit(scope, value, typed.kind):
        return [typed.missing, typed.sql]
    return [f"IF({typed} IS NULL, IFNULL(CONCAT('0', {folded}), '1'), NULL)", typed.sql]
