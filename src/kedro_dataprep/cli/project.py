"""Open the Kedro project that a command is run in."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import click
lazy from kedro.framework.context import KedroContext
lazy from kedro.framework.session import KedroSession
lazy from kedro.framework.startup import bootstrap_project
lazy from kedro.io import DataCatalog, DatasetError

from kedro_dataprep.errors import DataprepError
lazy from kedro_dataprep.plans import logs
lazy from kedro_dataprep.plans.params import parse_params
lazy from kedro_dataprep.plans.result import mistake_behind


def project_options[Command: Callable[..., None]](command: Command) -> Command:
    """Add `--env` and `--params`, which mean what they do to `kedro run`."""
    params = click.option(
        "--params",
        multiple=True,
        callback=_parameters,
        metavar="NAME=VALUE,...",
        help="Set the project's variables.",
    )
    return click.option("--env", help="The Kedro environment.")(params(command))


def _parameters(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    return parse_params(given)


def find_project() -> Path | None:
    """The Kedro project that the current folder is in. Asking Kedro would mean importing it."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        file = folder / "pyproject.toml"
        if file.is_file() and b"[tool.kedro]" in file.read_bytes():
            return folder
    return None


def required_project() -> Path:
    if not (folder := find_project()):
        raise DataprepError(
            "This folder is not in a Kedro project. Make one: kedro new --starter dataprep"
        )
    return folder


def open_context(env: str | None, params: Mapping[str, str]) -> KedroContext:
    logs.configure(as_json=False, verbose=False)
    folder = required_project()
    with unwrapped():
        bootstrap_project(folder)
        with KedroSession.create(
            folder, save_on_close=False, env=env, runtime_params=dict(params)
        ) as session:
            return cast(KedroSession, session).load_context()


def catalog_of(context: KedroContext) -> DataCatalog:
    with unwrapped():
        return cast("DataCatalog", context.catalog)


def variables_in(context: KedroContext) -> Mapping[str, Any]:
    """Empty in a project that does not use the plugin's configuration loader."""
    return getattr(context.config_loader, "variables", {})


@contextmanager
def unwrapped() -> Iterator[None]:
    """Take a user's mistake out of the error that Kedro wraps it in."""
    try:
        yield
    except DatasetError as error:
        raise mistake_behind(error) or DataprepError(str(error)) from None
