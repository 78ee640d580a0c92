"""Turn what a Python caller passes into the form that a parameter's type hint asks for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from kedro_dataprep.errors import DataprepError, shortened
from kedro_dataprep.wrangle import Array, Constant, Node


def conformed(hint: Any, given: Any) -> Any:
    """Any collection serves as a list, one item as a list of one, and a number as a formula."""
    forms = {get_origin(option) or option: get_args(option) for option in _options(hint)}
    if isinstance(given, Mapping) and Mapping in forms:
        keys, values = forms[Mapping]
        return {conformed(keys, key): conformed(values, value) for key, value in given.items()}
    if isinstance(given, Iterable) and not isinstance(given, str | Mapping):
        if Sequence in forms:
            listed = [conformed(forms[Sequence][0], item) for item in given]
            return tuple(listed) if isinstance(given, tuple) else listed
        if isinstance(given, Sequence) and len(forms.get(tuple, ())) == len(given) > 0:
            return tuple(map(conformed, forms[tuple], given, strict=True))
    items = forms.pop(Sequence, None)
    given = _plain(given)
    if any(_admits(form, given) for form in forms):
        return given
    is_number = isinstance(given, Real | Decimal)
    if Constant in forms and (is_number or given is None):
        return constant_of(given)
    if str in forms and is_number and not isinstance(given, bool):
        return str(given)
    if items:
        return [conformed(items[0], given)]
    raise DataprepError(f"cannot take the {type(given).__name__} {shortened(repr(given))}.")


def constant_of(value: Any, variable: str = "") -> Node:
    """A value as a formula. Text is never parsed."""
    value = _plain(value)
    if isinstance(value, Node):
        return value
    if isinstance(value, list | tuple):
        return Array(tuple(constant_of(item, variable) for item in value))
    if isinstance(value, float):
        value = Decimal(repr(value))
    is_scalar = isinstance(value, str | int | Decimal | None)
    return Constant(value if is_scalar else str(value), variable=variable)


def _plain(value: Any) -> Any:
    """Python's own number for one of NumPy's, such as a pandas aggregate gives."""
    return value.item() if isinstance(value, Real) and hasattr(value, "item") else value


def _options(hint: Any) -> Iterator[Any]:
    if get_origin(hint) is Annotated:
        yield from _options(get_args(hint)[0])
    elif get_origin(hint) in (Union, UnionType):
        yield from (option for each in get_args(hint) for option in _options(each))
    else:
        yield hint


def _admits(form: Any, given: Any) -> bool:
    if form is Literal:
        return isinstance(given, str)
    if form is Any or not isinstance(form, type):  # a project's own step may have any hint
        return True
    return isinstance(given, int | float if form is float else form)
