"""A line on the terminal that shows long work going on."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.text import Text

from kedro_dataprep.engines.run import Run

QUIET_SECONDS = 1.5


@contextmanager
def working(doing: str, run: Run) -> Iterator[None]:
    """Show the time and the rows read, once the block has taken a while. Only on a terminal."""
    done, began = threading.Event(), time.monotonic()

    def show() -> None:
        if done.wait(QUIET_SECONDS):
            return
        with Console(stderr=True).status("") as status:
            while not done.wait(0.2):
                rows = f", {run.rows_so_far:,} rows read" if run.rows_so_far else ""
                status.update(Text(f"{doing}: {time.monotonic() - began:.0f} s{rows}"))

    shower = threading.Thread(target=show, daemon=True)
    if sys.stderr.isatty():
        shower.start()
    try:
        yield
    finally:
        done.set()
        if shower.ident:
            shower.join()
