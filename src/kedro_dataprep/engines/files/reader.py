"""What the readers of all formats share: one open file, giving its rows a part at a time."""

import codecs
import gzip
import zlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import IO, NamedTuple, cast

import pyarrow as pa

from kedro_dataprep.engines.files.options import (
    LONGEST_ROW,
    MEGABYTE,
    MOST_COLUMNS,
    ReadOptions,
    is_gzip,
    option,
)
from kedro_dataprep.engines.files.storage import Entry, Storage
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table.arrays import Integers
from kedro_dataprep.table.kinds import Field

BLOCK_SIZE = MEGABYTE
COLUMNS_A_BLOCK, MOST_BLOCKS = 128, 16


def blocks_for(columns: int) -> int:
    """How many blocks to read at once. Each column of a batch has a cost, however short it is."""
    return min(max(columns // COLUMNS_A_BLOCK, 1), MOST_BLOCKS)


class BadRow(NamedTuple):
    """A row that cannot be read, with what to do about it."""

    line: int
    reason: str
    remedy: str
    text: str


@dataclass(frozen=True)
class Part:
    """Some of a file's rows: the columns asked for, and each row's number in the file."""

    columns: Sequence[pa.Array]
    numbers: Integers
    padded: int = 0
    blank: int = 0
    bad_rows: Sequence[BadRow] = ()


@dataclass(frozen=True)
class File:
    """An input file, with the options to read it by."""

    storage: Storage
    entry: Entry
    options: ReadOptions

    @property
    def url(self) -> str:
        return self.entry.url

    @property
    def path(self) -> str:
        """Its `$filepath`, which leaves out the bucket."""
        return "/" + self.url.split("/", 3)[3] if self.storage.is_remote else self.url

    def error(self, message: str, line: int | None = None) -> DataprepError:
        return DataprepError(f"{self.url}{f', line {line}' if line else ''}: {message}")

    def check_header_line(self) -> None:
        """For a file in which no row was found: it may only be shorter than the setting says."""
        if (line := self.options.header_line or 1) > 1 and self.entry.size:
            raise self.error(
                f"there is nothing from line {line} on. Set {option('header_line')} to the line "
                "where the table starts."
            )

    def check_width(self, columns: int) -> None:
        if columns > MOST_COLUMNS:
            raise self.error(f"{columns:,} columns is over the limit of {MOST_COLUMNS:,}.")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with self.storage.open(self.url) as stream:
            try:
                yield (
                    cast(IO[bytes], gzip.GzipFile(fileobj=stream)) if is_gzip(self.url) else stream
                )
            except (EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise self.error(f"the gzip data is damaged or cut off ({error}).") from error

    def blocks(self, size: int = 0, scale: int = 1) -> Iterator[bytes]:
        """The text as UTF-8 with no byte-order mark, in blocks that each end with a whole line."""
        rest = b""
        for block in self.decoded(size or BLOCK_SIZE * scale):
            # A last carriage return may be half of a line end.
            newline = block.rfind(b"\n")
            cut = max(newline, block.rfind(b"\r", newline + 1, -1)) + 1
            if cut:
                yield b"".join((rest, memoryview(block)[:cut]))
                rest = b""
            rest += block[cut:]
            if len(rest) > LONGEST_ROW:
                raise self.error(f"a line is over the limit of {LONGEST_ROW // MEGABYTE} MB.")
        if rest:
            yield rest + b"\n"

    def decoded(self, size: int) -> Iterator[bytes]:
        _reuse_memory()
        decoder = codecs.getincrementaldecoder(self.options.encoding)()
        with self.open() as stream:
            try:
                text = decoder.decode(stream.read(size)).removeprefix("\ufeff")
                while block := stream.read(size):
                    yield text.encode()
                    text = decoder.decode(block)
                yield (text + decoder.decode(b"", final=True)).encode()
            except UnicodeError as error:
                unread = (
                    len(error.object) - error.start if isinstance(error, UnicodeDecodeError) else 0
                )
                raise self.not_text(_line_at(stream, stream.tell() - unread)) from error

    def not_text(self, line: int) -> DataprepError:
        return self.error(
            f"this is not {self.options.encoding} text. Set {option('encoding')} to the one that "
            f"it was saved in, such as cp1252 or utf-16, or {option('format')} if it is not text.",
            line,
        )


@cache
def _reuse_memory() -> None:
    """Once glibc has freed so large a block it reuses smaller ones, and faults in fewer pages."""
    bytes(30 * MEGABYTE)


def _line_at(stream: IO[bytes], offset: int) -> int:
    stream.seek(0)
    sizes = (min(BLOCK_SIZE, offset - start) for start in range(0, offset, BLOCK_SIZE))
    return 1 + sum(stream.read(size).count(b"\n") for size in sizes)


class Reader(ABC):
    """A file whose columns are known. One with nothing in it has no fields.

    Attributes:
        skipped: The lines of text above the header.
    """

    fields: tuple[Field, ...] = ()
    skipped: tuple[str, ...] = ()
    untyped = True

    def __init__(self, file: File) -> None:
        self.file = file

    @abstractmethod
    def parts(self, columns: Sequence[int]) -> Iterator[Part]:
        """The rows, with the fields at those positions."""

    def coded_parts(self, columns: Sequence[int], coded: Collection[int]) -> Iterator[Part]:
        """`parts`, with those in `coded` dictionary-encoded wherever that comes cheaply."""
        return self.parts(columns)
