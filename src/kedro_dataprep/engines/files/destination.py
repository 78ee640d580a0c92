"""Where an output file goes, and how it gets there all at once or not at all."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from kedro_dataprep.engines.files.options import (
    ReadOptions,
    check_choice,
    checked_delimiter,
    format_of,
    is_gzip,
)
from kedro_dataprep.engines.files.path_dates import stamped
from kedro_dataprep.engines.files.storage import Credentials, Entry, Storage, busy, storage_for
from kedro_dataprep.engines.tolerance import Tolerance
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table import Table
from kedro_dataprep.table.findings import Outcome
lazy from kedro_dataprep.engines.files.append import appended
lazy from kedro_dataprep.engines.files.writer import write_file

ACTIONS = ("replace", "create", "append")
WRITTEN_FORMATS = ("csv", "tsv", "jsonl", "json", "parquet")
# Where one is redirected to a file, publishing would replace that file and all that it held.
_STREAM = re.compile(r"-|/dev/std(in|out|err)|/(dev|proc/self)/fd/[0-9]+")


class Layout(NamedTuple):
    """How a file is written. The format is `csv`, `jsonl`, `json` (one array) or `parquet`."""

    format: str
    delimiter: str = ","
    gzip: bool = False


class Destination:
    """An output file.

    Attributes:
        url: The path or `gs://` URL, with any `<timestamp>` filled in from the run's time.
        layout: By default from the extension. A name that ends in `.gz` asks for gzip.
        action: `replace` the file, `create` a new one beside it, or `append` to it.
    """

    def __init__(
        self,
        path: str,
        *,
        format: str | None = None,
        delimiter: str | None = None,
        action: str = "replace",
        credentials: Credentials = None,
        now: datetime | None = None,
    ) -> None:
        if _STREAM.fullmatch(path):
            raise DataprepError(
                f"Cannot write to `{path}`, which stands for a stream. Name a file."
            )
        self.url = stamped(path, now or datetime.now(UTC))
        name = format or format_of(self.url)
        if name == "xlsx" or self.url.lower().endswith(".xls"):
            raise DataprepError(f"Cannot write the workbook {path}. Name a .csv file.")
        check_choice("output format", name, WRITTEN_FORMATS)
        check_choice("action", action, ACTIONS)
        separator = checked_delimiter(delimiter) or ("\t" if name == "tsv" else ",")
        self.layout = Layout("csv" if name == "tsv" else name, separator, is_gzip(self.url))
        self.read_options = ReadOptions(format=name, delimiter=delimiter)
        self.action = action
        self.credentials = credentials
        if any(mark in self.url for mark in ("*", "<date:", "<regex:")) or path.endswith("/"):
            raise DataprepError(f"Cannot write {path}: an output is one file, named in full.")
        if action == "append" and name == "json":
            raise DataprepError(f"Cannot append to the JSON array {path}. Name a .jsonl file.")
        if self.layout.gzip and name == "parquet":
            raise DataprepError(f"Parquet is compressed already. Take the .gz off {path}.")

    def would_erase(self) -> bool:
        storage = storage_for(self.url, self.credentials)
        return self.action == "replace" and storage.entry(self.url) is not None

    @contextmanager
    def staged(self) -> Iterator[Staged]:
        """A local file to write in this format. Nothing is published until its `commit()`."""
        storage = storage_for(self.url, self.credentials)
        with storage.staging(self.url) as path:
            yield Staged(path, self, storage)


@dataclass
class Staged:
    """An output in the making, at `path`. Write it, `prepare` it, then `commit` it."""

    path: Path
    destination: Destination
    storage: Storage = field(repr=False)
    _extends: Entry | None = None

    def write(self, table: Table, tolerance: Tolerance) -> Outcome:
        return write_file(table, self.path, self.destination.layout, tolerance=tolerance)

    def prepare(self) -> None:
        """Put the old rows first, if this appends. Only the storage can refuse it after that."""
        destination = self.destination
        if destination.action == "append" and (entry := self.storage.entry(destination.url)):
            self.path = appended(self.storage, entry, self.path, destination)
            self._extends = entry

    def commit(self) -> str:
        """Publish the file, and say where it went."""
        url, storage, action = self.destination.url, self.storage, self.destination.action
        if action == "create":
            free = (name for name in _numbered(url) if not storage.exists(name))
            return next(name for name in free if storage.put(self.path, name, overwrite=False))
        if self._extends:
            storage.put_over(self.path, self._extends)
        elif not storage.put(self.path, url, overwrite=action == "replace"):
            raise busy(url)
        return url


def _numbered(url: str) -> Iterator[str]:
    """`out.csv.gz`, `out_1.csv.gz`, `out_2.csv.gz` and so on."""
    ending = "".join(PurePosixPath(url).suffixes[-2 if is_gzip(url) else -1 :])
    yield url
    yield from (f"{url.removesuffix(ending)}_{number}{ending}" for number in count(1))
