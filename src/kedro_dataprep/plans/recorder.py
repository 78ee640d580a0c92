"""One run's dealings with its plan's history: drift as it publishes, and its record."""

import logging
from dataclasses import replace
from functools import cached_property

from kedro_dataprep.engines.secrets import Secrets
from kedro_dataprep.errors import DataprepError, from_here, unknown_name
from kedro_dataprep.plans import logs
from kedro_dataprep.plans.config import ConfigError
from kedro_dataprep.plans.history import History
from kedro_dataprep.plans.redaction import for_the_record
from kedro_dataprep.plans.result import RunResult
from kedro_dataprep.profile.drift import drift
from kedro_dataprep.table.findings import Finding, Outcome
from kedro_dataprep.table.profiles import Profile
lazy from kedro_dataprep.profile.report import Page

RUNS_IN_A_TREND = 20
CHOICES = {"drift": ("warn", "fail", "off"), "record": ("values", "counts", "off")}


class Recorder:
    def __init__(self, history: History, result: RunResult, secrets: Secrets) -> None:
        self._history = history
        self._result = result
        self._secrets = secrets
        chosen = {name: result.variables.get(name) or CHOICES[name][0] for name in CHOICES}
        for name, choice in chosen.items():
            if choice not in CHOICES[name]:
                raise ConfigError(unknown_name(f"choice of {name}", choice, CHOICES[name]))
        self._drift, self._record = chosen["drift"], chosen["record"]

    def begin(self) -> None:
        """Leave a record now, which is all that a killed run will have."""
        self._write(with_report=False)

    def end(self) -> None:
        if self._write(with_report=True):
            url = self._history.url(self._result, "html")
            logs.say(f"Report: {from_here(url)}", report=url)

    def review(self, dataset: str, outcome: Outcome) -> list[Finding]:
        """How an output that is about to be published differs from the last good one."""
        if self._drift == "off" or not outcome.profile or not (before := self._baseline(dataset)):
            return []
        findings = drift(before, outcome.profile)
        if self._drift == "warn":
            return findings
        advice = "To accept this, run once with drift=warn."
        return [replace(f, status="failed", message=f"{f.message} {advice}") for f in findings]

    @cached_property
    def _recent(self) -> list[RunResult]:
        """Newest first."""
        entries = self._history.entries(self._result.plan)[: RUNS_IN_A_TREND + 1]
        return [run for run in self._history.readable(entries) if self._is_earlier(run)]

    def _is_earlier(self, run: RunResult) -> bool:
        return run.id != self._result.id and run.environment == self._result.environment

    def _baseline(self, dataset: str) -> Profile | None:
        def profile_in(run: RunResult) -> Profile | None:
            outcome = run.outcomes.get(dataset)
            is_good = run.status == "succeeded" and self._is_earlier(run)
            return outcome.profile if is_good and outcome and outcome.published else None

        if found := next(filter(None, map(profile_in, self._recent)), None):
            return found
        older = self._history.entries(self._result.plan)[RUNS_IN_A_TREND:]
        return next(filter(None, map(profile_in, self._history.readable(older))), None)

    def _write(self, *, with_report: bool) -> bool:
        if self._record == "off":
            return False
        result = for_the_record(self._result, self._secrets, counts_only=self._record == "counts")
        try:
            self._history.write(result, self._report(result) if with_report else "")
        except DataprepError as error:  # the outputs matter more, and have their own errors
            if with_report:
                logs.say(f"This run has no record. {error}", logging.WARNING)
            return False
        return True

    def _report(self, result: RunResult) -> str:
        facts = {
            "Started": f"{result.started:%Y-%m-%d %H:%M:%S} UTC",
            "Took": f"{result.seconds:.1f} s",
            "Environment": result.environment,
            "Pipeline": ", ".join(result.pipelines),
        }
        return Page(
            result.plan,
            result.status,
            result.error,
            facts,
            result.variables,
            result.outcomes,
            [run.outcomes for run in reversed(self._recent[: RUNS_IN_A_TREND - 1])],
            result.tasks,
        ).html()
