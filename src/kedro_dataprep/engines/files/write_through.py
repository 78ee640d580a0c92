"""Have the disk take a growing file as it is written, so that `fsync` has little to wait for."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

SECONDS_BETWEEN = 0.2


@contextmanager
def written_through(path: Path) -> Iterator[None]:
    """Only advice, which also keeps the file out of the page cache. It need not exist yet."""
    done = Event()

    def advise() -> None:
        while hasattr(os, "posix_fadvise") and not done.wait(SECONDS_BETWEEN):
            with suppress(OSError), path.open("rb") as file:
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)

    (thread := Thread(target=advise)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
