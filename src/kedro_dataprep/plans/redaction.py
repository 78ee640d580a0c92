"""What is taken out of a run's result before it is stored or shown."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kedro_dataprep.engines.secrets import HIDDEN, Secrets
from kedro_dataprep.errors import LONGEST_STEP_TEXT
from kedro_dataprep.plans.result import RunResult
from kedro_dataprep.table.findings import Finding, Input, Outcome
from kedro_dataprep.wrangle import Constant, print_node

SHORTEST_SECRET = 6
"""A shorter value, as of `token_separator`, would be found in every message."""

_EXAMPLES = re.compile(r" For example: .*")
_QUOTED = re.compile(r"""(?<!\w)('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")""")


def for_the_record(result: RunResult, secrets: Secrets, *, counts_only: bool) -> RunResult:
    """The result without secrets, and without the values of any column that is not an output."""
    error = _EXAMPLES.sub("", result.error)
    return replace(
        result,
        variables=secrets.hide_variables(result.variables),
        outcomes={
            name: _cleared(without_secrets(each, secrets), counts_only)
            for name, each in result.outcomes.items()
        },
        tasks=[replace(task, details={}) for task in result.tasks],
        error=_QUOTED.sub("'...'", error) if counts_only else error,
    )


def secrets_among(variables: Mapping[str, Any]) -> Secrets:
    """The values of the variables that are named like a secret, as a step's text spells them."""
    secrets = Secrets()
    for name, shown in secrets.hide_variables(variables).items():
        value = variables[name]
        if shown == HIDDEN and isinstance(value, str) and len(value) >= SHORTEST_SECRET:
            spelt = print_node(Constant(value))[1:-1]
            cuts = range(SHORTEST_SECRET, min(len(spelt), LONGEST_STEP_TEXT))
            secrets.add([value, spelt, *(f"{spelt[:cut]}..." for cut in cuts)])
    return secrets


def without_secrets(outcome: Outcome, secrets: Secrets) -> Outcome:
    """A variable's value can stand in a path, a step and a rule's name."""

    def hidden(value: Any) -> Any:
        return tuple(map(hidden, value)) if isinstance(value, tuple) else secrets.hide(value)

    def cleared[Told: (Outcome, Input, Finding)](item: Told, *fields: str) -> Told:
        return replace(item, **{name: hidden(getattr(item, name)) for name in fields})

    told = ("subject", "message", "examples", "details")
    return replace(
        cleared(outcome, "location", "rejected_location", "steps"),
        inputs=tuple(cleared(each, "name", "files") for each in outcome.inputs),
        findings=tuple(cleared(each, *told) for each in outcome.findings),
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
