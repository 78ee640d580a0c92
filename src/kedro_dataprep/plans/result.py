"""How a run went, as plain data for tasks, the summary and the run's record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.plans.signals import interruption_behind
from kedro_dataprep.table.findings import Outcome

RunStatus = Literal["running", "succeeded", "failed", "interrupted"]


class TaskError(DataprepError):
    """A task failed, after the pipeline had ended."""


@dataclass(frozen=True)
class TaskResult:
    """What one task did. It holds no secret.

    Attributes:
        message: One sentence for the summary.
        details: What later tasks may refer to, such as the reply, ready for JSON.
    """

    name: str
    status: Literal["succeeded", "failed", "skipped"]
    message: str
    seconds: float = 0
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass
class RunResult:
    """One run of a plan, filled in as it goes.

    Attributes:
        plan: The plan's name, or the pipeline's where no plan is declared.
        started: By the clock. The run time, which a backfill sets, is among the variables.
        outcomes: By dataset name, also for an output that was not published.
    """

    id: str
    plan: str
    environment: str
    pipelines: tuple[str, ...]
    variables: Mapping[str, Any]
    started: datetime
    status: RunStatus = "running"
    seconds: float = 0
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    tasks: list[TaskResult] = field(default_factory=list)
    error: str = ""

    def fail(self, error: BaseException, hide_secrets: Callable[[str], str]) -> None:
        """The first error is the one that explains the run."""
        if not self.error:
            self.status = "interrupted" if interruption_behind(error) else "failed"
            self.error = hide_secrets(describe(error))


def mistake_behind(error: BaseException) -> DataprepError | None:
    """The user's mistake that `error` is, or that Kedro wrapped in it."""
    cause: BaseException | None = error
    while cause is not None and not isinstance(cause, DataprepError):
        cause = cause.__cause__
    return cause


def describe(error: BaseException) -> str:
    if interruption_behind(error):
        return "The run was interrupted."
    return str(mistake_behind(error) or f"{type(error).__name__}: {error}")
