"""`dataprep versions`: list the versions of a dataset."""

import click
from kedro.framework.context import KedroContext

from kedro_dataprep.cli.project import (
    catalog_of,
    open_context,
    project_options,
    unwrapped,
    variables_in,
)
from kedro_dataprep.cli.runs import aligned
from kedro_dataprep.datasets.versioned import VersionedDataset
from kedro_dataprep.errors import DataprepError, from_here


@click.command()
@click.argument("name")
@project_options
def versions(name: str, env: str | None, params: dict[str, str]) -> None:
    """List the versions of the dataset or catalog entry NAME, newest first."""
    with unwrapped():
        dataset = _dataset(name, open_context(env, params))
    found = dataset.versions().described()
    if not found:
        raise DataprepError(
            f"The dataset {name!r} has no version in {from_here(dataset.location)}. "
            "Check the name, or run the flow that saves it."
        )
    rows = [("VERSION", "CREATED", "ROWS", "SOURCE")]
    for version in found:
        count = "" if version.rows is None else f"{version.rows:,}"
        sources = ", ".join(from_here(source.get("name", "")) for source in version.sources)
        rows.append((version.id, version.created, count, sources))
    click.echo(aligned(rows))


def _dataset(name: str, context: KedroContext) -> VersionedDataset:
    """A catalog entry knows its place and credentials. Another name is looked for under `root`."""
    catalog = catalog_of(context)
    if name in catalog and isinstance(entry := catalog.get(name), VersionedDataset):
        return entry
    variables = variables_in(context)
    datarobot = {"endpoint": variables.get("datarobot_endpoint")}
    if datarobot["endpoint"]:
        datarobot["credentials"] = context.config_loader["credentials"].get("datarobot")
    root = variables.get("root") or (context.project_path / "data").as_posix()
    return VersionedDataset(name=name, root=root, datarobot=datarobot)
