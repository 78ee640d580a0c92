"""Cutting a JSON document into its items: those of an array, or values that follow one another."""

import re
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec.json import Decoder

from kedro_dataprep.engines.files.options import LARGEST_DOCUMENT, MEGABYTE
from kedro_dataprep.engines.files.reader import BLOCK_SIZE, File
from kedro_dataprep.errors import DataprepError

UNREADABLE = (msgspec.DecodeError, RecursionError)
MOST_ITEMS = 8192
MOST_GUESSES = 8
"""After so many blocks in which no item was seen to end, the rest is read whole."""
_ARRAY = Decoder(list[msgspec.Raw])
_VALUE = Decoder(msgspec.Raw)
_OFFSET = re.compile(r"(?<=byte )\d+")
_FIRST_KEY = re.compile(rb'\s*\[\s*(\{\s*"[^"]*")')


def items_of(file: File) -> Iterator[list[msgspec.Raw]]:
    """The text of each item, some at a time."""
    for items in _runs(file):
        for start in range(0, len(items), MOST_ITEMS):
            yield items[start : start + MOST_ITEMS]


def _runs(file: File) -> Iterator[list[msgspec.Raw]]:
    rest, size = bytearray(), 0
    for block in file.decoded(BLOCK_SIZE):
        if len(rest) <= MOST_GUESSES * BLOCK_SIZE:
            yield _take_first_items(rest)
        rest += block
        if max(size := size + len(block), file.entry.size) > LARGEST_DOCUMENT:
            raise file.error(
                f"it is over the limit of {LARGEST_DOCUMENT // MEGABYTE:,} MB for one JSON "
                "document. Save it as JSON Lines, which has no limit."
            )
    try:
        yield _ARRAY.decode(rest) if re.match(rb"\s*\[", rest) else _VALUE.decode_lines(rest)
    except UNREADABLE as error:
        raise _invalid(file, str(error), rest, size - len(rest)) from None


def _take_first_items(array: bytearray) -> list[msgspec.Raw]:
    """Remove items from the start of an unfinished array, if it can be told where one ends.

    An item is guessed to begin as the first does. The guess is right if the array can end there.
    """
    if first := _FIRST_KEY.match(array):
        cut = array.rfind(first[1])
        if (before := array[:cut].rstrip(b" \t\r\n")).endswith(b","):
            before[-1:] = b"]"
            with suppress(*UNREADABLE):
                items = _ARRAY.decode(before)
                array[:cut] = b"["
                return items
    return []


def _invalid(file: File, fault: str, rest: bytearray, taken: int) -> DataprepError:
    """The error for a fault in the rest of a document, placed by counting from its start."""
    offset = _OFFSET.search(fault)
    below = rest.count(b"\n", int(offset[0]) if offset else len(rest.rstrip()))
    lines = 1 + sum(block.count(b"\n") for block in file.decoded(BLOCK_SIZE))
    fault = _OFFSET.sub(lambda found: str(taken + int(found[0])), fault)
    return file.error(f"this is not valid JSON ({fault}).", lines - below)
