"""A target: the columns, order and types that an output must have."""

from dataclasses import dataclass

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.convert import infer_type
from kedro_dataprep.functions.read_numbers import MOST_INTEGER_DIGITS
from kedro_dataprep.quality.schemas import Schema, label_for, schema_of
from kedro_dataprep.table import Column, Table, casts, kinds, labels
from kedro_dataprep.table.kinds import Kind
from kedro_dataprep.table.labels import Label
from kedro_dataprep.table.relations import Measured, Measures
from kedro_dataprep.table.sql import Primitive

MOST_CATEGORIES = 50
_PLAIN_INTEGER = rf"^(0|-?[1-9][0-9]{{0,{MOST_INTEGER_DIGITS - 1}}})$"

some_values = Primitive(
    "some_values",
    googlesql=lambda text, most: (
        f"ARRAY_AGG(DISTINCT {text} IGNORE NULLS ORDER BY {text} LIMIT {most})"
    ),
    # In bounded memory, and complete when there are no more than `most`.
    duckdb=lambda text, most: f"approx_top_k({text}, {most})",
)


@dataclass(frozen=True)
class TargetColumn:
    """`label` is None where any type will do. `categories` are its values, if it has only a few."""

    name: str
    label: Label | None
    kind: Kind = kinds.TEXT
    categories: frozenset[str] = frozenset()


def target_of(reference: Table | Schema) -> list[TargetColumn]:
    """The columns of a reference table, judged on all its rows, or of a pandera schema."""
    if not isinstance(reference, Table):
        return _of_schema(schema_of(reference))
    text = [column for column in reference.columns if column.kind == kinds.TEXT]
    measures = {f"{name} {c.slot}": sql for c in text for name, sql in _measures(c.slot).items()}
    found = reference.probe(measures) if measures else {}
    return [
        _of_text(reference, c, {name: found[f"{name} {c.slot}"] for name in _measures(c.slot)})
        if c.kind == kinds.TEXT
        else TargetColumn(c.name, c.type, c.kind)
        for c in reference.columns
    ]


def _measures(text: str) -> Measures:
    return {
        "present": f"COUNTIF({text} != '')",
        "integers": f"COUNTIF({casts.matches(text, _PLAIN_INTEGER)})",
        "values": some_values(f"NULLIF({text}, '')", MOST_CATEGORIES + 1),
    }


def _of_text(reference: Table, column: Column, found: Measured) -> TargetColumn:
    values = frozenset(filter(None, found["values"] or ()))
    is_complete = len(values) <= MOST_CATEGORIES
    # The plain cases are settled by the one scan. Inferring a type takes a scan for each column.
    if column.label or not values:
        label = column.label
    elif found["integers"] == found["present"]:
        label = labels.INTEGER
    elif is_complete and not any(map(str.isdigit, "".join(values))):
        label = labels.STRING
    else:
        label = infer_type(Scope(reference), Value.of(column))
    repeats = is_complete and found["present"] >= 2 * len(values)
    categories = values if repeats and label == labels.STRING else frozenset()
    return TargetColumn(column.name, label, categories=categories)


def _of_schema(schema: Schema) -> list[TargetColumn]:
    columns = []
    for name, column in schema.columns.items():
        if column.regex:
            raise DataprepError(f"A target names each column, but {name!r} is a pattern.")
        sets = (check.statistics.get("allowed_values", ()) for check in column.checks)
        categories = frozenset(v for values in sets for v in values if isinstance(v, str))
        label = label_for(schema.dtype or column.dtype)
        columns.append(TargetColumn(str(name), label, categories=categories))
    return columns
