"""`dataprep import`."""

import re
from collections.abc import Iterator
from pathlib import Path

import click
from kedro.framework.project import settings

from kedro_dataprep.cli.scaffold import Project, check_flow_name, input_path
from kedro_dataprep.engines.files.paths import is_pattern
from kedro_dataprep.engines.files.storage import Disk
from kedro_dataprep.errors import DataprepError, counted
from kedro_dataprep.importer.archive import read_export
from kedro_dataprep.importer.draft import slug
from kedro_dataprep.importer.manifest import replace_import
from kedro_dataprep.importer.project_files import Imported, conf_files, imported, is_imported
from kedro_dataprep.plans.config import ConfigLoader
from kedro_dataprep.plans.plain_yaml import AS_TEXT, read_entries

LONGEST_NAME = 24


@click.command("import")
@click.argument("archive", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--name", help="The pipeline's name. By default it is made from the flow's.")
@click.option(
    "--input",
    "inputs",
    multiple=True,
    metavar="[DATASET=]FILE",
    help="Read this file in place of a source. With one source, its name can be left out.",
)
@click.option("--overwrite", is_flag=True, help="Replace an earlier import of the same name.")
def import_flow(archive: Path, name: str | None, inputs: tuple[str, ...], overwrite: bool) -> None:
    """Add the exported Dataprep flow ARCHIVE to this Kedro project, as a pipeline."""
    project, export = Project.around_here(), read_export(archive)
    name = name or slug(export.data.flows[0].name, LONGEST_NAME) or "imported"
    check_flow_name(name)
    config = project.config()
    if not isinstance(config, ConfigLoader) or "root" not in config.variables:
        raise DataprepError(
            "An imported flow needs the plugin's variables, with one named root."
            " Make a project that has them: kedro new --starter dataprep"
        )
    folder, conf = project.flow_folder(name), project.folder / settings.CONF_SOURCE / "base"
    earlier = [path for path in (folder, *(conf / f for f in conf_files(name))) if path.exists()]
    if earlier and not is_imported(folder):
        raise DataprepError(f"There is a flow {name} that was not imported. Choose another --name.")
    if earlier and not overwrite:
        shown = earlier[0].relative_to(project.folder)
        raise DataprepError(f"{shown} exists already. Choose another --name, or add --overwrite.")
    own: set[str] = set()
    for path in filter(Path.is_file, earlier):
        own.update(read_entries(path.read_bytes(), f"conf/base/{path.name}", AS_TEXT))
    taken = (config["catalog"].keys() | config.variables.keys()) - own
    overrides = {}
    for given in inputs:
        dataset, file = given.split("=", 1) if re.match(r"\w+=", given) else ("", given)
        overrides[dataset] = input_path(file, config.variables["root"], project.folder)
        if "://" not in file and not is_pattern(file) and not Disk().exists(file):
            raise DataprepError(f"--input: there is no file {file}.")
    result = imported(export, name, taken, overrides)

    texts = {folder / file: text for file, text in result.sources.items()}
    texts |= {conf / file: text for file, text in result.conf.items()}
    set_aside = [str(p.relative_to(project.folder)) for p in replace_import(folder, texts, earlier)]
    click.echo("\n".join(_report(result, folder.relative_to(project.folder), set_aside)), err=True)
    if problems := result.draft.problems:
        raise DataprepError(f"{counted(len(problems), 'part')} of the flow could not be imported.")


def _report(result: Imported, folder: Path, set_aside: list[str]) -> Iterator[str]:
    draft = result.draft
    recipes = counted(sum(name.endswith(".wrangle") for name in result.sources), "recipe")
    yield f"Imported {recipes} into {folder}, and {counted(len(draft.catalog), 'dataset')}."
    yield f"The configuration is in conf/base: {', '.join(result.conf)}."
    for heading, lines in (
        ("These stop the run until you replace them", draft.problems),
        ("These may hold your own work, so they were set aside", set_aside),
        ("Check", draft.notes),
        ("Supply", draft.to_supply),
    ):
        if lines:
            yield f"\n{heading}:"
            yield from (f"  {line}" for line in dict.fromkeys(lines))
    yield f"\nThen run: kedro run --pipelines {draft.name}"
