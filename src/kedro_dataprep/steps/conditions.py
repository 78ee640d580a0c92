"""Steps that choose a value by a condition."""

from typing import Annotated, Literal

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.arguments import read_word
from kedro_dataprep.functions.convert import infer_type
from kedro_dataprep.steps.formulas import derive, set_
from kedro_dataprep.steps.parameters import (
    SAME_FOR_ALL_ROWS,
    Columns,
    Formula,
    Formulas,
    Nodes,
    Order,
    Pairs,
    check_one_of,
    columns_of,
    formula_of,
    only,
    words_of,
)
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Table, labels
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.wrangle import Array, Call, Constant, Name, Node, Variable, print_node

_CELL = Variable("col")
_NULL = Constant(None)


def _fixed_word(nodes: Nodes) -> str:
    node = only(nodes)
    if isinstance(node, Call):
        raise DataprepError(
            "takes no formula. To fill with one, use `set` with IFMISSING or IFMISMATCHED:"
            f" value: IFMISSING($col, {print_node(node)})."
        )
    return read_word(node)


Filling = Annotated[
    Literal["custom", "null", "lastValue", "average", "sum", "mode"],
    lambda nodes: "null" if only(nodes) == _NULL else _fixed_word(nodes),
]
FillText = Annotated[str, _fixed_word, SAME_FOR_ALL_ROWS]


@step("case")
def case(
    table: Table,
    col: str | None = None,
    col_cases: Pairs = (),
    *,
    condition: Literal["columnConditions", "customConditions", "ifThenElse"] | None = None,
    cases: Pairs = (),
    if_: Formula | None = None,
    then: Formula | None = None,
    else_: Formula | None = None,
    default: Formula | None = None,
    group: Columns = (),
    order: Order = (),
    as_: str | None = None,
) -> Table:
    """Add a column with the value of the first case that holds, or else `default`, or missing.

    The cases are `colCases`, each `[value of col, result]`; or `cases`, each `[condition, result]`;
    or one `if` with its `then` and `else`. A condition that is missing does not hold. In
    `colCases`, a list of values stands for any of them.
    """
    check_one_of(col=col, cases=cases, if_=if_)
    check_one_of(else_=else_, default=default)
    forms: dict[str, Pairs] = {
        "columnConditions": [
            (_is(Name(col), formula_of(value)), result)
            for value, result in col_cases
            if col is not None
        ],
        "customConditions": cases,
        "ifThenElse": [(if_, then)] if if_ and then else [],
    }
    given = [pairs for name, pairs in forms.items() if pairs and condition in (None, name)]
    if len(given) != 1:
        raise DataprepError(
            "`case` needs `col:` and `colCases:` (columnConditions), `cases:` (customConditions),"
            " or `if:` and `then:` (ifThenElse)."
        )
    branches = (formula_of(part) for pair in given[0] for part in pair)
    choice = Call("CASE", (Array((*branches, formula_of(else_ or default or _NULL))),))
    return derive(table, choice, as_, group=group, order=order)


@step("replacemissing")
def replacemissing(
    table: Table,
    col: Columns,
    text: FillText | None = None,
    *,
    with_: Filling = "custom",
    group: Columns = (),
    order: Order = (),
) -> Table:
    """Fill missing values `with` a `custom` `text`, `null`, or a value from the same `group`.

    That is the `lastValue` before it in `order`, or the column's `average`, `sum` or `mode`.
    To fill with a formula, use `set` with `IFMISSING`.
    """
    formula = Call("IFMISSING", (_CELL, _filling(with_, text, _CELL)))
    return set_(table, col, formula, group=group, order=order)


@step("replacemismatched")
def replacemismatched(
    table: Table,
    col: Columns,
    text: FillText | None = None,
    *,
    type: Formulas = (),
    with_: Filling = "custom",
    group: Columns = (),
    order: Order = (),
) -> Table:
    """Replace the values that are not of `type`, or of the column's own, as `replacemissing` does.

    Missing values stay missing. Only valid values count towards a replacement.
    """
    for column in columns_of(table, col):
        wanted: Node = words_of(type)
        if not type:
            own = infer_type(Scope(table), Value.of(column))
            wanted = Constant(own.name)
            if own == labels.STRING:
                message = f"{column.name} is text, so nothing in it is mismatched. State `type:`."
                table = table.noting(Finding("step", "warned", table.step, message))
        valid = Call("IFMISMATCHED", (_CELL, wanted, _NULL))
        formula = Call("IFMISMATCHED", (_CELL, wanted, _filling(with_, text, valid)))
        table = set_(table, column.name, formula, group=group, order=order)
    return table


def _is(column: Name, value: Node) -> Node:
    return Call("IN" if isinstance(value, Array) else "EQUAL", (column, value))


def _filling(filling: Filling, text: str | None, values: Node) -> Node:
    if (filling == "custom") != (text is not None):
        raise DataprepError("`with: custom` and `text:` go together.")
    if filling in ("null", "custom"):
        return Constant(text)
    return Call("FILL" if filling == "lastValue" else filling.upper(), (values,))
