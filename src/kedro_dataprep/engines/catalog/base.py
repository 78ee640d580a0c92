"""What a dataset's versions offer, wherever they are kept."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from kedro_dataprep.engines.catalog.settings import VersionedSettings
from kedro_dataprep.engines.declared import declared
from kedro_dataprep.engines.files.destination import Destination, Staged
from kedro_dataprep.engines.files.storage import Disk
from kedro_dataprep.engines.publish import Output, publish
from kedro_dataprep.engines.run import Run
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.steps.outputs import typed
from kedro_dataprep.table import Table
from kedro_dataprep.table.source import Source


@dataclass(frozen=True)
class Version:
    """One complete version. Each of its `sources` has at least a `name`."""

    id: str
    created: str
    rows: int | None
    columns: list[dict[str, str]] = field(default_factory=list)
    sources: list[dict[str, str]] = field(default_factory=list)


class Versions(ABC):
    """The versions of one dataset.

    Attributes:
        saved: The id of the version that this object last saved.
    """

    file_format: str

    def __init__(self, settings: VersionedSettings, run: Run) -> None:
        self.settings = settings
        self.run = run
        self.saved: str | None = None

    @abstractmethod
    def ids(self) -> list[str]:
        """Of the complete versions, newest first."""

    @abstractmethod
    def described(self) -> list[Version]:
        """The complete versions, newest first."""

    @abstractmethod
    def source(self, version: str) -> Source: ...

    @abstractmethod
    def staging(self) -> AbstractContextManager[Path]:
        """A local path at which to build the next version."""

    @abstractmethod
    def commit(self, file: Path, table: Table, version: str) -> str:
        """Make a version of the file that holds `table`, set `saved`, and say where it went."""

    def load(self, version: str | None) -> Table:
        """The version with this id, or else the latest."""
        name, ids = self.settings.name, self.ids()
        if not ids:
            raise DataprepError(
                f"The dataset {name!r} has no version in {self.settings.location}. "
                "Run the flow that saves it."
            )
        if version and version not in ids:
            raise DataprepError(
                f"The dataset {name!r} has no version {version!r}. See `dataprep versions {name}`."
            )
        return declared(self.run.scan(self.source(version or ids[0])), self.settings.columns, name)

    def save(self, table: Table, version: str) -> None:
        """Add a version. It has the id `version`, unless the catalog chooses its own."""
        settings, rejected = self.settings, None
        table = declared(table, settings.columns, settings.name)
        if self.file_format == "csv":  # whose writer would not check the types
            table = typed(table)
        if settings.rejected:
            place = vars(settings.rejected)
            rejected = Destination(**place, credentials=settings.credentials, now=self.run.time)
        destination = _NextVersion(self, table, version)
        publish(
            table, Output(destination, rejected, settings.tolerance, settings.profile), self.run
        )


class _NextVersion(Destination):
    """Written as any file is. Its URL is the dataset's, by which runs are compared."""

    def __init__(self, versions: Versions, table: Table, version: str) -> None:
        super().__init__(f"next.{versions.file_format}")
        self.url = versions.settings.location
        self.versions, self.table, self.version = versions, table, version

    def would_erase(self) -> bool:
        return False

    @contextmanager
    def staged(self) -> Iterator[Staged]:
        with self.versions.staging() as path:
            yield _StagedVersion(path, self, Disk())


class _StagedVersion(Staged):
    destination: _NextVersion

    def commit(self) -> str:
        new = self.destination
        return new.versions.commit(self.path, new.table, new.version)
