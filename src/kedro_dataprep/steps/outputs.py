"""A table's columns as an output holds them."""

from collections.abc import Mapping

from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.convert import try_typed
from kedro_dataprep.table import Table, kinds
from kedro_dataprep.table.casts import text_of


def typed(table: Table, reasons: Mapping[str, str] | None = None) -> Table:
    """Store labelled text as what it stands for. A value that would be lost fails the run.

    Args:
        reasons: By column, why it has its type, where the recipe did not choose that.
    """
    scope = Scope(table.beginning("store each column in its type"))
    changed = {}
    for column in table.columns:
        text = Value.of(column)
        stored = try_typed(scope, text)
        if column.label and stored.kind != column.kind:
            why = (reasons or {}).get(column.name, "")
            scope.count_losses(text, stored, column.label.name, fatal=True, why=why)
            changed[column.name] = scope.column(column.name, stored)
    return scope.table.replacing(changed) if changed else table


def cells(table: Table) -> dict[str, str]:
    """SQL for each column as the text of a delimited file. Empty text is an empty cell."""
    texts = ((column, text_of(column.slot, column.kind)) for column in table.columns)
    may_be_empty = (kinds.TEXT, kinds.BYTES)
    return {c.name: f"NULLIF({sql}, '')" if c.kind in may_be_empty else sql for c, sql in texts}
