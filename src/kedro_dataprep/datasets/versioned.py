"""A named dataset that keeps every version, as a Kedro dataset."""

from __future__ import annotations  # Kedro reads those of `save`, which would import pandas

from collections.abc import Mapping
from typing import Any

from kedro.io.core import Version, generate_timestamp
lazy import pandas as pd

from kedro_dataprep.datasets.base import TableDataset
from kedro_dataprep.engines.catalog.settings import VersionedSettings
from kedro_dataprep.engines.settings import checked_settings
from kedro_dataprep.errors import DataprepError
lazy from kedro_dataprep.engines.catalog.base import Versions
lazy from kedro_dataprep.engines.catalog.folder import VERSION_ID, FolderVersions
lazy from kedro_dataprep.engines.datarobot.versions import DataRobotVersions
lazy from kedro_dataprep.engines.frames import as_table
lazy from kedro_dataprep.table import Table


class VersionedDataset(TableDataset):
    """Each save adds a version. A load gives the one pinned, the one just saved, or the latest.

    ```yaml
    orders:
      type: kedro_dataprep.datasets.VersionedDataset
      root: ${var:root}
      name: orders
    ```

    `VersionedSettings` has the settings. `kedro run --load-versions orders:ID` pins a version.
    """

    versioned = True
    """Has Kedro pass `version`. Its versioned base class would take a file for a whole version."""

    def __init__(
        self,
        *,
        version: Version | None = None,
        metadata: Mapping[str, Any] | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(metadata)
        self.settings = checked_settings(VersionedSettings, settings)
        self._pinned: str | None = version.load if version else None
        self._next: str | None = version.save if version else None
        self._saved: str | None = None

    @property
    def location(self) -> str:
        return self.settings.location

    def versions(self) -> Versions:
        if self.settings.datarobot.endpoint:
            return DataRobotVersions(self.settings, self.run)
        return FolderVersions(self.settings, self.run)

    def load(self) -> Table:
        return self.versions().load(self._pinned or self._saved)

    def save(self, data: Table | pd.DataFrame) -> None:
        if self.outcome is None and self.location in self.run.outcomes:
            raise DataprepError(
                f"Two outputs of this run are both named {self.settings.name!r}. Rename one."
            )
        # Kedro offers the run's id, which serves once, and only if it is a time.
        offered, self._next = self._next or "", None
        version = offered if VERSION_ID.fullmatch(offered) else generate_timestamp()
        versions = self.versions()
        try:
            versions.save(as_table(data, self.run.engine), version)
        finally:
            self.outcome = self.run.outcomes.get(self.location)
        self._saved = versions.saved

    def _exists(self) -> bool:
        ids = self.versions().ids()
        return self._pinned in ids if self._pinned else bool(ids)

    def _describe(self) -> dict[str, Any]:
        return {"location": self.location, "version": self._pinned}
