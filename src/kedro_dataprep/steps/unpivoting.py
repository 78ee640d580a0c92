"""Turn columns into rows."""

from collections.abc import Sequence
from dataclasses import replace

from kedro_dataprep.errors import DataprepError, counted
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.elements import flattened
from kedro_dataprep.steps.parameters import Columns, columns_of, named_as
from kedro_dataprep.steps.registry import step
from kedro_dataprep.steps.stacking import alike
from kedro_dataprep.table import Column, SortKey, Table, kinds, labels
from kedro_dataprep.table.relations import Flatten
from kedro_dataprep.table.sql import literal, new_slot
from kedro_dataprep.table.table import unused_names


@step("unpivot")
def unpivot(table: Table, col: Columns, *, group_every: int = 1, as_: Sequence[str] = ()) -> Table:
    """Repeat each row once for each of the columns, with its name as `key` and its `value`.

    Missing values get a row too. Columns of unlike types meet as text. With `groupEvery: 2` each
    row takes two of the columns, as `key1`, `value1`, `key2` and `value2`.
    """
    folded = columns_of(table, col)
    if not folded or group_every < 1 or len(folded) % group_every:
        given = counted(len(folded), "column")
        raise DataprepError(f"{given} cannot be taken in groups of {group_every}.")
    scope = Scope(table)
    gone = set(folded)
    kept = [column for column in table.columns if column not in gone]
    rows: list[list[str]] = [[] for _ in folded[::group_every]]
    added = []
    for n in range(group_every):
        sources = folded[n::group_every]
        cells = alike([scope] * len(sources), [Value.of(source) for source in sources])
        for row, source, cell in zip(rows, sources, cells, strict=True):
            row += [f"{literal(source.name)} AS key{n}", f"{cell} AS value{n}"]
        number = n + 1 if group_every > 1 else ""
        added.append(Column(f"key{number}", f"cell.key{n}", kinds.TEXT, labels.STRING))
        added.append(Column(f"value{number}", f"cell.value{n}", cells[0].kind, cells[0].label))
    names = unused_names(named_as([c.name for c in added], as_), [c.name for c in kept])
    place = new_slot("place")
    order = (*table.order, SortKey(place)) if table.order else ()
    slots = [*(each.slot for each in (*kept, *table.lineage)), *(key.slot for key in order)]
    select = {slot: slot for slot in slots}
    for column, name in zip(added, names, strict=True):
        select[slot := new_slot(name)] = column.slot
        kept.append(replace(column, name=name, slot=slot))
    structs = ", ".join(f"STRUCT({', '.join(row)})" for row in rows)
    repeated = flattened(f"(SELECT *, [{structs}] AS cells FROM input_0)", "cells", "cell", place)
    relation = Flatten((scope.relation,), select, f"FROM {repeated}", place)
    return replace(table, relation=relation, order=order, computed={}).with_columns(kept)
