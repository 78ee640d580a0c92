"""Make the inputs that a job needs, unless they are there already."""

import tempfile
from pathlib import Path

import yaml

from benchmarks.measure import Command, measure
from benchmarks.wide.ways import WITH_PROJECT, duckdb_words, python_words

INPUTS = yaml.safe_load(Path(__file__).with_suffix(".yml").read_text())


def provide(job, folder, rows):
    for name in filter(None, ["orders.csv", job.input.split("/")[0], job.other, *job.needs]):
        if not (folder / name).exists():
            _make(name, folder, rows)


def _make(name, folder, rows):
    """Aside, so that an interrupted run leaves no half of a file to reuse."""
    how = INPUTS[name]
    if "python" in how:
        words = python_words(f"rows = {rows}\n{how['python']}")
    else:
        query = f"WITH orders AS (FROM '../orders.csv') {how['sql']}".replace("$rows", str(rows))
        words = duckdb_words(f"COPY ({query}) TO '{name}' {how.get('options', '')}")
    with tempfile.TemporaryDirectory(dir=folder) as aside:
        measure(Command(words, Path(aside), WITH_PROJECT))
        Path(aside, name).rename(folder / name)
