"""Finds a project's pipelines, importing only those that the run asked for."""

import re
from collections.abc import Callable
from importlib import import_module, resources

from kedro.framework import project
from kedro.pipeline import Pipeline

from kedro_dataprep.errors import unknown_name
from kedro_dataprep.plans.config import ConfigError

DEFAULT = "__default__"


def register_pipelines() -> dict[str, Pipeline]:
    """The pipelines that each `pipelines/<flow>/pipeline.py` offers.

    `create_pipeline()` is named `<flow>`, and `create_ingest_pipeline()` is `<flow>_ingest`.
    The default is the one that `settings.DEFAULT_PIPELINE` names, or else all of them together.
    """
    default = default_pipeline()
    requested = project.pipelines._requested_pipelines or []
    wanted = [default if name == DEFAULT else name for name in requested]
    needs_all = not wanted or DEFAULT in wanted
    creators = _creators(_flows() if needs_all else [f for name in wanted for f in flows_of(name)])
    for name in wanted or [default]:
        if name not in creators and name != DEFAULT:
            raise ConfigError(unknown_name("pipeline", name, _creators(_flows())))
    found = {name: create() for name, create in creators.items() if needs_all or name in wanted}
    if default in found:
        found[DEFAULT] = found[default]
    elif needs_all:
        found[DEFAULT] = sum(found.values(), Pipeline([]))
    return found


def pipeline_names() -> list[str]:
    """The project's pipelines. With this registry, none has to be built to be named."""
    if _is_in_use():
        return list(_creators(_flows()))
    return [name for name in project.pipelines if name != DEFAULT] or [DEFAULT]


def is_unknown(name: str) -> bool:
    """Whether the project surely has no such pipeline."""
    try:
        known = _creators(flows_of(name)) if _is_in_use() else project.pipelines
        return name != DEFAULT and name not in known
    except Exception:  # the code that would offer it is broken
        return False


def default_pipeline() -> str:
    return str(project.settings.get("DEFAULT_PIPELINE", DEFAULT))


def flows_of(pipeline: str) -> list[str]:
    """The folders that may offer a pipeline, told from its name alone."""
    return [flow for flow in _flows() if f"{pipeline}_".startswith(f"{flow}_")]


def _is_in_use() -> bool:
    registry = import_module(f"{project.PACKAGE_NAME}.pipeline_registry")
    return registry.register_pipelines is register_pipelines


def _flows() -> list[str]:
    folders = resources.files(f"{project.PACKAGE_NAME}.pipelines").iterdir()
    return sorted(folder.name for folder in folders if (folder / "pipeline.py").is_file())


def _creators(flows: list[str]) -> dict[str, Callable[[], Pipeline]]:
    found = {}
    for flow in dict.fromkeys(flows):
        module = import_module(f"{project.PACKAGE_NAME}.pipelines.{flow}.pipeline")
        for name, create in vars(module).items():
            offered = re.fullmatch(r"create(_\w+)?_pipeline", name)
            if offered and create.__module__ == module.__name__:
                found[flow + (offered[1] or "")] = create
    return found
