"""`dataprep diff`: compare two datasets."""

from collections.abc import Iterator

import click

from kedro_dataprep.cli.inputs import Inputs, reading_options
from kedro_dataprep.errors import DataprepError, counted, listed
lazy from kedro_dataprep.engines.diff import Difference, Row, compare
lazy from kedro_dataprep.engines.files.spool import shown


class _Trouble(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("left", metavar="A")
@click.argument("right", metavar="B")
@click.option(
    "--key",
    "keys",
    multiple=True,
    metavar="COLUMN",
    help="Pair rows by this column, and show the cells that differ. Repeatable.",
)
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=10,
    show_default=True,
    help="How many rows of each kind to show.",
)
@reading_options
def diff(inputs: Inputs, left: str, right: str, keys: tuple[str, ...], limit: int) -> None:
    """Compare A with B, by column name and in any row order.

    Exits with 0 if they are the same, 1 if they differ, and 2 if they could not be compared.
    """
    try:
        found = compare(inputs.table(left), inputs.table(right), inputs.run.engine, keys, limit)
    except DataprepError as error:
        raise _Trouble(str(error)) from error
    if not found:
        size = f"{counted(found.left.rows, 'row')}, {counted(len(found.columns), 'column')}"
        click.echo(f"The same: {size}.")
        return
    click.echo("\n".join(_report(found, shown(left), shown(right))))
    if not keys and found.left.extra_rows and found.right.extra_rows:
        click.echo("To see which cells differ, pair the rows with --key COLUMN.", err=True)
    raise click.exceptions.Exit(1)


def _report(found: Difference, left: str, right: str) -> Iterator[str]:
    yield f"A: {left}, {counted(found.left.rows, 'row')}"
    yield f"B: {right}, {counted(found.right.rows, 'row')}"
    for name, side in (("A", found.left), ("B", found.right)):
        if side.extra_columns:
            yield f"Columns only in {name}: {listed(map(_name, side.extra_columns))}"
        if side.extra_rows:
            yield f"{counted(side.extra_rows, 'row')} only in {name}"
            yield from (f"  {_row(row)}" for row in side.examples)
    if found.changed_rows:
        columns = listed(f"{_name(name)} ({n:,})" for name, n in found.changed_cells.items())
        yield f"{counted(found.changed_rows, 'row')} changed, in {columns}"
        for key, cells in found.changes:
            changes = (f"{_name(n)} {_cell(a)} -> {_cell(b)}" for n, (a, b) in cells.items())
            yield f"  {_row(key)}: {', '.join(changes)}"


def _row(row: Row) -> str:
    return ", ".join(f"{_name(name)}={_cell(value)}" for name, value in row.items())


def _name(name: str) -> str:
    return name if name.isprintable() else repr(name)


def _cell(value: str | None) -> str:
    # repr shows outer spaces, and keeps terminal escapes from acting on the screen.
    return repr(value or "")
