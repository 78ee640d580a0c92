"""Working out a CSV file's separator and header from its first lines."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from kedro_dataprep.engines.files.header import ROWS_SAMPLED, Row, filled, find_header, has_number
from kedro_dataprep.engines.files.options import LONGEST_ROW, MEGABYTE, option
from kedro_dataprep.engines.files.reader import File

DELIMITERS = ",;\t|"
_SAMPLE_BLOCK = 16 * 1024
_DECLARED = re.compile(r'"?sep=([ -~\t])"?[,;\t|]*\s*', re.IGNORECASE)
_BLANK = ' ,;\t|"\r\n'

csv.field_size_limit(max(csv.field_size_limit(), 2 * LONGEST_ROW))


@dataclass(frozen=True)
class Dialect:
    """How a file is laid out.

    Attributes:
        spaced: Each separator is followed by spaces that belong to no value.
        header: Its cells, or as many empty ones as there are columns.
        skipped: The lines of text above the header.
        lines: How many lines come before the data; `rows` is how many rows those make.
    """

    delimiter: str
    spaced: bool
    header: Row
    skipped: tuple[str, ...]
    lines: int
    rows: int


@dataclass(frozen=True)
class _Reading:
    """The first lines as one delimiter splits them; `ends` counts the lines through each row."""

    delimiter: str
    rows: list[list[str]]
    ends: list[int]
    header: int

    @property
    def is_one_column(self) -> bool:
        return all(len(row) <= 1 for row in self.rows)

    @property
    def has_title(self) -> bool:
        return any(map(filled, self.rows[: self.header]))

    @property
    def fit(self) -> tuple[int, int]:
        """How much like a table it is: rows that split, and split as the header does."""
        width = len(self.rows[self.header])
        sizes = [len(row) for row in self.rows[self.header :] if len(row) > 1]
        return (len(sizes) + sizes.count(width), width) if width > 1 else (0, 0)


def find_dialect(file: File, usual: str) -> Dialect | None:
    """The layout, or None for a blank file. `usual` is the delimiter that its name suggests."""
    options = file.options
    above, lines = _first_lines(file)
    delimiter = options.delimiter
    if lines and (declared := _DECLARED.fullmatch(lines[0])):
        delimiter = delimiter or declared[1]
        above.append(lines.pop(0))
    text = "".join(lines)
    if (null := text.find("\0", 0, 200)) >= 0:
        raise file.not_text(len(above) + 1 + text.count("\n", 0, null))
    search = options.header and options.header_line is None
    candidates = delimiter or [each for each in DELIMITERS if each in text or each == usual]
    readings = [reading for each in candidates if (reading := _read(lines, each, search))]
    if not readings or not text.strip(_BLANK):
        return None
    if usual == "\t" and any(each.delimiter == usual and each.is_one_column for each in readings):
        # Commas are plain text in TSV, so they do not make a title of a single column's name.
        readings = [each for each in readings if each.delimiter == usual or not each.has_title]
    rivals = readings if readings[1:] else []
    sound = [each for each in rivals if each.fit[0] and _explains_quotes(text, each.delimiter)]
    best = _best(file, sound or readings, usual)
    start = best.ends[best.header - 1] if best.header else 0
    end = best.ends[best.header]
    header = best.rows[best.header]
    header_text = "".join(lines[start:end])
    _check_header(file, best, header_text, len(above) + start + 1)
    bare = re.sub(r'"[^"]*"', "x", header_text).rstrip(_BLANK)
    spaced = 0 < bare.count(f"{best.delimiter} ") == bare.count(best.delimiter)
    skipped = tuple(line.strip(_BLANK) for line in above + lines[:start] if line.strip(_BLANK))
    rows = len(above) + best.header
    if options.header:
        return Dialect(best.delimiter, spaced, header, skipped, len(above) + end, rows + 1)
    return Dialect(best.delimiter, spaced, [""] * len(header), skipped, len(above) + start, rows)


def _first_lines(file: File) -> tuple[list[str], list[str]]:
    """The lines above `header_line`, and enough of those from there on to judge by."""
    blocks = file.blocks(_SAMPLE_BLOCK if file.entry.size < MEGABYTE else 16 * _SAMPLE_BLOCK)
    lines: Iterator[str] = map(
        bytes.decode, chain.from_iterable(block.splitlines(keepends=True) for block in blocks)
    )
    above = list(islice(lines, (file.options.header_line or 1) - 1))
    sample: list[str] = []
    size = used = quotes = 0
    for line in lines:
        sample.append(line)
        size += len(line)
        used += bool(line.strip(_BLANK))
        quotes += line.count('"')
        if size > 4 * MEGABYTE or (used >= ROWS_SAMPLED and not quotes % 2):
            break
    return above, sample


def _read(lines: list[str], delimiter: str, search: bool) -> _Reading | None:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ")
    rows, ends = [], []
    for row in reader:
        rows.append(row)
        ends.append(reader.line_num)
    header = (
        find_header(rows) if search else next((i for i, r in enumerate(rows) if filled(r)), None)
    )
    return None if header is None else _Reading(delimiter, rows, ends, header)


def _explains_quotes(text: str, delimiter: str) -> bool:
    """Whether every quote is part of a quoted cell, as it is not if cells are cut wrongly."""
    edge = rf"[{re.escape(delimiter)}\r\n]"
    return '"' not in re.sub(rf'(?:^|(?<={edge})) *+"(?:[^"]++|"")*+" *+(?={edge}|$)', "", text)


def _best(file: File, readings: list[_Reading], usual: str) -> _Reading:
    fits = [reading.fit for reading in readings]
    best = [reading for reading, fit in zip(readings, fits, strict=True) if fit == max(fits)]
    # A quote within a name is a sign of a cut in the wrong place.
    best = [each for each in best if '"' not in "".join(each.rows[each.header])] or best
    if len(best) == 1:
        return best[0]
    if max(fits) == (0, 0) or usual == "\t":
        return next((reading for reading in best if reading.delimiter == usual), best[0])
    choices = " or ".join(repr(reading.delimiter) for reading in best)
    raise file.error(f"the separator could be {choices}. Set {option('delimiter')}.", 1)


def _check_header(file: File, reading: _Reading, text: str, line: int) -> None:
    header = reading.rows[reading.header]
    try:
        next(csv.reader([re.sub(r'" +', '"', text)], delimiter=reading.delimiter, strict=True))
    except csv.Error:
        if len(text.splitlines()) > 1 or header[-1].endswith(("\n", "\r")):
            raise file.error("a quote in the header is never closed.", line) from None
    # One word right above rows of words may as well be the header of a single column.
    above = reading.rows[: reading.header]
    if len(above) == 1 and len(above[0]) == 1 and above[0][0].isidentifier():
        below = reading.rows[reading.header + 1 :]
        if has_number(header) or not any(map(has_number, below)):
            raise file.error(
                f"{above[0][0]!r} could be a title or the header of one column. Set "
                f"{option('header_line')} to {line} if it is a title, or else to {line - 1}.",
                line - 1,
            )
