"""`dataprep check` and `dataprep explain`: look at flows without running them."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from textwrap import indent

import click
from kedro.framework import project
from kedro.framework.context import KedroContext
from kedro.pipeline import Pipeline

from kedro_dataprep.cli.project import (
    catalog_of,
    open_context,
    project_options,
    unwrapped,
    variables_in,
)
from kedro_dataprep.engines.run import Run
from kedro_dataprep.errors import DataprepError, WouldBillError, causes, counted, unknown_name
from kedro_dataprep.plans.registry import DEFAULT, pipeline_names
from kedro_dataprep.plans.rehearsal import rehearse
from kedro_dataprep.plans.variables import RUN_TIME
lazy from kedro_dataprep.engines.bigquery.cost import bytes_to_scan
lazy from kedro_dataprep.engines.dialect import Dialect
lazy from kedro_dataprep.engines.duckdb.dialect import DuckDBDialect
lazy from kedro_dataprep.engines.explain import explained

SAMPLE_ROWS = 10_000


@click.command()
@click.argument("names", metavar="[PIPELINE]...", nargs=-1)
@project_options
def check(names: Sequence[str], env: str | None, params: dict[str, str]) -> None:
    """Find absent inputs, unknown columns and wrong types in every flow, or in those named.

    It reads the first rows of each input, writes nothing, and is billed nothing by BigQuery.
    """
    context = open_context(env, params)
    failures = 0
    for name in names or pipeline_names():
        try:
            lines = list(_checked(_pipeline(name), context))
            status = "ok"
        except DataprepError as error:
            is_unknown = any(isinstance(cause, WouldBillError) for cause in causes(error))
            status, lines = "partly" if is_unknown else "failed", [str(error)]
            failures += not is_unknown
        click.echo(f"{status:<7}{name}")
        for line in lines:
            click.echo(indent(line, " " * 9))
    if failures:
        raise DataprepError(f"{counted(failures, 'flow')} would fail.")


def _checked(pipeline: Pipeline, context: KedroContext) -> Iterator[str]:
    with closing(_free_run(context, SAMPLE_ROWS)) as run, unwrapped():
        for name, table in rehearse(pipeline, catalog_of(context), run).items():
            yield f"{name}: {counted(len(table.columns), 'column')}"
            if not run.uses_bigquery:
                table.engine.sample(table, 1)
                continue
            for source, size in bytes_to_scan(table).items():
                yield f"  BigQuery would scan {size:,} bytes of {source}"


@click.command()
@click.argument("name", metavar="PIPELINE")
@click.option("--engine", type=click.Choice(["duckdb", "bigquery"]), default="duckdb")
@project_options
def explain(name: str, engine: str, env: str | None, params: dict[str, str]) -> None:
    """Print the SQL for each output of PIPELINE, with its steps as comments."""
    context = open_context(env, params)
    dialect = DuckDBDialect() if engine == "duckdb" else Dialect()
    with closing(_free_run(context)) as run, unwrapped():
        for output, table in rehearse(_pipeline(name), catalog_of(context), run).items():
            click.echo(f"-- {output}\n{explained(table, dialect)}\n")


def _free_run(context: KedroContext, sample_rows: int | None = None) -> Run:
    variables = variables_in(context)
    return Run(variables.get(RUN_TIME), variables, free_only=True, sample_rows=sample_rows)


def _pipeline(name: str) -> Pipeline:
    """Only this one is imported, so that a broken flow does not hide the others."""
    known = pipeline_names()
    if name not in (*known, DEFAULT):
        raise DataprepError(unknown_name("pipeline", name, known))
    project.pipelines.set_requested([name])
    pipeline: Pipeline = project.pipelines[name]
    return pipeline
