"""The Vertex AI batch prediction task."""

import json
import logging
import re
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from pydantic import Field

from kedro_dataprep.engines import transport
from kedro_dataprep.errors import DataprepError, counted
from kedro_dataprep.plans import logs
from kedro_dataprep.plans.tasks.base import Done, Project, Task
from kedro_dataprep.plans.tasks.placeholders import fill_text, fill_url
from kedro_dataprep.plans.tasks.references import References

Job = dict[str, Any]

LABEL = "dataprep-request"
SUCCEEDED = {"SUCCEEDED", "PARTIALLY_SUCCEEDED"}
STOPPED = {*SUCCEEDED, "FAILED", "CANCELLED", "EXPIRED", "PAUSED"}
ATTEMPTS = 5
FORMATS = {"csv": "csv", "jsonl": "jsonl", "ndjson": "jsonl"}


class VertexTask(Task):
    """Submits a batch prediction job and waits for its end.

    Attributes:
        model: An id in this project and region, or a whole `projects/...` name.
        input: A `gs://` file or a BigQuery table.
        output: A `gs://` folder or a BigQuery dataset.
        allowed_failures: How many rows may go without a prediction.
        timeout: Seconds after which the job is cancelled.
    """

    project: str
    region: str
    model: str
    input: str
    output: str
    machine_type: str = "n1-standard-4"
    replicas: int = Field(1, ge=1)
    allowed_failures: int = Field(0, ge=0)
    timeout: float = Field(86_400, gt=0)
    poll_seconds: float = Field(30, gt=0)
    endpoint: str = ""

    def check(self, references: References) -> None:
        super().check(references)
        self._api(references)
        if "tasks." not in self.output:
            _output_config(fill_text(self.output, references.value))

    def run(self, references: References, project: Project) -> Done:
        api = self._api(references)
        label = uuid.uuid4().hex
        request = self._request(references, api.parent, label)
        job = None
        try:
            job = api.submit(request, label)
            logs.say(f"Waiting for the Vertex AI job {job['name']}.")
            job = self._wait(api, job)
        except BaseException as error:
            # A job that nobody waits for would go on costing money, and write its output late.
            if job or not isinstance(error, DataprepError):
                api.cancel(job, label)
            raise
        return self._judge(job)

    def _api(self, references: References) -> _Api:
        project, region = (fill_text(t, references.value) for t in (self.project, self.region))
        for what, name, form in [("project", project, r"[\w.:-]+"), ("region", region, r"[\w-]+")]:
            if not re.fullmatch(form, name):
                raise DataprepError(f"{name!r} is not a Google Cloud {what}. Set the {what}.")
        endpoint = fill_url(self.endpoint, references.value).rstrip("/")
        endpoint = endpoint or f"https://{region}-aiplatform.googleapis.com"
        transport.check_address(endpoint, with_credentials=True)
        parent = f"projects/{project}/locations/{region}"
        return _Api(endpoint, parent, references, pause=min(self.poll_seconds, 2))

    def _request(self, references: References, parent: str, label: str) -> Job:
        model = fill_text(self.model, references.value)
        source = _input_config(fill_text(self.input, references.value))
        output = fill_text(self.output, references.value)
        return {
            "displayName": f"{references.result.plan} {references.result.id}"[:128],
            "model": model if model.startswith("projects/") else f"{parent}/models/{model}",
            "labels": {LABEL: label},
            "inputConfig": source,
            "outputConfig": _output_config(output, source["instancesFormat"]),
            "dedicatedResources": {
                "machineSpec": {"machineType": self.machine_type},
                "startingReplicaCount": self.replicas,
                "maxReplicaCount": self.replicas,
            },
        }

    def _wait(self, api: _Api, job: Job) -> Job:
        deadline = time.monotonic() + self.timeout
        while _state(job) not in STOPPED:
            if time.monotonic() > deadline:
                raise DataprepError(f"The job {job['name']} took more than {self.timeout:g} s.")
            time.sleep(min(self.poll_seconds, self.timeout))
            job = api.call("GET", job["name"], retries=ATTEMPTS)
        return job

    def _judge(self, job: Job) -> Done:
        name, state = job["name"], _state(job)
        problems = [job.get("error", {}), *job.get("partialFailures", [])]
        reason = next((f" {p['message']}" for p in problems if p.get("message")), "")
        if state not in SUCCEEDED:
            raise DataprepError(f"The job {name} stopped in the state {state}.{reason}")
        # Counts come as text, a zero is left out, and -1 stands for unknown.
        stats = job.get("completionStats", {})
        done, failed, incomplete = (
            int(stats.get(f"{kind}Count", 0)) for kind in ("successful", "failed", "incomplete")
        )
        missed = max(failed, 0) + max(incomplete, 0)
        location = _location(job.get("outputInfo", {}))
        if missed > self.allowed_failures or (missed and not done):
            raise DataprepError(
                f"The job {name} made no prediction for {counted(missed, 'row')}, and "
                f"allowed_failures is {self.allowed_failures}. See {location}.{reason}"
            )
        if not missed and (state == "PARTIALLY_SUCCEEDED" or job.get("partialFailures")):
            raise DataprepError(f"The job {name} succeeded only in part. See {location}.{reason}")
        rows = counted(done, "prediction") if done > 0 else "Predictions"
        return Done(
            f"{rows} in {location}" + (f"; {counted(missed, 'row')} failed" if missed else ""),
            {"job": name, "location": location, "rows": done, "failed_rows": missed},
            job,
        )


