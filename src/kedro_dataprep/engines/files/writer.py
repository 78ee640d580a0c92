"""A table's rows as a local file."""

import gzip
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import cast

from kedro_dataprep.engines.duckdb import DuckDBEngine, LocalFile
from kedro_dataprep.engines.duckdb.dialect import quoted
from kedro_dataprep.engines.duckdb.statement import PARQUET
from kedro_dataprep.engines.files.destination import Layout
from kedro_dataprep.engines.tolerance import Tolerance
from kedro_dataprep.errors import DataprepError, counted
from kedro_dataprep.functions.keys import total_order
from kedro_dataprep.steps.outputs import cells, typed
from kedro_dataprep.table import Table, kinds
from kedro_dataprep.table.findings import Finding, Outcome
from kedro_dataprep.table.relations import Measured, is_shuffled
lazy from kedro_dataprep.engines.files.verbatim import json_object, verbatim_columns


def write_file(
    table: Table,
    path: Path,
    layout: Layout,
    *,
    tolerance: Tolerance = Tolerance(),  # noqa: B008
) -> Outcome:
    """Run the table into `path`. The caller judges the outcome before it uses the file."""
    if not table.order and is_shuffled(table.relation):  # or each run would give another file
        table = replace(table, order=tuple(total_order(table)))
    options = _copy_options(table, layout)
    empty = None  # DuckDB writes a blank line for no rows of CSV
    if layout.format == "csv":
        select, empty = csv_cells(table), csv_header(table, layout)
    else:
        table = typed(table) if layout.format == "parquet" else _finite(typed(table))
        select = _stored_by_name(table)
        if layout.format != "parquet" and (line := _json_line(table)):
            select, options = {"line": line}, _line_options(layout)
            empty = "[]\n" if layout.format == "json" else ""
    is_plain = layout.format == "csv" and not layout.gzip
    plain_csv = (csv_header(table, layout), layout.delimiter) if is_plain else None
    place = LocalFile(path, options, plain_csv)
    engine = cast(DuckDBEngine, table.engine)
    outcome = engine.evaluate(table, select, place, tolerance=tolerance)
    if empty is not None and not outcome.rows_out:
        path.write_bytes(gzip.compress(empty.encode(), mtime=0) if layout.gzip else empty.encode())
    return outcome


def _json_line(table: Table) -> str | None:
    """SQL for each row's whole text, if some of it must be spelt as a JSON input spelt it."""
    verbatim = verbatim_columns(table)
    return json_object(table, verbatim) if verbatim else None


def _line_options(layout: Layout) -> str:
    """For one cell a row, written as it is."""
    plain = f"FORMAT csv, HEADER false, QUOTE '', ESCAPE '', {_compression(layout)}"
    array = "PREFIX '[\n\t', NEW_LINE ',\n\t', SUFFIX '\n]\n'"
    return f"{plain}, {array}" if layout.format == "json" else plain


def _compression(layout: Layout) -> str:
    return f"COMPRESSION {'gzip' if layout.gzip else 'none'}"


def _copy_options(table: Table, layout: Layout) -> str:
    if layout.format == "parquet":
        return PARQUET
    compression = _compression(layout)
    if layout.format != "csv":
        return f"FORMAT json, ARRAY {layout.format == 'json'}, {compression}"
    # The header is ours, because DuckDB renames columns that differ only by case.
    header = f"HEADER false, PREFIX {quoted(csv_header(table, layout))}, SUFFIX '\n'"
    return f"FORMAT csv, DELIMITER {quoted(layout.delimiter)}, {header}, {compression}"


def csv_header(table: Table, layout: Layout) -> str:
    """A name that holds any usual separator is quoted, so that readers can tell which is in use."""
    marks = {layout.delimiter, *',;\t|"\r\n'}
    names = (
        '"' + n.replace('"', '""') + '"' if marks & set(n) or n != n.strip() else n
        for n in table.names
    )
    return layout.delimiter.join(names) + "\n"


def csv_cells(table: Table) -> dict[str, str]:
    texts = list(cells(table).values())
    if len(texts) == 1:  # written as "", since readers pass over a blank line
        texts = [f"COALESCE({texts[0]}, '')"]
    return {f"c{place}": text for place, text in enumerate(texts)}


def _stored_by_name(table: Table) -> dict[str, str]:
    first: dict[str, str] = {}
    for name in table.names:
        if (other := first.setdefault(name.lower(), name)) != name:
            raise DataprepError(
                f"The columns {other!r} and {name!r} differ only by case. Rename one, or write CSV."
            )
    return {column.name: column.stored for column in table.columns}


def _finite(table: Table) -> Table:
    """Fail on a number that JSON has no way to spell."""

    def judge(measured: Measured) -> Iterator[Finding]:
        for name, count in measured.items():
            if count:
                message = f"JSON cannot hold {counted(count, 'infinite or NaN value')}."
                yield Finding(
                    "output", "failed", name, f"{message} Replace them, or write Parquet."
                )

    floats = [column for column in table.columns if column.kind == kinds.FLOAT]
    measures = {c.name: f"COUNTIF(IS_NAN({c.slot}) OR IS_INF({c.slot}))" for c in floats}
    return table.audited(measures, judge) if measures else table
