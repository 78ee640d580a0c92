"""What a table would cost to compute, found by dry runs, which are free."""

from kedro_dataprep.engines.bigquery.jobs import explained
from kedro_dataprep.engines.bigquery.source import BigQuerySource
from kedro_dataprep.engines.compiler import Request, compile_program
from kedro_dataprep.engines.dialect import Dialect
from kedro_dataprep.table import Table
from kedro_dataprep.table.relations import Scan


def bytes_to_scan(table: Table) -> dict[str, int]:
    """For each BigQuery input, by name, the bytes that one pass over it would read.

    That is of the columns which the recipe and its rules use, in the partitions that its first
    filters leave. Temporary tables do not exist yet, so reading them is not counted.
    """
    select = {f"c{place}": column.slot for place, column in enumerate(table.columns)}
    program = compile_program(Request(table.relation, select, watches=lambda _: True), Dialect())
    found: dict[str, int] = {}
    for leaf in program.leaves:
        if isinstance(scan := leaf.relation, Scan) and isinstance(scan.source, BigQuerySource):
            source = scan.source.narrowed(leaf.conditions, scan.fields)
            sql = source.select({scan.fields[slot]: name for slot, name in leaf.columns.items()})
            with explained(f"estimate the cost of {source.name}"):
                job = source.connection.jobs.dry_run(sql, source.parameters)
            found[source.name] = found.get(source.name, 0) + (job.total_bytes_processed or 0)
    return found
