"""Run a stream's small programs in a database of their own, while the main one waits for rows."""

from collections.abc import Callable
from functools import cached_property
from typing import cast

import duckdb
import pyarrow as pa

from kedro_dataprep.engines.compiler.program import Leaf, Program
from kedro_dataprep.engines.duckdb.connections import open_aside
from kedro_dataprep.table.relations import Scan

Compiled = Callable[[pa.Table], pa.Table]
"""Runs a program on the rows of its one scan."""


class StreamFailedError(Exception):
    """A key repeats, or a formula failed, perhaps only on rows that a filter would remove."""


class Aside:
    def __init__(self, stored: Callable[[Leaf], str]) -> None:
        """`stored` gives SQL for the rows of a table that the engine keeps."""
        self._stored = stored

    @cached_property
    def _connection(self) -> duckdb.DuckDBPyConnection:
        return open_aside()

    def close(self) -> None:
        if connection := vars(self).pop("_connection", None):
            connection.close()

    def prepare(self, program: Program, *, many_rows: bool = False) -> Compiled:
        (given,) = (leaf for leaf in program.leaves if isinstance(leaf.relation, Scan))
        fields = [cast(Scan, given.relation).fields[slot] for slot in given.columns]
        named = [f"{x.name} AS ({self._stored(x)})" for x in program.leaves if x is not given]
        named += [f"{block.name} AS NOT MATERIALIZED ({block.sql})" for block in program.blocks]
        sql = f"WITH {', '.join(named)} {program.results[-1].sql}"
        connection = self._connection.cursor() if many_rows else self._connection

        def run(rows: pa.Table) -> pa.Table:
            renamed = rows.select(fields).rename_columns(list(given.columns.values()))
            connection.register(given.name, renamed.__arrow_c_stream__())
            try:
                return connection.sql(sql).to_arrow_table()
            except duckdb.Error as error:
                raise StreamFailedError from error

        return run
