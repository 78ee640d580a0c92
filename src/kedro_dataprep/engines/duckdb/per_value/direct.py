"""Write a stream's rows to a file with Arrow, where that is quicker than DuckDB's writing them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

import pyarrow as pa

from kedro_dataprep.engines.compiler import Program, Request, compile_program
from kedro_dataprep.engines.duckdb.dialect import DuckDBDialect
from kedro_dataprep.engines.duckdb.per_value.coded_csv import write_csv
from kedro_dataprep.engines.duckdb.per_value.coded_parquet import can_write, write_parquet
from kedro_dataprep.engines.duckdb.per_value.domains import Domains
from kedro_dataprep.engines.duckdb.per_value.lookup import Compiled
from kedro_dataprep.engines.duckdb.per_value.stream import Stream, sliced
from kedro_dataprep.engines.duckdb.spool import SlotSource
from kedro_dataprep.engines.duckdb.statement import PARQUET, LocalFile
from kedro_dataprep.engines.files.ahead import one_ahead
from kedro_dataprep.table.relations import Scan

LONGEST_SQL = 8000
"""For the cells that are computed row by row, since that is planned again for each batch."""
_EMPTY_AS_NULL = re.compile(r"NULLIF\((`[^`]+`), ''\)")


def write_directly(
    stream: Stream,
    slots: Mapping[str, str],
    file: LocalFile,
    prepare: Callable[[Program], Compiled],
) -> int | None:
    """Returns how many rows it wrote, or None if it leaves them to DuckDB."""
    domains = stream.domains
    if file.plain_csv and len(slots) > 1:
        cells = _cells(stream, [_as_given(slot, domains) for slot in slots.values()], prepare)
        return write_csv(file.path, *file.plain_csv, cells) if cells else None
    is_whole = slots and domains.deferred.keys().isdisjoint(slots.values())
    if file.options == PARQUET and is_whole and can_write(schema := stream.schema(slots.values())):
        return write_parquet(file.path, [*slots], schema, stream.columns(schema))
    return None


def _as_given(slot: str, domains: Domains) -> str:
    """Arrow writes empty text as it does a null, so it needs no formula for that."""
    plain = _EMPTY_AS_NULL.fullmatch(domains.deferred.get(slot, ""))
    return plain[1] if plain else slot


def _cells(
    stream: Stream, slots: Sequence[str], prepare: Callable[[Program], Compiled]
) -> Iterator[Sequence[pa.Array]] | None:
    """For each batch, the slots. DuckDB is given only what it needs for the deferred ones."""
    domains = stream.domains
    if not (deferred := [slot for slot in dict.fromkeys(slots) if slot in domains.deferred]):
        return stream.columns(stream.schema(slots))
    inputs = domains.frontier(deferred)
    rows = domains.with_formulas(Scan(SlotSource(), {slot: slot for slot in inputs}))
    program = compile_program(Request(rows, {slot: slot for slot in deferred}), DuckDBDialect())
    if sum(len(block.sql) for block in program.blocks) > LONGEST_SQL:
        return None
    run = prepare(program)
    schema = stream.schema({*inputs, *slots}.difference(deferred))

    def completed(columns: Sequence[pa.Array]) -> list[pa.Array]:
        batch = pa.record_batch(columns, schema=schema)
        computed = run(pa.Table.from_batches(sliced(batch.select(inputs))))
        return [computed[s].combine_chunks() if s in deferred else batch[s] for s in slots]

    return one_ahead(completed(columns) for columns in stream.columns(schema) if len(columns[0]))
