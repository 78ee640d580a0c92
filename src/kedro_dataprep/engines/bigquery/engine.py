"""Run programs in BigQuery. Rows stay in temporary tables, and only the measures come back."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from kedro_dataprep.engines.base import SqlEngine
from kedro_dataprep.engines.bigquery import statements
from kedro_dataprep.engines.bigquery.connection import Connection
from kedro_dataprep.engines.bigquery.files import CloudFiles
from kedro_dataprep.engines.bigquery.jobs import REQUEST, Parameters, explained
from kedro_dataprep.engines.bigquery.schema import column_of, quote
from kedro_dataprep.engines.bigquery.source import BigQuerySource
from kedro_dataprep.engines.compiler.program import Leaf, Program, Stage
from kedro_dataprep.engines.dialect import Dialect
from kedro_dataprep.table import kinds
from kedro_dataprep.table.kinds import Kind
from kedro_dataprep.table.relations import Keep
from kedro_dataprep.table.source import Source


@dataclass
class Part:
    """Some of the rows of a temporary table, with their cells in the struct `column`."""

    table: str = ""
    column: str = ""
    number: int = 0
    rows: int = 0

    @property
    def sql(self) -> str:
        rows = f"{quote(self.table)} AS parts WHERE part = {self.number}"
        return f"SELECT {self.column}.* FROM {rows}"


class BigQueryEngine(SqlEngine[Part]):
    """One connection's jobs in one location."""

    name = "bigquery"
    dialect = Dialect()

    def __init__(self, connection: Connection, location: str, run_time: datetime) -> None:
        super().__init__(run_time)
        self.connection = connection
        self.location = location
        self._uploads: dict[tuple[Source, tuple[str, ...]], str] = {}

    def scratch(self) -> Part:
        return Part()

    def read(self, place: Part) -> pa.Table:
        return pa.Table.from_batches(self.batches(place))

    def batches(self, place: Part) -> Iterator[pa.RecordBatch]:
        if place.rows:
            for batch in self.connection.read(
                place.table, [place.column], f"part = {place.number}"
            ):
                yield pa.RecordBatch.from_struct_array(batch.column(0))

    def execute(self, program: Program, place: Part | None) -> Mapping[str, Any]:
        places = {block.name: Part() for block, _ in program.rejections}
        self.rejected.update((reject, places[block.name]) for block, reject in program.rejections)
        if program.rows and place:
            places[program.rows.name] = place
        supplied = {leaf.name: self._supply(leaf) for leaf in program.leaves}
        values: dict[str, Any] = {}
        for stage in statements.stages_of(program):
            handed_on = {name: Part() for name in stage.handed_on}
            sql = statements.all_parts(stage, supplied)
            values |= self._run_stage(stage, sql, _parameters(program, stage), places | handed_on)
            supplied |= {name: part.sql for name, part in handed_on.items()}
        return values | {"rows": place.rows if place else 0}

    def _run_stage(
        self, stage: Stage, sql: str, parameters: Parameters, places: Mapping[str, Part]
    ) -> dict[str, Any]:
        jobs, parts = self.connection.jobs, statements.parts_of(stage)
        measured = [name for name in parts if name not in places]
        table, rows = "", f"({sql})"
        if measured != parts:
            table = self.connection.scratch_table(self.location)
            jobs.fill(table, sql, self.location, parameters)
            rows, parameters = quote(table), ()
        job = jobs.query(statements.summary(rows, measured), self.location, parameters)
        with explained(f"read the result of the BigQuery job {job.job_id}"):
            found = {row["part"]: row for row in job.result(job_retry=None, retry=REQUEST["retry"])}
        values: dict[str, Any] = {}
        for number, name in enumerate(parts):
            if part := places.get(name):
                part.table, part.column, part.number = table, name, number
                part.rows = found[number]["size"] if number in found else 0
            else:
                values |= found[number][name]
        return values

    def _supply(self, leaf: Leaf) -> str:
        """SQL for the rows of a leaf."""
        if isinstance(leaf.relation, Keep):
            stored = {slot: f"c{n}" for n, slot in enumerate(leaf.relation.slots)}
            items = ", ".join(f"{stored[slot]} AS {name}" for slot, name in leaf.columns.items())
            return f"SELECT {items} FROM ({self.kept[leaf.relation].sql})"
        source = leaf.relation.source
        aliases = {leaf.relation.fields[slot]: name for slot, name in leaf.columns.items()}
        if isinstance(source, BigQuerySource):
            return source.select(aliases)
        if isinstance(source, CloudFiles):
            return source.select(aliases, self.connection, self.location)
        if (key := (source, tuple(aliases))) not in self._uploads:
            self._uploads[key] = self._upload_source(source, list(aliases))
        items = ", ".join(f"c{place} AS {alias}" for place, alias in enumerate(aliases.values()))
        return f"SELECT {items} FROM ({self._uploads[key]})"

    def _upload_source(self, source: Source, names: Sequence[str]) -> str:
        held = dict((*source.fields, *source.lineage))
        batches = source.read(names)
        schema = pa.schema([(f"c{n}", type_) for n, type_ in enumerate(batches.schema.types)])
        self.rows_read[source] = 0
        with tempfile.TemporaryDirectory(prefix="dataprep-") as folder:
            with ParquetWriter(path := Path(folder, "rows.parquet"), schema) as writer:
                for batch in batches:
                    writer.write(batch.rename_columns(schema.names))
                    self.rows_read[source] += len(batch)
            return self.upload(path, [held[name] for name in names])

    def upload(self, parquet: Path, held: Sequence[Kind]) -> str:
        """Copy a file whose columns are `c0`, `c1` and so on, and give SQL for its rows."""
        schema, items = [], []
        for place, kind in enumerate(held):
            name, is_json = f"c{place}", kind == kinds.JSON  # JSON travels as text
            schema.append(column_of(name, kinds.TEXT if is_json else kind))
            items.append(f"PARSE_JSON({name}) AS {name}" if is_json else name)
        table = self.connection.scratch_table(self.location)
        jobs = self.connection.jobs
        jobs.load(parquet, table, self.location, source_format="PARQUET", schema=schema)
        return f"SELECT {', '.join(items)} FROM {quote(table)}"


def _parameters(program: Program, stage: Stage) -> Parameters:
    read = {name for block in stage.blocks for name in block.reads}
    scans = [leaf.relation for leaf in program.leaves if leaf.name in read]
    sources = dict.fromkeys(scan.source for scan in scans if not isinstance(scan, Keep))
    return [each for s in sources if isinstance(s, BigQuerySource) for each in s.parameters]
