"""Splitting a block of CSV text into columns.

pyarrow parses a regular block: one with a row on each line, each as wide as the header. It has
no way to pad a short row and passes over a stray quote in silence, so any other block is split
here, by array operations.
"""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

from kedro_dataprep.engines.files.dialect import Dialect
from kedro_dataprep.engines.files.options import option
from kedro_dataprep.engines.files.quotes import is_well_quoted
from kedro_dataprep.engines.files.reader import BadRow, Part
from kedro_dataprep.table import arrays
from kedro_dataprep.table.arrays import Flags, Integers
from kedro_dataprep.table.arrow import CODED_TEXT

Bytes = NDArray[np.uint8]
QUOTE, NEWLINE, RETURN = b'"\n\r'
UNCLOSED = "a quote opens here and is not closed where its cell ends"
QUOTE_REMEDY = "Check that the file is complete, and that quotes inside a cell are doubled"


@dataclass(frozen=True)
class Block:
    """The whole rows of a block, numbered from 0, and the `rest` that begins an unfinished one."""

    part: Part
    rows: int
    lines: int
    rest: bytes = b""


class Splitter:
    """Splits the blocks of one file, keeping the cells at `columns`."""

    def __init__(
        self, dialect: Dialect, columns: Sequence[int], widest: int, coded: Sequence[int] = ()
    ) -> None:
        """A row is bad if it has a filled cell beyond the first `widest`."""
        self._dialect = dialect
        self._delimiter = ord(dialect.delimiter)
        self._columns = columns
        self._widest = widest
        self._names = [str(place) for place in range(len(dialect.header))]
        wanted = [str(place) for place in sorted({0, *columns})]
        self._parse = pyarrow.csv.ParseOptions(
            delimiter=dialect.delimiter, ignore_empty_lines=False
        )
        self._convert = pyarrow.csv.ConvertOptions(
            check_utf8=False,
            column_types={
                name: CODED_TEXT if int(name) in coded else pa.string() for name in wanted
            },
            include_columns=wanted,
            null_values=[""],
            strings_can_be_null=True,
        )

    def regular(self, data: bytes) -> Block | None:
        """The block's rows, or None if it is not regular."""
        raw = np.frombuffer(data, np.uint8)
        # pyarrow would take a first value's U+FEFF for a byte-order mark.
        if self._dialect.spaced or data.startswith(codecs.BOM_UTF8):
            return None
        if not is_well_quoted(data, self._dialect.delimiter):
            return None
        read = pyarrow.csv.ReadOptions(
            use_threads=False, block_size=len(data) + 1, column_names=self._names
        )
        try:
            table = pyarrow.csv.read_csv(pa.py_buffer(data), read, self._parse, self._convert)
        except pa.ArrowInvalid:
            return None
        line_ends = ends_of_lines(data, raw)
        lines = int(np.count_nonzero(line_ends))
        if len(table) != lines:
            return None
        batch = table.combine_chunks().to_batches()[0]
        numbers = np.arange(lines)
        if all(column.null_count for column in batch.columns):
            each_line = arrays.slices(data, np.append(0, np.flatnonzero(line_ends) + 1))
            blank = rf'^(?:"")?(?:\x{self._delimiter:02x}(?:"")?)*\r?\n?$'
            if len(self._names) == 1:  # there, "" is how programs write an empty value
                blank = r"^\r?\n?$"
            numbers = np.flatnonzero(~arrays.flags(pc.match_substring_regex(each_line, blank)))
            if len(numbers) < lines:
                batch = batch.take(arrays.integers(numbers))
        columns = [batch[str(place)] for place in self._columns]
        return Block(Part(columns, numbers, blank=lines - len(numbers)), lines, lines)

    def irregular(self, data: bytes) -> Block:
        """The rows of any block: short, long, over several lines or badly quoted."""
        raw = np.frombuffer(data, np.uint8)
        line_ends = ends_of_lines(data, raw)
        ends = self._cell_ends(data, raw, line_ends)
        last_cells = np.flatnonzero(line_ends[ends - 1])
        if not len(last_cells):
            nothing = [pa.nulls(0, pa.string())] * len(self._columns)
            return Block(Part(nothing, last_cells), 0, 0, data)
        ends = ends[: last_cells[-1] + 1]
        first_cells = np.append(0, last_cells[:-1] + 1)
        sizes = last_cells + 1 - first_cells
        cells, broken = self._cells(data, raw, ends)

        places = np.arange(len(cells)) - np.repeat(first_cells, sizes)
        extents = np.maximum.reduceat(arrays.flags(cells.is_valid()) * (places + 1), first_cells)
        blank = extents == 0
        if len(self._names) == 1:
            blank &= raw[np.append(0, ends[last_cells[:-1]])] != QUOTE
        elif (alone := sizes == 1).any():
            firsts = cells.take(arrays.integers(first_cells))
            blank |= alone & arrays.flags(pc.utf8_is_space(firsts))
        unclosed = np.logical_or.reduceat(broken, first_cells)
        bad = unclosed | (extents > self._widest)

        bounds = np.append(0, ends[last_cells])
        lines = np.searchsorted(np.flatnonzero(line_ends), bounds)
        bad_rows = [
            self._bad_row(
                int(lines[row]), data[bounds[row] : bounds[row + 1]], extents[row], unclosed[row]
            )
            for row in np.flatnonzero(bad)
        ]
        kept = np.flatnonzero(~(blank | bad))
        first_cells, sizes = first_cells[kept], sizes[kept]
        columns = [
            cells.take(arrays.integers(first_cells + place, valid=place < sizes))
            for place in self._columns
        ]
        padded = int(np.count_nonzero(sizes < self._widest))
        part = Part(columns, kept, padded, int(np.count_nonzero(blank)), bad_rows)
        return Block(part, len(last_cells), int(lines[-1]), data[bounds[-1] :])

    def _cell_ends(self, data: bytes, raw: Bytes, line_ends: Flags) -> Integers:
        """The offset after each separator or line end that is outside quotes."""
        ends = np.flatnonzero(line_ends | (raw == self._delimiter)) + 1
        if b'"' not in data:
            return ends
        starts = np.append(0, ends[:-1])
        odd = np.logical_xor.reduceat(raw == QUOTE, starts)
        if not odd.any():
            return ends
        # A piece with an odd number of quotes closes a quoted cell if one is open. If none is,
        # it opens one only when it starts with a quote: `5" nail` does not.
        opens = odd & (raw[self._after_spaces(raw, starts)] == QUOTE)
        turns = np.cumsum(opens)
        at_last_close = np.maximum.accumulate(np.where(odd & ~opens, turns, 0))
        outside: Integers = ends[(turns - at_last_close) % 2 == 0]
        return outside

    def _after_spaces(self, raw: Bytes, starts: Integers) -> Integers:
        if not self._dialect.spaced:
            return starts
        others = np.flatnonzero(raw != ord(" "))
        return others[np.searchsorted(others, starts)]

    def _cells(self, data: bytes, raw: Bytes, ends: Integers) -> tuple[pa.Array, Flags]:
        """Every cell's value, and whether its quotes are so broken that it ran into others."""
        starts = self._after_spaces(raw, np.append(0, ends[:-1]))
        stops = without_ends(raw, starts, ends)
        quoted = raw[starts] == QUOTE
        broken = np.zeros(len(starts), np.bool_)
        if not quoted.any():
            return _between(data, starts, stops), broken
        plain = quoted & (raw[stops - 1] == QUOTE)
        plain &= np.add.reduceat(raw[: ends[-1]] == QUOTE, starts, dtype=np.int32) == 2
        cells = _between(data, starts + plain, stops - plain)
        if not (others := quoted & ~plain).any():
            return cells, broken
        # What is left has doubled quotes, spaces after the closing one, or is not quoted at all.
        odd = cells.filter(arrays.mask(others))
        sound = pc.match_substring_regex(odd, '^"(?:[^"]|"")*" *$')
        inner = pc.utf8_slice_codeunits(pc.ascii_rtrim(odd, " "), 1, -1)
        unquoted = arrays.nulled(pc.replace_substring(inner, '""', '"'), [""])
        spills = pc.match_substring_regex(odd, rf"[\r\n\x{self._delimiter:02x}]")
        broken[others] = arrays.flags(pc.and_not(spills, sound))
        values = pc.if_else(sound, unquoted, odd)
        return pc.replace_with_mask(cells, arrays.mask(others), values), broken

    def _bad_row(self, line: int, text: bytes, cells: int, unclosed: bool) -> BadRow:
        shown = text.decode().rstrip("\r\n")
        if unclosed:
            return BadRow(line, UNCLOSED, QUOTE_REMEDY, shown)
        return BadRow(
            line,
            f"the row has {cells} cells and the header has {self._widest}",
            f"Quote cells that hold {self._dialect.delimiter!r}, or set {option('delimiter')} or "
            f"{option('header_line')} if those were misjudged",
            shown,
        )


def _scratch(raw: Bytes) -> Flags:
    """Room for a flag a byte. Arrow reuses memory; NumPy would fault in new pages each time."""
    return np.frombuffer(pa.allocate_buffer(len(raw)), np.bool_)


def ends_of_lines(data: bytes, raw: Bytes) -> Flags:
    """Which bytes are the last of a line."""
    ends: Flags = np.equal(raw, NEWLINE, out=_scratch(raw))
    if b"\r" in data:
        returns = np.equal(raw, RETURN, out=_scratch(raw))
        np.greater(returns[:-1], ends[1:], out=returns[:-1])
        ends |= returns
    return ends


def without_ends(raw: Bytes, starts: Integers, ends: Integers) -> Integers:
    """Where each cell or line stops, before the separator or line end that it `ends` with."""
    stops = ends - 1
    stops -= (raw[stops] == NEWLINE) & (raw[stops - 1] == RETURN) & (stops > starts)
    return stops


def _between(data: bytes, starts: Integers, stops: Integers) -> pa.Array:
    """The text from each start to its stop, or null where that is empty."""
    return arrays.between(data, starts, stops, valid=stops > starts)
