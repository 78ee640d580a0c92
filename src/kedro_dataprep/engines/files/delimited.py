"""Reading CSV and TSV files."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from kedro_dataprep.engines.files.ahead import ahead
from kedro_dataprep.engines.files.cells import QUOTE_REMEDY, UNCLOSED, Splitter
from kedro_dataprep.engines.files.dialect import find_dialect
from kedro_dataprep.engines.files.header import column_names
from kedro_dataprep.engines.files.options import LONGEST_ROW, MEGABYTE
from kedro_dataprep.engines.files.reader import BadRow, File, Part, Reader, blocks_for
from kedro_dataprep.table.kinds import TEXT, Field

MOST_THREADS = 4
CODED_BLOCKS = 2
"""Coded blocks are so many times larger, since each has its own dictionaries."""
_LINE_END = re.compile(rb"\r\n?|\n")


class DelimitedReader(Reader):
    """Every cell is text, and an empty one is null."""

    def __init__(self, file: File, usual_delimiter: str = ",") -> None:
        super().__init__(file)
        if not (dialect := find_dialect(file, usual_delimiter)):
            file.check_header_line()
            return
        file.check_width(len(dialect.header))
        self.dialect = dialect
        self.skipped = dialect.skipped
        self.places = self._places_in_use()
        names = column_names(dialect.header)
        self.fields = tuple(Field(names[place], TEXT) for place in self.places)

    def _places_in_use(self) -> list[int]:
        """A column with neither name nor values is none. Only all the rows can tell."""
        header = self.dialect.header
        unnamed = [place for place, name in enumerate(header) if not name.strip()]
        unused = set(unnamed if self.file.options.header else ())
        for part in self._parts(unnamed, len(header)) if unused else ():
            cells = zip(unnamed, part.columns, strict=True)
            unused -= {place for place, column in cells if column.null_count < len(column)}
            if not unused:
                break
        return [place for place in range(len(header)) if place not in unused]

    def parts(self, columns: Sequence[int]) -> Iterator[Part]:
        return self.coded_parts(columns, ())

    def coded_parts(self, columns: Sequence[int], coded: Collection[int]) -> Iterator[Part]:
        wanted, repetitive = ([self.places[column] for column in each] for each in (columns, coded))
        return self._parts(wanted, self.places[-1] + 1, repetitive)

    def _parts(
        self, places: Sequence[int], widest: int, coded: Sequence[int] = ()
    ) -> Iterator[Part]:
        splitter = Splitter(self.dialect, places, widest, coded)
        row, line = self.dialect.rows + 1, self.dialect.lines + 1
        rest = b""
        # Blocks are parsed side by side in the hope that each starts a row, as most do.
        threads = min(pa.cpu_count(), MOST_THREADS)
        for data, block in ahead(
            lambda data: (data, splitter.regular(data)),
            self.body(max(CODED_BLOCKS if coded else 1, blocks_for(len(places)))),
            threads,
        ):
            if rest and b'"' not in data:
                rest += data
            else:
                if rest or not block:
                    block = splitter.irregular(rest + data)
                part = block.part
                bad_rows = [bad._replace(line=bad.line + line) for bad in part.bad_rows]
                yield replace(part, numbers=part.numbers + row, bad_rows=bad_rows)
                row, line, rest = row + block.rows, line + block.lines, block.rest
            if len(rest) > LONGEST_ROW:
                limit = f"the limit of {LONGEST_ROW // MEGABYTE} MB for a row"
                raise self.file.error(f"a quote is still open at {limit}. {QUOTE_REMEDY}.", line)
        if rest:
            cut_off = BadRow(line, UNCLOSED, QUOTE_REMEDY, rest.decode().rstrip("\r\n"))
            yield Part([pa.nulls(0, pa.string())] * len(places), np.arange(0), bad_rows=[cut_off])

    def body(self, scale: int = 1) -> Iterator[bytes]:
        """The blocks of text below the header."""
        above = self.dialect.lines
        for block in self.file.blocks(scale=scale):
            start = 0
            while above and (end := _LINE_END.search(block, start)):
                start, above = end.end(), above - 1
            if start < len(block):
                yield block[start:]
