"""Steps that turn values into columns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from kedro_dataprep.errors import DataprepError, counted, listed
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.aggregates import COUNTS
from kedro_dataprep.functions.arguments import read_words
from kedro_dataprep.functions.convert import as_text
from kedro_dataprep.functions.keys import meaning
from kedro_dataprep.functions.logic import first_true
from kedro_dataprep.functions.reduction import Grouping, first_of, looked_up
from kedro_dataprep.steps.grouping import default_name, groupby, grouped_by
from kedro_dataprep.steps.parameters import (
    MOST_NEW_COLUMNS,
    Columns,
    Formula,
    Formulas,
    Nodes,
    check_limit,
    columns_of,
    formula_of,
    formulas_of,
    named_as,
)
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Column, Table
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.relations import Audit, Measured, Query
from kedro_dataprep.table.sql import literal
from kedro_dataprep.table.table import unused_names
from kedro_dataprep.wrangle import Call

DEFAULT_LIMIT = 250
MOST_TESTED_HEADINGS = 16
"""With more, it is quicker to gather each group's cells once than to test each for each heading."""


def _read_headings(nodes: Nodes) -> list[list[str]]:
    return list(map(read_words, nodes))


Headings = Annotated[str | Sequence[str | Sequence[str]], _read_headings]
"""Values of the column or, for several columns, a list of one value from each."""


@step("pivot")
def pivot(
    table: Table,
    col: Columns = (),
    value: Formulas = "COUNT()",
    *,
    group: Columns = (),
    limit: int = DEFAULT_LIMIT,
    values: Headings = (),
    as_: Sequence[str] = (),
) -> Table:
    """Make one row for each group, and a column for each aggregate and each value of `col`.

    The columns are named like `sum_qty_north`, in text order. Where a group has no rows for a
    value, a count is 0 and anything else is missing. More values than `limit` are an error. Listing
    them in `values` fixes the columns and saves a scan. With no `col` this is `groupby`.
    """
    keys, across, formulas = columns_of(table, group), columns_of(table, col), formulas_of(value)
    if not across:
        if values:
            raise DataprepError("`values:` lists values of `col:`. Give that too, or neither.")
        return groupby(table, group, value, _past_keys(as_, len(keys), len(formulas)))
    if both := [column.name for column in across if column in keys]:
        raise DataprepError(f"{listed(both)} cannot be in both `col:` and `group:`.")
    source = Scope(table)
    headings = _headings(source, across, limit, values)
    if not headings and not keys:
        raise DataprepError(
            "No rows reach this step, so it has no values to make columns of. Check the input and"
            " the filters before it, or list the columns' values in `values:`."
        )
    if len(headings) * len(formulas) > MOST_NEW_COLUMNS:
        raise DataprepError(f"This would make more than {MOST_NEW_COLUMNS:,} columns.")
    cells = groupby(source.table, [column.name for column in (*keys, *across)], formulas)
    scope = Scope(cells)
    texts = [_heading(scope, cells.column(column.name)) for column in across]
    # Each part's length comes first, so that no two headings give one key.
    parts = (f"CAST(LENGTH({text}) AS STRING), ':', {text}" for text in texts)
    key = scope.slot(f"CONCAT({', '.join(parts)})", "heading")
    grouping, shown = grouped_by(scope, cells.columns[: len(keys)], meaning)
    columns = []
    for heading in headings:
        wanted = literal("".join(f"{len(part)}:{part}" for part in heading))
        for formula, cell in zip(formulas, cells.columns[len(keys) + len(across) :], strict=True):
            name = "_".join([default_name(formula), *(part or "null" for part in heading)])
            if len(headings) > MOST_TESTED_HEADINGS:
                sql = looked_up(cell.slot, key, wanted)
            else:
                sql = first_of(f"IF({key} = {wanted}, {cell.slot}, NULL)", ())
            is_count = isinstance(formula, Call) and formula.function in COUNTS
            slot = grouping.select(f"IFNULL({sql}, 0)" if is_count else sql, name)
            columns.append(replace(cell, name=name, slot=slot))
    names = unused_names([column.name for column in columns], [each.name for each in keys])
    names = named_as(names, _past_keys(as_, len(keys), len(names)))
    columns = [replace(column, name=name) for column, name in zip(columns, names, strict=True)]
    first_rows = grouping.first_order()
    return table.reshaped(grouping.closed().relation, [*shown, *columns], first_rows)


