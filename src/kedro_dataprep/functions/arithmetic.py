"""`+ - * / %`. Exact numbers give exact results, and one that is too large stops the run."""

from decimal import Decimal
from fractions import Fraction

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.arguments import Number
from kedro_dataprep.functions.convert import infer_type
from kedro_dataprep.functions.moments import unix_microseconds
from kedro_dataprep.functions.read_dates import as_moment, is_constant_date
from kedro_dataprep.functions.read_numbers import as_float, as_integer, as_number, constant_number
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value, number_kind, whole_digits
from kedro_dataprep.table import kinds, labels
from kedro_dataprep.table.casts import SHORT_DECIMAL_DIGITS
from kedro_dataprep.table.kinds import MOST_DECIMALS, MOST_WHOLE_DIGITS, Kind
from kedro_dataprep.table.sql import Primitive, literal

_NAMES = {"+": "addition", "-": "subtraction", "*": "multiplication", "/": "division"}


def _integer_operator(sign: str) -> Primitive:
    """DuckDB's own integer literals have only 32 bits."""
    return Primitive(
        f"integer_{_NAMES[sign]}",
        googlesql=lambda left, right: f"{left} {sign} {right}",
        duckdb=lambda left, right: f"CAST({left} AS BIGINT) {sign} {right}",
    )


def _float_operator(sign: str) -> Primitive:
    """DuckDB's own floats overflow to infinity without a word."""
    return Primitive(
        f"float_{_NAMES[sign]}",
        googlesql=lambda left, right: f"{left} {sign} {right}",
        duckdb=lambda left, right: (
            f"CASE WHEN isinf({left} {sign} {right}) AND isfinite({left}) AND isfinite({right})"
            f" THEN error('Overflow in {_NAMES[sign]} of floats') ELSE {left} {sign} {right} END"
        ),
        repeats=True,
    )


_ON_INTEGERS = {sign: _integer_operator(sign) for sign in "+-*"}
_ON_FLOATS = {sign: _float_operator(sign) for sign in "+-*/"}


@function("ADD")
def add(scope: Scope, left: Value, right: Value) -> Value:
    """`left + right`. With a missing or mismatched value the result is missing."""
    return _sum(scope, left, "+", right)


@function("SUBTRACT")
def subtract(scope: Scope, left: Value, right: Value) -> Value:
    """`left - right`. Between two dates it gives milliseconds."""
    if left.kind.is_number or right.kind.is_number or not _are_dates(scope, left, right):
        return _sum(scope, left, "-", right)
    if left.is_null or right.is_null:
        return as_number(scope, Value.fixed(None))
    left, right = as_moment(scope, left), as_moment(scope, right)
    if (left.kind == kinds.TIME) != (right.kind == kinds.TIME):
        raise DataprepError(f"Of {left.name} and {right.name}, only one has a date.")
    return Value(
        f"DIV({unix_microseconds(left)} - {unix_microseconds(right)}, 1000)", kinds.INTEGER
    )


@function("MULTIPLY")
def multiply(scope: Scope, left: Value, right: Value) -> Value:
    """`left * right`. It is exact up to 9 decimal places."""
    left, right = _numbers(scope, left, right)
    if left.kind == right.kind == kinds.INTEGER:
        return Value(_ON_INTEGERS["*"](left, right), kinds.INTEGER)
    kind = _product_kind(left, right)
    if kind == kinds.FLOAT:
        return _on_floats(scope, left, "*", right)
    digits = whole_digits(kind) + left.kind.scale
    if kind.precision > SHORT_DECIMAL_DIGITS:  # DuckDB would multiply short ones in 64 bits
        digits = max(digits, SHORT_DECIMAL_DIGITS + 1)
    wide = kinds.decimal(digits, left.kind.scale)
    return Value(f"CAST(CAST({left} AS {wide.sql}) * {right} AS {kind.sql})", kind)


@function("DIVIDE")
def divide(scope: Scope, left: Value, right: Value) -> Value:
    """`left / right`, with its fraction. Division by zero is missing.

    Division by a constant such as 4 or 100 is exact. Any other gives a float.
    """
    left, right = _numbers(scope, left, right)
    if (factor := _reciprocal(right)) and _product_kind(left, factor) != kinds.FLOAT:
        return multiply(scope, left, factor)
    # Floats hold whole numbers exactly, so 0.3 / 0.1 is worked out as 3 / 1.
    exact = kinds.FLOAT not in (left.kind, right.kind)
    shift = 10.0 ** max(left.kind.scale, right.kind.scale) if exact else 1
    dividend, divisor = (
        f"ROUND({number} * {literal(shift)})" if shift > 1 else number.sql
        for number in (as_float(scope, left), as_float(scope, right))
    )
    return Value(_ON_FLOATS["/"](dividend, f"NULLIF({divisor}, 0)"), kinds.FLOAT)


