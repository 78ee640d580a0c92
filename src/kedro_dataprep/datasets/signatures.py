"""Tell from a node's annotations which of its inputs it takes as tables."""

import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any, get_args, get_origin

from kedro.pipeline import Node

from kedro_dataprep.hints import signature_of, spelt_out

_TABLE = re.compile(r"(?<![\w.])(kedro_dataprep[\w.]*\.|dp\.)?Table\b")


def table_inputs(node: Node) -> set[str]:
    """The datasets that go to a parameter which is annotated as a `Table`."""
    try:
        signature = _signature(node.func)
        declared = node._inputs
        if isinstance(declared, dict):
            bound = signature.bind_partial(**declared)
        else:
            bound = signature.bind_partial(*node.inputs)
    except TypeError, ValueError:  # a built-in function has no signature
        return set()
    names: set[str] = set()
    for parameter, given in bound.arguments.items():
        if _has_table(spelt_out(signature.parameters[parameter].annotation)):
            names.update([given] if isinstance(given, str) else _values(given))
    return names


def _signature(function: Callable[..., Any]) -> inspect.Signature:
    try:
        return inspect.signature(function, eval_str=True)
    except Exception:  # a quoted annotation may be any text, and is then judged as text
        return signature_of(function)


def _has_table(hint: Any) -> bool:
    if get_origin(hint) is Annotated:
        return _has_table(spelt_out(get_args(hint)[0]))
    if parts := get_args(hint):
        return any(map(_has_table, parts))
    return bool(_TABLE.search(str(hint)))


def _values(given: tuple[str, ...] | dict[str, str]) -> list[str]:
    return list(given.values() if isinstance(given, dict) else given)
