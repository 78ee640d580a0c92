"""Tell from a node's annotations which of its inputs it takes as tables."""

import inspect
import re

from kedro.pipeline import Node

_TABLE = re.compile(r"(?<![\w.])(kedro_dataprep[\w.]*\.|dp\.)?Table\b")


def table_inputs(node: Node) -> set[str]:
    """The datasets that go to a parameter which is annotated as a `Table`."""
    try:
        signature = inspect.signature(node.func)
        declared = node._inputs
        if isinstance(declared, dict):
            bound = signature.bind_partial(**declared)
        else:
            bound = signature.bind_partial(*node.inputs)
    except TypeError, ValueError:  # a built-in function has no signature
        return set()
    names: set[str] = set()
    for parameter, given in bound.arguments.items():
        if _TABLE.search(str(signature.parameters[parameter].annotation)):
            names.update([given] if isinstance(given, str) else _values(given))
    return names


def _values(given: tuple[str, ...] | dict[str, str]) -> list[str]:
    return list(given.values() if isinstance(given, dict) else given)
