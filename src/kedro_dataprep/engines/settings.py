"""Read a dataset's settings as users write them."""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any, get_args, get_type_hints

import msgspec

from kedro_dataprep.errors import DataprepError, unknown_name

UNSET = "<unset variable {}>"
"""Stands in a longer text for a variable that has no value."""


def checked_settings[Settings](model: type[Settings], given: Mapping[str, Any]) -> Settings:
    """A dataclass from a mapping. An unknown name or a wrong type is an error."""
    refuse_unset(given)
    _check_names(model, given)
    try:
        return msgspec.convert(given, model, strict=False)
    except msgspec.ValidationError as error:
        problem = re.sub(r" - at `\$\.", " for `", str(error)).replace("Object missing", "No")
        raise DataprepError(f"{problem}.") from None


def refuse_unset(settings: object) -> None:
    if unset := re.search(UNSET.format("(.*?)"), str(settings)):
        raise DataprepError(
            f"The variable {unset[1]!r} has no value. Set it, or give it a default."
        )


def _check_names(model: Any, given: Mapping[str, Any]) -> None:
    known = [each.name for each in fields(model)]
    for name, value in given.items():
        if name == "filepath" and "path" in known:
            raise DataprepError("There is no setting 'filepath'. Did you mean 'path'?")
        if name not in known:
            raise DataprepError(unknown_name("setting", str(name), known))
        if isinstance(value, Mapping):
            hint = get_type_hints(model)[name]
            for nested in filter(is_dataclass, (hint, *get_args(hint))):
                _check_names(nested, value)
