"""Save a table: stage its rows, judge them, write its rejects, then commit."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import Protocol

from kedro_dataprep.engines.base import raise_failures
from kedro_dataprep.engines.files import destination as files
from kedro_dataprep.engines.files.rejected import RejectedRows
from kedro_dataprep.engines.files.storage import resolved
from kedro_dataprep.engines.run import Run
from kedro_dataprep.engines.tolerance import Tolerance
from kedro_dataprep.errors import DataprepError, listed
from kedro_dataprep.profile import profiled
from kedro_dataprep.table import Table
from kedro_dataprep.table.findings import Finding, Outcome
from kedro_dataprep.table.relations import Comment, upstream
lazy from kedro_dataprep.engines.bigquery.export import staged_export


class Staged(Protocol):
    """An output in the making. Nobody sees it until it is committed."""

    def write(self, table: Table, tolerance: Tolerance) -> Outcome: ...

    def prepare(self) -> None:
        """Do whatever else might fail, so that only the commit is left."""

    def commit(self) -> str:
        """Publish it in one step, and say where it went."""


class Destination(Protocol):
    """A file or a table."""

    @property
    def url(self) -> str: ...

    def would_erase(self) -> bool:
        """Whether publishing would take the place of an earlier output."""

    def staged(self) -> AbstractContextManager[Staged]: ...


@dataclass(frozen=True)
class Output:
    """Where a table goes, and on what terms.

    Attributes:
        rejected: Where the rows that were set aside go. Without it they are only counted.
        profile: Whether to profile the rows as they are written.
    """

    destination: Destination
    rejected: Destination | None = None
    tolerance: Tolerance = field(default_factory=Tolerance)
    profile: bool = True


def publish(table: Table, output: Output, run: Run) -> Outcome:
    """Write the whole table or nothing.

    Once the rows are known, `run.outcomes` has the outcome under the destination's URL, whether
    or not they go on to be published.
    """
    url = output.destination.url
    run.outcomes.pop(url, None)
    _refuse_overlap(table, output)
    table = run.placed(table, url)
    began = time.monotonic()
    with _staged(output.destination, table, run) as staged:
        outcome = staged.write(profiled(table) if output.profile else table, output.tolerance)
        rejected = RejectedRows(table)
        outcome = run.outcomes[url] = replace(
            outcome,
            location=url,
            rows_rejected=outcome.rows_rejected + rejected.unreadable,
            findings=(*outcome.findings, *_erasure(outcome, output), *run.review(url, outcome)),
            steps=tuple(n.text for n in upstream(table.relation) if isinstance(n, Comment)),
            seconds=time.monotonic() - began,
        )
        raise_failures(outcome)
        staged.prepare()
        if output.rejected:
            location = _write_rejected(Table.scan(rejected, run.engine), output.rejected)
            outcome = run.outcomes[url] = replace(outcome, rejected_location=location)
        outcome = run.outcomes[url] = replace(outcome, location=staged.commit(), published=True)
    return outcome


def _erasure(outcome: Outcome, output: Output) -> Iterator[Finding]:
    """A file with only a header is more often a failed export than news that there is nothing."""
    empty = [each.name for each in outcome.inputs if each.files and each.rows == 0]
    is_refused = empty and not outcome.rows_out and output.tolerance.share < 1
    if is_refused and output.destination.would_erase():
        message = (
            f"{listed(empty)} has no rows, so the earlier output is kept. To replace it with an"
            " empty one, set the output's `tolerance` to {share: 1} (--tolerance 1)."
        )
        yield Finding("input", "failed", empty[0], message)


def _staged(destination: Destination, table: Table, run: Run) -> AbstractContextManager[Staged]:
    if table.engine is run.engine or not isinstance(destination, files.Destination):
        return destination.staged()
    return staged_export(destination, run)


def _write_rejected(rows: Table, destination: Destination) -> str:
    """Written even when there are none, so that an earlier run's do not look current."""
    with destination.staged() as staged:
        raise_failures(staged.write(rows, Tolerance()))
        staged.prepare()
        return staged.commit()


def _refuse_overlap(table: Table, output: Output) -> None:
    urls = [each.url for each in (output.destination, output.rejected) if each]
    if len(set(map(resolved, urls))) < len(urls):
        raise DataprepError(f"The output and its rejected rows both go to {urls[0]}. Move one.")
    for source in table.sources:
        for url in filter(source.would_read, urls):
            raise DataprepError(
                f"Cannot write {url}: the input {source.name} matches it, so the next run would "
                "read this run's output. Write it somewhere else."
            )
