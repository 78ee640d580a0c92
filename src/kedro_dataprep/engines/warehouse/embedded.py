"""The stand-in for BigQuery: each table is one Parquet file, and DuckDB runs the queries."""

import glob
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pyarrow as pa

from kedro_dataprep.engines.duckdb import LocalFile
from kedro_dataprep.engines.duckdb.dialect import quoted
from kedro_dataprep.engines.duckdb.source import SqlSource
from kedro_dataprep.engines.files.storage import Storage, busy, storage_for
from kedro_dataprep.engines.tolerance import Tolerance
from kedro_dataprep.engines.warehouse.base import Warehouse
from kedro_dataprep.engines.warehouse.names import TableName
from kedro_dataprep.engines.warehouse.query import UserQuery
from kedro_dataprep.engines.warehouse.shape import Target, shaped
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table import Table
from kedro_dataprep.table.findings import Outcome
lazy from kedro_dataprep.engines.warehouse.translate import translate


class EmbeddedWarehouse(Warehouse):
    @property
    def storage(self) -> Storage:
        return storage_for(str(self.settings.root))

    def exists(self, name: TableName) -> bool:
        return self.storage.exists(self.settings.location(name))

    def table(self, name: TableName) -> SqlSource:
        url = self.settings.location(name)
        if not self.exists(name):
            raise DataprepError(
                f"There is no table {name}: {url} does not exist. Run the pipeline that writes "
                "it, or set gcp_project if it is in BigQuery."
            )
        rows, connection = _rows_of(path := self._local(url)), self.run.engine.connection
        try:
            source = SqlSource(str(name), rows, connection, path.stat().st_size)
            with connection.cursor() as cursor:
                ((source.row_count,),) = cursor.sql(f"SELECT count(*) {rows}").fetchall()
        except duckdb.Error as error:
            raise DataprepError(f"{url} is not a whole Parquet file. {_told(error)}") from error
        return source

    def query(self, query: UserQuery) -> SqlSource:
        tables: list[SqlSource] = []

        def table(name: str) -> SqlSource:
            tables.append(self.table(TableName.parse(name)))
            return tables[-1]

        sql = translate(query, table)
        bulk = tables[0].bulk if len(tables) == 1 else 0
        try:
            return SqlSource(query.name, sql, self.run.engine.connection, bulk)
        except duckdb.Error as error:
            raise query.error(_told(error)) from error

    def first_rows(self, name: TableName, count: int) -> pa.Table:
        return self.run.engine.sample(self.run.scan(self.table(name)), count)

    @contextmanager
    def staged(self, target: Target) -> Iterator[StagedFile]:
        with self.storage.staging(self.settings.location(target.name)) as path:
            yield StagedFile(self, target, path)

    def _local(self, url: str) -> Path:
        if not self.storage.is_remote:
            return Path(url)
        copy = self.run.engine.scratch().path
        self.storage.download(url, copy)
        return copy


class StagedFile:
    """The next version of a table's file, which takes the old one's place in one step."""

    def __init__(self, warehouse: EmbeddedWarehouse, target: Target, path: Path) -> None:
        self._warehouse = warehouse
        self._engine = warehouse.run.engine
        self._target = target
        self._path = path
        url = warehouse.settings.location(target.name)
        self._entry = warehouse.storage.entry(url) if target.keeps_schema else None
        self._old = warehouse.table(target.name) if self._entry else None
        self._names: list[str] = []
        self._keys: list[str] = []

    def write(self, table: Table, tolerance: Tolerance) -> Outcome:
        table, self._keys = shaped(table, self._target, self._old.fields if self._old else ())
        self._names = table.names
        select = {column.name: column.stored for column in table.columns}
        return self._engine.evaluate(table, select, LocalFile(self._path), tolerance=tolerance)

    def prepare(self) -> None:
        """Combine the new rows with what stays of the old table."""
        if not (old := self._old):
            return
        if self._target.action == "truncate" and self._names == [name for name, _ in old.fields]:
            return
        new, self._path = self._path, self._path.with_name("combined.parquet")
        named = f"WITH old AS NOT MATERIALIZED ({old.select()}), new AS ({_rows_of(new)})"
        copy = f"COPY ({named} {self._combined(old)}) TO {quoted(self._path)} (FORMAT parquet)"
        try:
            with self._engine.connection.cursor() as cursor:
                cursor.execute(copy)
        except duckdb.Error as error:
            raise DataprepError(f"Cannot write {self._target.name}. {_told(error)}") from error

    def _combined(self, old: SqlSource) -> str:
        if self._target.action != "merge":
            stays = self._target.action == "append"
            return f"FROM old WHERE {stays} UNION ALL BY NAME FROM new"
        quote = self._engine.dialect.quote
        keys = ", ".join(map(quote, self._keys))
        sides = {name: "new" if name in self._names else "old" for name, _ in old.fields}
        merged = ", ".join(f"{side}.{quote(name)}" for name, side in sides.items())
        return (
            f"FROM old ANTI JOIN new USING ({keys})"
            f" UNION ALL SELECT {merged} FROM new LEFT JOIN old USING ({keys})"
        )

    def commit(self) -> str:
        storage, location = self._warehouse.storage, self._warehouse.settings.location
        url, action = location(self._target.name), self._target.action
        if action == "create":
            urls = map(location, self._target.name.alternatives(self._warehouse.run.time))
            return next(url for url in urls if storage.put(self._path, url, overwrite=False))
        if self._entry:
            storage.put_over(self._path, self._entry)
        elif not storage.put(self._path, url, overwrite=action == "drop"):
            raise busy(url)
        return url


def _rows_of(path: Path) -> str:
    return f"FROM read_parquet({quoted(glob.escape(str(path)))}, hive_partitioning = false)"


def _told(error: duckdb.Error) -> str:
    """DuckDB's message, without the translated SQL that it quotes."""
    return " ".join(str(error).partition("\n\n")[0].partition("Error: ")[2].split())
