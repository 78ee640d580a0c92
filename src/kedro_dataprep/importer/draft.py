"""What an import has gathered so far: entries, variables, and things to tell the user."""

import keyword
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from kedro_dataprep.engines.secrets import SECRET_NAME
from kedro_dataprep.importer.export import Flow, Parameter
from kedro_dataprep.wrangle import Constant, Step

EMAIL = re.compile(r"(?<![\w.%+-])[\w.%+-]{1,64}(?:@|%40)(?:[\w-]+\.)+[A-Za-z]{2,}")
OPAQUE = re.compile(r"(?<![\w-])(?=[\w-]*[A-Z])(?=[\w-]*[a-z])(?=[\w-]*\d)[\w-]{24,}", re.ASCII)
"""Text that looks like a key."""


@dataclass
class Draft:
    """One flow's import.

    Attributes:
        name: The pipeline's, which begins the name of each of its datasets.
        taken: The project's own variables and catalog entries.
        problems: What will stop the run until the user deals with it.
    """

    name: str
    flow: Flow
    taken: Collection[str]
    catalog: dict[str, dict[str, Any]] = field(default_factory=dict)
    variables: dict[str, dict[str, str]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    to_supply: list[str] = field(default_factory=list)
    _names: set[str] = field(default_factory=set)
    _variable_names: dict[str, str] = field(default_factory=dict)

    def dataset(self, title: str, otherwise: str) -> str:
        """A name that no other dataset has."""
        bare = re.sub(r"(?i)\.(csv|tsv|txt|json|xlsx)\b| \u2013 \d+$", "", title)
        return self._free(f"{self.name}_{slug(bare) or otherwise}")

    def short_name(self, dataset: str) -> str:
        """Without the pipeline's name, for a file that is in the pipeline's own folder."""
        return dataset.removeprefix(f"{self.name}_")

    def unsupported(self, file: str, what: str, error: BaseException) -> Step:
        """Note a problem, and give the step that stops the run until the user replaces it."""
        reason = redacted(f"{what} could not be imported. {error}")
        self.problems.append(f"{file}: {reason}")
        return Step("unsupported", {"reason": (Constant(reason),)})

    def parameter(self, key: str, given: Parameter | None = None) -> str:
        """The variable for one of the flow's parameters. Those of one name share it."""
        overrides = self.flow.flowrunparameteroverrides
        own = (each.parameter for each in self.flow.runparameters)
        named = (each for each in (*overrides, given, *own) if each and each.override_key == key)
        default = next((each.value.variable.value for each in named if each.value.variable), None)
        is_private = default and (SECRET_NAME.search(key) or is_sensitive(default))
        leads_out = default and re.search(r"(^|[/\\])\.\.([/\\]|$)", default)
        return self.variable(f"parameter {key}", key, None if is_private or leads_out else default)

    def withheld(self, text: str) -> str:
        """A variable that stands for text which must not be copied."""
        wanted = "email" if EMAIL.search(text) else "secret"
        return self.variable(f"withheld {text}", f"{self.name}_{wanted}", None)

    def variable(self, identity: str, wanted: str, default: str | None, type: str = "text") -> str:
        if identity not in self._variable_names:
            stem = slug(wanted) or "variable"
            is_taken = stem in self.taken or stem in ("col", "filepath", "sourcerownumber")
            name = self._free(f"{self.name}_{stem}" if is_taken else stem)
            self._variable_names[identity] = name
            self.variables[name] = {"type": type} | (
                {} if default is None else {"default": default}
            )
            if default is None:
                self.to_supply.append(f"The variable {name}, whose value was not copied.")
        return self._variable_names[identity]

    def _free(self, stem: str) -> str:
        name, number = stem, 1
        while name in self._names or name in self.taken:
            name = f"{stem}_{(number := number + 1)}"
        self._names.add(name)
        return name


def slug(title: str, longest: int = 40) -> str:
    """Text as a name that is safe for a file, a dataset or a Python package. It may be empty."""
    plain = unicodedata.normalize("NFKD", EMAIL.sub("", title)).encode("ascii", "ignore").decode()
    words = re.sub(r"[^a-z0-9]+", "_", plain.lower()).strip("_")
    if len(words) > longest:
        words = words[: longest + 1].rpartition("_")[0] or words[:longest]
    return f"the_{words}" if words[:1].isdigit() or keyword.iskeyword(words) else words


def is_sensitive(text: str) -> bool:
    return bool(EMAIL.search(text) or OPAQUE.search(text))


def redacted(text: str) -> str:
    """For prose, where nothing depends on the value."""
    printable = "".join(each if each.isprintable() or each == "\n" else " " for each in text)
    return OPAQUE.sub("[secret]", EMAIL.sub("[e-mail]", printable))
