"""The `dataprep` command, also mounted as `kedro dataprep`."""

import signal
from pkgutil import resolve_name
from typing import Any

import click

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.plans.garbage import collect_seldom
from kedro_dataprep.plans.signals import Terminated, interruption_behind, stopping_on_signals

# Each command's module in this package and its name there. Kedro imports this file for every
# command that it runs, so a module is imported only when its command is asked for.
COMMANDS: dict[str, str] = {
    "apply": "apply:apply",
    "check": "check:check",
    "diff": "diff:diff",
    "explain": "check:explain",
    "import": "import_flow:import_flow",
    "new": "new:new",
    "profile": "profile:profile",
    "runs": "runs:runs",
    "suggest": "profile:suggest",
    "versions": "versions:versions",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = resolve_name(f"{__name__}.{COMMANDS[cmd_name]}")
        return command

    def invoke(self, ctx: click.Context) -> Any:
        collect_seldom()
        with stopping_on_signals():
            try:
                return super().invoke(ctx)
            except (Exception, KeyboardInterrupt) as error:
                interruption = interruption_behind(error)
                if isinstance(interruption, Terminated):
                    click.echo("Aborted!", err=True)
                    ctx.exit(128 + signal.SIGTERM)
                if interruption:
                    raise KeyboardInterrupt from None  # which Click reports
                if not isinstance(error, DataprepError):
                    raise
                click.echo(f"Error: {error}", err=True)
                ctx.exit(1)


@click.group("dataprep", cls=_Commands)
@click.version_option(package_name="kedro-dataprep")
def main() -> None:
    """Clean, check and profile data with Dataprep recipes."""


kedro_commands = click.Group("kedro-dataprep", commands=[main])
