"""Formulas of columns that do not repeat. DuckDB computes each once, batch by batch."""

from collections.abc import Collection, Mapping

import pyarrow as pa

from kedro_dataprep.engines.compiler import Request, compile_program
from kedro_dataprep.engines.duckdb.dialect import DuckDBDialect
from kedro_dataprep.engines.duckdb.per_value.aside import Aside
from kedro_dataprep.engines.duckdb.per_value.domains import Domains
from kedro_dataprep.engines.duckdb.spool import SlotSource
from kedro_dataprep.table.relations import Compute, Scan
from kedro_dataprep.table.sql import slots_in

ROWS_A_SLICE = 16_384
"""DuckDB gives each slice to one thread."""


class RowFormulas:
    """Those that are computed for the rows which pass `flags`, as far as `slots` need them.

    Attributes:
        inputs: The slots that they start from.
    """

    def __init__(
        self, domains: Domains, flags: tuple[str, ...], slots: Collection[str], aside: Aside
    ) -> None:
        needed, formulas = set(slots), {}
        for slot, formula in reversed(domains.per_row.items()):
            if slot in needed and formula.flags == flags:
                formulas[slot] = formula.sql
                needed.update(slots_in(formula.sql))
        self.inputs = domains.carried(needed - formulas.keys())
        rows = domains.with_constants(Scan(SlotSource(), {slot: slot for slot in self.inputs}))
        for slot, sql in reversed(formulas.items()):
            rows = Compute(rows, slot, sql)
        request = Request(rows, {slot: slot for slot in slots})
        self._run = aside.prepare(compile_program(request, DuckDBDialect()), many_rows=True)

    def computed(self, inputs: Mapping[str, pa.Array]) -> pa.Table:
        given = pa.Table.from_arrays([*inputs.values()], [*inputs])
        return self._run(pa.Table.from_batches(given.to_batches(ROWS_A_SLICE), given.schema))
