"""A recipe as a Kedro pipeline: one node for each step."""

import re
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from kedro.pipeline import Node, Pipeline
from kedro.pipeline.preview_contract import TextPreview
from kedro.utils import KedroExperimentalWarning

import kedro_dataprep.quality  # noqa: F401 - registers `align` and `rule`
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.steps.recipe import apply_step, datasets_of, read_recipe, variables_of
from kedro_dataprep.table import Table
from kedro_dataprep.wrangle import Name, Step, print_step

_SUBJECTS = ("as", "with", "col", "order", "group")


def recipe_pipeline(
    recipe: Path,
    inputs: str,
    outputs: str,
    *,
    namespace: str,
    datasets: Mapping[str, str] | None = None,
) -> Pipeline:
    """The steps of a `.wrangle` file, as nodes that lead from one dataset to another.

    A step's `$name` becomes the input `params:name`.

    Args:
        namespace: Groups the nodes, which Kedro-Viz then shows as one box that opens.
        datasets: Catalog names for the tables that steps name in `with:`, where they differ.
    """
    parsed = read_recipe(recipe)
    if not parsed.steps:
        return Pipeline([Node(unchanged, inputs, outputs, name="unchanged", namespace=namespace)])
    width = len(str(len(parsed.steps)))
    nodes = []
    for number, step in enumerate(parsed.steps, 1):
        name = f"{number:0{width}}_{_title(step)}"
        result = outputs if number == len(parsed.steps) else f"{namespace}.after_{number:0{width}}"
        others = {other: (datasets or {}).get(other, other) for other in datasets_of(step)}
        variables = {variable: f"params:{variable}" for variable in variables_of(step)}
        needs = list(dict.fromkeys([inputs, *others.values(), *variables.values()]))
        apply = _applying(step, parsed.origin, needs, others, variables)
        nodes.append(_node(apply, needs, result, step, name=name, namespace=namespace))
        inputs = result
    return Pipeline(nodes)


def unchanged(table: Table) -> Table:
    return table


def _applying(
    step: Step, origin: str, needs: list[str], others: dict[str, str], variables: dict[str, str]
) -> Callable[..., Table]:
    def apply(*loaded: Table | Any) -> Table:
        given = dict(zip(needs, loaded, strict=True))
        tables = {name: _table(given[dataset], dataset) for name, dataset in others.items()}
        values = {name: given[parameter] for name, parameter in variables.items()}
        if step.verb == "unsupported":  # it may stand for the source itself
            raise DataprepError(f"{origin}, line {step.line}: {print_step(step)}")
        return apply_step(_table(loaded[0], needs[0]), step, origin, tables, values)

    apply.__name__ = step.verb
    return apply


def _table(loaded: Any, dataset: str) -> Table:
    if not isinstance(loaded, Table):
        raise DataprepError(f"A recipe needs a table, but {dataset} is a {type(loaded).__name__}.")
    return loaded


def _node(
    apply: Callable[..., Table], needs: list[str], result: str, step: Step, **names: Any
) -> Node:
    def text() -> TextPreview:
        return TextPreview(print_step(step))

    with warnings.catch_warnings(action="ignore", category=KedroExperimentalWarning):
        return Node(apply, needs, result, preview_fn=text, **names)


def _title(step: Step) -> str:
    """The verb and what it is about, in the characters that a node's name may have."""
    nodes = next((step.parameters[name] for name in _SUBJECTS if step.parameters.get(name)), ())
    words = [n.text if isinstance(n, Name) else getattr(n, "value", "") for n in nodes]
    words = [f"{len(words)} columns"] if words[2:] else words
    title = " ".join([step.verb, *(word for word in words if isinstance(word, str))])
    return re.sub(r"\W+", "_", title)[:48].strip("_")
