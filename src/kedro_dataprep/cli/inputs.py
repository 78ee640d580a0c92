"""A command's INPUT: a path, a pattern, a URL, `-`, or a catalog name inside a project."""

import functools
import re
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click
lazy from kedro.io import DataCatalog

from kedro_dataprep.cli.project import (
    catalog_of,
    find_project,
    open_context,
    project_options,
    unwrapped,
    variables_in,
)
from kedro_dataprep.engines.files.options import FORMATS
from kedro_dataprep.engines.files.storage import explained
from kedro_dataprep.engines.run import Run
from kedro_dataprep.errors import DataprepError, unknown_name
lazy from kedro_dataprep.datasets.base import TableDataset
lazy from kedro_dataprep.datasets.files import FileDataset
lazy from kedro_dataprep.engines.files.settings import FileSettings
lazy from kedro_dataprep.engines.files.tables import load_table
lazy from kedro_dataprep.engines.frames import as_table
lazy from kedro_dataprep.table import Table

_CATALOG_NAME = re.compile(r"\w[\w.@-]*")


def pairs(_: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    """The callback for an option that is given as NAME=VALUE, any number of times."""
    for text in given:
        if "=" not in text[1:]:
            raise click.BadParameter(f"{text!r} is not {option.metavar}.")
    return dict(text.split("=", 1) for text in given)


_READING: dict[str, dict[str, Any]] = {
    "format": {"help": "csv, tsv, json, jsonl, parquet, xlsx or lines. By default by extension."},
    "delimiter": {"metavar": "CHARACTER", "help": "The separator, or `tab`."},
    "encoding": {"help": "The text's encoding, if it is not UTF-8."},
    "header": {"default": None, "help": "Whether the first row names the columns."},
    "header_line": {"type": int, "help": "The line on which the table starts."},
    "names": {"multiple": True, "help": "Each column's name in turn. Repeatable."},
    "sheet": {"help": "A workbook's sheet. By default the first."},
    "missing": {"multiple": True, "help": "Text that stands for a missing value. Repeatable."},
    "optional_columns": {"multiple": True, "help": "A column that files may lack. Repeatable."},
    "columns": {
        "multiple": True,
        "callback": pairs,
        "metavar": "NAME=TYPE",
        "help": "A column's type, such as Integer or Datetime:dd/MM/yyyy. Repeatable.",
    },
    "bad_rows": {"metavar": "fail|reject", "help": "What to do with a row that cannot be read."},
    "dates": {"help": "The range for <date:...> in the path, such as 'last 7 days'."},
}


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options for reading, and pass the command an `Inputs` as `inputs`."""

    @functools.wraps(command)
    def with_inputs(env: str | None, params: dict[str, str], **given: Any) -> None:
        options = {name: given.pop(name) for name in _READING}
        options["columns"] = {name: _type(text) for name, text in options["columns"].items()}
        stated = {name: value for name, value in options.items() if value not in (None, (), {})}
        with closing(Run()) as run:
            command(inputs=Inputs(run, stated, env, params), **given)

    decorated: Callable[..., None] = project_options(with_inputs)
    for name, settings in reversed(_READING.items()):
        decorated = click.option(_flag(name), name, **settings)(decorated)
    return decorated


def _flag(name: str) -> str:
    return "--header/--no-header" if name == "header" else f"--{name.replace('_', '-')}"


def _type(text: str) -> dict[str, str]:
    name, _, detail = text.partition(":")
    key = "decimal_mark" if detail in (".", ",") else "format"
    return {"type": name, key: detail}


def _may_be_in_catalog(name: str) -> bool:
    has_extension = Path(name.lower().removesuffix(".gz")).suffix in FORMATS
    if has_extension or not _CATALOG_NAME.fullmatch(name):
        return False
    with explained("read", name):
        return not Path(name).is_file()


@dataclass
class Inputs:
    """Opens the tables that a command line names.

    Attributes:
        run: Closed when the command returns.
        options: The file settings that were given.
    """

    run: Run
    options: Mapping[str, Any] = field(default_factory=dict)
    env: str | None = None
    params: Mapping[str, str] = field(default_factory=dict)

    def table(self, name: str, *, with_options: bool = True) -> Table:
        options = self.options if with_options else {}
        if _may_be_in_catalog(name) and (catalog := self._catalog):
            if name in catalog:
                return self._from_catalog(catalog, name, options)
            if not Path(name).exists():
                names = [key for key in catalog if not key.startswith("param")]
                raise DataprepError(unknown_name("file or catalog entry", name, names))
        return load_table(FileSettings.of({"path": name, **options}), self.run)

    def _from_catalog(self, catalog: DataCatalog, name: str, options: Mapping[str, Any]) -> Table:
        with unwrapped():
            dataset = catalog.get(name)
            if isinstance(dataset, FileDataset):
                dataset.settings = dataset.settings.of({**vars(dataset.settings), **options})
            elif options:
                raise DataprepError(f"{name} is not a file dataset, so it takes no read options.")
            if isinstance(dataset, TableDataset):
                dataset.run = self.run
            return as_table(catalog.load(name), self.run.engine)

    @functools.cached_property
    def _catalog(self) -> DataCatalog | None:
        if not find_project():
            return None
        context = open_context(self.env, self.params)
        self.run.variables = variables_in(context)
        return catalog_of(context)
