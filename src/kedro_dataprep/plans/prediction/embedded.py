"""Decides whether the embedded service answers a task, and gets it ready."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import Field

from kedro_dataprep.engines.files.storage import storage_for
from kedro_dataprep.errors import DataprepError, counted, from_here
from kedro_dataprep.plans import logs
from kedro_dataprep.plans.tasks.base import Project, Settings
from kedro_dataprep.plans.tasks.placeholders import fill_text
from kedro_dataprep.plans.tasks.references import References
lazy from kedro_dataprep.plans.prediction import service, store

BY_NAME = "embedded"


class Preparation(Settings):
    """The run that writes the training data."""

    env: str
    params: dict[str, str] = Field(default_factory=dict)

    def run(self, references: References, project: Project) -> None:
        """In a process of its own, since Kedro keeps a session's settings in globals."""
        command = [sys.executable, "-m", project.package, "--env", self.env]
        command += ["--conf-source", project.conf_source]
        command += ["--pipelines", ",".join(references.result.pipelines)]
        for name, template in {"run_time": "{{ var.run_time }}", **self.params}.items():
            value = fill_text(template, references.value)
            mark = "'" if '"' in value else '"'
            command += ["--params", f"{name}={mark}{value}{mark}"]
        done = subprocess.run(
            command,
            cwd=project.folder,
            env={**os.environ, "DATAPREP_LOG_FORMAT": "text"},
            capture_output=True,
            text=True,
        )
        said = done.stderr.strip()
        if done.returncode:
            reason = said.rpartition("Error: ")[2]
            raise DataprepError(f"The {self.env} plan, which the model needs, failed: {reason}")
        logs.say(said)


class Embedded(Settings):
    """A model fitted to a CSV file, and served on loopback for the length of a task.

    Attributes:
        label: The column to predict.
        ignore: Columns that the model must not learn from.
        model: The folder where the model is kept.
    """

    training_data: str
    label: str
    ignore: list[str] = Field(default_factory=list)
    model: str
    prepare_with: Preparation | None = None

    def is_wanted(self, url: str, template: str, references: References) -> bool:
        """With data in the cloud, a forgotten URL must not quietly swap the model."""
        if not url and "://" in fill_text(self.training_data, references.value):
            name = template.strip("{} ").removeprefix("var.")
            raise DataprepError(
                f"The data is not on this machine, and {name} is not set. Set it to the "
                f"service's URL, or ask for the built-in model with {name}={BY_NAME}."
            )
        return url in ("", BY_NAME)

    @contextmanager
    def serving(self, references: References, project: Project) -> Iterator[tuple[str, str]]:
        """Start the service, and give its URL and token."""
        data, folder = (fill_text(t, references.value) for t in (self.training_data, self.model))
        if not storage_for(data).exists(data):
            if not self.prepare_with:
                raise DataprepError(f"There is no training data at {data}.")
            logs.say(
                f"There is no {from_here(data)} yet, so the {self.prepare_with.env} plan "
                "runs first."
            )
            self.prepare_with.run(references, project)
        with service.serving(store.model_for(data, self.label, self.ignore, folder)) as address:
            yield address

    @staticmethod
    def report(reply: Any) -> str:
        where = from_here(reply["predictions"])
        return f"The embedded model scored {counted(reply['rows'], 'row')}: {where}"
