"""How a run's end reaches the scheduler: as an exit code."""

import signal
from enum import IntEnum

from kedro_dataprep.errors import BusyError
from kedro_dataprep.plans.config import ConfigError
from kedro_dataprep.plans.result import RunResult, TaskError, mistake_behind
from kedro_dataprep.plans.signals import Terminated, interruption_behind


class Exit(IntEnum):
    PIPELINE_FAILED = 1
    BAD_CONFIGURATION = 2
    RULE_FAILED = 3
    TASK_FAILED = 4
    BUSY = 75  # EX_TEMPFAIL
    INTERRUPTED = 128 + signal.SIGINT
    TERMINATED = 128 + signal.SIGTERM


def exit_code(error: BaseException, result: RunResult | None) -> Exit:
    if interruption := interruption_behind(error):
        return Exit.TERMINATED if isinstance(interruption, Terminated) else Exit.INTERRUPTED
    match mistake_behind(error):
        case ConfigError():
            return Exit.BAD_CONFIGURATION
        case TaskError():
            return Exit.TASK_FAILED
        case BusyError():
            return Exit.BUSY
    if result and any(outcome.failures for outcome in result.outcomes.values()):
        return Exit.RULE_FAILED
    return Exit.PIPELINE_FAILED
