"""Fit a table to the warehouse table that it is going to, alike in both warehouses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from kedro_dataprep.engines.declared import labelled
from kedro_dataprep.engines.warehouse.names import TableName, allowed_names
from kedro_dataprep.errors import DataprepError, counted, listed
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.convert import as_text
from kedro_dataprep.steps.outputs import typed
from kedro_dataprep.table import Table, casts, kinds
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.kinds import Field, Kind
from kedro_dataprep.table.labels import label_of
from kedro_dataprep.table.relations import Measured, Query
from kedro_dataprep.table.sql import new_slot
from kedro_dataprep.wrangle import Name, print_node

_MOMENTS = {kinds.DATE, kinds.DATETIME, kinds.TIMESTAMP}


@dataclass(frozen=True)
class Target:
    """A table to publish to, and how."""

    name: TableName
    action: str
    keys: tuple[str, ...] = ()

    @property
    def keeps_schema(self) -> bool:
        return self.action in {"truncate", "append", "merge"}


def shaped(table: Table, target: Target, existing: Sequence[Field]) -> tuple[Table, list[str]]:
    """The table as it will be stored, and the names that its keys will have.

    Args:
        existing: The columns that it must fit, if there are any.
    """
    places = [table.names.index(table.column(key).name) for key in target.keys]
    table = _renamed(replace(table, order=()), existing)
    wanted = dict(existing)
    if extra := [name for name in table.names if existing and name not in wanted]:
        raise _misfit(target, f"it has no column {listed(map(repr, extra))}")
    texts = [c for c in table.columns if c.kind == kinds.TEXT and c.name in wanted]
    labels = {c.name: label_of(wanted[c.name]) for c in texts}
    # A label that agrees is kept, for the formats that it may state.
    stale = [c.name for c in texts if not c.label or c.label.name != labels[c.name].name]
    reasons = {name: _kept_type(target, name, wanted[name]) for name in stale}
    scope = Scope(typed(labelled(table, {name: labels[name] for name in stale}), reasons))
    changed = {}
    for column in scope.table.columns:
        kind = wanted.get(column.name) or _usual(column.kind)
        changed[column.name] = scope.column(column.name, _as(scope, Value.of(column), kind, target))
    table = scope.table.replacing(changed)
    keys = [table.names[place] for place in places]
    return _with_unique(table, keys) if keys else table, keys


def _renamed(table: Table, existing: Sequence[Field]) -> Table:
    allowed = allowed_names(table.names)
    mapped = {old: new for old, new in zip(table.names, allowed, strict=True) if old != new}
    if mapped:
        pairs = listed(f"{old!r} as {new!r}" for old, new in mapped.items())
        message = f"BigQuery forbids some column names, so this stores {pairs}."
        table = table.noting(Finding("output", "noted", "column names", message, details=mapped))
    spelling = {name.lower(): name for name, _ in existing}
    names = [spelling.get(name.lower(), name) for name in allowed]
    return table.with_columns(replace(c, name=n) for c, n in zip(table.columns, names, strict=True))


def _usual(kind: Kind) -> Kind:
    """A table's decimals are NUMERIC, whatever digits this run's values happen to have."""
    return kinds.DECIMAL if kind.fits_numeric else kind


def _outline(kind: Kind) -> object:
    if kind.element:
        return [_outline(kind.element)]
    return [(name.lower(), _outline(member)) for name, member in kind.fields] or kind.name


def _as(scope: Scope, value: Value, kind: Kind, target: Target) -> Value:
    if kind.element and _outline(value.kind) == _outline(kind):  # BigQuery stores no NULL array
        return Value(f"IFNULL({value}, [])", value.kind)
    if value.kind == kind or (kind.fields and _outline(value.kind) == _outline(kind)):
        return value
    if kind == kinds.TEXT:
        return as_text(scope, value)
    if not ((value.kind.is_number and kind.is_number) or {value.kind, kind} <= _MOMENTS):
        raise _misfit(target, f"its column {value.name} is {kind.sql}, not {value.kind.sql}")
    cast = scope.let(Value(f"SAFE_CAST({value} AS {kind.sql})", kind))
    if kind != _usual(value.kind):
        if kind.is_decimal:  # BigQuery applies a column's scale only as it stores a value
            cast = scope.let(Value(f"ROUND({cast}, {kind.scale})", kind))
        same = f"SAFE_CAST({cast} AS {value.kind.sql}) = {value}"
        unharmed = scope.let(Value(f"IF({same}, {cast}, NULL)", kind))
        why = _kept_type(target, value.name, kind)
        scope.count_losses(as_text(scope, value), unharmed, kind.name, fatal=True, why=why)
    return cast


def _kept_type(target: Target, name: str, kind: Kind) -> str:
    """Why a column's values must be of a type that no step asked for, and the ways out."""
    settype = f"end the recipe with `settype col: {print_node(Name(name))} type: Float` and "
    return (
        f"The column {name} of {target.name} is {kind.sql}, and `action: {target.action}` keeps a"
        f" table's types. Make the values fit, or {settype if kind == kinds.INTEGER else ''}change"
        " the column's type in the table. One run with `action: drop` does that, but discards the"
        " table's rows."
    )


def _misfit(target: Target, problem: str) -> DataprepError:
    return DataprepError(
        f"Cannot {target.action} {target.name}: {problem}. Change the recipe or the table, "
        "or make the table anew with `action: drop`."
    )


def _with_unique(table: Table, keys: Sequence[str]) -> Table:
    """Fail the run on a key that is repeated, or that is missing and so could never match."""
    columns = [table.column(key) for key in keys]
    if nested := [column.name for column in columns if column.kind.is_nested]:
        raise DataprepError(f"The merge key {nested[0]!r} is nested. Choose plain columns.")
    rows, key = new_slot("rows"), new_slot("key")
    spelt = ", ', ', ".join(casts.text_of(column.slot, column.kind) for column in columns)
    select = {rows: "COUNT(*)", key: f"MIN(CONCAT({spelt}))"}
    body = f"FROM input_0 GROUP BY {', '.join(column.slot for column in columns)}"
    measures = {
        "repeated": f"SUM(IF({rows} > 1 AND {key} IS NOT NULL, {rows}, 0))",
        "example": f"MIN(IF({rows} > 1, {key}, NULL))",
        "missing": f"SUM(IF({key} IS NULL, {rows}, 0))",
    }
    grouped = Query((table.relation,), select, body)
    return table.audited(measures, partial(_key_findings, tuple(keys)), over=grouped)


def _key_findings(keys: tuple[str, ...], measured: Measured) -> Iterator[Finding]:
    failed = partial(Finding, "output", "failed", f"merge keys {listed(keys)}", columns=keys)
    if count := int(measured["repeated"] or 0):
        message = f"{count:,} rows share a key with another. Keep one row for each key."
        yield failed(message, count, examples=(measured["example"],))
    if count := int(measured["missing"] or 0):
        yield failed(f"The key is missing in {counted(count, 'row')}. Fill or delete them.", count)
