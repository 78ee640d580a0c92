"""YAML without its surprises: `0451`, `NO` and `12:30` stay as they were written."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any

import yaml
from yaml.constructor import ConstructorError

from kedro_dataprep.errors import DataprepError

_FASTEST = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_BARE_PLACEHOLDER = re.compile(rb"[:-] +\{\{")
_TEXT_SCALARS = {"merge": "<<", "null": "|null"}
_JSON_SCALARS = _TEXT_SCALARS | {
    "bool": "true|false",
    "int": "-?(0|[1-9][0-9]*)",
    "float": r"-?(0|[1-9][0-9]*)\.[0-9]+",
}
# What YAML 1.1 reads as a flag, or as a number that looks nothing like it.
SURPRISING = re.compile(
    r"(?i:yes|no|on|off)|[-+]?(0[0-9_]+|[0-9][0-9_]*(:[0-5]?[0-9])+(\.[0-9]*)?"
    r"|(?![0-9]{1,3}(_[0-9]{3})+$)[0-9]+_[0-9_]*)"
)
_EXPONENT = re.compile(r"[-+]?[0-9_.]+[eE][-+]?[0-9]+")  # text to PyYAML, a number to Kedro


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """PyYAML lets a second entry replace its namesake without a word."""
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value)) in seen:
                raise ConstructorError(None, None, f"{name!r} is there twice", key.start_mark)
            seen.add(name)
        return super().construct_mapping(node, deep)


def _loader(scalars: dict[str, str]) -> type[yaml.SafeLoader]:
    loader: type[yaml.SafeLoader] = type("Plain", (_Loader,), {"yaml_implicit_resolvers": {}})
    for tag, pattern in scalars.items():
        loader.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"({pattern})$"), None)
    return loader


AS_TEXT = _loader(_TEXT_SCALARS)
AS_JSON = _loader(_JSON_SCALARS)
"""Also takes numbers, `true` and `false`, where they are spelt as JSON spells them."""


def read_entries(content: bytes, file: str, loader: type[yaml.SafeLoader]) -> dict[str, Any]:
    """A file's top-level entries, by name."""
    try:
        entries = yaml.load(content, loader) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = (
            " Put quotes around a value that starts with {{."
            if _BARE_PLACEHOLDER.search(content)
            else ""
        )
        raise DataprepError(f"{file}, line {line}, is not YAML: {error.problem}.{hint}") from None
    except yaml.YAMLError:
        raise DataprepError(f"{file} is not UTF-8 text.") from None
    if not isinstance(entries, dict):
        raise DataprepError(f"{file} must hold entries of the form `name: ...`.")
    return {str(name): entry for name, entry in entries.items()}


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        needs_quotes = SURPRISING.fullmatch(text) or _EXPONENT.fullmatch(text)
        style = "|" if "\n" in text.strip() else "'" if needs_quotes else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def dump_entries(entries: Mapping[str, Any]) -> str:
    """A file in which text stays text, with a blank line between entries."""
    return "\n".join(
        yaml.dump({name: entry}, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
        for name, entry in entries.items()
    )


def refuse_surprises(content: bytes, file: str) -> None:
    """For a file that Kedro reads: ask for quotes around whatever it would change."""
    with suppress(yaml.YAMLError):  # Kedro reports it
        tokens: Iterator[Any] = yaml.scan(content, _FASTEST)
        for before, token in pairwise(tokens):
            is_plain = isinstance(token, yaml.ScalarToken) and token.plain
            if not is_plain or not SURPRISING.fullmatch(token.value):
                continue
            if token.value == "on" and isinstance(before, yaml.KeyToken) and "catalog" in file:
                continue  # a setting of Kedro's validators
            what = "a value" if "credentials" in file else token.value
            raise DataprepError(
                f"{file}, line {token.start_mark.line + 1}: YAML would not read {what} as written. "
                "Put quotes around text, and write a flag as true or false."
            )