@dataclass(frozen=True)
class _Api:
    endpoint: str
    parent: str
    references: References
    pause: float

    def call(
        self, method: str, path: str, body: Job | None = None, retries: int = 0, timeout: float = 60
    ) -> Job:
        token = self.references.value("google.access_token", self.endpoint)
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        content = None if body is None else json.dumps(body).encode()
        request = transport.Request(method, f"{self.endpoint}/v1/{path}", headers, content, timeout)
        secrets = self.references.secrets
        reply = transport.send(request, secrets, retries=retries, backoff=self.pause)
        if not isinstance(reply.content, dict):
            raise transport.HttpError(f"{self.endpoint} did not answer in JSON.")
        return reply.content

    def submit(self, request: Job, label: str) -> Job:
        """The API has no idempotency key, so after a lost reply the job is sought by its label."""
        attempt = 0
        while True:
            try:
                return self.call("POST", f"{self.parent}/batchPredictionJobs", request)
            except transport.HttpError as error:
                if error.status is None or error.status >= 500:
                    return self._recover(label, error)
                attempt += 1
                if error.status != 429 or attempt == ATTEMPTS:
                    raise
                time.sleep(min(max(error.wait, self.pause * 2**attempt), transport.LONGEST_WAIT))

    def _recover(self, label: str, error: transport.HttpError) -> Job:
        for attempt in range(ATTEMPTS):
            with suppress(transport.HttpError):
                if job := self._find(label):
                    return job
            time.sleep(self.pause * 2**attempt)
        raise DataprepError(
            f"{error} No job with the label {LABEL}={label} has appeared. "
            "It was not submitted again, in case it still does."
        )

    def _find(self, label: str) -> Job | None:
        query = urlencode({"filter": f"labels.{LABEL}={label}"})
        listing = self.call("GET", f"{self.parent}/batchPredictionJobs?{query}", timeout=10)
        return next(iter(listing.get("batchPredictionJobs", [])), None)

    def cancel(self, job: Job | None, label: str) -> None:
        try:
            if job := job or self._find(label):
                self.call("POST", f"{job['name']}:cancel", {}, retries=1, timeout=5)
                logs.say(f"Cancelled the Vertex AI job {job['name']}.")
        except DataprepError as error:
            logs.say(f"The job labelled {LABEL}={label} may still run: {error}", logging.WARNING)


def _state(job: Job) -> str:
    return str(job.get("state", "")).removeprefix("JOB_STATE_")


def _input_config(location: str) -> Job:
    if not location.startswith("gs://"):
        return {"instancesFormat": "bigquery", "bigquerySource": {"inputUri": _bigquery(location)}}
    if (kind := FORMATS.get(location.rpartition(".")[2].lower())) is None:
        raise DataprepError(f"Vertex AI reads .csv and .jsonl files, not {location}.")
    return {"instancesFormat": kind, "gcsSource": {"uris": [location]}}


def _output_config(location: str, input_format: str = "csv") -> Job:
    if location.startswith("gs://"):
        kind = "jsonl" if input_format == "jsonl" else "csv"
        return {"predictionsFormat": kind, "gcsDestination": {"outputUriPrefix": location}}
    destination = {"outputUri": _bigquery(location)}
    return {"predictionsFormat": "bigquery", "bigqueryDestination": destination}


def _bigquery(location: str) -> str:
    name = location.removeprefix("bq://")
    if not name or "/" in name:
        raise DataprepError(
            f"Vertex AI cannot reach {location!r}. Set root to a gs:// URL, or use BigQuery."
        )
    return f"bq://{name}"


def _location(output: dict[str, str]) -> str:
    keys = ("gcsOutputDirectory", "bigqueryOutputDataset", "bigqueryOutputTable")
    return ".".join(output[key] for key in keys if key in output)
