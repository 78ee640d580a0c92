"""How a table's columns compare with a target's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from difflib import SequenceMatcher
from typing import Literal

from kedro_dataprep.errors import counted, listed
from kedro_dataprep.functions.convert import TYPE_THRESHOLD
from kedro_dataprep.quality.target import TargetColumn
from kedro_dataprep.table.findings import Finding

ALIKE_NAMES = 0.8
RELATED_NAMES = 0.4
ALIKE_VALUES = 0.6

MatchStatus = Literal["matches", "other type", "missing", "extra", "renamed"]


@dataclass(frozen=True)
class ColumnMatch:
    """One line of the match report.

    Attributes:
        other: For `renamed`, the table's column that probably is this one.
        mismatched: How many values are not of the target's type, out of `present`.
        new: How many values the reference never had.
        examples: Some of the mismatched values, or of the new ones.
    """

    name: str
    status: MatchStatus
    type: str | None = None
    other: str | None = None
    present: int = 0
    mismatched: int = 0
    new: int = 0
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class Extra:
    """A column that the target lacks, with some of its values and the types that most fit."""

    name: str
    values: frozenset[str]
    types: frozenset[str]


def is_mostly(valid: int, present: int) -> bool:
    return valid >= TYPE_THRESHOLD * present


def with_renames(
    report: Sequence[ColumnMatch], target: Sequence[TargetColumn], extras: Sequence[Extra]
) -> list[ColumnMatch]:
    """Pair missing columns with extra ones, likeliest first, and list the extras that are left."""
    missing = {match.name for match in report if match.status == "missing"}
    pairs = [(_likeness(c, e), c.name, e.name) for c in target if c.name in missing for e in extras]
    renamed: dict[str, str] = {}
    for likeness, wanted, extra in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness and wanted not in renamed and extra not in renamed.values():
            renamed[wanted] = extra
    return [
        *(
            replace(match, status="renamed", other=renamed[match.name])
            if match.name in renamed
            else match
            for match in report
        ),
        *(ColumnMatch(e.name, "extra") for e in extras if e.name not in renamed.values()),
    ]


def _likeness(column: TargetColumn, extra: Extra) -> float:
    """Above 0 if the extra column is probably this one."""
    if extra.values and column.label and column.label.name not in extra.types:
        return 0
    ours, theirs = (re.sub(r"[\W_]", "", name.casefold()) for name in (column.name, extra.name))
    names = SequenceMatcher(None, ours, theirs).ratio()
    if min(len(ours), len(theirs)) >= 3 and (ours in theirs or theirs in ours):
        names = max(names, ALIKE_NAMES)
    if not column.categories or not extra.values:
        return names if names >= ALIKE_NAMES else 0
    shared = len(column.categories & extra.values)
    values = shared / len(extra.values)
    # Any two columns of yes and no share their values, so those need related names as well.
    if values >= ALIKE_VALUES and (shared > 2 or names >= RELATED_NAMES):
        return names + values
    return names if names == 1 or (names >= ALIKE_NAMES and shared) else 0


def findings_of(report: Sequence[ColumnMatch]) -> Iterator[Finding]:
    """One finding for the whole match, then one for each column whose values need a look."""
    wanted = [match for match in report if match.status != "extra"]
    matching = sum(match.status == "matches" for match in wanted)
    sentences = [f"{matching} of {counted(len(wanted), 'column')} match the target."]
    for status, wording in _WORDINGS.items():
        names = [
            f"{m.other} to {m.name}" if m.other else m.name for m in report if m.status == status
        ]
        sentences += [f"{wording}: {listed(names)}."] if names else []
    doubtful = any(match.status in ("other type", "renamed") for match in report)
    lines = [{k: v for k, v in asdict(match).items() if k != "examples"} for match in report]
    yield Finding(
        "target",
        "warned" if doubtful else "passed" if matching == len(report) else "noted",
        "Target",
        " ".join(sentences),
        count=len(wanted) - matching,
        total=len(wanted),
        details={"columns": lines},
    )
    for match in report:
        if count := match.mismatched or match.new:
            what = f"not of the target's type, {match.type}" if match.mismatched else _NEW
            yield Finding(
                "target",
                "warned" if match.mismatched else "noted",
                match.name,
                f"{counted(count, 'value')} {'is' if count == 1 else 'are'} {what}.",
                count=count,
                total=match.present,
                examples=match.examples,
                columns=(match.name,),
            )


_NEW = "not among the target's"
_WORDINGS: dict[MatchStatus, str] = {
    "other type": "Of another type",
    "missing": "Added empty",
    "renamed": "Added empty, though a rename would probably fill it",
    "extra": "Dropped",
}
