"""What a file `jobs/<group>/<name>.yml` may say."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import yaml


@dataclass(frozen=True)
class Job:
    """A recipe, and the plain DuckDB query that does the same to the table `t`.

    Attributes:
        input: A name in `inputs.yml`, or a pattern within one that is a folder.
        reading: The input's settings, as a `FileDataset` takes them.
        other: The input that the recipe calls `other`.
        needs: Further inputs.
        output: The file whose rows and columns are counted.
        ways: Those that apply.
        plain, python: A script to run in place of the query, or of the recipe.
        cli: The arguments of `dataprep`, in place of `apply` and its own.
        in_project: Whether those are run in a Kedro project.
        kedro: Files that replace those of the project, by path.
    """

    name: str
    group: str
    recipe: str = ""
    sql: str = "FROM t"
    input: str = "orders.csv"
    reading: dict = field(default_factory=dict)
    other: str | None = None
    needs: Sequence[str] = ()
    output: str | None = "out/result.csv"
    ways: Sequence[str] = ("plain", "cli", "python", "kedro")
    plain: str | None = None
    python: str | None = None
    cli: str | None = None
    in_project: bool = False
    kedro: dict = field(default_factory=dict)


JOBS = {
    path.stem: Job(path.stem, path.parent.name, **yaml.safe_load(path.read_text()))
    for path in sorted(Path(__file__).parent.glob("jobs/*/*.yml"))
}
