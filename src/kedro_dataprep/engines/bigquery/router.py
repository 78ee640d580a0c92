"""Choose an engine for each piece of work.

A table is loaded long before anyone knows where it will go, so a table that BigQuery could compute
has the router for its engine. A question about its rows goes to where the rows are. When it is
saved, its sources and its destination together decide. DuckDB can read every source, so a flow
that mixes tables, files and pandas always has an engine.
"""

import json
import threading
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

lazy import pandas as pd
lazy import pyarrow as pa

from kedro_dataprep.engines.bigquery.connection import Connection, usual_spelling
from kedro_dataprep.engines.bigquery.engine import BigQueryEngine
from kedro_dataprep.engines.bigquery.files import CloudFiles
from kedro_dataprep.engines.bigquery.jobs import DEFAULT_MAX_BYTES_BILLED
from kedro_dataprep.engines.bigquery.source import BigQuerySource
from kedro_dataprep.engines.files.source import FileSource
from kedro_dataprep.engines.frames import collected
from kedro_dataprep.engines.run import Run
from kedro_dataprep.engines.warehouse.names import TableName
from kedro_dataprep.engines.warehouse.settings import EMBEDDED, SCHEME
from kedro_dataprep.errors import DataprepError, WouldBillError, listed
from kedro_dataprep.table import Table
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.relations import Measured, Measures, Relation, Scan, upstream
from kedro_dataprep.table.source import Source


class Choice(NamedTuple):
    """`bigquery` is None for DuckDB. `reason` can follow the word "because"."""

    bigquery: BigQueryEngine | None
    reason: str


class Router:
    """A run's connections to BigQuery, and its choice of engine."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._connections: dict[tuple[str, str], Connection] = {}
        self._engines: dict[tuple[Connection, str], BigQueryEngine] = {}
        self._lock = threading.Lock()
        self.default_location = usual_spelling(run.variables.get("gcp_location"))
        self._project = run.variables.get("gcp_project") or EMBEDDED
        if run.wanted_engine == "bigquery" and self._project == EMBEDDED:
            raise DataprepError("engine=bigquery needs a project. Set the variable gcp_project.")

    @property
    def run_time(self) -> datetime:
        return self._run.time

    def connection(self, project: str, key: Mapping[str, Any] | None = None) -> Connection:
        cap = self._run.variables.get("max_bytes_billed")
        cap = DEFAULT_MAX_BYTES_BILLED if cap is None else cap
        if not isinstance(cap, int) or cap < 1:  # BigQuery would take 0 for no cap at all
            raise DataprepError(f"max_bytes_billed must be a whole number above 0, not {cap!r}.")
        with self._lock:
            if (account := (project, json.dumps(key, sort_keys=True))) not in self._connections:
                self._connections[account] = Connection(project, key, self._run.labels, cap)
            return self._connections[account]

    def engine(self, connection: Connection, location: str) -> BigQueryEngine:
        fresh = BigQueryEngine(connection, location, self.run_time)
        return self._engines.setdefault((connection, location), fresh)

    def scan(self, source: Source) -> Table:
        forced = self._run.wanted_engine == "bigquery"
        if forced and isinstance(source, FileSource) and CloudFiles.can_load(source):
            source = CloudFiles(source)
        routed = forced or isinstance(source, BigQuerySource)
        return Table.scan(source, self if routed else self._run.engine)

    def placed(self, table: Table, url: str) -> Table:
        """The table with its engine for the output at `url`, and a finding that says why."""
        bigquery, reason = self.choose(table.relation, url)
        message = f"Ran in {'BigQuery' if bigquery else 'DuckDB'}, because {reason}."
        table = table.noting(Finding("engine", "noted", "Ran in", message))
        return replace(table, engine=bigquery or self._run.engine)

    def choose(self, relation: Relation, url: str | None = None) -> Choice:
        """Where to compute a relation, for the output at `url` or for a question."""
        sources = dict.fromkeys(n.source for n in upstream(relation) if isinstance(n, Scan))
        stored = [source for source in sources if isinstance(source, BigQuerySource)]
        match self._run.wanted_engine:
            case "duckdb":
                return Choice(None, "engine=duckdb is set")
            case "bigquery":
                connection = stored[0].connection if stored else self.connection(self._project)
                if obstacle := self._obstacle(connection, stored, url):
                    raise DataprepError(f"engine=bigquery cannot be used: {obstacle}.")
                location = stored[0].location if stored else self.default_location
                return Choice(self.engine(connection, location), "engine=bigquery is set")
        if others := [source.name for source in sources if source not in stored]:
            return Choice(None, f"it reads {listed(others)} from outside BigQuery")
        if url and not url.startswith(SCHEME):
            return Choice(None, "the output is not a BigQuery table")
        if obstacle := self._obstacle(stored[0].connection, stored, url):
            return Choice(None, obstacle)
        engine = self.engine(stored[0].connection, stored[0].location)
        return Choice(engine, "its inputs and its output are all there")

    def _obstacle(
        self, connection: Connection, stored: list[BigQuerySource], url: str | None
    ) -> str:
        """What would keep a single job from reading all these sources and writing the output."""
        if any(source.connection is not connection for source in stored):
            return "its inputs have different projects or credentials"
        locations = {source.location for source in stored} or {self.default_location}
        if url and url.startswith(SCHEME):
            name = TableName.parse(url.removeprefix(SCHEME))
            locations.update(filter(None, [connection.location_of(name)]))
        if len(locations) == 1:
            return ""
        advice = "" if stored else ". Set the variable gcp_location to that of the output"
        return f"its data is in different locations ({listed(sorted(locations))}){advice}"

    def probe(self, relation: Relation, measures: Measures) -> Measured:
        if not self._run.free_only:
            return (self.choose(relation).bigquery or self._run.engine).probe(relation, measures)
        if all(node.source.is_free for node in upstream(relation) if isinstance(node, Scan)):
            return self._run.engine.probe(relation, measures)
        raise WouldBillError("This step has to look at the data, which BigQuery would bill.")

    def fetch(self, table: Table) -> pa.Table:
        self.refuse_if_billed(table)
        return self._run.engine.fetch(table)

    def frame(self, table: Table) -> pd.DataFrame:
        return collected(table, self._run)[0]

    def hold(self, rows: pa.Table) -> Table:
        return self._run.engine.hold(rows)

    def sample(self, table: Table, rows: int) -> pa.Table:
        self.refuse_if_billed(table)
        return self._run.engine.sample(table, rows)

    def refuse_if_billed(self, table: Table) -> None:
        if self._run.free_only and not all(source.is_free for source in table.sources):
            raise WouldBillError("A step needs these rows, which BigQuery would bill.")

    def close(self) -> None:
        for connection in self._connections.values():
            connection.close()
