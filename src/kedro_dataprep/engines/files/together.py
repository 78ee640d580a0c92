"""Parsing small CSV files as one, since Arrow takes longer to start on each than to parse it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np

from kedro_dataprep.engines.files.cells import Splitter
from kedro_dataprep.engines.files.delimited import DelimitedReader
from kedro_dataprep.engines.files.options import is_gzip
from kedro_dataprep.engines.files.reader import BLOCK_SIZE, File, Part, Reader
from kedro_dataprep.errors import DataprepError


class Rows(NamedTuple):
    """A part, the files that it came from, and how many rows each gave."""

    part: Part
    files: Sequence[File]
    counts: Sequence[int]


def alike(readers: Sequence[Reader]) -> Iterator[list[Reader]]:
    """The readers in order, with those that can share a block in one list."""
    group: list[Reader] = []
    size = 0
    for reader in readers:
        size += reader.file.entry.size
        if group and (size > BLOCK_SIZE or not _match(group[0], reader)):
            yield group
            group, size = [], reader.file.entry.size
        group.append(reader)
    yield group


def rows_of(
    group: Sequence[Reader], columns: Sequence[int], coded: Sequence[int]
) -> Iterator[Rows]:
    """The rows of readers that are `alike`."""
    if group[1:] and (rows := _at_once(cast(Sequence[DelimitedReader], group), columns)):
        yield rows
        return
    for reader in group:
        for part in reader.coded_parts(columns, coded):
            yield Rows(part, [reader.file], [len(part.numbers)])


def _match(first: Reader, other: Reader) -> bool:
    # Remote files are better fetched side by side, and a packed one's size says too little.
    if first.file.storage.is_remote or is_gzip(first.file.url) or is_gzip(other.file.url):
        return False
    return (
        isinstance(first, DelimitedReader)
        and isinstance(other, DelimitedReader)
        and (first.dialect, first.places) == (other.dialect, other.places)
    )


def _at_once(group: Sequence[DelimitedReader], columns: Sequence[int]) -> Rows | None:
    """None unless each line is a sound row, and so no row runs from one file into the next."""
    try:
        bodies = [b"".join(reader.body()) for reader in group]
    except DataprepError:  # an earlier file may have a fault to report first
        return None
    first = group[0]
    splitter = Splitter(first.dialect, [first.places[c] for c in columns], first.places[-1] + 1)
    if not any(bodies) or not (block := splitter.regular(b"".join(bodies))):
        return None
    starts = np.cumsum([0, *(len(body.splitlines()) for body in bodies)])
    counts = np.diff(np.searchsorted(block.part.numbers, starts))
    numbers = block.part.numbers - np.repeat(starts[:-1], counts) + first.dialect.rows + 1
    files = [reader.file for reader in group]
    return Rows(replace(block.part, numbers=numbers), files, counts.tolist())
