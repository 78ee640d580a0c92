"""What is taken out of a run's result before it is stored."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kedro_dataprep.engines.secrets import Secrets
from kedro_dataprep.plans.result import RunResult
from kedro_dataprep.table.findings import Finding, Outcome

_EXAMPLES = re.compile(r" For example: .*")
_QUOTED = re.compile(r"""(?<!\w)('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")""")


def for_the_record(result: RunResult, secrets: Secrets, *, counts_only: bool) -> RunResult:
    """The result without secrets, and without the values of any column that is not an output."""
    error = _EXAMPLES.sub("", result.error)
    return replace(
        result,
        variables=secrets.hide_variables(result.variables),
        outcomes={name: _cleared(each, counts_only) for name, each in result.outcomes.items()},
        tasks=[replace(task, details={}) for task in result.tasks],
        error=_QUOTED.sub("'...'", error) if counts_only else error,
    )


def _cleared(outcome: Outcome, counts_only: bool) -> Outcome:
    shown = set() if counts_only else set(outcome.columns)
    findings = tuple(_cleared_finding(finding, shown) for finding in outcome.findings)
    profile = outcome.profile
    if profile and counts_only:
        profile = replace(profile, columns=tuple(c.counts_only() for c in profile.columns))
    return replace(outcome, findings=findings, profile=profile)


def _cleared_finding(finding: Finding, shown: set[str]) -> Finding:
    if finding.columns and shown.issuperset(finding.columns):
        return finding
    details: Mapping[str, Any] = {}
    if finding.topic == "rule":
        rows = [row | {"value": ""} for row in finding.details.get("rows", ())]
        details = {**finding.details, "rows": rows}
    return replace(finding, examples=(), details=details)
