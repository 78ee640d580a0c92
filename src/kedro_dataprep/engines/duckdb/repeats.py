"""Judge from a source's first rows which of its columns repeat their values."""

from collections.abc import Collection
from typing import NamedTuple

import pyarrow.compute as pc

from kedro_dataprep.table import kinds
from kedro_dataprep.table.source import Source

FEWEST_ROWS_A_VALUE = 3
MOST_VALUES = 200_000


class Repeats(NamedTuple):
    """Names of text fields.

    Attributes:
        at_all: Those with few enough values in the whole source to remember them all.
        closely: Those of them that repeat within a few rows, and are best read coded.
    """

    at_all: set[str]
    closely: set[str]


def repeats_in(source: Source, names: Collection[str]) -> Repeats:
    texts = [name for name, kind in source.fields if kind == kinds.TEXT and name in names]
    first = next(iter(source.read(texts)), None) if texts else None
    found = Repeats(set(), set())
    for name, column in zip(texts, first.columns if first else (), strict=False):
        rows, distinct = len(column), len(pc.unique(column))
        if distinct * FEWEST_ROWS_A_VALUE <= rows:
            found.closely.add(name)
        # As with birthdays, rows drawn from n values hold about rows² / 2n repeats.
        if name in found.closely or rows**2 < 2 * MOST_VALUES * (rows - distinct):
            found.at_all.add(name)
    return found
