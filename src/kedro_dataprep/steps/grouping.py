"""Steps that make one row of many."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from kedro_dataprep.errors import DataprepError, UnknownColumnError
from kedro_dataprep.functions import FUNCTIONS, Scope, Value
from kedro_dataprep.functions.aggregate_forms import Aggregate
from kedro_dataprep.functions.keys import meaning, over, partition_by, spelling
from kedro_dataprep.functions.reduction import Grouping
from kedro_dataprep.steps.formulas import scope_of
from kedro_dataprep.steps.ordering import with_formulas
from kedro_dataprep.steps.parameters import (
    Columns,
    Formulas,
    Order,
    columns_of,
    formulas_of,
    named_as,
)
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Column, Table, kinds
from kedro_dataprep.table.relations import Scan, upstream
from kedro_dataprep.table.table import unused_names
from kedro_dataprep.wrangle import Array, Call, Constant, Name, Node, print_node


@step("groupby", "aggregate")
def groupby(
    table: Table,
    group: Columns = (),
    value: Formulas = (),
    as_: str | Sequence[str] = (),
    *,
    type: Literal["agg", "flatAgg"] = "agg",
    order: Order = (),
) -> Table:
    """Make one row for each group, with a column for each formula of aggregates in `value`.

    Groups come in the order of their first rows, and missing values form one group. With no
    `group` all rows are one; with no `value` the result is the different groups. Unless `as` names
    them, the new columns are `sum_qty`, `row_count` and so on. `order` is for `ANY` and `LIST`.
    `type: flatAgg` keeps every row and adds the columns.
    """
    formulas = formulas_of(value)
    for formula in formulas:
        if isinstance(formula, Constant) and isinstance(formula.value, str):
            raise DataprepError("`value:` lists aggregates, such as SUM(qty), and takes no quotes.")
    names = named_as([default_name(formula) for formula in formulas], as_)
    scope = scope_of(table, group, order)
    if type == "flatAgg":
        return with_formulas(scope, formulas, names)
    keys = columns_of(table, group)
    if not keys and not formulas:
        raise DataprepError("Grouping needs `group:`, `value:` or both.")
    names = unused_names(names, [key.name for key in keys])
    grouping, shown = grouped_by(scope, keys, meaning)
    aggregates = _Aggregates(scope, grouping, shown)
    outer = [aggregates.lifted(formula) for formula in formulas]
    first_rows = grouping.first_order()
    groups = grouping.closed()
    results = [groups.column(name, finish(groups)) for name, finish in aggregates.found.items()]
    scope = Scope(table.reshaped(groups.relation, [*shown, *results], first_rows))
    try:
        columns = [scope.column(n, scope.evaluate(f)) for n, f in zip(names, outer, strict=True)]
    except UnknownColumnError as error:
        if (name := error.name) in aggregates.outside:
            advice = f"Put it in `group:`, or inside an aggregate such as ANY({name})."
            raise DataprepError(f"{name} has many values in a group. {advice}") from error
        raise
    return scope.table.with_columns([*shown, *columns])


@step("deduplicate")
def deduplicate(table: Table) -> Table:
    """Remove each row that repeats an earlier one in every column.

    Values are compared as they are written, so case matters.
    """
    scope = Scope(table)
    read = {slot for n in upstream(table.relation) if isinstance(n, Scan) for slot in n.fields}

    def identity(scope: Scope, value: Value) -> Value:
        # A column that is its own key lets a later filter go before the grouping.
        is_as_read = value.sql in read and not value.kind.is_nested
        return value if is_as_read else spelling(scope, value)

    if table.order:
        keys = (partition_by(scope, identity(scope, Value.of(c))) for c in table.columns)
        copy = scope.slot(f"ROW_NUMBER() {over([*dict.fromkeys(keys)], table.order)}", "copy")
        return scope.table.where(f"{copy} = 1")
    grouping, shown = grouped_by(scope, table.columns, identity)
    origin = [replace(c, slot=grouping.select(f"MIN({c.slot})", c.name)) for c in table.lineage]
    return replace(table.reshaped(grouping.closed().relation, shown), lineage=tuple(origin))


def grouped_by(
    scope: Scope, columns: Sequence[Column], identity: Callable[[Scope, Value], Value]
) -> tuple[Grouping, list[Column]]:
    """Group the rows by the `identity` of some columns, and give those columns for each group."""
    keys = [identity(scope, Value.of(column)) for column in columns]
    grouping = Grouping(scope, [key.sql for key in keys])
    shown = []
    for column, key in zip(columns, keys, strict=True):
        if column.kind.is_nested:
            sql = f"ANY_VALUE({column.slot})"
        elif column.kind != kinds.TEXT or key.sql == column.slot:
            sql = key.sql
        elif key == spelling(scope, Value.of(column)):
            sql = f"IF(LOGICAL_OR({column.slot} = ''), '', {key})"
        else:
            sql = f"MIN({column.slot})"
        shown.append(replace(column, slot=grouping.select(sql, column.name)))
    return grouping, shown


def default_name(formula: Node) -> str:
    """Dataprep's name for an aggregate's column, such as `sum_qty`."""
    if not isinstance(formula, Call):
        return formula.text if isinstance(formula, Name) else "value"
    if formula == Call("COUNT"):
        return "row_count"
    subject = formula.arguments[0] if formula.arguments and formula.function != "COUNTIF" else None
    suffix = f"_{subject.text}" if isinstance(subject, Name) else ""
    return f"{formula.function.lower()}{suffix}"


class _Aggregates:
    """The aggregates within some formulas, each of which becomes a column of the grouped rows."""

    def __init__(self, scope: Scope, grouping: Grouping, keys: Sequence[Column]) -> None:
        self.found: dict[str, Callable[[Scope], Value]] = {}
        self.outside: list[str] = []
        self._scope = scope
        self._grouping = grouping
        self._keys = [key.name for key in keys]
        self._names: dict[Call, str] = {}

    def lifted(self, node: Node) -> Node:
        """The formula with each aggregate replaced by the name of its column."""
        match node:
            case Call(function, arguments):
                if isinstance(aggregate := FUNCTIONS.get(function), Aggregate):
                    return Name(self._column_for(aggregate, node))
                return Call(function, tuple(map(self.lifted, arguments)))
            case Array(items):
                return Array(tuple(map(self.lifted, items)))
            case Name(text) if self._scope.table.find(text):
                # Not yet a mistake: it may be a key, or a bare word such as `day`.
                self.outside.append(text)
        return node

    def _column_for(self, aggregate: Aggregate, call: Call) -> str:
        if call not in self._names:
            (name,) = unused_names([print_node(call)], [*self._keys, *self.found])
            reduction = aggregate.reduction(self._scope, call)
            self.found[name] = self._grouping.reduce(reduction, default_name(call))
            self._names[call] = name
        return self._names[call]
