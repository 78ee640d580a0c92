"""Stop at a formula that has a column's name in quotes, as SQL would write the column."""

from collections.abc import Iterable

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table import Table
from kedro_dataprep.wrangle import Array, Call, Constant, Name, Node, print_node


def refuse_quoted_columns(table: Table, nodes: Iterable[Node]) -> None:
    """A call of constants alone, such as `MAX('qty')` or `"kind" == 'sale'`, reads no row.

    It is given the nodes before variables are filled in, since `$mode == 'qty'` is no mistake.
    """
    for call in nodes:
        if not isinstance(call, Call) or call.function == "NEGATE":  # as in `order: -'qty'`
            continue
        match [x for a in call.arguments for x in (a.items if isinstance(a, Array) else (a,))]:
            case [Constant(str(text)), *others] if text in table.names:
                if all(isinstance(other, Constant) for other in others):
                    raise DataprepError(
                        f"In {print_node(call)}, {text!r} is only text. For the column, write"
                        f" {print_node(Name(text))}."
                    )
