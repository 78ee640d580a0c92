"""The types of a step's parameters, and how each is read from a recipe's text.

A step is a plain Python function, so each type also says what a Python caller may pass.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated

from kedro_dataprep.errors import DataprepError, counted
from kedro_dataprep.functions.arguments import read_count, read_word, spread
from kedro_dataprep.table import Column, Table
from kedro_dataprep.wrangle import (
    Alias,
    Array,
    Call,
    Constant,
    Name,
    Node,
    Pattern,
    Regex,
    parse_formula,
    print_node,
)

MOST_NEW_COLUMNS = 5000
SAME_FOR_ALL_ROWS = "same for all rows"
"""Marks a type of fixed text, for which a column's name would be mistaken for its values."""

Nodes = tuple[Node, ...]


def only(nodes: Nodes) -> Node:
    if len(nodes) != 1:
        raise DataprepError(f"One value is needed here, not {len(nodes)}.")
    return nodes[0]


def matcher_of(node: Node) -> str | Pattern | Regex:
    return node if isinstance(node, Pattern | Regex) else read_word(node)


def _marker(nodes: Nodes) -> str | Pattern | Regex:
    node = only(nodes)
    if isinstance(node, Constant) and isinstance(node.value, int):
        raise DataprepError(
            f"takes text to look for, so quote {print_node(node)}. For positions, use `at: (2, 5)`."
        )
    return matcher_of(node)


def _span(nodes: Nodes) -> tuple[int, int]:
    ends = items_of(nodes)
    if len(ends) != 2:
        raise DataprepError("Two positions are needed here, such as (2, 5).")
    return read_count(ends[0]), read_count(ends[1])


def pairs_in(nodes: Nodes) -> list[tuple[Node, Node]]:
    for node in nodes:
        if not isinstance(node, Array) or len(node.items) != 2:
            raise DataprepError(f"A pair such as [a,'b'] is needed here, not {print_node(node)}.")
    return [(node.items[0], node.items[1]) for node in nodes if isinstance(node, Array)]


def _word_pairs(nodes: Nodes) -> dict[str, str | None]:
    mapping: dict[str, str | None] = {}
    for left, right in pairs_in(nodes):
        old, new = read_word(left), None if right in NULLS else read_word(right)
        if mapping.setdefault(old, new) != new:
            raise DataprepError(f"{old!r} is mapped twice.")
    return mapping


NULLS = (Constant(None), Call("NULL"))

Formula = Annotated[str | Node, only]
"""In Python, the text of a formula: `"price * qty"`."""
Formulas = Annotated[str | Node | Sequence[str | Node], tuple]
Columns = Annotated[str | Node | Sequence[str | Node], tuple]
"""In Python, a name or a list of names, just as the table spells them."""
Order = Annotated[str | Node | Sequence[str | Node], tuple]
"""In Python, names of columns, with `-` in front for descending."""
Text = Annotated[str, lambda nodes: read_word(only(nodes)), SAME_FOR_ALL_ROWS]
Matcher = Annotated[str | Pattern | Regex, lambda nodes: matcher_of(only(nodes)), SAME_FOR_ALL_ROWS]
"""Literal text, a `Pattern` or a `Regex`."""
Marker = Annotated[str | Pattern | Regex, _marker, SAME_FOR_ALL_ROWS]
"""A `Matcher` for a parameter, such as `start`, in which a number would be meant as a position."""
Pairs = Annotated[Sequence[tuple[str | Node, str | Node]], pairs_in]
Span = Annotated[tuple[int, int], _span]
"""A start, and an end that is left out."""
Replacements = Annotated[Mapping[str, str | None], _word_pairs]


def formula_of(value: str | Node) -> Node:
    return parse_formula(value) if isinstance(value, str) else value


def formulas_of(values: Formulas) -> list[Node]:
    return [formula_of(value) for value in _listed(values)]


def items_of(values: Formulas) -> tuple[Node, ...]:
    """`'a','b'` and `['a','b']` are the same list."""
    nodes = formulas_of(values)
    return tuple(item for n in nodes for item in (n.items if isinstance(n, Array) else (n,)))


def words_of(values: Formulas) -> Array:
    """A type and its formats, as one argument. In Python they are plain text."""
    return Array(items_of([Constant(v) if isinstance(v, str) else v for v in _listed(values)]))


def names_of(table: Table, columns: Columns) -> list[Node]:
    """A list of columns as nodes, with brackets, ranges and `*` spread out. Others stay."""
    nodes = [Name(item) if isinstance(item, str) else item for item in _listed(columns)]
    if Array(()) in nodes:
        raise DataprepError("At least one column is needed between the brackets.")
    for node in nodes:
        if isinstance(node, Alias):
            new_name(node.name, "col")
    return [each for node in items_of(nodes) for each in spread(table, node)]


def columns_of(table: Table, columns: Columns) -> list[Column]:
    """The columns that a parameter names, each once."""
    return list(dict.fromkeys(table.column(read_word(node)) for node in names_of(table, columns)))


def keys_of(table: Table, columns: Columns) -> list[Node]:
    """`names_of` where a constant would be pointless, so that `'a'` and `2024` are columns."""
    return [unquoted(node) for node in names_of(table, columns)]


def order_of(table: Table, order: Order) -> list[Node]:
    """Sort keys as formulas, in which `NEGATE` at the top means descending."""

    def directed(key: Node) -> Node:
        match key:
            case Name(text) if text.startswith("-") and not table.find(text):
                return Call("NEGATE", (Name(text[1:]),))
            case Call("NEGATE", (inner,)):
                return Call("NEGATE", (unquoted(inner),))
        return key

    return [directed(key) for key in keys_of(table, order)]


def unquoted(node: Node) -> Node:
    is_word = isinstance(node, Constant) and not isinstance(node.value, bool | None)
    return Name(read_word(node)) if is_word else node


def new_name(name: str, parameter: str = "as") -> str:
    """A name that a step was given for a column."""
    if not name.strip():
        raise DataprepError(f"A name in `{parameter}:` is empty. Give each column one.")
    return name


def named_as(defaults: Sequence[str], given: str | Sequence[str]) -> list[str]:
    """The names that `as:` gives a step's new columns, or else their usual ones."""
    names = texts_of(given)
    if names and len(names) != len(defaults):
        made = counted(len(defaults), "column")
        raise DataprepError(f"This step makes {made}, but `as:` names {len(names)}.")
    return [new_name(name) for name in names] or list(defaults)


def refuse_unused(form: str, **unused: object) -> None:
    """Stop at a parameter that this `form` of a step would pass over."""
    for name, given in unused.items():
        if given:
            raise DataprepError(f"`{form}` takes no `{in_text(name)}:`.")


def check_one_of(**choices: object) -> None:
    """Stop at two parameters of which a step could heed only one."""
    given = [in_text(name) for name, value in choices.items() if value]
    if given[1:]:
        raise DataprepError(f"Give `{given[0]}:` or `{given[1]}:`, but not both.")


def in_text(python_name: str) -> str:
    """A parameter as a recipe spells it."""
    return re.sub(r"_([a-z])", lambda match: match[1].upper(), python_name.rstrip("_"))


def check_limit(limit: int) -> None:
    if not 1 <= limit <= MOST_NEW_COLUMNS:
        raise DataprepError(f"`limit:` is from 1 to {MOST_NEW_COLUMNS:,}, not {limit:,}.")


def texts_of(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given


def _listed(values: str | Node | Sequence[str | Node]) -> Sequence[str | Node]:
    return values if isinstance(values, Sequence) and not isinstance(values, str) else [values]
