"""Files on disk or on Cloud Storage, as a Kedro dataset."""

from __future__ import annotations  # Kedro reads those of `save`, which would import pandas

import os
from collections.abc import Mapping
from typing import Any

lazy import pandas as pd

from kedro_dataprep.datasets.base import TableDataset
from kedro_dataprep.engines.files.path_dates import stamped
from kedro_dataprep.engines.files.paths import PathPattern
from kedro_dataprep.engines.files.settings import FileSettings
from kedro_dataprep.engines.files.spool import is_stream, shown
from kedro_dataprep.engines.files.storage import Credentials, storage_for
lazy from kedro_dataprep.engines.files.tables import load_table, save_table
lazy from kedro_dataprep.engines.frames import as_table
lazy from kedro_dataprep.table import Table


class FileDataset(TableDataset):
    """CSV, TSV, JSON, JSON Lines, Parquet or xlsx: one file, a folder or a pattern.

    ```yaml
    orders:
      type: kedro_dataprep.datasets.FileDataset
      path: gs://shop/orders/*.csv
      optional_columns: [coupon]
    ```

    `FileSettings` has the settings.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        metadata: Mapping[str, Any] | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(metadata)
        self.settings = FileSettings.of({"path": os.fspath(path), **settings} if path else settings)

    @property
    def location(self) -> str:
        """The path or URL, with any timestamp filled in."""
        return shown(stamped(self.settings.path, self.run.time))

    @property
    def credentials(self) -> Credentials:
        return self.settings.credentials

    def load(self) -> Table:
        settings = self.settings
        if self.outcome and self.outcome.published:
            settings = settings.as_written(self.outcome.location)
        return load_table(settings, self.run)

    def save(self, data: Table | pd.DataFrame) -> None:
        try:
            save_table(as_table(data, self.run.engine), self.settings, self.run)
        finally:
            self.outcome = self.run.outcomes.get(self.location)

    def _exists(self) -> bool:
        settings = self.settings
        if is_stream(settings.path):
            return True
        pattern = PathPattern(self.location, settings.dates, self.run.time)
        return bool(pattern.files(storage_for(settings.path, settings.credentials)))

    def _describe(self) -> dict[str, Any]:
        return {"path": self.location}
