"""Aggregates that an engine computes as the rows go by. All of them skip missing values."""

from typing import Annotated

from kedro_dataprep.functions.aggregate_forms import aggregate
from kedro_dataprep.functions.arguments import Condition, Float, Number, converted
from kedro_dataprep.functions.convert import as_natural
from kedro_dataprep.functions.keys import meaning, present, row_order, spelling
from kedro_dataprep.functions.reduction import Reduction, first_of
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.text_order import audit_text_order
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import kinds
from kedro_dataprep.table.kinds import MOST_WHOLE_DIGITS, Kind
from kedro_dataprep.table.labels import Label

COUNTS = {"COUNT", "COUNTIF", "COUNTA", "COUNTAIF", "COUNTDISTINCT", "COUNTDISTINCTIF"}
"""The aggregates that give 0 for no rows. The others give a missing value."""


def _comparable(scope: Scope, value: Value) -> Value:
    audit_text_order(scope, value)
    return spelling(scope, as_natural(scope, value))


Comparable = Annotated[Value, converted(_comparable)]
"""Numbers or dates if that is what the column holds, and otherwise text."""


def _plain(call: str, kind: Kind, label: Label | None = None, window: bool = True) -> Reduction:
    return Reduction(lambda _, slot: Value(slot, kind, label), (call,), takes_window=window)


@aggregate("COUNT")
def count(scope: Scope, value: Value | None = None) -> Reduction:
    """The number of rows or, given a value, the same as `COUNTA`."""
    return count_present(scope, value) if value else _plain("COUNT(*)", kinds.INTEGER)


@aggregate("COUNTIF")
def count_if(condition: Condition) -> Reduction:
    """The number of rows for which the condition is true."""
    return _plain(f"COUNTIF({condition})", kinds.INTEGER)


@aggregate("COUNTA", conditional=True, rolls=True)
def count_present(scope: Scope, value: Value) -> Reduction:
    """The number of values that are not missing."""
    return _plain(f"COUNT({present(scope, value)})", kinds.INTEGER)


@aggregate("COUNTDISTINCT", conditional=True)
def count_distinct(scope: Scope, value: Value) -> Reduction:
    """The exact number of different values, leaving out missing ones."""
    return _plain(f"COUNT(DISTINCT {meaning(scope, value)})", kinds.INTEGER, window=False)


@aggregate("SUM", conditional=True, rolls=True)
def sum_(value: Number) -> Reduction:
    """The total, which is exact for integers and decimals, and missing if there are no numbers.

    An integer total that passes 64 bits is an error.
    """
    kind = _total_kind(value.kind)
    # DuckDB's own sum of integers is of a type that it stores in Parquet as a float.
    term = f"CAST({value} AS NUMERIC(19, 0))" if kind == kinds.INTEGER else value
    return Reduction(
        lambda _, total: Value(f"CAST({total} AS {kind.sql})", kind), (f"SUM({term})",)
    )


@aggregate("AVERAGE", conditional=True, rolls=True)
def average(value: Number) -> Reduction:
    """The mean of the numbers. Missing and mismatched values do not count towards it."""
    if not value.kind.is_decimal:
        return _plain(f"AVG({value})", kinds.FLOAT)
    # In whole units of the last place, so that only the division is rounded: 0.1 and 0.2 give 0.15.
    unit = 10**value.kind.scale

    def finish(_: Scope, total: str, values: str) -> Value:
        units = f"ROUND(CAST({total} AS FLOAT64) * {unit})"
        return Value(f"SAFE_DIVIDE({units}, CAST({values} AS FLOAT64) * {unit})", kinds.FLOAT)

    return Reduction(finish, (f"SUM({value})", f"COUNT({value})"))


@aggregate("MIN", conditional=True, dated=True, rolls=True)
def min_(value: Comparable) -> Reduction:
    """The lowest number, the earliest date or the first text, according to the column's type."""
    return _plain(f"MIN({value})", value.kind, value.label)


@aggregate("MAX", conditional=True, dated=True, rolls=True)
def max_(value: Comparable) -> Reduction:
    """The highest number, the latest date or the last text, according to the column's type."""
    return _plain(f"MAX({value})", value.kind, value.label)


@aggregate("ANY", conditional=True)
def any_(scope: Scope, value: Value) -> Reduction:
    """The first value that is not missing, as it is written. Rows with no order give the lowest."""
    value = present(scope, value)
    if order := row_order(scope):
        return _plain(first_of(value, order), value.kind, value.label, window=False)
    chosen = f"ANY_VALUE({value})" if value.kind.is_nested else f"MIN({value})"
    return _plain(chosen, value.kind, value.label, window=False)


@aggregate("CORREL")
def correlation(left: Float, right: Float) -> Reduction:
    """Pearson's correlation, over the rows that have both numbers. Missing if one never varies."""
    return Reduction(
        lambda _, found: Value(f"IF(IS_NAN({found}), NULL, {found})", kinds.FLOAT),
        (f"CORR({left}, {right})",),
    )


def _total_kind(kind: Kind) -> Kind:
    if not kind.is_decimal:
        return kind
    widest = min(MOST_WHOLE_DIGITS + kind.scale, kinds.DECIMAL.precision)
    return kinds.decimal(max(kind.precision, widest), kind.scale)


def _spread(name: str, sql: str, summary: str) -> None:
    def spread(value: Float) -> Reduction:
        return _plain(f"{sql}({value})", kinds.FLOAT)

    spread.__doc__ = summary
    aggregate(name, conditional=True, rolls=True)(spread)


def _covariance(name: str, sql: str, whose: str) -> None:
    def covariance(left: Float, right: Float) -> Reduction:
        return _plain(f"{sql}({left}, {right})", kinds.FLOAT)

    covariance.__doc__ = f"The covariance of {whose}, over the rows that have both numbers."
    aggregate(name)(covariance)


_spread("STDEV", "STDDEV_POP", "The standard deviation of a whole population.")
_spread("STDEVSAMP", "STDDEV_SAMP", "The standard deviation of a sample: missing for one number.")
_spread("VAR", "VAR_POP", "The variance of a whole population.")
_spread("VARSAMP", "VAR_SAMP", "The variance of a sample: missing for one number.")
_covariance("COVAR", "COVAR_POP", "a whole population")
_covariance("COVARSAMP", "COVAR_SAMP", "a sample")
