"""`dataprep profile` and `dataprep suggest`: look at a dataset, with no project."""

import click
lazy import msgspec

from kedro_dataprep.cli.inputs import Inputs, reading_options
from kedro_dataprep.engines.files.spool import shown
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.plans.progress import working
lazy from kedro_dataprep.engines.files.storage import storage_for
lazy from kedro_dataprep.profile import profile as profile_of
lazy from kedro_dataprep.profile.report import Page
lazy from kedro_dataprep.quality.suggestions import suggest as suggested


@click.command()
@click.argument("source", metavar="INPUT")
@click.option("-o", "--output", help="A .html or .json file. Without it, JSON goes to stdout.")
@reading_options
def profile(inputs: Inputs, source: str, output: str | None) -> None:
    """Profile every column of INPUT, on all its rows.

    INPUT is a path, a pattern, a URL, `-` for stdin, or a catalog name inside a project.
    """
    if output and not output.lower().endswith((".html", ".json")):
        raise DataprepError(f"Cannot write {output}: name a .html or a .json file.")
    table, name = inputs.table(source), shown(source)
    if output and any(each.would_read(output) for each in table.sources):
        raise DataprepError(f"Cannot write {output}: the input {name} matches it.")
    with working(f"Profiling {name}", inputs.run):
        found = profile_of(table)
    for finding in (finding for each in table.sources for finding in each.findings()):
        click.echo(finding.message, err=True)
    if output and output.lower().endswith(".html"):
        facts = {"Rows": found.rows, "Columns": len(found.columns)}
        content = Page(name, facts=facts, profile=found).html().encode()
    else:
        content = msgspec.json.format(msgspec.json.encode(found)) + b"\n"
    if output:
        storage_for(output).write(output, content)
        click.echo(f"Wrote {output}", err=True)
    else:
        click.echo(content, nl=False)


@click.command()
@click.argument("source", metavar="INPUT")
@reading_options
def suggest(inputs: Inputs, source: str) -> None:
    """Print cleaning steps and rules for INPUT, as lines to paste into a recipe."""
    with working(f"Profiling {shown(source)}", inputs.run):
        lines = suggested(inputs.table(source))
    click.echo(lines, nl=False)
