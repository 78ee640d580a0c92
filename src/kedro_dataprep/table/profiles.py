"""A profile as plain data. Its JSON form has the same names."""

from dataclasses import dataclass

Point = int | float | str
"""A number, or a date in ISO form."""


@dataclass(frozen=True)
class Tally:
    value: str
    count: int


@dataclass(frozen=True)
class Bin:
    """The values from `start` up to `end`. Only the last bin includes its end."""

    start: Point
    end: Point
    count: int


@dataclass(frozen=True)
class Lengths:
    minimum: int
    mean: float
    maximum: int


@dataclass(frozen=True, kw_only=True)
class ColumnProfile:
    """Statistics other than counts are of the valid values.

    Attributes:
        distinct: How many different spellings there are, mismatched ones too.
        categories: Every value with its count, if there are few.
        percentiles: Of numbers, at 0, 5, 10 and so on to 100.
        day_first: How the dates are meant, where the values settle it.
        estimated: The names of the attributes that come from a sample of the values.
    """

    name: str
    type: str
    valid: int
    mismatched: int
    missing: int
    distinct: int
    mismatched_examples: tuple[Tally, ...] = ()
    top: tuple[Tally, ...] = ()
    categories: dict[str, int] | None = None
    minimum: Point | None = None
    maximum: Point | None = None
    mean: Point | None = None
    quartiles: tuple[Point, ...] = ()
    percentiles: tuple[float, ...] = ()
    histogram: tuple[Bin, ...] = ()
    lengths: Lengths | None = None
    patterns: tuple[Tally, ...] = ()
    keys: tuple[Tally, ...] = ()
    decimal_mark: str = ""
    day_first: bool | None = None
    note: str = ""
    estimated: tuple[str, ...] = ()

    @property
    def rows(self) -> int:
        return self.valid + self.mismatched + self.missing

    def counts_only(self) -> ColumnProfile:
        """Without anything that shows a value."""
        kept = ("name", "type", "valid", "mismatched", "missing", "distinct", "lengths")
        return ColumnProfile(**{name: getattr(self, name) for name in kept})


@dataclass(frozen=True)
class Profile:
    rows: int
    columns: tuple[ColumnProfile, ...]

    def column(self, name: str) -> ColumnProfile:
        return {column.name: column for column in self.columns}[name]
