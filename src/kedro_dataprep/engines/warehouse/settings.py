"""Everything that a catalog can say about a table or a query."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from kedro_dataprep.engines.files.options import check_choice
from kedro_dataprep.engines.tolerance import Tolerance
from kedro_dataprep.engines.warehouse.names import TableName
from kedro_dataprep.errors import DataprepError

ACTIONS = ("truncate", "drop", "append", "merge", "create")
EMBEDDED = "embedded"
SCHEME = "bq://"


@dataclass(frozen=True, kw_only=True)
class Rejected:
    """Where an output's rejected rows go: a file or a table, by default replaced each run."""

    path: str | None = None
    table: str | None = None
    action: str | None = None

    def __post_init__(self) -> None:
        if bool(self.path) == bool(self.table):
            raise DataprepError("`rejected` takes a `path` or a `table`.")
        if self.table:
            TableName.parse(self.table)
            actions = [action for action in ACTIONS if action != "merge"]
            check_choice("action for rejected rows", self.action or "drop", actions)


@dataclass(frozen=True, kw_only=True)
class WarehouseSettings:
    """A table or a query, and the warehouse that it is in.

    Attributes:
        variables: The value of each `@name` in the query.
        root: The folder whose `warehouse/` holds the tables when there is no `project`.
        project: The Google Cloud project that runs the jobs, or `embedded`.
        keys: The columns that `merge` matches rows by.
        columns: Types by column name.
        credentials: A service account's key.
    """

    table: str | None = None
    sql: str | None = None
    sql_file: str | None = None
    variables: dict[str, Any] = field(default_factory=dict)
    root: str | None = None
    project: str | None = None
    action: str = "truncate"
    keys: tuple[str, ...] = ()
    columns: dict[str, Any] = field(default_factory=dict)
    rejected: Rejected | None = None
    tolerance: Tolerance = field(default_factory=Tolerance)
    profile: bool = True
    credentials: dict[str, Any] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if sum(map(bool, (self.table, self.sql, self.sql_file))) != 1:
            raise DataprepError("Give exactly one of `table`, `sql` and `sql_file`.")
        if self.table:
            TableName.parse(self.table)
        if self.table and self.variables:
            raise DataprepError("`variables` are for a query, not for a `table`.")
        check_choice("action", self.action, ACTIONS)
        if (self.action == "merge") != bool(self.keys):
            raise DataprepError("`action: merge` and `keys` go together. Give both or neither.")
        if not self.root and not self.gcp_project:
            raise DataprepError("Give `root: ${var:root}` and `project: ${var:gcp_project}`.")
        if not self.project and "://" in str(self.root):
            raise DataprepError(
                f"The root {self.root} is remote, but no project is set. Set the variable "
                f"gcp_project to use BigQuery, or to `{EMBEDDED}` to keep tables as files there."
            )

    @property
    def gcp_project(self) -> str:
        """Empty for the embedded warehouse."""
        return "" if self.project == EMBEDDED else self.project or ""

    def location(self, name: TableName) -> str:
        if self.gcp_project:
            return f"{SCHEME}{name.within(self.gcp_project)}"
        return "/".join([str(self.root).rstrip("/"), "warehouse", *filter(None, name)]) + ".parquet"

    def sibling(self, location: str) -> TableName:
        """The name of the table at `location`, which is in the same dataset as this one."""
        last = location.rpartition(".")[2] if self.gcp_project else PurePosixPath(location).stem
        return TableName.parse(str(self.table))._replace(table=last)
