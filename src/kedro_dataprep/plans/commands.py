"""The template's `kedro run` and `kedro package`.

They are Kedro's own, with parameters as typed, errors as one message, and no secret packaged.
"""

import logging
import sys
import traceback
from typing import Any

import click
from kedro.framework.cli.project import run as kedro_run
from kedro.framework.cli.utils import call
from kedro.framework.project import settings
from kedro.framework.startup import ProjectMetadata

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.plans import logs
from kedro_dataprep.plans.archive import pack
from kedro_dataprep.plans.config import ConfigError
from kedro_dataprep.plans.exits import Exit, exit_code
from kedro_dataprep.plans.garbage import collect_seldom
from kedro_dataprep.plans.hooks import session_hooks
from kedro_dataprep.plans.params import parse_params
from kedro_dataprep.plans.registry import DEFAULT
from kedro_dataprep.plans.result import describe, mistake_behind
from kedro_dataprep.plans.signals import interruption_behind, stopping_on_signals

_FILTERS = (
    "tags",
    "node_names",
    "from_nodes",
    "to_nodes",
    "from_inputs",
    "to_outputs",
    "namespaces",
)


class _Parameters(click.Option):
    def type_cast_value(self, ctx: click.Context, value: Any) -> dict[str, Any]:
        if isinstance(value, dict):  # from --config
            return value
        return parse_params([value] if isinstance(value, str) else value or ())


@click.group(name="kedro")
def cli() -> None:
    pass


@cli.command(params=[option for option in kedro_run.params if option.name != "params"])
@click.option(
    "--params",
    cls=_Parameters,
    multiple=True,
    metavar="NAME=VALUE,...",
    help="Set variables. Each value arrives as typed, and an undeclared name is an error.",
)
@click.option(
    "--log-format",
    type=click.Choice(["text", "json"]),
    default="text",
    envvar="DATAPREP_LOG_FORMAT",
    help="Log plain lines, or one JSON object a line.",
)
@click.option("--verbose", "-v", is_flag=True, help="Log each node, and tracebacks.")
@click.pass_context
def run(context: click.Context, /, log_format: str, verbose: bool, **options: Any) -> None:
    """Run a plan: a pipeline, then its tasks."""
    collect_seldom()
    logs.configure(as_json=log_format == "json", verbose=verbose)
    if not options["pipeline"] and not options["pipelines"]:
        options["pipelines"] = [DEFAULT]  # asked for by name, it is the only one imported
    session_hooks.set(None)
    with stopping_on_signals():
        try:
            context.invoke(kedro_run, **options)
        except (Exception, KeyboardInterrupt) as error:
            context.exit(_report(error, options, verbose))


def _report(error: BaseException, options: dict[str, Any], verbose: bool) -> Exit:
    """End the plan if no hook has, and say what went wrong, once and without secrets."""
    hooks = session_hooks.get()
    is_partial = any(options[option] for option in _FILTERS)
    if is_partial and type(error) is ValueError and hooks and not hooks.plan_run:
        error = ConfigError(f"{error} To see the nodes, run `kedro registry describe PIPELINE`.")
    plan_run = hooks and hooks.on_session_error(
        error, options["pipelines"] or [options["pipeline"]]
    )
    hide = plan_run.secrets.hide if plan_run else str
    code = exit_code(error, plan_run.result if plan_run else None)
    if verbose or not (mistake_behind(error) or interruption_behind(error)):
        logs.say(hide("".join(traceback.format_exception(error))).rstrip(), logging.ERROR)
    logs.say(f"Error: {hide(describe(error))}", logging.ERROR, exit_code=code)
    return code


@cli.command()
@click.pass_obj
def package(project: ProjectMetadata) -> None:
    """Build the wheel, and an archive of the configuration without its secrets, in dist/."""
    folder = project.project_path
    call([sys.executable, "-m", "build", "--wheel", "--outdir", "dist"], cwd=folder)
    archive = folder / "dist" / f"conf-{project.package_name}.tar.gz"
    try:
        left_out = pack(folder / settings.CONF_SOURCE, archive)
    except DataprepError as error:
        raise click.ClickException(str(error)) from None
    for path in left_out:
        click.echo(f"Left out {path.relative_to(folder)}, which may hold a secret.", err=True)
    click.echo(f"Wrote {archive.relative_to(folder)}", err=True)
