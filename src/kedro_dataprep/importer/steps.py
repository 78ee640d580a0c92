"""An export's tasks and rules as the steps of a recipe."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic.alias_generators import to_camel

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.importer.export import RecordedStep, Replacement, Rule
from kedro_dataprep.importer.trees import Trees
from kedro_dataprep.steps.registry import VERBS
from kedro_dataprep.wrangle import Alias, Array, Constant, Name, Node, Step

Parameters = dict[str, tuple[Node, ...]]

_WITH_SIDES = {"join", "lookup", "union"}
_OF_NO_EFFECT = {"table", "exampleMappingId", "lockDataType", "targetmappingId"}
_RULE_PARAMETERS = {"column": "col", "columns": "col", "type": "dataType"}
# As Dataprep's own text has them.
_FIRST = ("type", "condition", "with", "col", "on", "group", "value", "row")
_LAST = ("action", "as")


def step_of(
    recorded: RecordedStep, trees: Trees, mappings: Mapping[str, Sequence[Replacement]]
) -> Step:
    """`mappings` has the Standardize tables that the recipe has loaded, by the export's names."""
    task = recorded.task
    verb = task.type.lower()
    given = {name: tree for name, tree in task.parameters.items() if name not in _OF_NO_EFFECT}
    trees = replace(trees, has_sides=verb in _WITH_SIDES)
    artifact = given.pop("artifactTable", {}).get("value", "")
    parameters = {name: _nodes(verb, name, tree, trees) for name, tree in given.items()}
    if verb == "standardize":
        if artifact not in mappings:
            raise DataprepError("Its mapping is not in the export.")
        parameters["mapping"] = _pairs(mappings[artifact], trees)
    elif verb == "join":
        parameters["col"] = _join_columns(parameters, given.get("col", {}).get("value", ()))
    elif verb == "union":
        parameters.pop("as", None)  # it repeats the names in `col`
    elif verb == "pivot" and not parameters.get("col"):
        verb = "groupby"
        parameters.pop("limit", None)
    elif verb in ("pivot", "valuestocols") and isinstance(recorded.table_data, list):
        parameters["values"] = tuple(_heading(each, trees) for each in recorded.table_data)
        parameters.pop("limit", None)
    return Step(verb, _tidied(verb, parameters))


def rule_of(rule: Rule, trees: Trees) -> Step:
    parameters: Parameters = {"type": (Name(to_camel(rule.dq_metric.uid)),)}
    for name, tree in rule.parameters.items():
        parameters[_RULE_PARAMETERS.get(name, name)] = trees.nodes(tree)
    return Step("rule", _tidied("rule", parameters))


def _nodes(verb: str, name: str, tree: dict[str, Any], trees: Trees) -> tuple[Node, ...]:
    is_one_formula = name in ("value", "default") and verb in ("derive", "set", "case")
    return (trees.node(tree),) if is_one_formula else trees.nodes(tree)


def _pairs(mapping: Sequence[Replacement], trees: Trees) -> tuple[Node, ...]:
    def text(value: str | bool) -> Node:
        return trees.text(str(value).lower() if isinstance(value, bool) else value)

    return tuple(Array((text(each.input), text(each.output))) for each in mapping)


def _join_columns(parameters: Parameters, trees: Sequence[dict[str, Any]]) -> tuple[Node, ...]:
    """Each under its recorded name, which the step has in a list beside them."""
    columns, names = parameters.get("col", ()), parameters.pop("as", ())
    if len(names) != len(columns):
        names = tuple(Constant((tree.get("as") or [tree["value"]])[0]) for tree in trees)
    return tuple(
        Alias(str(name.value), column)
        if isinstance(name, Constant) and name.value != getattr(column, "text", None)
        else column
        for name, column in zip(names, columns, strict=True)
    )


def _heading(value: object, trees: Trees) -> Node:
    if isinstance(value, list):
        parts = tuple(_heading(part, trees) for part in value)
        return Array(parts) if parts[1:] else parts[0]
    spelt = str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
    return trees.text(spelt)


def _tidied(verb: str, parameters: Parameters) -> Parameters:
    """In a readable order, and without the flags that are off, as they are by default."""
    known = VERBS[verb].parameters if verb in VERBS else {}

    def is_default(name: str) -> bool:
        if verb in ("derive", "set") and parameters[name] == (Name("single"),):
            return name == "type"
        is_off = parameters[name] == (Constant(False),)
        return name in known and is_off and known[name].default in (False, None)

    first = [name for name in _FIRST if name != "with" or verb in _WITH_SIDES]
    others = [name for name in parameters if name not in (*first, *_LAST)]
    names = (name for name in (*first, *others, *_LAST) if parameters.get(name))
    return {name: parameters[name] for name in names if not is_default(name)}
