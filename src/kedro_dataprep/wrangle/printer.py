"""The step tree to Wrangle text that parses back to the same tree."""

import re
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal

from kedro_dataprep.wrangle import syntax
from kedro_dataprep.wrangle.tree import (
    CURRENT_DATASET,
    Alias,
    Array,
    Call,
    ColumnRange,
    Constant,
    Map,
    Name,
    Node,
    Pattern,
    Recipe,
    Regex,
    Step,
    Variable,
    Wildcard,
)

LINE_WIDTH = 100
_INDENT = "    "
_INFIX = {
    function: (symbol, binding)
    for binding, level in enumerate(syntax.OPERATORS, start=1)
    for symbol, function in level.items()
}
_PREFIX = {"NEGATE": "-", "NOT": "!"}
_TIGHTEST = len(syntax.OPERATORS) + 1
_WORD = re.compile(syntax.WORD)


def print_recipe(recipe: Recipe) -> str:
    """Write a recipe with its comments, wrapping long steps."""
    lines: list[str] = []
    for step in recipe.steps:
        if step.comments and lines and lines[-1]:
            lines.append("")
        lines += [*_comments(step.comments), *_wrapped(step)]
        if lines[-1].endswith(":"):
            lines.append("")  # or the next verb could be read as this parameter's value
    if recipe.closing_comments and lines and lines[-1]:
        lines.append("")
    lines += _comments(recipe.closing_comments)
    return "".join(f"{line}\n" for line in lines)


def print_step(step: Step) -> str:
    """Write a step on one line, without its comments."""
    return " ".join([step.verb, *(" ".join(words) for words in _parameters(step))])


def print_node(node: Node) -> str:
    """Write a formula or any other value."""
    return _node(node, ())


def _comments(comments: Iterable[str]) -> list[str]:
    return [f"// {line}".rstrip() for text in comments for line in text.splitlines() or [""]]


def _parameters(step: Step) -> Iterator[list[str]]:
    """Give each parameter as the pieces between which a line may break."""
    datasets = step.parameters.get("with", ()) if step.verb in syntax.VERBS_WITH_DATASETS else ()
    sides = {node.text for node in datasets if isinstance(node, Name)}
    for name, nodes in step.parameters.items():
        items = [_node(node, sides) for node in nodes]
        first, *rest = [*(f"{item}," for item in items[:-1]), *items[-1:]] or [""]
        yield [f"{name}: {first}".rstrip(), *rest]


def _wrapped(step: Step) -> list[str]:
    if len(line := print_step(step)) <= LINE_WIDTH:
        return [line]
    lines = [step.verb]
    for first, *rest in _parameters(step):
        whole = " ".join([first, *rest])
        if lines == [step.verb] or len(lines[-1]) + len(whole) < LINE_WIDTH:
            lines[-1] += f" {first}"
        else:
            lines.append(_INDENT + first)
        for piece in rest:
            if len(lines[-1]) + len(piece) < LINE_WIDTH:
                lines[-1] += f" {piece}"
            else:
                lines.append(_INDENT * 2 + piece)
    return lines


def _node(node: Node, sides: Collection[str], binding: int = 0) -> str:
    """Write a node, in parentheses if its operator binds more loosely than `binding`."""
    match node:
        case Constant(value, spelling):
            return spelling or _constant(value)
        case Name(text, None):
            return _name(text)
        case Name(text, str(side)):
            known = side == CURRENT_DATASET or side in sides
            return f"{_name(side) if known else _braced(side)}.{_name(text)}"
        case ColumnRange(first, last):
            text = f"{_name(first)}~{_name(last)}"
            return f"({text})" if binding else text
        case Wildcard():
            return "(*)" if binding else "*"
        case Variable(name):
            return f"${_name(name)}"
        case Pattern(text):
            return _delimited(text, "`")
        case Regex(text):
            return _delimited(text or "(?:)", "/")
        case Array(items):
            return f"[{_list(items, sides)}]"
        case Map(entries):
            pairs = (f"{_constant(key)}: {_list(nodes, sides)}" for key, nodes in entries)
            return f"{{{', '.join(pairs)}}}"
        case Alias(name, value):
            return f"{_name(name)} = {_node(value, sides, 1)}"
    assert isinstance(node, Call)
    return _call(node, sides, binding)


def _call(call: Call, sides: Collection[str], binding: int) -> str:
    function, arguments = call.function, call.arguments
    if function in _INFIX and len(arguments) == 2:
        symbol, own = _INFIX[function]
        first, *rest = _operands(call)
        # A chain that was cut short starts with more of itself, which needs its parentheses.
        parts = [_node(first, sides, own + _is_operation(first, function))]
        parts += [_node(operand, sides, own + 1) for operand in rest]
        text = f" {symbol} ".join(parts)
        return f"({text})" if own < binding else text
    # `-5` would come back as a constant, and `--a` as a comment.
    if function in _PREFIX and len(arguments) == 1 and not isinstance(arguments[0], Constant):
        operand = _node(arguments[0], sides, _TIGHTEST)
        return _PREFIX[function] + (f"({operand})" if operand.startswith("-") else operand)
    return f"{function}({_list(arguments, sides)})"


def _is_operation(node: Node, function: str) -> bool:
    return isinstance(node, Call) and node.function == function and len(node.arguments) == 2


def _operands(call: Call) -> list[Node]:
    """Unroll `(a || b) || c`, as far as the parser would roll it up again."""
    operands = list(call.arguments)
    while isinstance(first := operands[0], Call) and _is_operation(first, call.function):
        if call.function in ("AND", "OR") and len(operands) == syntax.LONGEST_CHAIN:
            break
        operands[:1] = first.arguments
    return operands


def _list(nodes: Iterable[Node], sides: Collection[str]) -> str:
    return ", ".join([_node(node, sides) for node in nodes])


def _constant(value: str | int | Decimal | bool | None) -> str:
    if isinstance(value, str):
        return "'" + syntax.escape(value, "'") + "'"
    if value is None:
        return "null"
    text = str(value).lower()
    return f"{text}.0" if isinstance(value, Decimal) and text.lstrip("-").isdigit() else text


def _name(text: str) -> str:
    reserved = text.lower() in syntax.KEYWORDS or text == syntax.BROKEN_REFERENCE
    return text if _WORD.fullmatch(text) and not reserved else _braced(text)


def _braced(text: str) -> str:
    # `{'a': b}` would come back as a map.
    quotes = "'\"" if text.lstrip().startswith(("'", '"')) else ""
    return "{" + syntax.escape(text, "}" + quotes) + "}"


def _delimited(text: str, mark: str) -> str:
    """Write a pattern, whose escapes are kept as typed, so that nothing in it ends it."""

    def safe(match: re.Match[str]) -> str:
        last = match[0][-1]
        if last in "\r\n":
            return syntax.visible(last)
        return f"\\{last}"

    return mark + re.sub(rf"\\.?|[{mark}\r\n]", safe, text, flags=re.DOTALL) + mark
