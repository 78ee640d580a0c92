"""Run each job every way, check that the results agree in shape, and print a Markdown table."""

import statistics
import tempfile
from pathlib import Path

import click

from benchmarks.measure import measure
from benchmarks.wide import inputs, outputs, ways
from benchmarks.wide.job import JOBS

INTERFACES = {"cli": "CLI", "python": "Python", "kedro": "`kedro run`"}
GROUPS = sorted({job.group for job in JOBS.values()})


@click.command(epilog=f"Groups: {', '.join(GROUPS)}.\n\nJobs: {', '.join(JOBS)}.")
@click.argument("names", nargs=-1, type=click.Choice([*GROUPS, *JOBS]), metavar="[NAMES]...")
@click.option("--rows", type=click.IntRange(1), default=1_000_000, show_default=True)
@click.option("--repeat", type=click.IntRange(1), default=1, show_default=True)
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(INTERFACES),
    help="Run only this interface, and the plain way. May be repeated.",
)
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    help="Work in this folder. Leave each JOB.wrangle there, and the inputs in ROWS/ for reuse.",
)
def main(names, rows, repeat, only, keep):
    """Time the jobs or groups NAMES, or all, as whole processes.

    Each cell is our median time over that of the plain way, or seconds if there is none.
    """
    shown = [way for way in INTERFACES if not only or way in only]
    echo_row("Job", "Plain, seconds", *(INTERFACES[way] for way in shown))
    click.echo("|---|--:|" + "--:|" * len(shown))
    failed = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch)).resolve() / str(rows)
        folder.mkdir(parents=True, exist_ok=True)
        for job in JOBS.values():
            if names and not {job.name, job.group} & set(names):
                continue
            try:
                echo_row(job.name, *cells(race(job, shown, folder, rows, repeat), shown))
            except click.ClickException as error:
                click.echo(f"{job.name}: {error.message}", err=True)
                failed.append(job.name)
    if failed:
        raise click.ClickException(f"These jobs failed: {', '.join(failed)}.")


def race(job, interfaces, folder, rows, repeat):
    """Median seconds. The ways take turns, so that a slow spell of the machine falls on all."""
    if not set(interfaces) & set(job.ways):
        return {}
    inputs.provide(job, folder, rows)
    times = {way: [] for way in ("plain", *interfaces) if way in job.ways}
    shapes = {}
    for _ in range(repeat):
        for way, seconds in times.items():
            outputs.clear(folder)
            seconds.append(measure(ways.prepare(way, job, folder))[0])
            if job.output and way not in shapes:
                shapes[way] = outputs.shape(folder / job.output)
                outputs.check_agreement(shapes)
    return {way: statistics.median(seconds) for way, seconds in times.items()}


def cells(medians, interfaces):
    floor = medians.get("plain")
    yield f"{floor:.2f}" if floor else ""
    for way in interfaces:
        if way not in medians:
            yield ""
        else:
            yield f"{medians[way] / floor:.1f}" if floor else f"{medians[way]:.2f} s"


def echo_row(*texts):
    click.echo(f"| {' | '.join(texts)} |")


if __name__ == "__main__":
    main()
