"""What the datasets of one run share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from kedro_dataprep.errors import DataprepError, unknown_name
from kedro_dataprep.table.findings import Finding, Outcome
lazy from kedro_dataprep.engines.bigquery.router import Router
lazy from kedro_dataprep.engines.duckdb import DuckDBEngine
lazy from kedro_dataprep.engines.memory import FirstRows
lazy from kedro_dataprep.table import Table
lazy from kedro_dataprep.table.source import Source

ENGINES = ("auto", "duckdb", "bigquery")


class Run:
    """One run time, its engines, and what became of each output.

    Attributes:
        variables: Of these it uses `engine`, `gcp_project`, `gcp_location` and `max_bytes_billed`.
        labels: For its BigQuery jobs.
        free_only: Raise `WouldBillError` where a step would look at rows in BigQuery.
        sample_rows: Read only so many rows of each source that is outside BigQuery.
        review: Gives more findings on an output, by its location, before it is published.
        outcomes: By location, in the order of saving. An output that failed its rules is there too.
    """

    def __init__(
        self,
        time: datetime | None = None,
        variables: Mapping[str, Any] | None = None,
        labels: Mapping[str, str] | None = None,
        *,
        free_only: bool = False,
        sample_rows: int | None = None,
    ) -> None:
        self.time = time or datetime.now(UTC)
        self.variables = variables or {}
        self.labels = labels or {}
        self.free_only = free_only
        self.sample_rows = sample_rows
        self.review: Callable[[str, Outcome], Sequence[Finding]] = lambda *_: ()
        self.outcomes: dict[str, Outcome] = {}

    @cached_property
    def engine(self) -> DuckDBEngine:
        """The embedded engine."""
        engine = DuckDBEngine(self.time)
        engine.is_rehearsal = bool(self.sample_rows)
        return engine

    @cached_property
    def router(self) -> Router:
        """The way to BigQuery. A run that never asks for it imports none of Google's clients."""
        return Router(self)

    @property
    def wanted_engine(self) -> str:
        if (name := str(self.variables.get("engine") or "auto")) not in ENGINES:
            raise DataprepError(unknown_name("engine", name, ENGINES))
        return name

    @property
    def uses_bigquery(self) -> bool:
        return self.wanted_engine == "bigquery" or "router" in vars(self)

    @property
    def rows_so_far(self) -> int:
        """How many rows the embedded engine has read for the statement that it is running."""
        return self.engine.rows_so_far if "engine" in vars(self) else 0

    def scan(self, source: Source) -> Table:
        """A source's rows, with the engine that answers questions about them."""
        if self.sample_rows and source.is_free:
            source = FirstRows(source, self.sample_rows)
        return self.router.scan(source) if self.uses_bigquery else Table.scan(source, self.engine)

    def placed(self, table: Table, url: str) -> Table:
        """The table, with the engine that should compute it for the output at `url`."""
        if self.uses_bigquery:
            return self.router.placed(table, url)
        return replace(table, engine=self.engine)

    def close(self) -> None:
        for name in ("engine", "router"):
            if name in vars(self):
                getattr(self, name).close()
