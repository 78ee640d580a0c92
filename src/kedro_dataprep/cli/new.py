"""`dataprep new`."""

import click

from kedro_dataprep.cli.inputs import Inputs, reading_options
from kedro_dataprep.cli.scaffold import Project, add_flow


@click.command()
@click.argument("name")
@click.option("--input", "source", required=True, metavar="FILE", help="A path, pattern or URL.")
@reading_options
def new(name: str, source: str, inputs: Inputs) -> None:
    """Add the flow NAME to this Kedro project: catalog entries, a pipeline, a recipe and a test.

    The recipe starts with the steps that `dataprep suggest` would print.
    """
    project = Project.around_here()
    for path in add_flow(project, name, source, inputs):
        click.echo(f"Wrote {path}", err=True)
    if not project.packages_recipes:
        click.echo(
            'Before `kedro package`, add "*" = ["*.wrangle"] under '
            "[tool.setuptools.package-data] in pyproject.toml.",
            err=True,
        )
    click.echo(f"Read the recipe, then run: kedro run --pipelines {name}", err=True)
