"""One project's BigQuery, as one account sees it: tables, scratch space and reading."""

import itertools
import os
import threading
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import google.auth
import pyarrow as pa
from google.api_core.exceptions import NotFound
from google.auth.credentials import AnonymousCredentials, Credentials
from google.cloud import bigquery
from google.oauth2 import service_account
lazy import grpc
lazy from google.cloud.bigquery_storage import BigQueryReadClient
lazy from google.cloud.bigquery_storage_v1 import types

from kedro_dataprep.engines.bigquery.jobs import FAILURES, REQUEST, Jobs, explained
from kedro_dataprep.engines.warehouse.names import TableName
from kedro_dataprep.errors import DataprepError

SCRATCH_HOURS = 24
EMULATOR, READ_EMULATOR = "BIGQUERY_EMULATOR_HOST", "BIGQUERY_STORAGE_EMULATOR_HOST"
_SCOPES = ["https://www.googleapis.com/auth/cloud-platform"]
_EVERYONE_IN_THE_PROJECT = {"projectReaders", "projectWriters"}


class Connection:
    def __init__(
        self, project: str, key: Mapping[str, Any] | None, labels: Mapping[str, str], cap: int
    ) -> None:
        self.project = project
        with explained("sign in to BigQuery"):
            self._credentials = _credentials(key)
        self.client = bigquery.Client(project, self._credentials)
        self.jobs = Jobs(self.client, labels, cap)
        self._scratch: dict[str, str] = {}
        self._serials = itertools.count(1)
        self._lock = threading.Lock()

    def table(self, name: TableName) -> bigquery.Table | None:
        with explained(f"look up the table {name}"), suppress(NotFound):
            return self.client.get_table(self._dataset(name).table(name.table), **REQUEST)
        return None

    def location_of(self, name: TableName) -> str | None:
        """Where the table's dataset is, if that exists."""
        with explained(f"look up the dataset of {name}"), suppress(NotFound):
            return usual_spelling(self.client.get_dataset(self._dataset(name), **REQUEST).location)
        return None

    def create_dataset(self, name: TableName, location: str) -> None:
        dataset = bigquery.Dataset(self._dataset(name))
        dataset.location = location
        with explained(f"create the dataset of {name}"):
            self.client.create_dataset(dataset, exists_ok=True, **REQUEST)

    def _dataset(self, name: TableName) -> bigquery.DatasetReference:
        return bigquery.DatasetReference(name.project or self.project, name.dataset)

    def scratch_table(self, location: str) -> str:
        """The name for a table that goes when the run ends, or within a day if it is killed."""
        with self._lock:
            if location not in self._scratch:
                self._create_scratch(location)
            return f"{self._scratch[location]}.table_{next(self._serials)}"

    def _create_scratch(self, location: str) -> None:
        name = f"_dataprep_{uuid.uuid4().hex}"  # the underscore hides it
        dataset = bigquery.Dataset(bigquery.DatasetReference(self.project, name))
        dataset.location = location
        dataset.default_table_expiration_ms = SCRATCH_HOURS * 3_600_000
        with explained(f"create a temporary dataset in {self.project}"):
            dataset = self.client.create_dataset(dataset, exists_ok=True, **REQUEST)
            self._scratch[location] = f"{self.project}.{name}"
            # It will hold copies of rows that the project's other members may not be meant to see.
            granted = dataset.access_entries
            private = [each for each in granted if each.entity_id not in _EVERYONE_IN_THE_PROJECT]
            if private != granted:
                dataset.access_entries = private
                self.client.update_dataset(dataset, ["access_entries"], **REQUEST)

    def read(self, table: str, names: Sequence[str], condition: str) -> Iterator[pa.RecordBatch]:
        """Stream some columns of the rows that meet a condition, by the Storage Read API."""
        wanted = types.ReadSession(
            table="projects/{}/datasets/{}/tables/{}".format(*table.rsplit(".", 2)),
            data_format=types.DataFormat.ARROW,
            read_options={"selected_fields": list(names), "row_restriction": condition},
        )
        with explained(f"read {table}"):
            session = self._reader.create_read_session(
                parent=f"projects/{self.project}", read_session=wanted, max_stream_count=1
            )
            for stream in session.streams:
                schema = pa.ipc.read_schema(pa.py_buffer(session.arrow_schema.serialized_schema))
                for reply in self._reader.read_rows(stream.name):  # type: ignore[no-untyped-call]
                    rows = pa.py_buffer(reply.arrow_record_batch.serialized_record_batch)
                    yield pa.ipc.read_record_batch(rows, schema).select(names)

    @cached_property
    def _reader(self) -> BigQueryReadClient:
        if not os.environ.get(EMULATOR):
            return BigQueryReadClient(credentials=self._credentials)  # type: ignore[no-untyped-call]
        if not (address := os.environ.get(READ_EMULATOR)):
            raise DataprepError(f"{EMULATOR} is set, so set {READ_EMULATOR} to its gRPC address.")
        channel = grpc.insecure_channel(address, [("grpc.max_receive_message_length", -1)])
        transport: Any = BigQueryReadClient.get_transport_class("grpc")
        return BigQueryReadClient(transport=transport(channel=channel))  # type: ignore[no-untyped-call]

    def close(self) -> None:
        self.jobs.cancel_all()
        patience: dict[str, Any] = {"retry": REQUEST["retry"].with_timeout(10), "timeout": 30}
        while self._scratch:
            with suppress(*FAILURES):  # its tables expire in any case
                self.client.delete_dataset(self._scratch.popitem()[1], True, **patience)


def usual_spelling(location: str | None) -> str:
    """`US` and `europe-west1`, so that locations can be compared."""
    return location.lower() if location and "-" in location else (location or "US").upper()


def _credentials(key: Mapping[str, Any] | None) -> Credentials:
    if os.environ.get(EMULATOR):  # it wants no token, and must not be sent a real one
        return AnonymousCredentials()  # type: ignore[no-untyped-call]
    if not key:
        return google.auth.default(_SCOPES)[0]
    try:
        found: Credentials = service_account.Credentials.from_service_account_info(key)  # type: ignore[no-untyped-call]
    except ValueError, TypeError:  # the error's own text may quote the key
        raise DataprepError("`credentials` must be the whole key of a service account.") from None
    return found