@step("valuestocols")
def valuestocols(
    table: Table,
    col: Columns,
    *,
    value: Formula = "1",
    default: Formula = "NULL()",
    limit: int = DEFAULT_LIMIT,
    values: Headings = (),
    as_: Sequence[str] = (),
) -> Table:
    """Add a column for each value of `col`: `value` in the rows that have it, else `default`.

    The columns are named after the values, in text order. A missing value gets none. More values
    than `limit` are an error. Listing them in `values` fixes the columns and saves a scan.
    """
    if len(named := columns_of(table, col)) != 1:
        raise DataprepError("`col:` takes one column.")
    (source,) = named
    scope = Scope(table)
    headings = [text for (text,) in _headings(scope, [source], limit, values) if text]
    results = [scope.evaluate(formula_of(formula)) for formula in (value, default)]
    text = _heading(scope, source)
    columns = [
        scope.column(name, first_true(scope, [f"{text} = {literal(heading)}"], results))
        for name, heading in zip(table.free_names(named_as(headings, as_)), headings, strict=True)
    ]
    return scope.table.inserting(columns, after=[source])


def _past_keys(names: Sequence[str], keys: int, added: int) -> Sequence[str]:
    """The names for the added columns, from an `as:` that may list the group's columns first."""
    return names[keys:] if len(names) > added else names


def _heading(scope: Scope, column: Column) -> str:
    """A slot for the column's values as they appear in a name: empty where they are missing."""
    return scope.slot(f"IFNULL({as_text(scope, meaning(scope, Value.of(column)))}, '')", "heading")


def _headings(
    scope: Scope, columns: Sequence[Column], limit: int, stated: Headings
) -> list[tuple[str, ...]]:
    """The different values that the columns take together, as stated or else in text order."""
    check_limit(limit)
    texts = [_heading(scope, column) for column in columns]
    if stated:
        each_stated = [stated] if isinstance(stated, str) else stated
        known = list(dict.fromkeys((v,) if isinstance(v, str) else tuple(v) for v in each_stated))
        if any(len(heading) != len(columns) for heading in known):
            raise DataprepError("Each of `values:` needs one part for each column of `col:`.")
        text = texts[0] if len(texts) == 1 else f"CONCAT({', CHR(31), '.join(texts)})"
        among = ", ".join(literal("\x1f".join(heading)) for heading in known)
        other = f"IF({text} IN ({among}), NULL, {text})"
        judge = partial(_unlisted, scope.table.step, columns[0].name)
        measures = {"others": f"COUNT({other})", "example": f"MAX({other})", "rows": "COUNT(*)"}
        scope.relation = Audit(scope.relation, measures, judge)
        return known
    grouping = Grouping(scope, texts)
    slots = [grouping.select(text) for text in texts]
    ordering = f"ORDER BY {', '.join(slots)}"
    first = Query(
        (grouping.closed().relation,),
        {slot: slot for slot in slots},
        f"FROM input_0 {ordering} LIMIT {limit + 1}",
    )
    found = scope.table.engine.probe(first, {s: f"ARRAY_AGG({s} {ordering})" for s in slots})
    headings = list(zip(*(values or () for values in found.values()), strict=True))
    if len(headings) > limit:
        raise DataprepError(
            f"{listed(column.name for column in columns)} has more than {limit:,} different values,"
            " and each would be a column. Raise `limit:`, or filter the rows first."
        )
    return headings


def _unlisted(step: str, name: str, found: Measured) -> Iterator[Finding]:
    if found["others"]:
        message = f"{counted(found['others'], 'value')} of {name} had no column among `values:`."
        examples = (found["example"],)
        yield Finding(
            "step", "warned", step, message, found["others"], found["rows"], examples, (name,)
        )
