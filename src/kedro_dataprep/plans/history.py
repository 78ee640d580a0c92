"""The record and the report that each run leaves under `{root}/runs/<plan>/`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from kedro_dataprep.engines.files.ahead import ahead
from kedro_dataprep.engines.files.storage import Entry, Storage
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.plans.result import RunResult

VERSION = 1


class History:
    """The runs under one root."""

    def __init__(self, root: str, storage: Storage) -> None:
        self._folder = f"{root}/runs"
        self._storage = storage

    def url(self, result: RunResult, extension: str = "json") -> str:
        return f"{self._folder_of(result.plan)}/{_file_name(result.id)}.{extension}"

    def write(self, result: RunResult, report: str = "") -> None:
        if report:
            self._storage.write(self.url(result, "html"), report.encode())
        record = {"version": VERSION, **msgspec.to_builtins(result, enc_hook=str)}
        self._storage.write(self.url(result), msgspec.json.encode(record))

    def entries(self, plan: str | None = None) -> list[Entry]:
        """The records of one plan, or of all, newest first."""
        if plan:
            folders = [self._folder_of(plan)]
        else:
            listed = self._storage.entries(self._folder)
            folders = [entry.url for entry in listed if entry.is_folder and entry.name != "locks"]
        entries = (entry for folder in folders for entry in self._storage.entries(folder))
        records = (e for e in entries if e.name.endswith(".json") and not e.name.startswith("."))
        return sorted(records, key=lambda entry: entry.name, reverse=True)

    def read(self, entry: Entry) -> RunResult:
        try:
            record = msgspec.json.decode(self._storage.read(entry.url), type=dict[str, Any])
            if record.get("version") != VERSION:
                raise DataprepError(f"{entry.url} is not a run record that this release can read.")
            return msgspec.convert(record, RunResult)
        except msgspec.MsgspecError as error:
            raise DataprepError(f"{entry.url} is not a whole run record: {error}.") from error

    def readable(self, entries: Sequence[Entry]) -> Iterator[RunResult]:
        """Each record in turn. A damaged one is passed over, since it must not stop a run."""

        def attempt(entry: Entry) -> RunResult | None:
            try:
                return self.read(entry)
            except DataprepError:
                return None

        return filter(None, ahead(attempt, entries, self._storage.requests_at_once))

    def remove(self, entry: Entry) -> None:
        self._storage.remove(f"{entry.url.removesuffix('.json')}.html")
        self._storage.remove(entry.url)

    def _folder_of(self, plan: str) -> str:
        return f"{self._folder}/{'locks_' if plan == 'locks' else _file_name(plan)}"


def _file_name(text: str) -> str:
    return re.sub(r"[^\w.+-]|^\.", "_", text)
