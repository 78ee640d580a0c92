"""What became of a run's outputs, as a few lines of plain text."""

from collections.abc import Iterable, Iterator

from kedro_dataprep.errors import counted, from_here
from kedro_dataprep.table.findings import Outcome


def summarise(outcomes: Iterable[Outcome]) -> str:
    """For each output: where it went, its rows in, out and rejected, and each finding."""
    return "\n".join(line for outcome in outcomes for line in _lines(outcome))


def _lines(outcome: Outcome) -> Iterator[str]:
    verb = "Wrote" if outcome.published else "Did not write"
    yield f"{verb} {from_here(outcome.location) or 'the output'}"
    for source in outcome.inputs:
        rows = "" if source.rows is None else f"{counted(source.rows, 'row')} from "
        files = f" ({len(source.files):,} files)" if len(source.files) > 1 else ""
        yield _line("in", f"{rows}{from_here(source.name)}{files}")
    columns = counted(len(outcome.columns), "column")
    yield _line("out", f"{counted(outcome.rows_out, 'row')}, {columns}")
    if outcome.rows_rejected:
        where = outcome.rejected_location and f", in {from_here(outcome.rejected_location)}"
        yield _line("rejected", counted(outcome.rows_rejected, "row") + where)
    for finding in outcome.findings:
        yield _line(finding.topic, f"{finding.status:<7} {finding}")


def _line(label: str, text: str) -> str:
    return f"  {label:<9} {text}"
