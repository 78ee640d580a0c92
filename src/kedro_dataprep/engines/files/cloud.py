"""Files on Cloud Storage, through gcsfs."""

import logging
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from aiohttp import ClientError
from gcsfs import GCSFileSystem
from gcsfs.retry import ChecksumError, GenerationMismatchError, HttpError
from google.auth.exceptions import GoogleAuthError

from kedro_dataprep.engines.files.options import MEGABYTE
from kedro_dataprep.engines.files.storage import (
    Credentials,
    Entry,
    Storage,
    busy,
    explained,
    hidden_sibling,
)
from kedro_dataprep.errors import BusyError, DataprepError

# It logs a traceback for each failure, which is then raised and explained here.
logging.getLogger("gcsfs").setLevel(logging.CRITICAL)

MOST_PIECES = 32
"""How many objects Cloud Storage composes in one request."""
LOCK_SECONDS = 3600
"""After this long, a lock is taken to be that of a run that was killed."""
_SIGN_IN = (
    "Sign in with `gcloud auth application-default login` or give the dataset `credentials`, "
    "and check that account's access to the bucket."
)


class CloudStorage(Storage):
    """Objects under `gs://`. An upload becomes visible only once it is complete."""

    is_remote = True
    requests_at_once = 16

    def __init__(self, credentials: Credentials) -> None:
        # An emulator wants no token, and must not be sent a real one.
        arguments = {"token": "anon"} if os.environ.get("STORAGE_EMULATOR_HOST") else {}
        try:
            self._fs = GCSFileSystem(
                **{**arguments, **(credentials or {})}, use_listings_cache=False
            )
        except (GoogleAuthError, OSError, TypeError, ValueError) as error:
            # The error's own text may quote the token.
            raise DataprepError(
                f"Cannot use the Cloud Storage credentials ({type(error).__name__}). {_SIGN_IN}"
            ) from None

    def entry(self, url: str) -> Entry | None:
        with self._explained("read", url), suppress(FileNotFoundError):
            return _entry(self._fs.info(url))
        self._check_bucket(url)
        return None

    def entries(self, folder: str) -> list[Entry]:
        with self._explained("list", folder), suppress(FileNotFoundError):
            listed = {entry.url: entry for entry in map(_entry, self._fs.ls(folder, detail=True))}
            listed.pop(folder.rstrip("/"), None)  # its own marker
            if listed:
                return sorted(listed.values())
        self._check_bucket(folder)
        return []

    @contextmanager
    def open(self, url: str) -> Iterator[IO[bytes]]:
        with (
            self._explained("read", url),
            self._fs.open(url, block_size=8 * MEGABYTE, cache_type="readahead") as file,
        ):
            yield file

    @contextmanager
    def staging(self, url: str) -> Iterator[Path]:
        self._check_bucket(url)
        with explained("write", url), TemporaryDirectory(prefix="dataprep-") as folder:
            yield Path(folder, url.rpartition("/")[2])

    def put(self, staged: Path, url: str, *, overwrite: bool = True) -> bool:
        if not overwrite and self.exists(url):
            return False
        return self._upload(staged, url, generation=None if overwrite else 0)

    def put_over(self, staged: Path, entry: Entry) -> None:
        self.check_unchanged(entry)
        if not self._upload(staged, entry.url, entry.version):
            raise busy(entry.url)

    def join(self, pieces: Sequence[str], url: str) -> None:
        """Make `url` of some objects in turn, in one step. The first piece is used up."""
        first, *rest = pieces
        with self._explained("write", url):
            while len(rest) >= MOST_PIECES:
                self._fs.merge(first, [first, *rest[: MOST_PIECES - 1]])
                rest = rest[MOST_PIECES - 1 :]
            self._fs.merge(url, [first, *rest])

    @contextmanager
    def lock(self, url: str) -> Iterator[None]:
        marker = hidden_sibling(url, "lock")
        held = self.entry(marker)
        if held and self._age(marker) < LOCK_SECONDS:
            raise BusyError(f"{busy(url)} If no run is, delete {marker}.")
        with self.staging(marker) as staged:
            staged.touch()
            if not self._upload(staged, marker, held.version if held else 0):
                raise busy(url)
        try:
            yield
        finally:
            self.remove(marker)

    def remove(self, url: str) -> None:
        with self._explained("delete", url), suppress(FileNotFoundError):
            self._fs.rm_file(url)

    def _age(self, url: str) -> float:
        with self._explained("read", url):
            written: datetime = self._fs.modified(url)
        return time.time() - written.timestamp()

    def _upload(self, staged: Path, url: str, generation: int | None) -> bool:
        """Upload, if the object is at `generation`; 0 stands for none."""
        with self._explained("write", url), suppress(FileExistsError, GenerationMismatchError):
            self._fs.put_file(str(staged), url, if_generation_match=generation)
            return True
        return False

    def _check_bucket(self, url: str) -> None:
        bucket = url.removeprefix("gs://").partition("/")[0]
        try:
            # Listing objects needs less access than asking about the bucket itself.
            self._fs.call("GET", "b/{}/o", bucket, maxResults=1)
        except FileNotFoundError:
            raise DataprepError(
                f"There is no bucket {bucket!r}, for {url}. Check its name, or create it."
            ) from None
        except OSError, HttpError, GoogleAuthError, ClientError, ValueError:
            return  # an account may write to a bucket that it cannot list

    @contextmanager
    def _explained(self, verb: str, url: str) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError as error:
            self._check_bucket(url)
            raise DataprepError(f"Cannot {verb} {url}: there is no such file.") from error
        except (OSError, HttpError, GoogleAuthError, ClientError, ChecksumError) as error:
            reason = str(error).strip().rpartition("\n")[2].rstrip(".") or type(error).__name__
            denied = (
                isinstance(error, GoogleAuthError)
                or getattr(error, "code", None) == 401
                or str(error).startswith("Forbidden")
            )
            raise DataprepError(
                f"Cannot {verb} {url}: access was denied ({reason}). {_SIGN_IN}"
                if denied
                else f"Cannot {verb} {url}: {reason}."
            ) from error


def _entry(info: dict[str, Any]) -> Entry:
    name = info["name"]
    is_folder = info["type"] == "directory" or name.endswith("/")
    version = int(info.get("generation") or 0)
    return Entry(f"gs://{name.rstrip('/')}", int(info["size"]), is_folder, version)
