"""Tables in BigQuery. New rows wait in a temporary table, and one job then publishes them."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext

import pyarrow as pa

from kedro_dataprep.engines.bigquery.engine import BigQueryEngine
from kedro_dataprep.engines.bigquery.jobs import REQUEST, explained
from kedro_dataprep.engines.bigquery.schema import field_of, quote, writing
from kedro_dataprep.engines.bigquery.source import BigQuerySource
from kedro_dataprep.engines.run import Run
from kedro_dataprep.engines.tolerance import Tolerance
from kedro_dataprep.engines.warehouse.base import Warehouse
from kedro_dataprep.engines.warehouse.names import TableName
from kedro_dataprep.engines.warehouse.query import UserQuery
from kedro_dataprep.engines.warehouse.settings import WarehouseSettings
from kedro_dataprep.engines.warehouse.shape import Target, shaped
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table import Table
from kedro_dataprep.table.findings import Outcome


class BigQueryWarehouse(Warehouse):
    def __init__(self, settings: WarehouseSettings, run: Run) -> None:
        super().__init__(settings, run)
        self.connection = run.router.connection(settings.gcp_project, settings.credentials)

    def exists(self, name: TableName) -> bool:
        return self.connection.table(name) is not None

    def table(self, name: TableName) -> BigQuerySource:
        if table := self.connection.table(name):
            return BigQuerySource.of_table(str(name), self.connection, table)
        raise DataprepError(
            f"There is no table {name.within(self.connection.project)} in BigQuery. "
            "Check its name, or run the pipeline that writes it."
        )

    def query(self, query: UserQuery) -> BigQuerySource:
        return BigQuerySource.of_query(query, self.connection)

    def first_rows(self, name: TableName, count: int) -> pa.Table:
        table = self.connection.table(name)
        if not table or table.table_type != "TABLE":  # a view's rows would cost a query
            return pa.table({column: pa.nulls(0) for column, _ in self.table(name).fields})
        with explained(f"read {name}"):
            rows = self.connection.client.list_rows(table, max_results=count, **REQUEST)
            return rows.to_arrow(create_bqstorage_client=False)

    def staged(self, target: Target) -> AbstractContextManager[StagedTable]:
        return nullcontext(StagedTable(self, target))


class StagedTable:
    """A table's new rows, whichever engine computes them."""

    def __init__(self, warehouse: BigQueryWarehouse, target: Target) -> None:
        self._warehouse = warehouse
        self._connection = warehouse.connection
        self._target = target
        self._name = target.name.within(self._connection.project)
        old = self._connection.table(self._name) if target.keeps_schema else None
        self._old = {column.name: column for column in old.schema} if old else {}
        self._dataset_location = self._connection.location_of(self._name)
        self._location = self._dataset_location or warehouse.run.router.default_location
        self._names: list[str] = []
        self._keys: list[str] = []
        self._rows = ""

    def write(self, table: Table, tolerance: Tolerance) -> Outcome:
        engine = table.engine
        table, self._keys = shaped(table, self._target, list(map(field_of, self._old.values())))
        self._names = table.names
        select = {f"c{place}": column.stored for place, column in enumerate(table.columns)}
        if isinstance(engine, BigQueryEngine):
            outcome = engine.evaluate(table, select, part := engine.scratch(), tolerance=tolerance)
            self._rows, self._location = part.sql, engine.location
            return outcome
        run = self._warehouse.run
        outcome = run.engine.evaluate(
            table, select, file := run.engine.scratch(), tolerance=tolerance
        )
        if not outcome.failures:
            uploader = run.router.engine(self._connection, self._location)
            self._rows = uploader.upload(file.path, [column.kind for column in table.columns])
        file.path.unlink()
        return outcome

    def prepare(self) -> None:
        if not self._dataset_location:
            self._connection.create_dataset(self._name, self._location)

    def commit(self) -> str:
        name, action = self._name, self._target.action
        items = (
            f"{writing(f'c{place}', self._old.get(column))} AS {quote(column)}"
            for place, column in enumerate(self._names)
        )
        rows = f"SELECT {', '.join(items)} FROM ({self._rows})"
        if action == "create":
            names = name.alternatives(self._warehouse.run.time)
            name = next(each for each in names if not self._warehouse.exists(each))
        if self._old:
            self._connection.jobs.query(self._changes(rows)[action], self._location)
        else:
            disposition = "WRITE_TRUNCATE" if action == "drop" else "WRITE_EMPTY"
            options = {"destination": str(name), "write_disposition": disposition}
            self._connection.jobs.query(rows, self._location, (), **options)
        return self._warehouse.settings.location(name)

    def _changes(self, rows: str) -> Mapping[str, str]:
        """For each action that keeps the table, the SQL that changes its rows in one step."""
        table, columns = quote(str(self._name)), [quote(name) for name in self._names]
        insert = f"INSERT INTO {table} ({', '.join(columns)}) {rows}"
        same = " AND ".join(f"old_row.{key} = new_row.{key}" for key in map(quote, self._keys))
        values = [f"new_row.{column}" for column in columns]
        updates = ", ".join(map("{} = {}".format, columns, values, strict=True))
        return {
            "append": insert,
            "truncate": f"BEGIN TRANSACTION; TRUNCATE TABLE {table}; {insert}; COMMIT TRANSACTION",
            "merge": (
                f"MERGE {table} AS old_row USING ({rows}) AS new_row ON {same}"
                f" WHEN MATCHED THEN UPDATE SET {updates}"
                f" WHEN NOT MATCHED THEN INSERT ({', '.join(columns)}) VALUES ({', '.join(values)})"
            ),
        }
