"""A table or a query, in BigQuery or the embedded warehouse, as a Kedro dataset."""

from __future__ import annotations  # Kedro reads those of `save`, which would import pandas

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

lazy import pandas as pd

from kedro_dataprep.datasets.base import TableDataset, TablePreview
from kedro_dataprep.engines.settings import checked_settings
from kedro_dataprep.engines.warehouse.names import TableName
from kedro_dataprep.engines.warehouse.settings import WarehouseSettings
lazy from kedro_dataprep.engines.frames import as_table
lazy from kedro_dataprep.engines.warehouse.query import UserQuery
lazy from kedro_dataprep.engines.warehouse.tables import (
    first_rows,
    load_table,
    save_table,
    warehouse_for,
)
lazy from kedro_dataprep.table import Table


class WarehouseDataset(TableDataset):
    """A table by name, or a GoogleSQL query with variables.

    ```yaml
    orders:
      type: kedro_dataprep.datasets.WarehouseDataset
      root: ${var:root}
      project: ${var:gcp_project}
      table: shop.orders
      action: append
    ```

    `WarehouseSettings` has the settings.
    """

    def __init__(self, *, metadata: Mapping[str, Any] | None = None, **settings: Any) -> None:
        super().__init__(metadata)
        self.settings = checked_settings(WarehouseSettings, settings)

    @property
    def location(self) -> str:
        """`bq://project.dataset.table` or a table's file. A query has its file, or its text."""
        settings = self.settings
        if settings.table:
            return settings.location(TableName.parse(settings.table))
        return settings.sql_file or " ".join(str(settings.sql).split())

    def reads(self) -> list[str]:
        """The location of each table that loading this would read."""
        return [self.settings.location(name) for name in self._tables()]

    def load(self) -> Table:
        settings = self.settings
        if self.outcome and self.outcome.published:  # `create` may have chosen another name
            settings = replace(settings, table=str(settings.sibling(self.outcome.location)))
        return load_table(settings, self.run)

    def save(self, data: Table | pd.DataFrame) -> None:
        try:
            save_table(as_table(data, self.run.engine), self.settings, self.run)
        finally:
            self.outcome = self.run.outcomes.get(self.location)

    def preview(self, nrows: int = 10) -> TablePreview:
        """A table's first rows, or only the columns of a query, whose rows would cost a scan."""
        return self._drawn(first_rows(self.settings, self.run, nrows))

    def _tables(self) -> list[TableName]:
        if self.settings.table:
            return [TableName.parse(self.settings.table)]
        return list(UserQuery.of(self.settings, self.run.time).table_names)

    def _exists(self) -> bool:
        return all(map(warehouse_for(self.settings, self.run).exists, self._tables()))

    def _describe(self) -> dict[str, Any]:
        return {"location": self.location}
