"""Apply a recipe's steps to a table, with its variables filled in."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from kedro_dataprep.errors import DataprepError, from_here, shortened, unknown_name
from kedro_dataprep.functions.arguments import read_word
from kedro_dataprep.steps.parameters import formula_of
from kedro_dataprep.steps.python_arguments import constant_of
from kedro_dataprep.steps.quoted_columns import refuse_quoted_columns
from kedro_dataprep.steps.registry import VERBS, find_verb
from kedro_dataprep.table import Table
from kedro_dataprep.wrangle import (
    Alias,
    Array,
    Call,
    Map,
    Node,
    Recipe,
    Step,
    Variable,
    parse_recipe,
    print_step,
)
from kedro_dataprep.wrangle.tree import walk

_BUILT_IN_VARIABLES = {"col", "sourcerownumber", "filepath"}


def read_recipe(path: Path) -> Recipe:
    """The recipe in a `.wrangle` file."""
    try:
        return parse_recipe(path.read_text(encoding="utf-8-sig"), origin=from_here(str(path)))
    except OSError as error:
        raise DataprepError(f"Cannot read the recipe {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise DataprepError(f"The recipe {path} is not UTF-8 text. Save it as that.") from None


def apply_recipe(
    table: Table,
    recipe: Recipe | str,
    datasets: Mapping[str, Table] | None = None,
    variables: Mapping[str, Any] | None = None,
) -> Table:
    """Apply every step of a recipe, or of its text.

    Args:
        datasets: The tables that steps name in `with:`.
        variables: The values of `$name`.
    """
    parsed = parse_recipe(recipe) if isinstance(recipe, str) else recipe
    for step in parsed.steps:
        table = apply_step(table, step, parsed.origin, datasets or {}, variables or {})
    return table


def apply_step(
    table: Table,
    step: Step,
    origin: str,
    datasets: Mapping[str, Table],
    variables: Mapping[str, Any],
) -> Table:
    """Apply one step. A mistake is reported with the step's file, line and text."""

    def dataset(name: str) -> Table:
        if name not in datasets:
            raise DataprepError(unknown_name("dataset", name, datasets))
        return datasets[name]

    try:
        filled = step
        if variables_of(step):
            parameters = {
                name: tuple(_filled(node, variables) for node in nodes)
                for name, nodes in step.parameters.items()
            }
            filled = replace(step, parameters=parameters)
        refuse_quoted_columns(table, nodes_in(filled))
        return find_verb(step.verb).apply(table, filled, dataset)
    except DataprepError as error:
        where = f"{origin}, line {step.line}"
        raise DataprepError(f"{where}: {error}\n  {shortened(print_step(step))}") from error


def formula(text: str, **variables: Any) -> Node:
    """A formula with values for its variables: `formula("age >= $least", least=18)`.

    The values are never parsed, so this is the safe way to put data into a formula.
    """
    return _filled(formula_of(text), variables)


def datasets_of(step: Step) -> list[str]:
    """The other tables that a step names."""
    verb = VERBS.get(step.verb)
    names = [name for name in step.parameters if verb and verb.takes_tables(name)]
    return list(dict.fromkeys(read_word(node) for name in names for node in step.parameters[name]))


def variables_of(step: Step) -> list[str]:
    """The variables that a step needs values for."""
    names = (node.name for node in nodes_in(step) if isinstance(node, Variable))
    return list(dict.fromkeys(name for name in names if name.lower() not in _BUILT_IN_VARIABLES))


def nodes_in(step: Step) -> Iterator[Node]:
    """Every node of a step, however deep."""
    return (inner for nodes in step.parameters.values() for node in nodes for inner in walk(node))


def _filled(root: Node, variables: Mapping[str, Any]) -> Node:
    # Children before parents, without recursion: a chain of operators can be long.
    done: dict[int, Node] = {}

    def each(nodes: tuple[Node, ...]) -> tuple[Node, ...]:
        return tuple(done.get(id(node), node) for node in nodes)

    for node in reversed(list(walk(root))):
        match node:
            case Variable(name) if name.lower() not in _BUILT_IN_VARIABLES:
                if name not in variables:
                    raise DataprepError(unknown_name("variable", name, variables))
                done[id(node)] = constant_of(variables[name], name)
            case Call(function, arguments):
                done[id(node)] = Call(function, each(arguments))
            case Array(items):
                done[id(node)] = Array(each(items))
            case Map(entries):
                done[id(node)] = Map(tuple((key, each(nodes)) for key, nodes in entries))
            case Alias(name, value):
                done[id(node)] = Alias(name, *each((value,)))
    return done.get(id(root), root)
