"""Reading a text file as one column, with a row for each line."""

from collections.abc import Iterator, Sequence

import numpy as np

from kedro_dataprep.engines.files.cells import ends_of_lines, without_ends
from kedro_dataprep.engines.files.reader import File, Part, Reader
from kedro_dataprep.table import arrays
from kedro_dataprep.table.kinds import TEXT, Field


class LinesReader(Reader):
    """Quotes and separators are plain text. An empty line is no row."""

    def __init__(self, file: File) -> None:
        super().__init__(file)
        self._above = (file.options.header_line or 1) - 1
        lines = (line for block in file.blocks() for line in block.splitlines())
        for number, line in enumerate(lines, 1):
            if number > self._above and line:
                name = line.decode().strip() if file.options.header else ""
                self.fields = (Field(name or "column1", TEXT),)
                self._above = number if file.options.header else number - 1
                return
        file.check_header_line()

    def parts(self, columns: Sequence[int]) -> Iterator[Part]:
        read = 0
        for block in self.file.blocks():
            raw = np.frombuffer(block, np.uint8)
            ends = np.flatnonzero(ends_of_lines(block, raw)) + 1
            starts, numbers = np.append(0, ends[:-1]), np.arange(len(ends)) + read + 1
            stops, is_below = without_ends(raw, starts, ends), numbers > self._above
            is_row = is_below & (stops > starts)
            text = arrays.between(block, starts, stops, is_row).drop_null()
            yield Part(
                [text] * len(columns), numbers[is_row], blank=int(is_below.sum()) - len(text)
            )
            read += len(ends)
