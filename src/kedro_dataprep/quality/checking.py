"""Check a table against a pandera schema."""

from dataclasses import replace

from kedro_dataprep.quality.custom_checks import with_verdicts
from kedro_dataprep.quality.enforcing import enforce
from kedro_dataprep.quality.rules import Action, Allowance, Rule
from kedro_dataprep.quality.schemas import Schema, read_schema, schema_of
from kedro_dataprep.steps.binding import choice_for
from kedro_dataprep.table import Table, kinds
from kedro_dataprep.table.findings import Finding


def check(
    table: Table,
    schema: Schema,
    *,
    action: Action | None = None,
    tolerance: str | float | None = None,
) -> Table:
    """Check the rows against a pandera `DataFrameSchema` or `DataFrameModel`.

    Built-in checks run as SQL when the table is saved. Custom ones run in pandera, now, on all
    the rows in memory. No value is changed.

    Args:
        action: By default `reject` if the schema has `drop_invalid_rows`, and otherwise `fail`.
            A check with `raise_warning` only warns.
        tolerance: How many rows may break each rule: `5`, `0.01` or `"1%"`.
    """
    schema = schema_of(schema)
    default: Action = "reject" if schema.drop_invalid_rows else "fail"
    chosen: Action = choice_for(Action, "action", action) or default
    allowance = None if tolerance is None else Allowance.of(tolerance)
    table = table.beginning(f"check {schema.name or 'the schema'}")
    reading = read_schema(schema, table)
    shown = [c for c in table.columns if schema.strict != "filter" or c.name in reading.columns]
    table = table.with_columns(shown)
    text = (c for c in shown if c.kind == kinds.TEXT and c.name in reading.types)
    relabelled = (c for c in text if not c.label or c.label.name != reading.types[c.name].name)
    table = table.replacing({c.name: replace(c, label=reading.types[c.name]) for c in relabelled})
    rules = reading.rules
    if reading.custom:
        table, custom = with_verdicts(table, reading.custom)
        rules += custom
    table = enforce(table, [_acting(rule, chosen, allowance) for rule in rules])
    table = table.noting(*map(_not_checked, reading.absent)) if reading.absent else table
    return table.with_columns(replace(c, slot=table.column(c.name).slot) for c in shown)


def _acting(rule: Rule, action: Action, tolerance: Allowance | None) -> Rule:
    if rule.action == "warn" or (rule.is_metric and action == "reject"):
        return replace(rule, tolerance=tolerance)
    return replace(rule, action=action, tolerance=tolerance)


def _not_checked(column: str) -> Finding:
    return Finding("rule", "skipped", f"The rules for {column}", "The table has no such column.")
