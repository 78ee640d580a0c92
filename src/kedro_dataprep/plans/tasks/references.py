"""What a task can refer to as `{{ kind.name }}`."""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from kedro_dataprep.engines.secrets import Secrets
from kedro_dataprep.engines.settings import refuse_unset
from kedro_dataprep.errors import DataprepError, unknown_name
from kedro_dataprep.plans.redaction import without_secrets
from kedro_dataprep.plans.result import RunResult
from kedro_dataprep.plans.summary import summarise
from kedro_dataprep.plans.tasks.google_tokens import GoogleTokens
from kedro_dataprep.table.findings import Outcome

SECRET_KINDS = ("credentials", "env", "google")
LONGEST_ERROR = 2000  # a chat service refuses a longer message, and then nobody is told
_NOT_RUN = Outcome(inputs=(), columns=(), rows_out=0, rows_rejected=0, findings=(), engine="")


class References:
    """The run as its tasks see it. Every secret that it hands out goes into `secrets`.

    Args:
        outputs: The datasets that the plan writes; empty if the run failed before they were known.

    Attributes:
        tasks: What each earlier task gave, by name; None for one that has not run.
    """

    def __init__(
        self,
        result: RunResult,
        outputs: Collection[str],
        credentials: Mapping[str, Any],
        secrets: Secrets,
    ) -> None:
        self.result = result
        self.tasks: dict[str, Mapping[str, Any] | None] = {}
        self.secrets = secrets
        self.google = GoogleTokens()
        self._outputs = outputs
        self._credentials = credentials

    def value(self, reference: str, audience: str | None = None) -> Any:
        """Look up a dotted name.

        Args:
            audience: Who the request is for. Without one, no Google token is fetched.
        """
        kind, *path = reference.split(".")
        kinds = {
            "var": lambda: self.result.variables,
            "run": self._run,
            "outputs": lambda: {name: self._output(name) for name in self._outputs or path[:1]},
            "tasks": lambda: self.tasks,
            "credentials": lambda: self._credentials,
            "env": lambda: _environment(path),
            "google": lambda: self._google(path, audience),
        }
        try:
            value = _entry(kinds, kind)()
            if not path:
                raise DataprepError(f"Say which, as in {{{{ {kind}.NAME }}}}.")
            for key in path:
                value = _entry(value, key)
            refuse_unset(value if kind == "credentials" else "")
        except DataprepError as error:
            raise DataprepError(f"{{{{ {reference} }}}}: {error}") from None
        if kind in SECRET_KINDS:
            self.secrets.add(value)
        return value

    def _run(self) -> dict[str, Any]:
        result = self.result
        without_cells = (
            replace(outcome, findings=tuple(replace(f, examples=()) for f in outcome.findings))
            for outcome in result.outcomes.values()
        )
        return {
            "id": result.id,
            "plan": result.plan,
            "environment": result.environment,
            "status": result.status,
            "error": result.error[:LONGEST_ERROR],
            "summary": summarise(without_secrets(each, self.secrets) for each in without_cells),
        }

    def _output(self, name: str) -> dict[str, Any]:
        outcome = self.result.outcomes.get(name, _NOT_RUN)
        rows_in = [source.rows for source in outcome.inputs]
        facts = {
            "location": outcome.location,
            "rejected_location": outcome.rejected_location,
            "rows_in": None if None in rows_in else sum(filter(None, rows_in)),
            "rows_out": outcome.rows_out,
            "rows_rejected": outcome.rows_rejected,
            "rules": [
                {"rule": finding.subject, "status": finding.status, "failing_rows": finding.count}
                for finding in without_secrets(outcome, self.secrets).findings
                if finding.topic == "rule"
            ],
        }
        known = dict.fromkeys(facts) if outcome is _NOT_RUN else facts
        return {**known, "published": outcome.published}

    def _google(self, path: list[str], audience: str | None) -> dict[str, str | None]:
        tokens: dict[str, str | None] = {"access_token": None, "identity_token": None}
        if audience and path == ["access_token"]:
            tokens["access_token"] = self.google.access_token()
        if audience and path == ["identity_token"]:
            tokens["identity_token"] = self.google.identity_token(audience)
        return tokens


def _environment(path: list[str]) -> dict[str, str]:
    # A secret read from a file often ends in a line break.
    found = {name: os.environ.get(name, "").strip() for name in path[:1]}
    for name, value in found.items():
        if not value:
            raise DataprepError(f"Set the environment variable {name}.")
    return found


def _entry(holder: Any, key: str) -> Any:
    if holder is None:
        return None
    if isinstance(holder, list):
        holder = {str(index): item for index, item in enumerate(holder)}
    entries = holder if isinstance(holder, Mapping) else {}
    if key not in entries:
        raise DataprepError(unknown_name("entry", key, map(str, entries)))
    return entries[key]