@function("MOD")
def mod(scope: Scope, left: Number, right: Number) -> Value:
    """`left % right`, with the sign of `left`. It is missing for a fraction, and for `% 0`."""
    left, right = as_whole(scope, left), as_whole(scope, right)
    return Value(f"CAST(MOD({left}, NULLIF({right}, 0)) AS {right.kind.sql})", right.kind)


@function("NEGATE")
def negate(number: Number) -> Value:
    """`-number`."""
    if isinstance(number.constant, Decimal):
        return Value.fixed(number.constant.copy_negate())
    if isinstance(number.constant, int | float):
        return Value.fixed(-number.constant)
    return Value(f"-{number}", number.kind)


def as_whole(scope: Scope, number: Value) -> Value:
    """A number that is whole, however long. A fraction is missing."""
    if number.kind.is_decimal and not number.kind.scale:
        return number
    return as_integer(scope, number)


def exact_kind(whole: int, decimals: int) -> Kind:
    """The kind for a result that may have this many digits. Too many whole ones is an overflow."""
    return number_kind(min(whole, MOST_WHOLE_DIGITS), decimals)


def digits_of(number: Value) -> int:
    """The most digits that an exact number can have before its point."""
    if isinstance(number.constant, int | Decimal):
        return len(str(abs(int(number.constant))))
    return whole_digits(number.kind)


def _numbers(scope: Scope, left: Value, right: Value) -> tuple[Value, Value]:
    """Both as numbers. Text beside a float is read as one, which needs no look at the column."""
    kind = kinds.FLOAT if kinds.FLOAT in (left.kind, right.kind) else None
    return as_number(scope, left, kind), as_number(scope, right, kind)


def _sum(scope: Scope, left: Value, sign: str, right: Value) -> Value:
    left, right = _numbers(scope, left, right)
    if left.kind == right.kind == kinds.INTEGER:
        return Value(_ON_INTEGERS[sign](left, right), kinds.INTEGER)
    whole = max(digits_of(left), digits_of(right)) + 1
    kind = exact_kind(whole, max(left.kind.scale, right.kind.scale))
    if kinds.FLOAT in (left.kind, right.kind, kind):
        return _on_floats(scope, left, sign, right)
    return Value(f"CAST(CAST({left} AS {kind.sql}) {sign} {right} AS {kind.sql})", kind)


def _on_floats(scope: Scope, left: Value, sign: str, right: Value) -> Value:
    return Value(_ON_FLOATS[sign](as_float(scope, left), as_float(scope, right)), kinds.FLOAT)


def _product_kind(left: Value, right: Value) -> Kind:
    scales = (left.kind.scale, right.kind.scale)
    if kinds.FLOAT in (left.kind, right.kind) or max(scales) > MOST_DECIMALS:
        return kinds.FLOAT
    # A table's NUMERIC has 9 places however few it uses. Its products are rounded, as in BigQuery.
    if kinds.DECIMAL in (left.kind, right.kind):
        return kinds.DECIMAL
    return exact_kind(digits_of(left) + digits_of(right), sum(scales))


def _reciprocal(divisor: Value) -> Value | None:
    """`1 / divisor`, if that is a constant with few enough decimals."""
    if not divisor.constant or not isinstance(divisor.constant, int | Decimal):
        return None
    reciprocal = 1 / Fraction(divisor.constant)
    if 10**MOST_DECIMALS % reciprocal.denominator:
        return None
    return Value.fixed(Decimal(reciprocal.numerator) / reciprocal.denominator)


def _are_dates(scope: Scope, left: Value, right: Value) -> bool:
    if left.kind.is_temporal or right.kind.is_temporal:
        return True
    for side in (left, right):
        if side.is_constant and not side.is_null:
            return not constant_number(side) and bool(is_constant_date(side))
    known = left.type or right.type or infer_type(scope, right if left.is_null else left)
    return known.name == labels.DATETIME.name
