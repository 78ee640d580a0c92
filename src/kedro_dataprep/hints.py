"""Read the type hints of users' functions, however they are spelt."""

import inspect
from annotationlib import Format, ForwardRef
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAliasType, TypeVar, Union, get_args, get_origin, get_type_hints

from kedro_dataprep.errors import DataprepError


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """Its signature, even if an annotation names what only a type checker imports."""
    return inspect.signature(function, annotation_format=Format.FORWARDREF)


def hints_of(function: Callable[..., Any], parameters: Iterable[str]) -> dict[str, Any]:
    """The hints of those of the parameters that have one, each `spelt_out`."""
    hints = get_type_hints(function, include_extras=True, format=Format.FORWARDREF)
    wanted = {name: spelt_out(hints[name]) for name in parameters if name in hints}
    for name, hint in wanted.items():
        if any(isinstance(part, ForwardRef) for part in (hint, *get_args(hint))):
            raise DataprepError(
                f"The type of `{name}` in {function.__name__}() is not defined at run time."
                " Import it outside `if TYPE_CHECKING:`."
            )
    return wanted


def spelt_out(hint: Any, within: tuple[TypeAliasType, ...] = ()) -> Any:
    """A hint with what its `type` aliases and bounded type parameters stand for."""
    if isinstance(hint, TypeAliasType) and hint not in within:  # an alias may name itself
        return spelt_out(hint.__value__, (*within, hint))
    if isinstance(hint, TypeVar) and hint.__bound__:
        return spelt_out(hint.__bound__, within)
    if (origin := get_origin(hint)) in (Union, Sequence, Mapping) and get_args(hint):
        return origin[tuple(spelt_out(part, within) for part in get_args(hint))]
    return hint
