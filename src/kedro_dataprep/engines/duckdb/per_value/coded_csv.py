"""Write columns of text as CSV with Arrow, which is several times quicker at it than DuckDB."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from kedro_dataprep.table import arrays
from kedro_dataprep.table.arrays import Integers, content, quoted_where, side_by_side, taken

FEWEST_ROWS_A_COMBINATION = 16


class _Cells(NamedTuple):
    """Neighbouring cells as they are written: for each row, or for each of the rows' `codes`."""

    texts: pa.Array
    codes: Integers | None

    def by_row(self) -> pa.Array:
        return self.texts if self.codes is None else taken(self.texts, self.codes)


def write_csv(
    path: Path, header: str, delimiter: str, batches: Iterable[Sequence[pa.Array]]
) -> int:
    """Returns how many rows it wrote. A null is an empty cell. Columns may be coded."""
    rows = 0
    with path.open("wb") as file:
        file.write(header.encode())
        for columns in (columns for columns in batches if len(columns[0])):
            *first, last = _combined((_cells(each, delimiter) for each in columns), delimiter)
            ended = last._replace(texts=side_by_side("\n", last.texts, arrays.texts([""])[0]))
            file.write(
                content(side_by_side(delimiter, *(each.by_row() for each in (*first, ended))))
            )
            rows += len(columns[0])
    return rows


def _cells(column: pa.Array, delimiter: str) -> _Cells:
    if pa.types.is_dictionary(column.type):
        codes: Any = np.from_dlpack(column.indices)
        return _Cells(_quoted(column.dictionary, delimiter), codes)
    return _Cells(_quoted(column, delimiter), None)


def _combined(columns: Iterator[_Cells], delimiter: str) -> Iterator[_Cells]:
    """Where neighbours have few values, each pair is joined once, and not once for each row."""
    left = next(columns)
    for right in columns:
        width, pairs = len(right.texts), len(left.texts) * len(right.texts)
        if (
            left.codes is None
            or right.codes is None
            or pairs * FEWEST_ROWS_A_COMBINATION > len(left.codes)
        ):
            yield left
            left = right
        else:
            firsts, seconds = np.divmod(np.arange(pairs), width)
            texts = side_by_side(delimiter, taken(left.texts, firsts), taken(right.texts, seconds))
            left = _Cells(texts, left.codes * width + right.codes)
    yield left


def _quoted(texts: pa.Array, delimiter: str) -> pa.Array:
    """As DuckDB quotes them."""
    whole = bytes(content(texts))
    if not any(mark in whole for mark in f'"#\r\n{delimiter}'.encode()):
        return texts
    return quoted_where(texts, arrays.special_in_csv(delimiter), may_hold_quotes=b'"' in whole)
