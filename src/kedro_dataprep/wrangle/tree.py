"""The step tree: what Wrangle text, Python calls and exported flows all become."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal


@dataclass(frozen=True)
class Constant:
    """`'text'`, `12`, `-1.5`, `true` or `null`.

    `spelling` is a number as it was typed, for where it stands for text: `007` is not `7`.
    `variable` is the name of the variable that gave the value, if one did.
    """

    value: str | int | Decimal | bool | None
    spelling: str = field(default="", compare=False, repr=False)
    variable: str = field(default="", compare=False, repr=False)


@dataclass(frozen=True)
class Name:
    """A column, or a bare word such as `Keep` or `day`: the step that reads it knows which.

    `dataset` is the side of a join, lookup or union, as in `current_dataset.sku`.
    """

    text: str
    dataset: str | None = None


@dataclass(frozen=True)
class ColumnRange:
    """`first~last`."""

    first: str
    last: str


@dataclass(frozen=True)
class Wildcard:
    """`*`: every column."""


@dataclass(frozen=True)
class Variable:
    """`$name` or `${two words}`, including `$col`, `$sourcerownumber` and `$filepath`."""

    name: str


@dataclass(frozen=True)
class Pattern:
    """The text between backticks."""

    text: str


@dataclass(frozen=True)
class Regex:
    """The text between slashes."""

    text: str


@dataclass(frozen=True)
class Call:
    """A function, named in upper case. An operator is its twin: `a + b` is `ADD(a, b)`."""

    function: str
    arguments: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Array:
    """`[a, b]`, or a span of positions `(1, 4)`."""

    items: tuple[Node, ...]


@dataclass(frozen=True)
class Map:
    """`{'as': 'x', 'sources': a.x,b.x}`: each key holds a list, as a step's parameter does."""

    entries: tuple[tuple[str, tuple[Node, ...]], ...]


@dataclass(frozen=True)
class Alias:
    """`name = side.column`, in the column list of a join."""

    name: str
    value: Node


Node = (
    Constant
    | Name
    | ColumnRange
    | Wildcard
    | Variable
    | Pattern
    | Regex
    | Call
    | Array
    | Map
    | Alias
)

CURRENT_DATASET = "current_dataset"


@dataclass(frozen=True)
class Step:
    """A verb and its parameters, each a list of nodes.

    `comments` are the comment lines above it. A dataset in `with:` is a `Name`.
    """

    verb: str
    parameters: Mapping[str, tuple[Node, ...]]
    comments: tuple[str, ...] = ()
    line: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Recipe:
    """Steps in order. `origin` names the file in messages."""

    steps: tuple[Step, ...]
    closing_comments: tuple[str, ...] = ()
    origin: str = field(default="recipe", compare=False)


def children_of(node: Node) -> Sequence[Node]:
    match node:
        case Call(arguments=children) | Array(items=children):
            return children
        case Map(entries):
            return [child for _, children in entries for child in children]
        case Alias(value=value):
            return (value,)
    return ()


def walk(root: Node) -> Iterator[Node]:
    """A node and all within it, each before its children, in the order written."""
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += reversed(children_of(node))
