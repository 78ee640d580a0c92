"""Read and write tables from Python, with no project: in a script, a notebook or a test."""

import os
from dataclasses import replace
from functools import cache
from typing import Any

lazy import pandas as pd

from kedro_dataprep.engines.files.settings import FileSettings
from kedro_dataprep.engines.files.tables import load_table, save_table
from kedro_dataprep.engines.frames import as_table
from kedro_dataprep.engines.run import Run
from kedro_dataprep.table import Table
from kedro_dataprep.table.findings import Outcome


@cache
def _run() -> Run:
    """One for the process, so that any two tables can be joined."""
    return Run()


def read(path: str | os.PathLike[str], **settings: Any) -> Table:
    """The files that a path, pattern or URL matches. The settings are a `FileDataset`'s."""
    return load_table(FileSettings.of({"path": os.fspath(path), **settings}), _run())


def write(table: Table | pd.DataFrame, path: str | os.PathLike[str], **settings: Any) -> Outcome:
    """Run the table into a file, whole or not at all. The settings are a `FileDataset`'s."""
    run = _run()
    table = replace(as_table(table, run.engine), engine=run.engine)
    return save_table(table, FileSettings.of({"path": os.fspath(path), **settings}), run)


def from_pandas(frame: pd.DataFrame) -> Table:
    """A frame's rows as a table. An index is kept as columns, unless it only numbers the rows."""
    return as_table(frame, _run().engine)
