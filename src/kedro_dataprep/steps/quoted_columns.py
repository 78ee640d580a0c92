"""Stop at a formula that has a column's name as text: in quotes, or in a variable."""

from collections.abc import Iterable, Sequence

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions import FUNCTIONS
from kedro_dataprep.functions.aggregate_forms import Aggregate
from kedro_dataprep.table import Table
from kedro_dataprep.wrangle import (
    Array,
    Call,
    Constant,
    Name,
    Node,
    Pattern,
    Regex,
    Variable,
    print_node,
)


def refuse_quoted_columns(table: Table, nodes: Iterable[Node]) -> None:
    """Stop at a call such as `MAX('qty')`, `MAX($c)` or `"kind" == 'sale'`, which reads no value.

    It is given the nodes with their variables filled in.
    """
    for call in nodes:
        if not isinstance(call, Call) or call.function == "NEGATE":  # as in `order: -'qty'`
            continue
        given = [x for a in call.arguments for x in (a.items if isinstance(a, Array) else (a,))]
        match given:
            case [Constant(str(text), variable=variable), *others] if text in table.names:
                is_fixed = all(isinstance(each, Constant | Pattern | Regex) for each in others)
                is_aggregate = isinstance(FUNCTIONS.get(call.function), Aggregate)
                if is_aggregate or (is_fixed and not _asks_which_column(table, call, given)):
                    raise DataprepError(_message(call, text, variable))


def _asks_which_column(table: Table, call: Call, given: Sequence[Node]) -> bool:
    """Whether the call is like `$measure == 'qty'`, which is no mistake."""
    constants = [each for each in given if isinstance(each, Constant)]
    return (
        call.function in ("EQUAL", "NOTEQUAL", "IN")
        and any(each.variable for each in constants)
        and any(not each.variable and each.value in table.names for each in constants)
    )


def _message(call: Call, text: str, variable: str) -> str:
    column = print_node(Name(text))
    if not variable:
        return f"In {print_node(call)}, {text!r} is only text. For the column, write {column}."
    shown = print_node(Variable(variable))
    return (
        f"In {call.function}, {shown} is only the text {text!r}. For the column, write {column},"
        f" or first give it a fixed name: rename mapping: [{shown}, 'chosen']. For the text,"
        f" first make it a column: derive value: {shown} as: 'chosen'."
    )
