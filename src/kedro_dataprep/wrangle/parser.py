"""Wrangle text to the step tree."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache, reduce
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedToken, v_args
from lark.lexer import Lexer as LarkLexer

from kedro_dataprep.wrangle import syntax
from kedro_dataprep.wrangle.lexer import Lexer, StepTokens
from kedro_dataprep.wrangle.tree import (
    Alias,
    Array,
    Call,
    ColumnRange,
    Constant,
    Map,
    Node,
    Recipe,
    Step,
    Wildcard,
    children_of,
)

_FUNCTIONS = {symbol: name for level in syntax.OPERATORS for symbol, name in level.items()}
_LONGEST_QUOTE = 40

Nodes = tuple[Node, ...]


def parse_recipe(text: str, origin: str = "recipe") -> Recipe:
    """Read a recipe. `origin` names it in messages."""
    lexer = Lexer(text, origin)
    steps = []
    for step in lexer.steps():
        if step.tokens:
            steps.append(_step(step, lexer))
    return Recipe(tuple(steps), tuple(step.comments), origin)


def parse_step(text: str) -> Step:
    """Read text that holds exactly one step."""
    steps = parse_recipe(text, "step").steps
    if len(steps) != 1:
        problem = f"Expected one step, but found {len(steps)}."
        raise syntax.WrangleSyntaxError(problem, "step", steps[1].line if steps else 1, 1)
    return steps[0]


def parse_formula(text: str) -> Node:
    """Read one formula, such as `price * qty`."""
    lexer = Lexer(text, "formula")
    node: Node = _parse(lexer.formula(), "formula", lexer)
    _check_depth((node,), lexer, 0)
    return node


def _step(step: StepTokens, lexer: Lexer) -> Step:
    parameters: dict[str, Nodes] = {}
    for name, nodes in _parse(step.tokens, "step", lexer):
        if name.value.casefold() in map(str.casefold, parameters):
            raise lexer.error(f"This step already has `{name.value}:`.", name.start_pos)
        _check_depth(nodes, lexer, name.start_pos)
        parameters[name.value] = nodes
    verb = step.tokens[0]
    return Step(verb.value, parameters, tuple(step.comments), verb.line or 0)


def _parse(tokens: list[Token], start: str, lexer: Lexer) -> Any:
    try:
        return _parser().parse(tokens, start)
    except UnexpectedToken as error:
        token = error.token
        if token.type == "$END":
            end = tokens[-1].end_pos if tokens else 0
            raise lexer.error(f"The {start} ends too soon. {_advice(error)}", end or 0) from None
        found = lexer.text[token.start_pos : token.end_pos][:_LONGEST_QUOTE]
        problem = f"Unexpected `{found}`. {_advice(error)}"
        raise lexer.error(problem, token.start_pos or 0) from None
    except _SidedNameError as error:
        raise lexer.error("A dataset cannot be named here.", error.args[0]) from None


def _advice(error: UnexpectedToken) -> str:
    accepted = error.interactive_parser.accepts()  # type: ignore[no-untyped-call]
    if accepted == {"PARAMETER", "$END"}:
        return (
            "After the verb come parameters, as in `drop col: a`. A step that Dataprep put in "
            "English must be rewritten as Wrangle, and each line of a comment starts with //."
        )
    if "LITERAL" in accepted:
        return "Expected a value."
    for kind, bracket in (("_CLOSE", ")"), ("_CLOSE_ARRAY", "]"), ("_CLOSE_MAP", "}")):
        if kind in accepted:
            return f"Expected an operator, a comma or `{bracket}`."
    if "NAME" in accepted:
        return "Expected a column."
    return "Expected an operator, a comma or a parameter. A column with spaces goes in {braces}."


def _check_depth(nodes: Nodes, lexer: Lexer, position: int) -> None:
    for _ in range(syntax.MOST_LEVELS):
        nodes = tuple(child for node in nodes for child in children_of(node))
        if not nodes:
            return
    problem = f"A formula may nest {syntax.MOST_LEVELS} levels deep. Split it over several steps."
    raise lexer.error(problem, position)


def _chained(function: str, operands: Sequence[Node]) -> Node:
    size = syntax.LONGEST_CHAIN
    if len(operands) > size:
        groups = range(0, len(operands), size)
        return _chained(function, [_chained(function, operands[i : i + size]) for i in groups])
    return reduce(lambda left, right: Call(function, (left, right)), operands)


class _SidedNameError(Exception):
    """A range or an alias whose name has a dataset. Holds the position."""


def _plain(name: Token) -> str:
    if name.value.dataset is not None:
        raise _SidedNameError(name.start_pos)
    return str(name.value.text)


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    """One method for each rule of the grammar."""

    def step(self, _verb: Token, *parameters: tuple[Token, Nodes]) -> Any:
        return parameters

    def parameter(self, name: Token, items: Nodes | None) -> tuple[Token, Nodes]:
        return name, items or ()

    def formula(self, node: Node) -> Node:
        return node

    def items(self, *nodes: Node) -> Nodes:
        return nodes

    def wildcard(self, _star: Token) -> Node:
        return Wildcard()

    def column_range(self, first: Token, last: Token) -> Node:
        return ColumnRange(_plain(first), _plain(last))

    def alias(self, name: Token, value: Node) -> Node:
        return Alias(_plain(name), value)

    def chain(self, *parts: Any) -> Any:
        return _chained(_FUNCTIONS[parts[1].value], parts[::2]) if len(parts) > 1 else parts[0]

    def binary(self, left: Node, operator: Token, right: Node) -> Node:
        return Call(_FUNCTIONS[operator.value], (left, right))

    def negate(self, _minus: Token, node: Node) -> Node:
        match node:
            case Constant(Decimal() as number):
                return Constant(number.copy_negate())
            case Constant(int() as whole) if not isinstance(whole, bool):
                return Constant(-whole)
        return Call("NEGATE", (node,))

    def invert(self, node: Node) -> Node:
        return Call("NOT", (node,))

    def leaf(self, token: Token) -> Any:
        return token.value

    def call(self, function: Token, arguments: Nodes | None) -> Node:
        return Call(function.value, arguments or ())

    def parentheses(self, nodes: Nodes) -> Node:
        return nodes[0] if len(nodes) == 1 else Array(nodes)

    def array(self, items: Nodes | None) -> Node:
        return Array(items or ())

    def entry(self, key: Token, node: Node | None) -> tuple[str, list[Node]]:
        return key.value, [node] if node else []

    def map(self, *parts: tuple[str, list[Node]] | Node) -> Node:
        entries: list[tuple[str, list[Node]]] = []
        for part in parts:
            if isinstance(part, tuple):
                entries.append(part)
            else:
                entries[-1][1].append(part)
        return Map(tuple((key, tuple(nodes)) for key, nodes in entries))


class _ReadyTokens(LarkLexer):
    """Hands lark the tokens that `Lexer` made."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


@cache
def _parser() -> Lark:
    return Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer=_ReadyTokens,
        start=["step", "formula"],
        transformer=_Builder(),
    )
