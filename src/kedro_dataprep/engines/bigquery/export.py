"""A file output whose rows BigQuery computes."""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import cast

import pyarrow as pa

from kedro_dataprep.engines.bigquery.engine import BigQueryEngine, Part
from kedro_dataprep.engines.files.cloud import CloudStorage
from kedro_dataprep.engines.files.destination import Destination, Staged
from kedro_dataprep.engines.files.storage import hidden_sibling
from kedro_dataprep.engines.files.writer import csv_cells, csv_header
from kedro_dataprep.engines.run import Run
from kedro_dataprep.engines.tolerance import Tolerance
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.steps.outputs import typed
from kedro_dataprep.table import SortKey, Table
from kedro_dataprep.table.arrow import arrow_type
from kedro_dataprep.table.findings import Outcome
from kedro_dataprep.table.kinds import INTEGER, Field
from kedro_dataprep.table.source import Source


@contextmanager
def staged_export(file: Destination, run: Run) -> Iterator[StagedExport]:
    with file.staged() as staged, ExitStack() as cleanup:
        yield StagedExport(staged, run, cleanup)


class StagedExport:
    """Plain CSV goes straight to its bucket. Anything else is downloaded and written here."""

    def __init__(self, file: Staged, run: Run, cleanup: ExitStack) -> None:
        self._file = file
        self._run = run
        self._cleanup = cleanup
        self._pieces: list[str] = []

    def write(self, table: Table, tolerance: Tolerance) -> Outcome:
        engine, destination = cast(BigQueryEngine, table.engine), self._file.destination
        is_plain = destination.layout.format == "csv" and not destination.layout.gzip
        exports = is_plain and destination.action == "replace" and not table.order
        if not (exports and self._file.storage.is_remote):
            return self._download(table if is_plain else typed(table), engine, tolerance)
        outcome = engine.evaluate(table, csv_cells(table), part := Part(), tolerance=tolerance)
        if not outcome.failures:
            self._export(part, engine, csv_header(table, destination.layout))
        return outcome

    def _export(self, part: Part, engine: BigQueryEngine, header: str) -> None:
        storage, destination = self._file.storage, self._file.destination
        folder = hidden_sibling(destination.url, uuid.uuid4().hex)
        self._cleanup.callback(lambda: [storage.remove(e.url) for e in storage.entries(folder)])
        storage.write(f"{folder}/header", header.encode())
        jobs, location = engine.connection.jobs, engine.location
        jobs.fill(table := engine.connection.scratch_table(location), part.sql, location)
        delimiter = destination.layout.delimiter
        jobs.export(
            table, f"{folder}/rows-*", location, print_header=False, field_delimiter=delimiter
        )
        self._pieces = [entry.url for entry in storage.entries(folder)]

    def _download(self, table: Table, engine: BigQueryEngine, tolerance: Tolerance) -> Outcome:
        """A temporary table has no order, so each row's rank comes down with it."""
        scope = Scope(table)
        columns = list(table.columns)
        if table.order:
            rank = f"RANK() OVER (ORDER BY {', '.join(map(str, table.order))})"
            columns.append(scope.column("rank", Value(rank, INTEGER)))
        select = {f"c{place}": column.stored for place, column in enumerate(columns)}
        outcome = engine.evaluate(
            replace(scope.table, order=()), select, part := Part(), tolerance=tolerance
        )
        if outcome.failures:
            return outcome
        fields = [Field(name, column.kind) for name, column in zip(select, columns, strict=True)]
        rows = Table.scan(_Computed(engine, part, fields), self._run.engine)
        named = [replace(c, name=name) for c, name in zip(rows.columns, table.names, strict=False)]
        order = tuple(SortKey(column.slot) for column in rows.columns[len(named) :])
        written = self._file.write(replace(rows.with_columns(named), order=order), tolerance)
        return replace(outcome, findings=outcome.findings + written.findings)

    def prepare(self) -> None:
        self._file.prepare()

    def commit(self) -> str:
        if not self._pieces:
            return self._file.commit()
        cast(CloudStorage, self._file.storage).join(self._pieces, self._file.destination.url)
        return self._file.destination.url


class _Computed(Source):
    name = "BigQuery's result"

    def __init__(self, engine: BigQueryEngine, part: Part, fields: Sequence[Field]) -> None:
        self.fields = tuple(fields)
        self._engine = engine
        self._part = part

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        held = dict(self.fields)
        schema = pa.schema([(name, arrow_type(held[name])) for name in names])
        batches = (batch.select(names).cast(schema) for batch in self._engine.batches(self._part))
        return pa.RecordBatchReader.from_batches(schema, batches)
