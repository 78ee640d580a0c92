"""The command that each contender runs. Peers get environments of their own, without the plugin."""

import functools
import subprocess
import sys
from pathlib import Path

from benchmarks.measure import Command

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent
BIN = Path(sys.executable).parent
AS_OF = "2026-06-30"
NAMES = ["dataprep", "pandas", "polars", "dbt", "bare", "fg-data-profiling"]
REQUIREMENTS = {
    "kedro": [
        *("--constraints", PROJECT / "constraints.txt"),
        *("kedro", "kedro-datasets", "pandas", "pandera", "polars==2.2.0", "pyarrow"),
    ],
    # A later dbt-core needs a parser that is downloaded from outside the package index.
    "dbt": ["dbt-core==1.12.0", "dbt-duckdb==1.12.0", "duckdb==2.0.1"],
    "profiling": ["fg-data-profiling==4.20.0", "pyarrow"],
}
PYTHONS = {"profiling": "3.14"}  # it needs pandas 2, which has no later build
FG_PROFILE = """
import pandas, data_profiling
clients = pandas.read_csv("clients.csv", engine="pyarrow")
data_profiling.ProfileReport(clients, minimal=True, progress_bar=False).to_file("fg.html")
"""


def commands(job, root, only):
    if job == "profile":
        makers = {"dataprep": _dataprep_profile, "fg-data-profiling": _fg_profile}
    else:
        makers = {
            "dataprep": _dataprep,
            "pandas": functools.partial(_kedro_peer, "pandas"),
            "polars": functools.partial(_kedro_peer, "polars"),
            **({"dbt": _dbt} if job == "bank" else {}),
            "bare": _bare,
        }
    return {name: make(job, root) for name, make in makers.items() if not only or name in only}


def _dataprep(job, root):
    choice = ["--env", "training"] if job == "bank" else ["--pipelines", job]
    variables = f"root={root}" + (f",as_of={AS_OF}" if job == "certifications" else "")
    return Command([BIN / "kedro", "run", *choice, "--params", variables], PROJECT)


def _kedro_peer(library, job, root):
    words = [_environment("kedro") / "kedro", "run", "--pipelines", job]
    words += ["--params", f"root={root},as_of={AS_OF}"]
    return Command(words, HERE / "kedro_peers", {"KEDRO_ENV": library})


def _dbt(_job, root):
    (root / "training/rejected").mkdir(exist_ok=True)
    words = [_environment("dbt") / "dbt", "run", "--no-send-anonymous-usage-stats"]
    words += ["--no-version-check", "--no-write-json", "--no-populate-cache"]
    words += ["--project-dir", HERE / "dbt_peer", "--profiles-dir", HERE / "dbt_peer"]
    return Command([*words, "--target-path", root / "dbt", "--log-path", root / "dbt"], root)


def _bare(job, root):
    script = "import duckdb, sys; duckdb.execute(sys.argv[1])"
    sql = (HERE / "bare" / f"{job}.sql").read_text().replace("$as_of", f"DATE '{AS_OF}'")
    return Command([sys.executable, "-c", script, sql], root)


def _dataprep_profile(_job, root):
    return Command([BIN / "dataprep", "profile", "clients.csv", "-o", "dataprep.html"], root)


def _fg_profile(_job, root):
    return Command([_environment("profiling") / "python", "-c", FG_PROFILE], root)


@functools.cache
def _environment(name):
    folder = PROJECT / ".venv-peers" / name
    uv = [BIN / "uv", "--quiet"]
    python = PYTHONS.get(name, sys.executable)
    subprocess.run(
        [*uv, "venv", "--no-project", "--allow-existing", "--python", python, folder], check=True
    )
    install = [*uv, "pip", "install", "--python", folder, "--no-build", "--compile-bytecode"]
    subprocess.run([*install, *REQUIREMENTS[name]], check=True)
    return folder / "bin"
