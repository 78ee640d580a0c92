"""Count each column's different values, so that all else is worked out once for each value."""

from dataclasses import replace

from kedro_dataprep.functions.elements import stacked
from kedro_dataprep.table import Column, Table, casts, kinds
from kedro_dataprep.table.relations import Compute, Tally
from kedro_dataprep.table.sql import new_slot

# Each grouping set has its own hash table, which is quick but holds memory that cannot spill.
MOST_GROUPING_SETS = 24


def groupable(table: Table) -> Table:
    """Each column in a slot of its own, and as text if it is nested, so that it can be grouped."""
    relation, columns = table.relation, {}
    for column in table.columns:
        if column.kind.is_nested or column.slot in columns:
            kind = kinds.TEXT if column.kind.is_nested else column.kind
            sql = casts.text_of(column.slot, column.kind) if column.kind.is_nested else column.slot
            column = replace(column, slot=new_slot(column.name), kind=kind)
            relation = Compute(relation, column.slot, sql)
        columns[column.slot] = column
    return replace(table, relation=relation).with_columns(columns.values())


def tally(table: Table) -> Table:
    """A `groupable` table as `place`, `text` and `count`: a row for each value of each column."""
    columns = (
        Column("place", new_slot("place"), kinds.INTEGER),
        Column("text", new_slot("text")),
        Column("count", new_slot("count"), kinds.INTEGER),
    )
    texts = tuple(casts.text_of(column.slot, column.kind) for column in table.columns)
    if len(texts) <= MOST_GROUPING_SETS:
        keys = [column.slot for column in table.columns]
        whens = " ".join(f"WHEN GROUPING({key}) = 0 THEN {n}" for n, key in enumerate(keys))
        items = (f"CASE {whens} END", f"COALESCE({', '.join(texts)})", "COUNT(*)")
        body = f"FROM input_0 GROUP BY GROUPING SETS ({', '.join(f'({key})' for key in keys)})"
    else:
        items, body = ("place", "cell", "COUNT(*)"), f"FROM {stacked(texts)} GROUP BY place, cell"
    select = {column.slot: sql for column, sql in zip(columns, items, strict=True)}
    return table.reshaped(Tally((table.relation,), select, body, texts), columns)
