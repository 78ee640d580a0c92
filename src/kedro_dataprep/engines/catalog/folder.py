"""A dataset's versions in a folder, on disk or on Cloud Storage.

A version is `<id>.parquet` and `<id>.json`. The JSON is written last, and makes it visible.
"""

import re
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
import pyarrow.parquet as pq

from kedro_dataprep.engines.catalog.base import Version, Versions
from kedro_dataprep.engines.catalog.settings import VersionedSettings
from kedro_dataprep.engines.files.ahead import ahead
from kedro_dataprep.engines.files.source import open_files
from kedro_dataprep.engines.files.storage import storage_for
from kedro_dataprep.engines.run import Run
from kedro_dataprep.engines.snapshot import Snapshot
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table import Table
from kedro_dataprep.table.arrow import kind_of
from kedro_dataprep.table.source import Source

FORMAT_VERSION = 1
VERSION_ID = re.compile(r"\d{4}-\d\d-\d\dT\d\d\.\d\d\.\d\d\.\d{3}Z")
"""Kedro's timestamps, whose order as text is their order in time."""


class FolderVersions(Versions):
    file_format = "parquet"

    def __init__(self, settings: VersionedSettings, run: Run) -> None:
        if not re.fullmatch(r"\w([\w .()+-]*[\w)])?", settings.name):
            raise DataprepError(
                f"{settings.name!r} cannot name a dataset, since it names its folder too. "
                "Use letters and digits, with spaces or any of _ - . + ( ) between them."
            )
        super().__init__(settings, run)
        self._folder = settings.location
        self._storage = storage_for(self._folder, settings.credentials)

    def ids(self) -> list[str]:
        files = (entry.name.rpartition(".") for entry in self._storage.entries(self._folder))
        found = (stem for stem, _, ending in files if ending == "json")
        return sorted(filter(VERSION_ID.fullmatch, found), reverse=True)

    def described(self) -> list[Version]:
        return list(ahead(self._metadata, self.ids(), self._storage.requests_at_once))

    def source(self, version: str) -> Source:
        self._metadata(version)  # a later format may keep its rows another way
        url = f"{self._folder}/{version}.parquet"
        return open_files(url, credentials=self.settings.credentials)

    def staging(self) -> AbstractContextManager[Path]:
        # Under one name, so that each run clears what a killed one left.
        return self._storage.staging(f"{self._folder}/next.parquet")

    def commit(self, file: Path, table: Table, version: str) -> str:
        with pq.ParquetFile(file) as stored:
            rows, schema = stored.metadata.num_rows, stored.schema_arrow
        columns = [{"name": column.name, "type": kind_of(column.type).sql} for column in schema]
        sources = [
            dict(source.origin) if isinstance(source, Snapshot) else {"name": source.name}
            for source in table.sources
        ]
        created = datetime.now(UTC).isoformat(timespec="seconds")
        described = vars(Version(version, created, rows, columns, sources))
        metadata = {"format_version": FORMAT_VERSION, "dataset": self.settings.name, **described}
        url = f"{self._folder}/{version}"
        if not self._storage.put(file, f"{url}.parquet", overwrite=False):
            raise DataprepError(f"{url}.parquet exists, and versions never change. Run it again.")
        self._storage.write(f"{url}.json", msgspec.json.format(msgspec.json.encode(metadata)))
        self.saved = version
        return f"{url}.parquet"

    def _metadata(self, version: str) -> Version:
        url = f"{self._folder}/{version}.json"
        try:
            metadata = msgspec.json.decode(self._storage.read(url), type=dict[str, Any])
            if metadata.get("format_version") != FORMAT_VERSION:
                raise DataprepError(
                    f"{url} is in a format that this release cannot read. Upgrade kedro-dataprep."
                )
            return msgspec.convert(metadata, Version)
        except msgspec.MsgspecError as error:
            raise DataprepError(
                f"{url} is damaged: {error}. Restore it, or delete it to withdraw that version."
            ) from None
