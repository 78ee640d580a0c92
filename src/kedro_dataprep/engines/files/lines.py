"""Reading a text file as one column, with a row for each line."""

from collections.abc import Iterator, Sequence

import numpy as np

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
            lines = block.splitlines()
            numbered = [(n, line) for n, line in enumerate(lines, read + 1) if n > self._above]
            filled = [pair for pair in numbered if pair[1]]
            text = arrays.joined([line for _, line in filled])
            numbers = np.array([number for number, _ in filled], np.int64)
            yield Part([text] * len(columns), numbers, blank=len(numbered) - len(filled))
            read += len(lines)
