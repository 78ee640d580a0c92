"""Stop at a formula that has a column's name as text: in quotes, or in a variable."""

from collections.abc import Iterable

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
                is_aggregate = isinstance(FUNCTIONS.get(call.function), Aggregate)
                # `$mode == 'all'` is no mistake, whatever the variable happens to hold.
                is_fixed = not variable and all(map(_is_written_out, others))
                if is_aggregate or is_fixed:
                    raise DataprepError(_message(call, text, variable))


def _is_written_out(node: Node) -> bool:
    return isinstance(node, Pattern | Regex) or (isinstance(node, Constant) and not node.variable)


def _message(call: Call, text: str, variable: str) -> str:
    column = print_node(Name(text))
    if not variable:
        return f"In {print_node(call)}, {text!r} is only text. For the column, write {column}."
    shown = print_node(Variable(variable))
    return (
        f"In {call.function}, {shown} is only the text {text!r}. For the column, write {column},"
        f" or first give it a fixed name: rename mapping: [{shown}, 'chosen']."
    )
