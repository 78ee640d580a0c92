"""Listing, reading and atomically writing files: on disk here, on Cloud Storage in `cloud.py`."""

import os
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from stat import S_ISDIR
from typing import IO, Any, NamedTuple

lazy from filelock import FileLock, Timeout

from kedro_dataprep.engines.files.write_through import written_through
from kedro_dataprep.errors import BusyError, DataprepError
lazy from kedro_dataprep.engines.files.cloud import CloudStorage

Credentials = Mapping[str, Any] | None


class Entry(NamedTuple):
    """A file or folder in a listing. Its `version` changes when it is written."""

    url: str
    size: int = 0
    is_folder: bool = False
    version: int = 0

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


class Storage(ABC):
    """A place that keeps files. Methods take paths or URLs, and fail with `DataprepError`.

    Attributes:
        requests_at_once: How many files it pays to read side by side.
    """

    is_remote = False
    requests_at_once = 1

    @abstractmethod
    def entry(self, url: str) -> Entry | None:
        """The file or folder of that name, if there is one."""

    @abstractmethod
    def entries(self, folder: str) -> list[Entry]:
        """What a folder holds, hidden files too, in name order; nothing if it does not exist."""

    @abstractmethod
    def open(self, url: str) -> AbstractContextManager[IO[bytes]]:
        """Open a file for reading."""

    @abstractmethod
    def staging(self, url: str) -> AbstractContextManager[Path]:
        """A local path, unseen by wildcards and removed afterwards, at which to build `url`."""

    @abstractmethod
    def put(self, staged: Path, url: str, *, overwrite: bool = True) -> bool:
        """Publish a staged file in one step. False if `url` exists and may not be overwritten."""

    def put_over(self, staged: Path, entry: Entry) -> None:
        """Replace a file, unless it has been written since it was listed as `entry`."""
        self.check_unchanged(entry)
        self.put(staged, entry.url)

    def check_unchanged(self, entry: Entry) -> None:
        if self.entry(entry.url) != entry:
            raise busy(entry.url)

    @abstractmethod
    def lock(self, url: str) -> AbstractContextManager[None]:
        """Be the only run that changes `url`, or be refused."""

    @abstractmethod
    def remove(self, url: str) -> None:
        """Delete a file, if it exists."""

    def exists(self, url: str) -> bool:
        return self.entry(url) is not None

    def read(self, url: str) -> bytes:
        with self.open(url) as file:
            return file.read()

    def download(self, url: str, copy: Path) -> None:
        with self.open(url) as original, copy.open("wb") as file:
            shutil.copyfileobj(original, file)

    def write(self, url: str, content: bytes, *, overwrite: bool = True) -> bool:
        """`put` for content that is in memory."""
        with self.staging(url) as staged:
            staged.write_bytes(content)
            return self.put(staged, url, overwrite=overwrite)


def storage_for(url: str, credentials: Credentials = None) -> Storage:
    """The storage behind a path or a `gs://` URL; `credentials` are arguments for gcsfs."""
    scheme, is_url, _ = url.partition("://")
    if not is_url:
        return Disk()
    if scheme != "gs":
        raise DataprepError(f"Cannot use {scheme}:// URLs. Give a path on disk or a gs:// URL.")
    return CloudStorage(credentials)


def resolved(url: str) -> str:
    """One spelling for each place. `Path.resolve` would raise at a link that leads to itself."""
    return url.rstrip("/") if "://" in url else Path(os.path.realpath(url)).as_posix()


def hidden_sibling(url: str, suffix: str) -> str:
    folder, slash, name = url.rpartition("/")
    return f"{folder}{slash}.{name}.{suffix}"


def busy(url: str) -> BusyError:
    return BusyError(f"Another run is writing {url}. Try again when it has finished.")


@contextmanager
def explained(verb: str, url: str) -> Iterator[None]:
    """Turn the operating system's refusal into a message."""
    try:
        yield
    except OSError as error:
        raise DataprepError(f"Cannot {verb} {url}: {error.strerror or error}.") from error


class Disk(Storage):
    """The local file system. Reading goes without `Path`, which thousands of files make slow."""

    def entry(self, url: str) -> Entry | None:
        with explained("read", url):
            try:
                stat = os.stat(url or ".")
            except FileNotFoundError, NotADirectoryError:
                return None
        return Entry(url, stat.st_size, S_ISDIR(stat.st_mode), stat.st_mtime_ns)

    def entries(self, folder: str) -> list[Entry]:
        prefix = folder and folder.rstrip("/") + "/"
        with explained("list", folder):
            names = sorted(os.listdir(folder or ".")) if os.path.isdir(folder or ".") else []
        return [entry for name in names if (entry := self.entry(prefix + name))]

    @contextmanager
    def open(self, url: str) -> Iterator[IO[bytes]]:
        with explained("read", url), open(url, "rb") as file:
            yield file

    @contextmanager
    def staging(self, url: str) -> Iterator[Path]:
        target = Path(resolved(url))
        if os.path.exists(target) and not os.path.isfile(target):
            raise DataprepError(f"Cannot write {url}: it is a folder or a device. Name a file.")
        # Beside the target, since only a rename within one file system is atomic. Under a lock,
        # so that whatever is found there was left by a run that was killed.
        folder = Path(hidden_sibling(target.as_posix(), "staging"))
        with _locked(Path(f"{folder}.lock"), url), explained("write", url):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            try:
                with written_through(staged := folder / f".{target.name}"):
                    yield staged
            finally:
                shutil.rmtree(folder, ignore_errors=True)

    def put(self, staged: Path, url: str, *, overwrite: bool = True) -> bool:
        target = Path(resolved(url))
        with explained("write", url):
            with staged.open("rb+") as file:
                os.fsync(file.fileno())
            if overwrite:
                if target.exists():
                    shutil.copymode(target, staged)
                staged.replace(target)
                return True
            try:
                target.hardlink_to(staged)
            except FileExistsError:
                return False
            return True

    def lock(self, url: str) -> AbstractContextManager[None]:
        return _locked(Path(hidden_sibling(resolved(url), "lock")), url)

    def remove(self, url: str) -> None:
        with explained("delete", url):
            Path(url).unlink(missing_ok=True)


@contextmanager
def _locked(path: Path, url: str) -> Iterator[None]:
    """Hold a lock that the operating system releases if this process dies."""
    lock = FileLock(path, blocking=False, thread_local=False)
    with explained("write", url):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise busy(url) from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows cannot delete a file that is open
            path.unlink()
        lock.release()
