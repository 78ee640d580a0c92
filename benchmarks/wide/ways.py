"""The command that does a job in each way: plainly, and through each of our interfaces."""

import shutil
import sys

import yaml

from benchmarks.contenders import BIN, PROJECT
from benchmarks.measure import Command, measure

WITH_PROJECT = {"PYTHONPATH": str(PROJECT)}
IN_PYTHON = """
import kedro_dataprep as dp
from kedro_dataprep.steps import apply_recipe
others = {{"other": dp.read({job.other!r})}} if {job.other!r} else {{}}
table = apply_recipe(dp.read({job.input!r}, **{job.reading!r}), {job.recipe!r}, datasets=others)
dp.write(table, {job.output!r}, profile=False)
"""
PIPELINE = """
from pathlib import Path
from kedro_dataprep.pipeline import recipe_pipeline
def create_pipeline():
    return recipe_pipeline(Path("../../{job.name}.wrangle"), "given", "result", namespace="recipe")
"""


def prepare(way, job, folder):
    """Write the files that the command needs, and give it."""
    (folder.parent / f"{job.name}.wrangle").write_text(job.recipe)
    return {"plain": _plain, "cli": _cli, "python": _python, "kedro": _kedro}[way](job, folder)


def python_words(script):
    return [sys.executable, "-c", script]


def duckdb_words(sql):
    return [*python_words("import duckdb, sys; duckdb.execute(sys.argv[1])"), sql]


def _plain(job, folder):
    if job.plain:
        return Command(python_words(job.plain), folder, WITH_PROJECT)
    sql = f"COPY (WITH t AS (FROM '{job.input}') {job.sql}) TO '{job.output}'"
    return Command(duckdb_words(sql), folder)


def _cli(job, folder):
    if job.cli:
        place = _new_project(folder) if job.in_project else folder
        return Command([BIN / "dataprep", *job.cli.split()], place)
    words = [BIN / "dataprep", "apply", f"../{job.name}.wrangle", job.input, "-o", job.output]
    for name, value in job.reading.items():
        words.append(f"--no-{name}" if value is False else f"--{name}={value}")
    return Command(words + [f"--with=other={job.other}"] * bool(job.other), folder)


def _python(job, folder):
    return Command(python_words(job.python or IN_PYTHON.format(job=job)), folder)


def _kedro(job, folder):
    catalog = {
        "given": _dataset(job.input, **job.reading),
        "result": _dataset(job.output, profile=False),  # so that only the step is timed
        **({"other": _dataset(job.other)} if job.other else {}),
    }
    files = {
        "conf/base/catalog_orders.yml": yaml.safe_dump(catalog),
        "src/shop/pipelines/orders/pipeline.py": PIPELINE.format(job=job),
    }
    project = _new_project(folder)
    for path, text in (files | job.kedro).items():
        (project / path).write_text(text)
    return Command([BIN / "kedro", "run"], project)


def _dataset(path, **settings):
    return {"type": "kedro_dataprep.datasets.FileDataset", "path": f"../{path}", **settings}


def _new_project(folder):
    """No run meets the records, plans or imported flow of an earlier one."""
    starter = folder / "shop"
    if not starter.exists():
        measure(Command([BIN / "kedro", "new", "--starter=dataprep", "--name=shop"], folder))
    shutil.rmtree(folder / "project", ignore_errors=True)
    return shutil.copytree(starter, folder / "project")
