"""Steps that compute a column from a formula."""

import itertools
from dataclasses import replace
from typing import Literal

from kedro_dataprep.functions import Scope
from kedro_dataprep.steps.parameters import (
    Columns,
    Formula,
    Order,
    columns_of,
    formula_of,
    keys_of,
    new_name,
    order_of,
)
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Table
from kedro_dataprep.wrangle import Call, Variable


def scope_of(table: Table, group: Columns = (), order: Order = ()) -> Scope:
    return Scope(table, keys_of(table, group), order_of(table, order))


def name_for(table: Table, wanted: str | None) -> str:
    """The name for a new column: as wanted, with a number if that is taken, or `column1`."""
    if wanted:
        return table.free_name(new_name(wanted))
    return next(name for n in itertools.count(1) if table.free_name(name := f"column{n}") == name)


@step("derive")
def derive(
    table: Table,
    value: Formula,
    as_: str | None = None,
    *,
    type: Literal["single", "multiple"] = "single",
    group: Columns = (),
    order: Order = (),
) -> Table:
    """Add a column, after the right-most one that its formula uses.

    Aggregates and window functions work within each `group`, in `order`, whatever the `type`.
    """
    scope = scope_of(table, group, order)
    column = scope.column(name_for(table, as_), scope.evaluate(formula_of(value)))
    return scope.table.inserting([column], after=scope.used)


@step("columnbyexample")
def columnbyexample(
    table: Table,
    value: Formula,
    as_: str | None = None,
    *,
    columns: Columns = (),
    example_mapping_id: int = 0,
) -> Table:
    """Add a column by the formula that Dataprep worked out from examples, as `derive` does."""
    return derive(table, value, as_)


@step("set")
def set_(
    table: Table,
    col: Columns,
    value: Formula,
    *,
    row: Formula | None = None,
    group: Columns = (),
    order: Order = (),
) -> Table:
    """Replace each of the columns with a formula, in which `$col` is the column itself.

    With `row`, only the rows for which that condition is true are changed.
    """
    formula = formula_of(value)
    if row is not None:
        formula = Call("IF", (formula_of(row), formula, Variable("col")))
    scope = scope_of(table, group, order)
    changed = {}
    for scope.current in columns_of(table, col):
        result = replace(scope.evaluate(formula), name=scope.current.name)
        changed[result.name] = scope.column(result.name, result)
    return scope.table.replacing(changed)
