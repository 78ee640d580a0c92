"""A machine with many cores runs whatever one with few can, in the same memory."""

from contextlib import closing

import pytest

from kedro_dataprep.engines.duckdb import DuckDBEngine, connections
from tests.support.project import write_files

COLUMNS, ROWS = 100, 3000


@pytest.fixture
def many_cores(monkeypatch):
    monkeypatch.setitem(connections._ALWAYS, "threads", 32)


@pytest.fixture
def wide_job(tmp_path):
    header = ",".join(f"c{n}" for n in range(COLUMNS))
    lines = (",".join(str(row + n) for n in range(COLUMNS)) for row in range(ROWS))
    recipe = "set col: * value: IF($col > 50, 1, 0)"
    write_files(tmp_path, {"in.csv": "\n".join([header, *lines]), "r.wrangle": recipe})
    return "apply", "r.wrangle", "in.csv"


@pytest.mark.parametrize(("limit", "threads"), [("1GB", 8), ("100MB", 1), ("8GB", 32)])
def test_each_thread_has_its_share(many_cores, monkeypatch, limit, threads):
    monkeypatch.setenv("DATAPREP_MEMORY_LIMIT", limit)
    with closing(DuckDBEngine()) as engine:
        assert engine.connection.execute("SELECT current_setting('threads')").fetchone() == (
            threads,
        )


def test_a_wide_step_runs_on_fewer_threads(cli, many_cores, wide_job, monkeypatch):
    monkeypatch.setattr(connections, "BYTES_A_THREAD", 20_000_000)
    monkeypatch.setenv("DATAPREP_MEMORY_LIMIT", "150MB")

    _, *lines = cli(*wide_job).stdout.splitlines()

    expected = ([str(int(row + n > 50)) for n in range(COLUMNS)] for row in range(ROWS))
    assert lines == list(map(",".join, expected))


@pytest.mark.parametrize(
    ("limit", "remedy"), [("10MB", "Set DATAPREP_MEMORY_LIMIT higher"), ("lots", "such as 8GB")]
)
def test_a_limit_that_cannot_work_is_named(cli, wide_job, monkeypatch, tmp_path, limit, remedy):
    monkeypatch.setenv("DATAPREP_MEMORY_LIMIT", limit)

    done = cli(*wide_job, "-o", "out.csv", code=1)

    assert remedy in done.stderr
    assert not (tmp_path / "out.csv").exists()
