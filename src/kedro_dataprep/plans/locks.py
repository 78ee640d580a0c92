"""Keeps two runs from writing the same outputs at once."""

import hashlib
import threading
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import msgspec

from kedro_dataprep.engines.files.storage import Storage, busy
from kedro_dataprep.errors import BusyError, DataprepError

VERSION = 1
LEASE_SECONDS = 120


class _Claim(msgspec.Struct):
    version: int
    outputs: Sequence[str]
    until: float


@contextmanager
def locked(places: Sequence[str], storage: Storage, folder: str) -> Iterator[None]:
    """Claim each place until the block ends, or raise `BusyError`."""
    with ExitStack() as held:
        if storage.is_remote:
            held.enter_context(_lease(places, storage, folder))
        else:
            for place in dict.fromkeys(places):
                name = hashlib.sha256(place.encode()).hexdigest()[:16]
                try:
                    held.enter_context(storage.lock(f"{folder}/{name}"))
                except BusyError:
                    raise busy(place) from None
        yield


@contextmanager
def _lease(places: Sequence[str], storage: Storage, folder: str) -> Iterator[None]:
    """Post a claim, then look for others.

    A bucket's listing is consistent, so of two runs at least one sees the other. A killed run
    stops renewing its claim, which then lapses.
    """
    mine = f"{folder}/{uuid.uuid4().hex}.json"
    ended = threading.Event()

    def post() -> None:
        storage.write(
            mine, msgspec.json.encode(_Claim(VERSION, places, time.time() + LEASE_SECONDS))
        )

    def renew() -> None:
        while not ended.wait(LEASE_SECONDS / 6):
            with suppress(DataprepError):  # the next renewal is still in time
                post()

    post()
    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        others = [
            e.url for e in storage.entries(folder) if e.url.endswith(".json") and e.url != mine
        ]
        claimed = {place for other in others for place in _claimed(storage, other)}
        if shared := claimed.intersection(places):
            hint = f"If it was killed, its claim lapses within {LEASE_SECONDS} s."
            raise BusyError(f"{busy(min(shared))} {hint}")
        yield
    finally:
        ended.set()
        renewer.join()
        with suppress(DataprepError):
            storage.remove(mine)


def _claimed(storage: Storage, url: str) -> Sequence[str]:
    try:
        content = storage.read(url)
    except DataprepError:
        if storage.exists(url):
            raise
        return []  # its run has just ended
    claim = _decoded(content, url)
    if claim.until < time.time():
        storage.remove(url)
        return []
    return claim.outputs


def _decoded(content: bytes, url: str) -> _Claim:
    """A claim that cannot be read may be on any output, so it is neither ignored nor removed."""
    with suppress(msgspec.MsgspecError):
        stored = msgspec.json.decode(content, type=dict[str, Any])
        if stored.get("version") == VERSION:
            return msgspec.convert(stored, _Claim)
    raise BusyError(
        f"{url} is not a claim that this release can read. If a later release is running, wait"
        " for it or upgrade kedro-dataprep. Otherwise delete that file."
    )
