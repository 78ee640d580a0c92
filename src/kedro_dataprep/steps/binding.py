"""Turn a parameter's nodes into the argument that its type hint asks for."""

from collections.abc import Callable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from kedro_dataprep.errors import DataprepError, unknown_name
from kedro_dataprep.functions.arguments import read_count, read_flag, read_word
from kedro_dataprep.steps.parameters import SAME_FOR_ALL_ROWS, Nodes, only
from kedro_dataprep.table import Table
from kedro_dataprep.wrangle import Node


def bind(hint: Any, nodes: Nodes, dataset: Callable[[str], Table]) -> Any:
    """What to pass for a parameter of type `hint`, given its nodes in the text."""
    origin, options = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return hint.__metadata__[0](nodes)
    if origin in (Union, UnionType):
        return bind(_widest(options), nodes, dataset)
    if origin is Mapping:
        names = [read_word(node) for node in nodes]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise DataprepError(f"{repeated[0]!r} is named twice. To use it twice, take two steps.")
        return {read_word(node): bind(options[1], (node,), dataset) for node in nodes}
    if origin is Sequence:
        return [bind(options[0], (node,), dataset) for node in nodes]
    if hint is Table:
        return dataset(read_word(only(nodes)))
    readers: dict[Any, Callable[[Node], Any]] = {bool: read_flag, int: read_count}
    return readers.get(hint, read_word)(only(nodes))


def takes_fixed_text(hint: Any) -> bool:
    marks = (getattr(each, "__metadata__", ()) for each in (hint, *get_args(hint)))
    return any(SAME_FOR_ALL_ROWS in each for each in marks)


def choice_for(hint: Any, name: str, given: Any) -> Any:
    """The `Literal` option that a word means, in any letter case. Other values are passed on."""
    literals = [option for option in (hint, *get_args(hint)) if get_origin(option) is Literal]
    if not literals or given is None:
        return given
    choices = {word.casefold(): word for word in get_args(literals[0])}
    if str(given).casefold() not in choices:
        raise DataprepError(unknown_name(name, str(given), choices.values()))
    return choices[str(given).casefold()]


def _widest(options: tuple[Any, ...]) -> Any:
    """Of `str | Sequence[str] | None`, the option that can hold any list in the text."""
    real = [option for option in options if option is not NoneType]
    lists = (
        option for wide in (Mapping, Sequence) for option in real if get_origin(option) is wide
    )
    return next(lists, real[0])
