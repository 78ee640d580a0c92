# /// script
# requires-python = ">=3.15"
# dependencies = ["local-bigquery==0.4.0", "duckdb==2.0.1", "sqlglot==30.42.0"]
# ///
"""Start local-bigquery without the DuckDB extensions that it would download.

Projects become in-memory databases, so there is no time travel, and no geography. This replaces
private names, which is why the version is pinned.
"""

import functools

import duckdb
from local_bigquery import cli
from local_bigquery.engine import database
from local_bigquery.jobs import load, storage
from local_bigquery.settings import settings
from local_bigquery.sql import dialect, native


@functools.cache
def connect():
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.execute("SET GLOBAL TimeZone = 'UTC'")
    connection.execute("ATTACH ':memory:' AS emulator; ATTACH ':memory:' AS bq")
    connection.execute(database.EMULATOR_SCHEMA)
    native.register(connection)
    for macros in dialect.FUNCTIONS:
        if macros.stem != "geography":
            connection.execute(dialect.MACRO.sub(r"CREATE MACRO bq.main.\1", macros.read_text()))
    attach(connection, settings.default_project_id)
    default = database.quote(settings.default_project_id, settings.default_dataset_id)
    return connection.execute(f"CREATE SCHEMA {default}")


def attach(connection, project):
    connection.execute(f"ATTACH IF NOT EXISTS ':memory:' AS {database.quote(project)}")
    database._attached.add(project)


def projects():
    database.connection()
    return sorted(database._attached)


database._connect, database._attach, database.projects = connect, attach, projects
# Exports go to STORAGE_EMULATOR_HOST. Loads would need httpfs for that, so read <data-dir>/gcs.
load.paths = lambda _cursor, uri: storage._matches(uri)
cli.main()
