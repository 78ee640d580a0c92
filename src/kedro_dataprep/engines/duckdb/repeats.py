"""Judge from a source's first rows which of its columns repeat their values."""

from collections.abc import Collection
from typing import NamedTuple

import pyarrow.compute as pc

from kedro_dataprep.table import kinds
from kedro_dataprep.table.source import Source

FEWEST_ROWS_A_VALUE = 3
MOST_VALUES = 200_000
"""Of a column. Each batch is matched against them all, so more would cost more than they save."""
MOST_KEYS, BYTES_A_KEY = 1_500_000, 400
"""A lookup saves far more for a join's key. A source needs so many bytes for each further one."""


class Repeats(NamedTuple):
    """Fields, by name.

    Attributes:
        values: About how many each has, for those with few enough to remember them all.
        closely: Those of them that are text and repeat within a few rows, so are best read coded.
        expected: About how many values those have in all.
    """

    values: dict[str, int]
    closely: set[str]
    expected: int


def repeats_in(source: Source, names: Collection[str], keys: Collection[str] = ()) -> Repeats:
    most_keys = min(max(source.size // BYTES_A_KEY, MOST_VALUES), MOST_KEYS)
    plain = [name for name, kind in source.fields if name in names and not kind.is_nested]
    closely, values = set(), {}
    for name, column in source.first_values(plain).items():
        rows, distinct = len(column), len(pc.unique(column))
        # As with birthdays, draws from n values hold about draws² / 2n repeats. Neighbours that
        # are alike, as the lines of one order are, count as one draw.
        draws = len(pc.run_end_encode(column).values)
        if distinct * FEWEST_ROWS_A_VALUE <= rows:
            closely.add(name)
            values[name] = distinct
        elif draws**2 < 2 * (most_keys if name in keys else MOST_VALUES) * (draws - distinct):
            values[name] = draws**2 // (2 * (draws - distinct))
    texts = {name for name, kind in source.fields if kind == kinds.TEXT}
    return Repeats(values, closely & texts, min(sum(values.values()), most_keys))
