"""A table or a query in any database that SQLAlchemy can reach, as a Kedro dataset."""

from collections.abc import Mapping
from typing import Any

from kedro_dataprep.datasets.base import TableDataset, TablePreview
from kedro_dataprep.engines.database.settings import DatabaseSettings
from kedro_dataprep.engines.settings import checked_settings
from kedro_dataprep.errors import DataprepError, WouldBillError
lazy from kedro_dataprep.engines.database.reader import exists, take_snapshot
lazy from kedro_dataprep.engines.datarobot.source import DataSource
lazy from kedro_dataprep.engines.declared import declared
lazy from kedro_dataprep.engines.run import Run
lazy from kedro_dataprep.table import Table
lazy from kedro_dataprep.table.source import Source


class DatabaseDataset(TableDataset):
    """An input. Loading it copies the rows to a temporary file, once for all of a run's nodes.

    ```yaml
    orders:
      type: kedro_dataprep.datasets.DatabaseDataset
      url: postgresql+psycopg://db.example.com/shop
      credentials: shop
      table: sales.orders
    ```

    `DatabaseSettings` has the settings.
    """

    def __init__(self, *, metadata: Mapping[str, Any] | None = None, **settings: Any) -> None:
        super().__init__(metadata)
        self.settings = checked_settings(DatabaseSettings, settings)
        self._no_run = self.run
        self._loaded: tuple[Run, Source] | None = None

    @property
    def location(self) -> str:
        return self.settings.name

    def load(self) -> Table:
        # Outside a run, as in a notebook, each load sees the database as it is then.
        if not self._loaded or self._loaded[0] is not self.run or self.run is self._no_run:
            self._loaded = self.run, self._source(self.run.sample_rows)
        table = self.run.scan(self._loaded[1])
        return declared(table, self.settings.columns, self.location) if table.columns else table

    def save(self, data: Table) -> None:
        raise DataprepError(
            f"{self.location} is in a database, which is only read. "
            "Save to a FileDataset, a WarehouseDataset or a VersionedDataset."
        )

    def preview(self, nrows: int = 10) -> TablePreview:
        """The first rows as text, for Kedro-Viz. Only those are fetched."""
        source = self._source(nrows)
        return self._drawn(source.read([field.name for field in source.fields]).read_all())

    def _source(self, most_rows: int | None) -> Source:
        if not self.settings.datarobot.endpoint:
            return take_snapshot(self.settings, most_rows)
        source = DataSource(self.settings)
        if self.run.free_only:
            raise WouldBillError(
                "DataRobot has the connection and the credential. The steps were not checked, "
                "since the columns are known only once it has taken a snapshot."
            )
        return source

    def _release(self) -> None:
        self._loaded = None

    def _exists(self) -> bool:
        return bool(self._source(1)) if self.settings.datarobot.endpoint else exists(self.settings)

    def _describe(self) -> dict[str, Any]:
        return {"source": self.location}
