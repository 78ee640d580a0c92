"""Reads a table or a query once, a batch at a time, into a snapshot."""

import pickle
import warnings
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import sqlalchemy as sa
from sqlalchemy.exc import NoSuchTableError, SAWarning

from kedro_dataprep.engines.database.columns import ColumnSurvey
from kedro_dataprep.engines.database.connection import Database
from kedro_dataprep.engines.database.settings import DatabaseSettings
from kedro_dataprep.engines.files.options import ReadOptions
from kedro_dataprep.engines.snapshot import Snapshot
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table.arrow import arrow_type


def take_snapshot(settings: DatabaseSettings, most_rows: int | None = None) -> Snapshot:
    """The rows that one statement gives, or the first `most_rows` of them."""
    database = Database(settings)
    origin = {
        "name": settings.name,
        "connection": settings.connection,
        "url": database.shown,
        "table": settings.table,
        "sql": settings.sql,
    }
    fetch = partial(_fetch, database, settings, most_rows)
    known = {key: value for key, value in origin.items() if value}
    return Snapshot(settings.name, known, fetch, ReadOptions(format="parquet"))


def exists(settings: DatabaseSettings) -> bool:
    schema, table = settings.schema_and_table
    with Database(settings).connected() as connection:
        return bool(settings.sql) or sa.inspect(connection).has_table(table, schema)


def _fetch(
    database: Database, settings: DatabaseSettings, most_rows: int | None, path: Path
) -> None:
    # A column's type is known only after its last value, so the batches wait on disk until then.
    with TemporaryFile() as waiting:
        batches = 0
        with database.connected() as connection:
            declared = _declared_types(connection, settings, database) if settings.table else {}
            with _execute(connection, settings, most_rows) as result:
                names = list(result.keys())
                surveys = [ColumnSurvey(declared.get(name)) for name in names]
                for rows in result.partitions(most_rows or settings.batch_rows):
                    columns = map(ColumnSurvey.note, surveys, zip(*rows, strict=True), strict=True)
                    pickle.dump(list(columns), waiting)
                    batches += 1
                    if most_rows:
                        break
        if not names:
            raise DataprepError(f"{settings.name} has no columns. Read a table or a SELECT.")
        waiting.seek(0)
        schema = pa.schema(zip(names, (arrow_type(each.kind) for each in surveys), strict=True))
        with pq.ParquetWriter(path, schema) as writer:
            for _ in range(batches):
                arrays = list(map(ColumnSurvey.stored, surveys, pickle.load(waiting), strict=True))
                writer.write_batch(pa.record_batch(arrays, schema=schema))


def _declared_types(
    connection: sa.Connection, settings: DatabaseSettings, database: Database
) -> Mapping[str, sa.types.TypeEngine[Any]]:
    schema, table = settings.schema_and_table
    try:
        with warnings.catch_warnings(action="ignore", category=SAWarning):  # of unknown types
            columns = sa.inspect(connection).get_columns(table, schema)
    except NoSuchTableError:
        raise DataprepError(
            f"There is no table {settings.table!r} in {database.shown}. "
            "Give its name as `table` or `schema.table`, without quotes."
        ) from None
    return {column["name"]: column["type"] for column in columns}


def _execute(
    connection: sa.Connection, settings: DatabaseSettings, most_rows: int | None
) -> sa.CursorResult[Any]:
    """No column is typed here, since SQLAlchemy's conversions round some drivers' numbers."""
    connection.execution_options(stream_results=True, max_row_buffer=settings.batch_rows)
    if not settings.sql:
        schema, table = settings.schema_and_table
        everything = sa.select(sa.text("*")).select_from(sa.table(table, schema=schema))
        return connection.execute(everything.limit(most_rows))
    if settings.parameters:
        return connection.execute(sa.text(settings.sql), settings.parameters)
    return connection.exec_driver_sql(settings.sql, execution_options={"no_parameters": True})
