"""Steps that choose and arrange columns."""

from typing import Literal

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions import Scope
from kedro_dataprep.functions.arguments import read_word
from kedro_dataprep.steps.parameters import Columns, Pairs, columns_of, formula_of, new_name
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Table


@step("drop")
def drop(table: Table, col: Columns, *, action: Literal["Drop", "Keep"] = "Drop") -> Table:
    """Remove the columns or, with `action: Keep`, all the others."""
    named = set(columns_of(table, col))
    return table.with_columns(c for c in table.columns if (c in named) == (action == "Keep"))


@step("move")
def move(
    table: Table,
    col: Columns,
    *,
    position: Literal["before", "after"] | None = None,
    before: str | None = None,
    after: str | None = None,
) -> Table:
    """Put the columns, in the order named, `before` or `after` another."""
    sides = {"before": before, "after": after}
    anchors = [(s, name) for s, name in sides.items() if name is not None and position in (None, s)]
    if len(anchors) != 1:
        wanted = f"`{position}:`" if position else "either `before:` or `after:`"
        raise DataprepError(f"`move` needs {wanted}.")
    ((side, name),) = anchors
    moved = columns_of(table, col)
    place = table.columns.index(table.column(name)) + (side == "after")
    gone = set(moved)
    left, right = (
        [column for column in part if column not in gone]
        for part in (table.columns[:place], table.columns[place:])
    )
    return table.with_columns([*left, *moved, *right])


@step("select")
def select(table: Table, col: Columns = (), *, values: Pairs = ()) -> Table:
    """Keep only the columns of `col`, in that order, then one for each `[formula,'name']`."""
    if not col and not values:
        raise DataprepError("`select` needs `col:` or `values:`.")
    scope = Scope(table)
    named = ((value, n if isinstance(n, str) else read_word(n)) for value, n in values)
    computed = [
        scope.column(new_name(name, "values"), scope.evaluate(formula_of(value)))
        for value, name in named
    ]
    return scope.table.with_columns([*columns_of(table, col), *computed])


@step("comment")
def comment(table: Table, comment: str = "") -> Table:
    """Change nothing. A line that starts with `//` does the same."""
    return table


@step("unsupported")
def unsupported(table: Table, reason: str) -> Table:
    """Stop the run. `dataprep import` writes this for what it cannot convert: replace the line."""
    raise DataprepError(reason)
