"""Ask about a text column's numbers. A step that asks of many columns gets answers together.

Each query has a cost of its own, which for a short table is more than that of its rows.
"""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from itertools import dropwhile

from kedro_dataprep.functions.elements import stacked
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import Column, Table, casts, kinds, labels
from kedro_dataprep.table.relations import Measured, Measures, Query, by_group, only_for
from kedro_dataprep.table.sql import new_slot

FEWEST_ASKED, MOST_AT_ONCE, MOST_ROWS = 8, 256, 100_000
_WITH_A_POINT = replace(labels.STRING, decimal_mark=".")

Question = Callable[[Scope, Value], Measures]


def ask(scope: Scope, text: Value, question: Question) -> Measured:
    """The values of the question's measures, over all the rows."""
    if text.label and text.label.decimal_mark:
        return scope.probe(question(scope, text))
    answers = scope.answers.setdefault(question, {})
    if text.sql not in answers and len(answers) >= FEWEST_ASKED:
        first = next(iter(answers.values()))
        if first["rows"] <= MOST_ROWS and (coming := _next_columns(scope.table, text, answers)):
            # No more columns than it has asked of so far, so that at most half are asked in vain.
            answers |= _together(scope.table, coming[: min(len(answers), MOST_AT_ONCE)], question)
    if not answers.get(text.sql):
        answers[text.sql] = scope.probe({**question(scope, text), "rows": "COUNT(*)"})
    return answers[text.sql]


def _next_columns(table: Table, text: Value, asked: Container[str]) -> list[str]:
    """The slots of text from this one on, if it is one of the table's own."""
    slots = dict.fromkeys(column.slot for column in table.columns if column.kind == kinds.TEXT)
    return [slot for slot in dropwhile(text.sql.__ne__, slots) if slot not in asked]


def _together(table: Table, slots: Sequence[str], question: Question) -> dict[str, Measured]:
    """An answer for each slot, which is empty where the decimal mark may not be a point."""
    scope = Scope(_cells_of(table, slots))
    place, cell = (column.slot for column in scope.table.columns)
    all_simple = f"LOGICAL_AND({cell} = '' OR {casts.matches(cell, casts.SIMPLE_NUMBER)})"
    measures = {
        **question(scope, Value(cell, kinds.TEXT, _WITH_A_POINT)),
        "place": place,
        "is_sure": f"{all_simple} AND LOGICAL_AND({casts.has_three_places(cell)}) IS NOT TRUE",
    }
    rows = table.engine.probe(*by_group(scope.relation, place, measures))["groups"] or ()
    return {slot: {} for slot in slots} | {slots[r["place"]]: r for r in rows if r["is_sure"]}


def _cells_of(table: Table, slots: Sequence[str]) -> Table:
    """A row for each cell of these slots, with the slot's place among them."""
    columns = (Column("place", new_slot("place"), kinds.INTEGER), Column("cell", new_slot("cell")))
    given = only_for({slot: slot for slot in slots}, table.relation)
    query = Query(
        (given,), {column.slot: column.name for column in columns}, f"FROM {stacked(slots)}"
    )
    return table.reshaped(query, columns)
