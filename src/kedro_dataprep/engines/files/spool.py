"""Inputs that can be read only once: standard input, a pipe, or a download."""

import re
import shutil
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import IO

lazy import requests

from kedro_dataprep.engines.files.options import MEGABYTE
from kedro_dataprep.engines.files.storage import Disk, Entry, explained
from kedro_dataprep.errors import DataprepError

TIMEOUT_SECONDS = 60
_WEB = ("http://", "https://")
# With a bare /, ? or # in a password, its start stands where a port would.
_BROKEN_LOGIN = r"[^/?#:@\[]*:(?![0-9]*[/?#])[^/?#@]*[/?#][^@]*"


def is_stream(path: str) -> bool:
    if path in ("-", "/dev/stdin") or path.startswith(_WEB):
        return True
    with explained("read", path):
        return Path(path).is_fifo()


def shown(path: str) -> str:
    """A path as messages name it. A web address may hold a password or a signature."""
    if not path.startswith(_WEB):
        return "stdin" if path == "-" else path
    return re.sub(rf"^(\w+://)(?:{_BROKEN_LOGIN}|[^/?#]*)@|[?#].*", r"\1", path, flags=re.DOTALL)


class Spool(Disk):
    """A temporary copy of a stream, which lasts as long as this object."""

    def __init__(self, path: str) -> None:
        name, folder = shown(path), mkdtemp(prefix="dataprep-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        self._copy = Path(folder, "input")
        with explained("read", name), self._copy.open("wb") as copy:
            if path.startswith(_WEB):
                _download(path, copy)
            elif path == "-":
                shutil.copyfileobj(sys.stdin.buffer, copy)
            else:
                with Path(path).open("rb") as pipe:
                    shutil.copyfileobj(pipe, copy)
        self.file = Entry(name, self._copy.stat().st_size)

    @contextmanager
    def open(self, url: str) -> Iterator[IO[bytes]]:
        with self._copy.open("rb") as file:
            yield file


def _download(url: str, copy: IO[bytes]) -> None:
    try:
        with requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as reply:
            if reply.status_code != 200:
                raise DataprepError(
                    f"Cannot read {shown(url)}: {reply.status_code} {reply.reason}."
                )
            copy.writelines(reply.iter_content(MEGABYTE))
    except requests.RequestException as error:
        # The error's own text quotes the whole address.
        raise DataprepError(f"Cannot read {shown(url)}: {type(error).__name__}.") from None
