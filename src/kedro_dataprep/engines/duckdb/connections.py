"""DuckDB's settings."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

DEFAULT_MEMORY_LIMIT = "1GB"
# It would turn a long IN list into a join, which loses the order of the rows.
_UNWANTED = "in_clause"
_ALWAYS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "disabled_optimizers": _UNWANTED,
}


def open_main(spill: Path) -> duckdb.DuckDBPyConnection:
    limit = os.environ.get("DATAPREP_MEMORY_LIMIT", DEFAULT_MEMORY_LIMIT)
    return _connect(memory_limit=limit, temp_directory=str(spill))


def open_aside() -> duckdb.DuckDBPyConnection:
    connection = _connect(arrow_lossless_conversion=True, temp_directory="")
    # For a few values, planning would take longer than running. Its cursors still optimize.
    return connection.execute("PRAGMA disable_optimizer")


@contextmanager
def holding_right_sides(connection: duckdb.DuckDBPyConnection) -> Iterator[None]:
    """Within this, DuckDB does not swap the sides of a join."""
    connection.execute(f"SET disabled_optimizers = '{_UNWANTED}, build_side_probe_side'")
    try:
        yield
    finally:
        connection.execute(f"SET disabled_optimizers = '{_UNWANTED}'")


def _connect(**settings: Any) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(config={**_ALWAYS, **settings})
    with suppress(duckdb.InvalidInputException):  # in a notebook that cannot draw it anyway
        connection.execute("SET enable_progress_bar = false")
    return connection.execute("SET GLOBAL TimeZone = 'UTC'")
