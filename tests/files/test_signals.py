"""Ctrl-C and SIGTERM end a command quietly, wherever they strike, and leave nothing behind."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

# The signal comes from within, so that it strikes at a known place.
PROGRAM = """
import signal, sys
import duckdb
from kedro_dataprep.cli import main
from kedro_dataprep.engines.duckdb import DuckDBEngine

place, name = sys.argv.pop(1), sys.argv.pop(1)
signal.signal(signal.SIGINT, signal.default_int_handler)

def one_row(self, sql):
    try:
        signal.raise_signal(getattr(signal, name))
    except KeyboardInterrupt:
        if place == "query":
            raise RuntimeError("Query interrupted")
        if place == "python":
            raise
    raise duckdb.InvalidInputException("reading the stream failed: Unknown error")

DuckDBEngine._one_row = one_row
main()
"""


@pytest.mark.parametrize("place", ["python", "query", "stream"])
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 1), ("SIGTERM", 143)])
def test_a_signal_aborts_and_cleans_up(tmp_path, place, name, code):
    Path("r.wrangle").write_text("drop col: b")
    Path("o.csv").write_text("old\n")
    Path("tmp").mkdir()
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, place, name, "apply", "r.wrangle", "-", "-o", "o.csv"],
        input="a,b\n1,2\n",
        capture_output=True,
        text=True,
        env={**os.environ, "TMPDIR": str(tmp_path / "tmp")},
        check=False,
    )
    assert (done.returncode, done.stderr.strip()) == (code, "Aborted!")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["o.csv", "r.wrangle", "tmp"]
    assert Path("o.csv").read_text() == "old\n"
