"""`dataprep runs`: list, show and prune the records of runs."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

import click

from kedro_dataprep.cli.project import open_context, project_options, variables_in
from kedro_dataprep.engines.files.storage import Entry, storage_for
from kedro_dataprep.errors import DataprepError, counted, from_here
from kedro_dataprep.plans.history import History
from kedro_dataprep.plans.result import RunResult
from kedro_dataprep.plans.summary import summarise


@click.command()
@click.argument("run_id", required=False)
@click.option("--plan", help="Only this plan's runs.")
@click.option("--limit", default=20, type=click.IntRange(1), help="How many to list.")
@click.option("--root", help="The folder that holds runs/. By default the project's root.")
@click.option("--json", "as_json", is_flag=True, help="Print the record of RUN_ID as it is stored.")
@click.option(
    "--prune",
    type=click.IntRange(0),
    metavar="DAYS",
    help="Delete the records older than this, except each plan's last good one.",
)
@project_options
def runs(
    run_id: str | None,
    plan: str | None,
    limit: int,
    root: str | None,
    as_json: bool,
    prune: int | None,
    env: str | None,
    params: dict[str, str],
) -> None:
    """List the latest runs, or show the one whose id starts with RUN_ID, or `last`."""
    if run_id and prune is not None:
        raise click.UsageError("--prune deletes by age, so it takes no RUN_ID.")
    if as_json and not run_id:
        raise click.UsageError("--json prints one record. Give its RUN_ID, or `last`.")
    root = root or variables_in(open_context(env, params)).get("root")
    if not root:
        raise DataprepError("This project has no variable `root`, so its runs leave no records.")
    storage = storage_for(root)
    history = History(root.rstrip("/"), storage)
    entries = history.entries(plan)
    if prune is not None:
        _prune(history, entries, prune)
    elif run_id:
        entry = _chosen(entries, run_id)
        click.echo(storage.read(entry.url) if as_json else _shown(history.read(entry), history))
    elif not entries:
        click.echo(f"There are no runs under {from_here(root)}/runs.", err=True)
    else:
        click.echo(_listed(list(history.readable(entries[:limit]))))


def _chosen(entries: list[Entry], run_id: str) -> Entry:
    found = entries[:1] if run_id == "last" else [e for e in entries if e.name.startswith(run_id)]
    if len(found) != 1:
        raise DataprepError(f"{counted(len(found), 'run')} match {run_id!r}. See `dataprep runs`.")
    return found[0]


def _status(run: RunResult) -> str:
    """A record that was never finished is of a run that was killed, or is still going."""
    return "unfinished" if run.status == "running" else run.status


def _listed(results: list[RunResult]) -> str:
    rows = [("RUN", "PLAN", "STATUS", "SECONDS", "ROWS OUT", "REJECTED", "WARNINGS")]
    for run in results:
        outcomes = run.outcomes.values()
        written = sum(outcome.rows_out for outcome in outcomes if outcome.published)
        rejected = sum(outcome.rows_rejected for outcome in outcomes)
        warned = Counter(f.status for outcome in outcomes for f in outcome.findings)["warned"]
        figures = (f"{run.seconds:.1f}", f"{written:,}", f"{rejected:,}", f"{warned:,}")
        rows.append((run.id, run.plan, _status(run), *figures))
    return aligned(rows)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows)


def _shown(run: RunResult, history: History) -> str:
    lines = [
        f"{run.plan}: {_status(run)}, started {run.started:%Y-%m-%d %H:%M:%S} UTC",
        summarise(run.outcomes.values()),
        *(f"Task {task.name} {task.status}: {task.message}" for task in run.tasks),
        run.error and f"Error: {run.error}",
        "" if run.status == "running" else f"Report: {from_here(history.url(run, 'html'))}",
    ]
    return "\n".join(filter(None, lines))


def _prune(history: History, entries: list[Entry], days: int) -> None:
    now = datetime.now(UTC)
    by_url = {entry.url: entry for entry in entries}
    spared = set()
    removed = 0
    for run in history.readable(entries):
        is_old = (now - run.started).days >= days
        if run.status == "succeeded" and (key := (run.plan, run.environment)) not in spared:
            spared.add(key)  # drift is judged against it
        elif is_old and (entry := by_url.get(history.url(run))):
            history.remove(entry)
            removed += 1
    click.echo(f"Deleted {counted(removed, 'record')}.", err=True)
