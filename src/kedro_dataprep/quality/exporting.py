"""A table's columns, types and rules as a pandera schema."""

from collections import defaultdict
from decimal import Decimal
from functools import partial
from typing import Any

lazy import pandas as pd
lazy import pyarrow as pa
lazy from pandera.pandas import Check, DataFrameSchema
lazy from pandera.pandas import Column as SchemaColumn

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions import Value
from kedro_dataprep.quality.enforcing import rules_on, verdict_for
from kedro_dataprep.quality.rules import Operand, Rule
from kedro_dataprep.quality.verdicts import regex_of
from kedro_dataprep.table import Column, Table, kinds
from kedro_dataprep.table.engine import Engine
from kedro_dataprep.wrangle import Constant, Name

_DTYPES = {"Integer": "Int64", "Float": "float64", "Bool": "boolean", "Datetime": "datetime64[us]"}
_COERCED = {"Int64", "float64", "datetime64[us]", "str"}


def to_pandera(table: Table) -> DataFrameSchema:
    """A pandas schema of the table's columns and types, with every rule that it has been through.

    A rule becomes a built-in check where pandera has one, and otherwise a custom check that runs
    on this table's engine. Each is an error to pandera, whatever its action and tolerance.
    """
    checks: dict[str, list[Check]] = defaultdict(list)
    required, unique, whole = set(), set(), []
    for rule in rules_on(table):
        column = _column_of(table, rule)
        if column and rule.type == "unique" and not (rule.keep or rule.allow_missing):
            unique.add(column.name)
        elif column and (built_in := _built_in(rule, column)) is not None:
            checks[column.name] += built_in
        else:
            passes = partial(_passes, table.engine, rule)
            whole.append(Check(passes, name=rule.name, ignore_na=False))
            continue
        if not rule.allow_missing or rule.type in ("notMissing", "notNull"):
            required.add(column.name)
    columns = {
        column.name: SchemaColumn(
            _dtype(column),
            checks[column.name],
            nullable=column.name not in required,
            unique=column.name in unique,
            coerce=_dtype(column) in _COERCED,
        )
        for column in table.columns
    }
    return DataFrameSchema(columns, whole, strict=True, ordered=True)


def _dtype(column: Column) -> str | None:
    if column.type is None or column.type.name in ("Array", "Map"):
        return None
    if column.kind in (kinds.TIME, kinds.TIMESTAMP, kinds.BYTES):
        return "datetime64[us, UTC]" if column.kind == kinds.TIMESTAMP else None
    return _DTYPES.get(column.type.name, "str")


def _column_of(table: Table, rule: Rule) -> Column | None:
    """The one column that a plain rule is about."""
    first = rule.inputs[0]
    if isinstance(first, Value):
        raise DataprepError(
            f"{rule.name!r} is a custom check of a pandera schema. Use that schema."
        )
    names = [node.text for node in rule.inputs if isinstance(node, Name)]
    if gone := [name for name in names if not table.find(name)]:
        raise DataprepError(f"The rule {rule.name!r} cannot be exported: {gone[0]} is now gone.")
    is_plain = len(rule.inputs) == len(names) == 1 and not rule.group
    return table.column(names[0]) if is_plain else None


def _built_in(rule: Rule, column: Column) -> list[Check] | None:
    """None if pandera has no such check, or its check would mean something else for the column."""
    dtype = _dtype(column)
    is_text = dtype == "str"
    if rule.type == "notNull" or (rule.type == "notMissing" and dtype and not is_text):
        return []
    if rule.type == "valid":
        is_dtype = rule.label and dtype == _DTYPES.get(rule.label.name, "")
        return [] if is_dtype else None
    refuses_empty = is_text and rule.empty_is_missing and not rule.allow_missing
    filled = [Check.str_length(min_value=1)] if refuses_empty else []
    if rule.type == "notMissing":
        return filled or None
    if rule.type in ("match", "startsWith", "endsWith"):
        return [Check.str_contains(regex_of(rule)), *filled] if is_text else None
    wanted = (int, float) if dtype in ("Int64", "float64") or rule.type == "length" else str
    limits = {"min_value": rule.min, "max_value": rule.max}
    bounds = {name: _plain(limit) for name, limit in limits.items() if limit is not None}
    values = [_plain(operand) for operand in rule.values]
    is_comparable = all(isinstance(value, wanted) for value in (*values, *bounds.values()))
    if rule.ignore_case or not is_comparable or dtype not in ("Int64", "float64", "str"):
        return None
    match rule.type:
        case "inSet" | "equal":
            return [Check.isin(values), *filled]
        case "notInSet" | "notEqual":
            return [Check.notin(values), *filled]
        case "length" if is_text and rule.include_min:
            return [Check.str_length(**bounds), *filled]
        case "inRange" | "greaterThan" | "lessThan":
            sides: dict[str, Any] = {
                "min_value": Check.ge if rule.include_min else Check.gt,
                "max_value": Check.le if rule.include_max else Check.lt,
            }
            return [*(sides[name](bound) for name, bound in bounds.items()), *filled]
    return None


def _plain(operand: Operand) -> Any:
    value = operand.constant if isinstance(operand, Value) else None
    value = operand.value if isinstance(operand, Constant) else value
    return float(value) if isinstance(value, Decimal) else value


def _passes(engine: Engine, rule: Rule, frame: pd.DataFrame) -> pd.Series[bool] | bool:
    verdict = verdict_for(engine.hold(pa.Table.from_pandas(frame, preserve_index=False)), rule)
    flags = verdict.table.with_columns([Column("broken", verdict.broken, kinds.BOOL)])
    passed = ~flags.to_arrow()["broken"].to_numpy()
    return bool(passed.all()) if rule.is_metric else pd.Series(passed, frame.index, dtype=bool)
