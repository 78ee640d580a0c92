"""What running a table brought to light, as plain data for summaries, records and reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Any, Literal

from kedro_dataprep.table.profiles import Profile

EXAMPLES_SHOWN = 3
EXAMPLE_WIDTH = 60
SUBJECT_WIDTH = 100

Status = Literal["passed", "noted", "warned", "failed", "skipped"]
Topic = Literal[
    "engine", "input", "cast", "join", "step", "target", "rule", "drift", "profile", "output"
]


@dataclass(frozen=True)
class Finding:
    """One thing worth telling. A failed one keeps its output from being published.

    Attributes:
        subject: What it is about, stable from run to run: a rule's name, a column, a step.
        message: One sentence that holds no cell values; those go in `examples`.
        count: How many rows or values it concerns, out of `total`.
        columns: The columns that `examples` come from.
        details: Anything more, ready for JSON.
        discards: True if `count` values or rows were given up with no tolerance of their own,
            so that the output's tolerance decides whether that is too many.
    """

    topic: Topic
    status: Status
    subject: str
    message: str
    count: int | None = None
    total: int | None = None
    examples: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    discards: bool = False

    def __str__(self) -> str:
        subject = shorten(self.subject, SUBJECT_WIDTH, placeholder=" ...")
        told = self.message if self.subject in self.message else f"{subject}: {self.message}"
        # repr keeps a cell's line breaks and terminal escapes from acting on the screen.
        examples = ", ".join(repr(text[:EXAMPLE_WIDTH]) for text in self.examples[:EXAMPLES_SHOWN])
        return f"{told} For example: {examples}" if examples else told


@dataclass(frozen=True)
class Input:
    """A source that was read."""

    name: str
    rows: int | None
    files: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """What became of one output, whether or not it was published."""

    inputs: tuple[Input, ...]
    columns: tuple[str, ...]
    rows_out: int
    rows_rejected: int
    findings: tuple[Finding, ...]
    engine: str
    location: str = ""
    rejected_location: str = ""
    published: bool = False
    profile: Profile | None = None
    steps: tuple[str, ...] = ()
    seconds: float = 0

    @property
    def failures(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.status == "failed")
