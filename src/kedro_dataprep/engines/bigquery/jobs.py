"""BigQuery jobs: labelled, capped, run once however often a request is repeated, and cancelled."""

import re
import time
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from google.api_core.exceptions import GoogleAPIError, NotFound, RetryError
from google.auth.exceptions import GoogleAuthError
from google.cloud import bigquery
from requests import RequestException

from kedro_dataprep.errors import DataprepError

DEFAULT_MAX_BYTES_BILLED = 2**40
MOST_ATTEMPTS = 3
REQUEST: dict[str, Any] = {"retry": bigquery.DEFAULT_RETRY.with_timeout(180), "timeout": 60}
FAILURES = (GoogleAPIError, GoogleAuthError, RequestException)
SIGN_IN = "Sign in with `gcloud auth application-default login`, or give the dataset `credentials`."
_PASSING = re.compile("(job)?(backendError|internalError|rateLimitExceeded)", re.IGNORECASE)

Parameters = Sequence[bigquery.ScalarQueryParameter | bigquery.ArrayQueryParameter]
Job = Any


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Turn a refusal by BigQuery, or a failure to reach it, into a message."""
    try:
        yield
    except FAILURES as error:
        cause = error.cause if isinstance(error, RetryError) else error
        details = [each for each in getattr(cause, "errors", ()) if isinstance(each, dict)]
        reason = details[0].get("message") if details else getattr(cause, "message", cause)
        signed_out = isinstance(cause, GoogleAuthError) or getattr(cause, "code", None) == 401
        advice = f" {SIGN_IN}" if signed_out else ""
        raise DataprepError(f"Cannot {doing}: {str(reason).rstrip('.')}.{advice}") from error


class Jobs:
    """Runs each job to its end."""

    def __init__(self, client: bigquery.Client, labels: Mapping[str, str], cap: int) -> None:
        self._client = client
        self._labels = {"tool": "kedro-dataprep"} | {
            key: re.sub(r"[^a-z0-9_-]", "_", text.lower())[:63] for key, text in labels.items()
        }
        self._cap = cap
        self._running: dict[str, str] = {}

    def dry_run(self, sql: str, parameters: Parameters = ()) -> bigquery.QueryJob:
        """What a query would return and scan. This is free."""
        config = bigquery.QueryJobConfig(
            dry_run=True, use_query_cache=False, query_parameters=parameters, labels=self._labels
        )
        return self._client.query(sql, config, job_retry=None, **REQUEST)

    def query(
        self, sql: str, location: str, parameters: Parameters = (), **options: Any
    ) -> bigquery.QueryJob:
        config = bigquery.QueryJobConfig(
            query_parameters=parameters,
            labels=self._labels,
            maximum_bytes_billed=self._cap,
            **options,
        )
        job: bigquery.QueryJob = self._run(
            lambda **job: self._client.query(sql, config, job_retry=None, **job, **REQUEST),
            location,
        )
        return job

    def fill(self, table: str, sql: str, location: str, parameters: Parameters = ()) -> None:
        """Make a query's result a table's columns and rows, in one step."""
        self.query(sql, location, parameters, destination=table, write_disposition="WRITE_TRUNCATE")

    def load(self, files: Path | Sequence[str], table: str, location: str, **options: Any) -> None:
        """Fill a table from a local file, or from objects on Cloud Storage."""
        config = bigquery.LoadJobConfig(
            labels=self._labels, write_disposition="WRITE_TRUNCATE", **options
        )
        if config.source_format == "PARQUET":
            lists = bigquery.ParquetOptions()  # type: ignore[no-untyped-call]
            lists.enable_list_inference = True  # or arrays arrive empty
            config.parquet_options = lists

        def start(**job: Any) -> Job:
            if not isinstance(files, Path):
                return self._client.load_table_from_uri(
                    files, table, job_config=config, **job, **REQUEST
                )
            with files.open("rb") as file:
                return self._client.load_table_from_file(file, table, job_config=config, **job)

        self._run(start, location)

    def export(self, table: str, pattern: str, location: str, **options: Any) -> None:
        config = bigquery.ExtractJobConfig(labels=self._labels, **options)  # type: ignore[no-untyped-call]
        extract = self._client.extract_table
        self._run(
            lambda **job: extract(table, pattern, job_config=config, **job, **REQUEST), location
        )

    def cancel_all(self) -> None:
        for job_id in list(self._running):
            self._cancel(job_id)

    def _run(self, start: Callable[..., Job], location: str) -> Job:
        """A new id is used only once the last job is known to have failed, and so done nothing."""
        for _ in range(MOST_ATTEMPTS):
            job = self._finished(start, f"dataprep_{uuid.uuid4().hex}", location)
            if not job.error_result:
                return job
            if not _PASSING.fullmatch(reason := job.error_result.get("reason", "")):
                break
        message = f"The BigQuery job {job.job_id} failed: {job.error_result.get('message')}"
        if reason == "bytesBilledLimitExceeded":
            message += " Nothing was billed. Read less, or raise the variable max_bytes_billed."
        raise DataprepError(message)

    def _finished(self, start: Callable[..., Job], job_id: str, location: str) -> Job:
        self._running[job_id] = location
        try:
            with explained(f"run the BigQuery job {job_id}"):
                job = self._started(start, job_id, location)
            with explained(f"learn whether the BigQuery job {job_id} has written its table"):
                pause = 0.05
                while job.state != "DONE":
                    time.sleep(pause := min(pause * 1.5, 2))
                    job.reload(**REQUEST)
        except BaseException:  # Ctrl-C above all: a job would go on, and be billed
            self._cancel(job_id)
            raise
        self._running.pop(job_id, None)
        return job

    def _started(self, start: Callable[..., Job], job_id: str, location: str) -> Job:
        try:
            return start(job_id=job_id, location=location)
        except FAILURES:
            # If only the reply was lost, the job exists, and the client's own retry was refused.
            with suppress(NotFound):
                return self._client.get_job(job_id, location=location, **REQUEST)
            raise

    def _cancel(self, job_id: str) -> None:
        if location := self._running.pop(job_id, None):
            with suppress(*FAILURES):
                once: dict[str, Any] = {"retry": None, "timeout": 10}
                self._client.cancel_job(job_id, location=location, **once)
