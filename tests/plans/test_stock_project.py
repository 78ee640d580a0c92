"""The plugin in a project that was made from Kedro's own template."""

import shutil

import pytest

from tests.support.project import CHECKOUT, dataprep, finish, kedro, read_rows, start, write_files

GREETING = """
from kedro.pipeline import Node, Pipeline

def greet():
    import sys
    print("imported:", "duckdb" in sys.modules or "kedro_dataprep.plans.plan_run" in sys.modules)
    return "hello"

def create_pipeline():
    return Pipeline([Node(greet, None, "greeting")])
"""


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stock")
    kedro("new", "--name=stock", "--tools=none", "--example=no", "--telemetry=no", cwd=folder)
    return folder / "stock"


@pytest.fixture
def project(template, tmp_path):
    return shutil.copytree(template, tmp_path / "stock")


def files_in(folder):
    return {path for path in folder.rglob("*") if "__pycache__" not in path.parts}


def test_the_hook_does_nothing_where_the_plugin_is_not_used(project):
    write_files(project, {"src/stock/pipelines/greeting/__init__.py": GREETING})
    before = files_in(project)
    run = kedro("run", "--params=undeclared=1", cwd=project)
    assert "imported: False" in run.stdout
    assert "The plan" not in run.stdout + run.stderr
    assert files_in(project) == before


def test_a_new_flow_runs_at_once_and_passes_its_test(project):
    (project / "café ${x}.csv").write_bytes("it's|unit price\n0451|café\nNA|thé\n".encode("cp1252"))
    options = ["--input", "café ${x}.csv", "--delimiter", "|", "--encoding", "cp1252"]
    assert "package-data" in dataprep("new", "menu", *options, cwd=project).stderr
    kedro("run", "--pipelines=menu", cwd=project)
    assert read_rows(project / "data/menu/output/menu.csv") == [
        {"it's": "0451", "unit price": "café"},
        {"it's": "NA", "unit price": "thé"},
    ]
    assert "1 passed" in finish(start("pytest", "tests/pipelines", cwd=project)).stdout


def test_a_new_flow_keeps_its_options_as_typed(project):
    markers = ["08", "1e3", "oN", "${x}", r"\${y}", r"\\${z}", r"\N", "???", r"\\???"]
    write_files(project, {"in.csv": "a,b\n" + "".join(f"{a},1\n" for a in [*markers, "kept"])})
    options = [f"--missing={marker}" for marker in markers]
    dataprep("new", "gaps", "--input", "in.csv", *options, cwd=project)
    write_files(project, {"src/stock/pipelines/gaps/recipe.wrangle": ""})
    kedro("run", "--pipelines=gaps", cwd=project)
    rows = read_rows(project / "data/gaps/output/gaps.csv")
    assert [row["a"] for row in rows] == [""] * len(markers) + ["kept"]


@pytest.mark.parametrize(
    ("name", "source", "told"),
    [("My-Flow", "in.csv", "lower-case"), ("taken", "in.csv", "exists"), ("a", "no.csv", "no.csv")],
)
def test_a_flow_that_cannot_be_added_writes_nothing(project, name, source, told):
    write_files(project, {"in.csv": "a\n1\n", "src/stock/pipelines/taken/__init__.py": ""})
    before = files_in(project)
    assert told in dataprep("new", name, "--input", source, cwd=project, code=1).stderr
    assert files_in(project) == before


def test_a_new_project_needs_the_plugin_from_where_it_was_installed(tmp_path):
    first = {"PYTHONPATH": str(CHECKOUT / "src")}  # as Kedro has it, inside the checkout
    kedro("new", "--starter=dataprep", "--name=shop", cwd=tmp_path, environ=first)

    settings = (tmp_path / "shop/pyproject.toml").read_text()
    assert f'["kedro-dataprep @ {CHECKOUT.resolve().as_uri()}"]' in settings
