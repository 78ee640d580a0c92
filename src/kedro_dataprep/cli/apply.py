"""`dataprep apply`: run a recipe on a file, with no project."""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from kedro_dataprep.cli.inputs import Inputs, pairs, reading_options
from kedro_dataprep.engines.files.storage import resolved, storage_for
from kedro_dataprep.errors import DataprepError, unknown_name
from kedro_dataprep.plans.progress import working
from kedro_dataprep.plans.summary import summarise
lazy from kedro_dataprep.engines.files.settings import FileSettings
lazy from kedro_dataprep.engines.files.tables import save_table
lazy from kedro_dataprep.steps.recipe import apply_recipe, variables_of
lazy from kedro_dataprep.wrangle import parse_recipe

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


@click.command()
@click.argument("recipe")
@click.argument("source", metavar="INPUT")
@click.option("-o", "--output", help="The file to write. Without it, CSV goes to stdout.")
@click.option(
    "--with",
    "others",
    multiple=True,
    callback=pairs,
    metavar="NAME=INPUT",
    help="A dataset that the recipe joins, looks up or unions. Repeatable.",
)
@click.option(
    "--var",
    "variables",
    multiple=True,
    callback=pairs,
    metavar="NAME=VALUE",
    help="The value of $NAME in the recipe. Repeatable.",
)
@click.option("--rejected", help="The file to write rejected rows to.")
@click.option("--output-format", help="csv, tsv, json, jsonl or parquet.")
@click.option("--output-delimiter", metavar="CHARACTER", help="The output's separator, or `tab`.")
@click.option("--action", default="replace", metavar="replace|create|append", show_default=True)
@click.option(
    "--tolerance",
    type=click.FloatRange(0, 1),
    help="The share of rows or values that may be lost. By default a tenth, or up to ten.",
)
@reading_options
def apply(
    inputs: Inputs,
    recipe: str,
    source: str,
    others: dict[str, str],
    variables: dict[str, str],
    output: str | None,
    **writing: Any,
) -> None:
    """Run the steps in the file RECIPE on INPUT.

    INPUT is a path, a pattern, a URL, `-` for stdin, or a catalog name inside a project.
    """
    if resolved(recipe) in map(resolved, filter(None, (output, writing["rejected"]))):
        raise DataprepError(f"Cannot write {recipe}: it is the recipe. Name another file.")
    parsed = parse_recipe(_text_of(recipe), recipe)
    used = [name for step in parsed.steps for name in variables_of(step)]
    for name in variables.keys() - used:
        raise DataprepError(f"{recipe}: {unknown_name('variable', name, dict.fromkeys(used))}")
    for name in sorted(set(used) - variables.keys()):
        raise DataprepError(f"{recipe} uses ${name}. Give it a value with --var {name}=VALUE.")
    table = apply_recipe(
        inputs.table(source),
        parsed,
        {name: inputs.table(path, with_options=False) for name, path in others.items()},
        {name: _value(text) for name, text in variables.items()},
    )
    to_stdout = output in (None, "-", "/dev/stdout")
    with _stdout_file() if to_stdout else nullcontext(output) as path:
        try:
            settings = FileSettings.of({"path": path, **_settings(**writing)})
            with working(f"Applying {recipe}", inputs.run):
                save_table(table, settings, inputs.run)
        finally:
            for outcome in inputs.run.outcomes.values():
                shown = replace(outcome, location="stdout") if to_stdout else outcome
                click.echo(summarise([shown]), err=True)


def _text_of(recipe: str) -> str:
    try:
        return storage_for(recipe).read(recipe).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise DataprepError(f"The recipe {recipe} is not UTF-8 text.") from None


def _value(text: str) -> str | int | Decimal:
    """A number or a truth if it is spelt as one; `0451` and `'451'` are text."""
    if _NUMBER.fullmatch(text):
        return Decimal(text) if "." in text else int(text)
    if text in ("true", "false"):
        return text == "true"
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == "'" else text


def _settings(
    rejected: str | None,
    output_format: str | None,
    output_delimiter: str | None,
    action: str,
    tolerance: float | None,
) -> dict[str, Any]:
    return {
        "format": output_format,
        "delimiter": output_delimiter,
        "action": action,
        "rejected": {"path": rejected} if rejected else None,
        "tolerance": {} if tolerance is None else {"share": tolerance, "count": 0},
        "profile": False,
    }


@contextmanager
def _stdout_file() -> Iterator[str]:
    """A file that goes to stdout once it is complete, so that a failed run prints no rows."""
    with TemporaryDirectory(prefix="dataprep-") as folder:
        path = Path(folder, "stdout.csv")
        yield str(path)
        with path.open("rb") as file:
            shutil.copyfileobj(file, sys.stdout.buffer)
        sys.stdout.flush()
