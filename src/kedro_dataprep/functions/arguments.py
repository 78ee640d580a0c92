"""The types of a function's parameters. Each says how to read the argument given for it.

A parameter annotated as plain `Value` gets its argument as it is. Whatever the type, the SQL of a
value is a slot or a constant, so it may be repeated and needs no parentheses.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.convert import as_bool, as_text, spells_bool
from kedro_dataprep.functions.read_dates import as_moment
from kedro_dataprep.functions.read_numbers import as_float, as_integer, as_number, constant_number
from kedro_dataprep.functions.registry import Reader
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import Table, kinds
from kedro_dataprep.wrangle import (
    Array,
    ColumnRange,
    Constant,
    Name,
    Node,
    Variable,
    Wildcard,
    print_node,
)


def read_one(scope: Scope, node: Node) -> Value:
    """A value that is no array. `[a]` is `a`, as it is in `ISMISSING([a])`."""
    return scope.evaluate(_unbracketed(node))


def read_condition(scope: Scope, node: Node) -> Value:
    """A value as true or false. Text or a number in its place would decide every row alike."""
    node = _unbracketed(node)
    if isinstance(node, Constant) and not isinstance(node.value, bool | None):
        is_switch = node.variable and spells_bool(str(node.value))
        if not is_switch:
            what = print_node(Variable(node.variable) if node.variable else node)
            raise DataprepError(
                f"A condition is needed here, and {what} is"
                f" {'text' if isinstance(node.value, str) else 'a number'}. Write true, false or a"
                " whole comparison, with no quotes around it: a == 'x' || a == 'y', or"
                " IN(a, ['x', 'y'])."
            )
    return as_bool(scope, scope.evaluate(node))


def _unbracketed(node: Node) -> Node:
    items = node.items if isinstance(node, Array) else (node,)
    if len(items) != 1:
        raise DataprepError(f"One value is needed here, not the list {print_node(node)}.")
    return items[0]


def converted(convert: Callable[[Scope, Value], Value]) -> Reader:
    return lambda scope, node: convert(scope, read_one(scope, node))


def spread(table: Table, node: Node) -> list[Node]:
    """`*` or `a~c` as the columns that it covers. Any other node stands for itself."""
    if isinstance(node, Wildcard):
        return [Name(name) for name in table.names]
    if isinstance(node, ColumnRange):
        names = table.names
        first, last = sorted(names.index(table.column(end).name) for end in (node.first, node.last))
        return [Name(name) for name in names[first : last + 1]]
    return [node]


def read_values(scope: Scope, node: Node) -> list[Value]:
    items = node.items if isinstance(node, Array) else (node,)
    if not items:
        raise DataprepError("At least one value is needed between the brackets.")
    return [scope.evaluate(each) for item in items for each in spread(scope.table, item)]


def read_word(node: Node) -> str:
    """A bare word such as `day`, or constant text."""
    if isinstance(node, Name):
        return node.text
    if isinstance(node, Constant) and not isinstance(node.value, bool | None):
        return node.spelling or str(node.value)
    raise DataprepError(f"Quoted text is needed here, not {print_node(node)}.")


def refuse_column(table: Table, node: Node) -> None:
    """Stop at a column where fixed text is wanted: its name would be taken for the text."""
    if isinstance(node, Name) and table.find(node.text):
        raise DataprepError(
            f"Quoted text is needed here, not the column {print_node(node)}. For the text itself,"
            f" write {print_node(Constant(node.text))}. For its values, use a formula."
        )


def read_fixed_text(scope: Scope, node: Node) -> str:
    """Text that is the same for every row."""
    refuse_column(scope.table, node)
    return read_word(node)


def read_words(node: Node) -> list[str]:
    """`['a', 'b']`, or one word alone."""
    return [read_word(item) for item in (isinstance(node, Array) and node.items) or (node,)]


def read_count(node: Node) -> int:
    number = constant_number(Value.fixed(node.value)) if isinstance(node, Constant) else None
    if number and isinstance(number.constant, int):
        return number.constant
    raise DataprepError(f"A whole number is needed here, not {print_node(node)}.")


def read_flag(node: Node) -> bool:
    word = str(node.value).lower() if isinstance(node, Constant) else ""
    if word not in {"true", "false"}:
        raise DataprepError(f"Either true or false is needed here, not {print_node(node)}.")
    return word == "true"


One = Annotated[Value, read_one]
Text = Annotated[Value, converted(as_text)]
Number = Annotated[Value, converted(as_number)]
"""Exact where it can be. For untyped text this looks at the column, which the next two do not."""
Float = Annotated[Value, converted(as_float)]
Integer = Annotated[Value, converted(as_integer)]
Condition = Annotated[Value, read_condition]
Date = Annotated[Value, converted(partial(as_moment, kind=kinds.DATE))]
Time = Annotated[Value, converted(partial(as_moment, kind=kinds.TIME))]
Values = Annotated[list[Value], read_values]
"""`[a, b]`, `[a~c]` or one value alone."""

Word = Annotated[str, lambda _, node: read_word(node)]
"""One of a few options, such as `left`, with or without quotes."""
FixedText = Annotated[str, read_fixed_text]
Count = Annotated[int, lambda _, node: read_count(node)]
Flag = Annotated[bool, lambda _, node: read_flag(node)]
Unread = Annotated[Node, lambda _, node: node]
"""The formula itself, for a function that chooses whether and how to evaluate it."""
