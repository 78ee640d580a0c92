"""Load and save tables by a warehouse dataset's settings, with or without Kedro."""

import pyarrow as pa

from kedro_dataprep.engines.declared import declared
from kedro_dataprep.engines.files.destination import Destination
from kedro_dataprep.engines.publish import Output, publish
from kedro_dataprep.engines.run import Run
from kedro_dataprep.engines.warehouse.base import TableDestination, Warehouse
from kedro_dataprep.engines.warehouse.embedded import EmbeddedWarehouse
from kedro_dataprep.engines.warehouse.names import TableName
from kedro_dataprep.engines.warehouse.query import UserQuery
from kedro_dataprep.engines.warehouse.settings import WarehouseSettings
from kedro_dataprep.engines.warehouse.shape import Target
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table import Table
from kedro_dataprep.table.findings import Outcome
from kedro_dataprep.table.source import Source
lazy from kedro_dataprep.engines.bigquery.warehouse import BigQueryWarehouse


def warehouse_for(settings: WarehouseSettings, run: Run) -> Warehouse:
    if not settings.gcp_project:
        return EmbeddedWarehouse(settings, run)
    return BigQueryWarehouse(settings, run)


def open_source(settings: WarehouseSettings, run: Run) -> Source:
    warehouse = warehouse_for(settings, run)
    if settings.table:
        return warehouse.table(TableName.parse(settings.table))
    return warehouse.query(UserQuery.of(settings, run.time))


def load_table(settings: WarehouseSettings, run: Run) -> Table:
    """The table or the query's result. Its rows are not read yet."""
    source = open_source(settings, run)
    return declared(run.scan(source), settings.columns, source.name)


def first_rows(settings: WarehouseSettings, run: Run, count: int) -> pa.Table:
    """What can be shown without a scan: for a query, no rows."""
    if settings.table:
        return warehouse_for(settings, run).first_rows(TableName.parse(settings.table), count)
    return pa.table({name: pa.nulls(0) for name, _ in open_source(settings, run).fields})


def save_table(table: Table, settings: WarehouseSettings, run: Run) -> Outcome:
    if not settings.table:
        raise DataprepError("A query can be read but not written. Give the output a `table`.")
    warehouse = warehouse_for(settings, run)
    target = Target(TableName.parse(settings.table), settings.action, settings.keys)
    rejected = _rejected(warehouse)
    place = TableDestination(warehouse, target)
    output = Output(place, rejected, settings.tolerance, settings.profile)
    return publish(declared(table, settings.columns, settings.table), output, run)


def _rejected(warehouse: Warehouse) -> Destination | TableDestination | None:
    if not (place := warehouse.settings.rejected):
        return None
    if place.table:
        target = Target(TableName.parse(place.table), place.action or "drop")
        return TableDestination(warehouse, target)
    return Destination(str(place.path), action=place.action or "replace", now=warehouse.run.time)
