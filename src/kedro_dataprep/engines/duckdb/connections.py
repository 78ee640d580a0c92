"""DuckDB's settings."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from kedro_dataprep.errors import DataprepError

MEMORY_LIMIT, DEFAULT_MEMORY_LIMIT = "DATAPREP_MEMORY_LIMIT", "1GB"
BYTES_A_THREAD = 125_000_000
"""The least that DuckDB's guide asks for."""
# It would turn a long IN list into a join, which loses the order of the rows.
_UNWANTED = "in_clause"
_ALWAYS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "disabled_optimizers": _UNWANTED,
}


def open_main(spill: Path) -> duckdb.DuckDBPyConnection:
    limit = os.environ.get(MEMORY_LIMIT, DEFAULT_MEMORY_LIMIT)
    try:
        connection = _connect(memory_limit=limit, temp_directory=str(spill))
    except duckdb.ParserException:
        raise DataprepError(f"{MEMORY_LIMIT} is {limit!r}. Give a size, such as 8GB.") from None
    size = "TRY(parse_formatted_bytes(current_setting('memory_limit')))"  # NULL if there is none
    most = f"LEAST(current_setting('threads'), 1 + {size} // {BYTES_A_THREAD})"
    return _with_threads(connection, _number(connection, most))


def within_memory[Result](
    connection: duckdb.DuckDBPyConnection, run: Callable[[], Result]
) -> Result:
    """Run it, on fewer threads if it must be.

    What a thread holds for each column and each grouping cannot spill, and cannot be foreseen.
    """
    try:
        return run()
    except duckdb.OutOfMemoryException as error:
        if (threads := _number(connection, "current_setting('threads')")) == 1:
            raise DataprepError(
                f"The flow needs more room than it has. Set {MEMORY_LIMIT} higher, such as to 8GB,"
                f" and check that TMPDIR has space. {str(error).splitlines()[0]}"
            ) from error
    try:
        return within_memory(_with_threads(connection, threads // 2), run)
    finally:
        _with_threads(connection, threads)


def _number(connection: duckdb.DuckDBPyConnection, sql: str) -> int:
    return int(connection.execute(f"SELECT {sql}").fetchall()[0][0])


def _with_threads(connection: duckdb.DuckDBPyConnection, threads: int) -> duckdb.DuckDBPyConnection:
    return connection.execute(f"SET threads = {threads}")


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
