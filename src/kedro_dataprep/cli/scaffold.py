"""Writes the files of a new flow."""

import keyword
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kedro.framework.project import settings
from kedro.framework.startup import ProjectMetadata, bootstrap_project

from kedro_dataprep.cli.inputs import Inputs
from kedro_dataprep.cli.project import required_project
from kedro_dataprep.engines.files.settings import FileSettings
from kedro_dataprep.engines.files.spool import is_stream
from kedro_dataprep.engines.files.tables import load_table
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.plans.config import ConfigLoader, literal, literal_settings
from kedro_dataprep.plans.plain_yaml import dump_entries
from kedro_dataprep.quality.suggestions import suggest
from kedro_dataprep.steps import apply_recipe

DATASET = "kedro_dataprep.datasets.FileDataset"
PACKAGE = """\
from .pipeline import create_pipeline

__all__ = ["create_pipeline"]
"""
PIPELINE = '''\
"""The {name} flow. Its steps and rules are in recipe.wrangle."""

from pathlib import Path

from kedro.pipeline import Pipeline

from kedro_dataprep.pipeline import recipe_pipeline

RECIPE = Path(__file__).with_name("recipe.wrangle")


def create_pipeline() -> Pipeline:
    return recipe_pipeline(RECIPE, "{name}_input", "{name}_output", namespace="{name}")
'''
TEST = """\
import csv
import sys
from pathlib import Path
from subprocess import run

PROJECT = Path(__file__).parents[2]
RECIPE = "{recipe}"
COLUMNS = [
{columns}]


def test_the_recipe_gives_its_columns(tmp_path):
    output = tmp_path / "{name}.csv"
    apply = [sys.executable, "-m", "kedro", "dataprep", "apply"]
    run([*apply, RECIPE, "{name}_input", "-o", output], cwd=PROJECT, check=True)
    with output.open(newline="", encoding="utf-8") as file:
        assert next(csv.reader(file)) == COLUMNS
"""


@dataclass(frozen=True)
class Project:
    """A Kedro project, made from the starter or not."""

    metadata: ProjectMetadata

    @classmethod
    def around_here(cls) -> Project:
        return cls(bootstrap_project(required_project()))

    @property
    def folder(self) -> Path:
        return self.metadata.project_path

    @property
    def packages_recipes(self) -> bool:
        return b".wrangle" in self.metadata.config_file.read_bytes()

    def flow_folder(self, name: str) -> Path:
        return self.metadata.source_dir / self.metadata.package_name / "pipelines" / name

    def config(self) -> Any:
        source = str(self.folder / settings.CONF_SOURCE)
        return settings.CONFIG_LOADER_CLASS(source, **settings.CONFIG_LOADER_ARGS)


def check_flow_name(name: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or keyword.iskeyword(name):
        raise DataprepError(
            f"{name!r} cannot name a Python package. Use lower-case letters, digits and _."
        )


def add_flow(project: Project, name: str, source: str, inputs: Inputs) -> list[Path]:
    """Write the flow's files, or none of them. Returns their paths in the project."""
    check_flow_name(name)
    if is_stream(source):
        raise DataprepError("A flow reads its input on every run, so --input must name files.")
    flow = project.flow_folder(name).relative_to(project.folder)
    catalog = Path(settings.CONF_SOURCE, "base", f"catalog_{name}.yml")
    test = Path("tests", "pipelines", f"test_{name}.py")
    config = project.config()
    taken = [str(path) for path in (flow, catalog, test) if (project.folder / path).exists()]
    taken += sorted(config["catalog"].keys() & {f"{name}_input", f"{name}_output"})
    if taken:
        raise DataprepError(f"{taken[0]} exists already. Choose another name than {name!r}.")

    table = load_table(FileSettings.of({"path": source, **inputs.options}), inputs.run)
    recipe = suggest(table)
    columns = "".join(f"    {column!r},\n" for column in apply_recipe(table, recipe).names)
    root = config.variables.get("root") if isinstance(config, ConfigLoader) else None
    texts = {
        catalog: _catalog(name, input_path(source, root, project.folder), inputs, bool(root)),
        flow / "__init__.py": PACKAGE,
        flow / "pipeline.py": PIPELINE.format(name=name),
        flow / "recipe.wrangle": recipe,
        test: TEST.format(name=name, recipe=f"{flow.as_posix()}/recipe.wrangle", columns=columns),
    }
    for path, text in texts.items():
        (project.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (project.folder / path).write_text(text, encoding="utf-8")
    return list(texts)


def input_path(source: str, root: str | None, folder: Path) -> str:
    """Relative to `root` or the project where it can be, so that it holds on other machines."""
    path = source if "://" in source else Path(source).absolute().as_posix()
    if root and path.startswith(f"{root}/"):
        return "${var:root}" + literal(path.removeprefix(root))
    return literal(path.removeprefix(f"{folder.as_posix()}/"))


def _catalog(name: str, path: str, inputs: Inputs, has_root: bool) -> str:
    folder = f"{'${var:root}' if has_root else 'data'}/{name}"
    entries = {
        f"{name}_input": {"path": path, **literal_settings(inputs.options)},
        f"{name}_output": {
            "path": f"{folder}/output/{name}.csv",
            "rejected": {"path": f"{folder}/rejected/{name}.csv"},
        },
    }
    return dump_entries({key: {"type": DATASET, **entry} for key, entry in entries.items()})
