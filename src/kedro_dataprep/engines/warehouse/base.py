"""What BigQuery and the embedded warehouse both do."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass

import pyarrow as pa

from kedro_dataprep.engines.publish import Staged
from kedro_dataprep.engines.run import Run
from kedro_dataprep.engines.warehouse.names import TableName
from kedro_dataprep.engines.warehouse.query import UserQuery
from kedro_dataprep.engines.warehouse.settings import WarehouseSettings
from kedro_dataprep.engines.warehouse.shape import Target
from kedro_dataprep.table.source import Source


class Warehouse(ABC):
    """Tables by name. Opening a table or a query learns its columns and reads no rows."""

    def __init__(self, settings: WarehouseSettings, run: Run) -> None:
        self.settings = settings
        self.run = run

    @abstractmethod
    def exists(self, name: TableName) -> bool: ...

    @abstractmethod
    def table(self, name: TableName) -> Source: ...

    @abstractmethod
    def query(self, query: UserQuery) -> Source: ...

    @abstractmethod
    def first_rows(self, name: TableName, count: int) -> pa.Table:
        """Some of a table's rows, without a scan."""

    @abstractmethod
    def staged(self, target: Target) -> AbstractContextManager[Staged]:
        """A place for the target's new rows. The target does not change until they commit."""


@dataclass(frozen=True)
class TableDestination:
    """A table, as `publish` wants it."""

    warehouse: Warehouse
    target: Target

    @property
    def url(self) -> str:
        return self.warehouse.settings.location(self.target.name)

    def would_erase(self) -> bool:
        replaces = self.target.action in ("truncate", "drop")
        return replaces and self.warehouse.exists(self.target.name)

    def staged(self) -> AbstractContextManager[Staged]:
        return self.warehouse.staged(self.target)
