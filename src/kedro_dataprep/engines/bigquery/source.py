"""A BigQuery table or query, as a source for either engine."""

import copy
import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Self

import pyarrow as pa
from google.cloud import bigquery

from kedro_dataprep.engines.bigquery.connection import Connection, usual_spelling
from kedro_dataprep.engines.bigquery.jobs import Parameters, explained
from kedro_dataprep.engines.bigquery.restriction import restriction
from kedro_dataprep.engines.bigquery.schema import field_of, is_text_for, quote, reading
from kedro_dataprep.engines.warehouse.query import UserQuery
from kedro_dataprep.table.arrow import arrow_type
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.source import Source

_serials = itertools.count(1)


class BigQuerySource(Source):
    """Rows in no order.

    Attributes:
        location: Where BigQuery keeps them.
        parameters: Those of its SQL.
    """

    parameters: Parameters = ()
    is_free = False

    def __init__(
        self,
        name: str,
        connection: Connection,
        location: str | None,
        sql: str,
        schema: Sequence[bigquery.SchemaField],
    ) -> None:
        self.name = name
        self.connection = connection
        self.location = usual_spelling(location)
        self.fields = tuple(map(field_of, schema))
        self._sql = sql
        self._columns = {column.name: column for column in schema}
        self._table = ""  # set if the Storage Read API can read it without a query
        self._condition = ""
        self._copies: dict[str, str] = {}

    @classmethod
    def of_table(cls, name: str, connection: Connection, table: bigquery.Table) -> Self:
        full_name = f"{table.project}.{table.dataset_id}.{table.table_id}"
        source = cls(name, connection, table.location, quote(full_name), table.schema)
        if table.table_type == "TABLE":
            source._table = full_name
            source.row_count = None if table.streaming_buffer else table.num_rows
        return source

    @classmethod
    def of_query(cls, query: UserQuery, connection: Connection) -> Self:
        # Two queries may meet in one job, each with its own value for the same name.
        serial = next(_serials)
        sql = query.text(lambda name: f"@{name}_{serial}")
        parameters: Parameters = [
            bigquery.ArrayQueryParameter(f"{name}_{serial}", kind.element.name, value)
            if kind.element
            else bigquery.ScalarQueryParameter(f"{name}_{serial}", kind.name, value)
            for name, (kind, value) in query.variables.items()
        ]
        with explained(f"run {query.name}"):
            job = connection.jobs.dry_run(sql, parameters)
        source = cls(query.name, connection, job.location, f"({sql})", job.schema or ())
        source.parameters = parameters
        return source

    def select(self, aliases: Mapping[str, str]) -> str:
        """SQL for some fields under new names."""
        items = (f"{reading(self._columns[name])} AS {alias}" for name, alias in aliases.items())
        where = f" WHERE {self._condition}" if self._condition else ""
        return f"SELECT {', '.join(items)} FROM {self._sql} AS stored_rows{where}"

    def narrowed(self, conditions: Sequence[str], fields: Mapping[str, str]) -> Self:
        plain = {slot: n for slot, n in fields.items() if not is_text_for(self._columns[n])}
        if not (condition := restriction(conditions, plain)):
            return self
        narrow = copy.copy(self)
        narrow._condition = condition
        return narrow

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        held = dict(self.fields)
        schema = pa.schema([(name, arrow_type(held[name])) for name in names])
        batches = (batch.rename_columns(names).cast(schema) for batch in self._batches(names))
        return pa.RecordBatchReader.from_batches(schema, batches)

    def _batches(self, names: Sequence[str]) -> Iterator[pa.RecordBatch]:
        if self._table and not any(is_text_for(self._columns[name]) for name in names):
            return self.connection.read(self._table, names, self._condition)
        aliases = {name: f"c{place}" for place, name in enumerate(names)}
        if (sql := self.select(aliases)) not in self._copies:  # an engine may read it twice
            table = self.connection.scratch_table(self.location)
            self.connection.jobs.fill(table, sql, self.location, self.parameters)
            self._copies[sql] = table
        return self.connection.read(self._copies[sql], list(aliases.values()), "")

    def findings(self) -> Sequence[Finding]:
        return [
            Finding("input", "noted", name, f"Its {column.field_type} values are read as text.")
            for name, column in self._columns.items()
            if is_text_for(column)
        ]
