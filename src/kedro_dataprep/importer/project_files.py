"""The files of an imported flow, as text by their paths in the project."""

import json
from collections.abc import Collection, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kedro_dataprep.engines.run import Run
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.importer.draft import Draft, redacted
from kedro_dataprep.importer.export import Export
from kedro_dataprep.importer.graph import Graph, Link
from kedro_dataprep.importer.webhooks import task_of
from kedro_dataprep.plans.config import literal_settings
from kedro_dataprep.plans.plain_yaml import dump_entries
from kedro_dataprep.wrangle import print_recipe

MARK = "# Imported from Dataprep. `dataprep import --overwrite` replaces this and the recipes."
PIPELINE = """\
{mark}

from pathlib import Path

from kedro.pipeline import Pipeline

from kedro_dataprep.pipeline import recipe_pipeline

HERE = Path(__file__).parent


def create_pipeline() -> Pipeline:
    return Pipeline(
        [
{links}        ]
    )
"""
RECIPE = """\
            recipe_pipeline(
                HERE / "{link.name}.wrangle",
                "{link.inputs}",
                "{link.outputs}",
                namespace="{link.outputs}_recipe",
            ),
"""
COPY = """\
            Node(
                unchanged,
                "{link.inputs}",
                "{link.outputs}",
                name="to_{link.outputs}",
            ),
"""


@dataclass(frozen=True)
class Imported:
    """`sources` go in the pipeline's folder, and `conf` in `conf/base`."""

    draft: Draft
    sources: dict[str, str]
    conf: dict[str, str]


def imported(
    export: Export, name: str, taken: Collection[str], overrides: Mapping[str, str]
) -> Imported:
    """The flow as files, and what to tell of it.

    Args:
        taken: The names of the project's own variables and catalog entries.
        overrides: The files to read in place of some sources, by their datasets' names.
    """
    flow, *others = export.data.flows
    draft = Draft(name, flow, taken)
    draft.problems += [
        f"The flow {redacted(each.name)!r} is there too. Export it alone." for each in others
    ]
    try:
        with closing(Run()) as run:
            graph = Graph(draft, export, run.engine, overrides)
            graph.walk()
        tasks = [task_of(each, n, draft) for n, each in enumerate(flow.webhookflowtasks, 1)]
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
        # The trees inside its steps have no schema to check them against.
        raise DataprepError("The export is damaged: a step is not laid out as one.") from error
    links = graph.links
    about = redacted("\n\n".join(filter(None, [flow.name, flow.description]))) or name
    sources = {
        "__init__.py": f'""{json.dumps(about, ensure_ascii=False)}""\n',
        "pipeline.py": _pipeline(links),
        **{f"{link.name}.wrangle": print_recipe(link.recipe) for link in links if _is_recipe(link)},
    }
    conf = {
        f"catalog_{name}.yml": dump_entries(
            {n: _inert(entry) for n, entry in draft.catalog.items()}
        ),
        f"variables_{name}.yml": dump_entries(draft.variables),
        f"plans_{name}.yml": dump_entries(
            {name: {"pipeline": name, "tasks": tasks}} if tasks else {}
        ),
    }
    return Imported(draft, sources, {file: text for file, text in conf.items() if text})


def is_imported(folder: Path) -> bool:
    file = folder / "pipeline.py"
    return file.is_file() and MARK.encode() in file.read_bytes()


def conf_files(name: str) -> list[Path]:
    return [Path(f"{kind}_{name}.yml") for kind in ("catalog", "variables", "plans")]


def _is_recipe(link: Link) -> bool:
    return bool(link.recipe.steps or link.recipe.closing_comments)


def _pipeline(links: list[Link]) -> str:
    text = PIPELINE.format(
        mark=MARK, links="".join((RECIPE if _is_recipe(x) else COPY).format(link=x) for x in links)
    )
    if all(map(_is_recipe, links)):
        return text
    text = text.replace("import Pipeline", "import Node, Pipeline")
    return text.replace("import recipe_pipeline", "import recipe_pipeline, unchanged")


def _inert(entry: dict[str, Any]) -> dict[str, Any]:
    """Names that come straight from the export, as text that the configuration leaves alone."""
    copied = entry.keys() & {"sheet", "delimiter", "names", "keys"}
    return entry | {key: literal_settings(entry[key]) for key in copied}
