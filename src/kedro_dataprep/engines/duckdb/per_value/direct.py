"""Write a stream's rows to a file without handing them to DuckDB, where that is quicker."""

import re
from collections.abc import Mapping

from kedro_dataprep.engines.duckdb.per_value.coded_csv import write_csv
from kedro_dataprep.engines.duckdb.per_value.coded_parquet import can_write, write_parquet
from kedro_dataprep.engines.duckdb.per_value.domains import Domains
from kedro_dataprep.engines.duckdb.per_value.stream import Stream
from kedro_dataprep.engines.duckdb.statement import PARQUET, LocalFile

_EMPTY_AS_NULL = re.compile(r"NULLIF\((`[^`]+`), ''\)")


def write_directly(stream: Stream, slots: Mapping[str, str], file: LocalFile) -> int | None:
    """Returns how many rows it wrote, or None if it leaves them to DuckDB."""
    if file.plain_csv and len(slots) > 1:
        schema = stream.schema([_as_given(slot, stream.domains) for slot in slots.values()])
        return write_csv(file.path, *file.plain_csv, stream.columns(schema))
    if file.options == PARQUET and slots and can_write(schema := stream.schema([*slots.values()])):
        return write_parquet(file.path, [*slots], schema, stream.columns(schema))
    return None


def _as_given(slot: str, domains: Domains) -> str:
    """Arrow writes empty text as it does a null, so it needs no formula for that."""
    formula = domains.per_row.get(slot)
    plain = formula and _EMPTY_AS_NULL.fullmatch(formula.sql)
    return plain[1] if plain else slot
