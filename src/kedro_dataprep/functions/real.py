"""Powers, logarithms and angles. Outside a function's domain the result is missing."""

import math

from kedro_dataprep.functions.arguments import Float
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import kinds
from kedro_dataprep.table.sql import Primitive, literal

_FINITE = f"ABS({{0}}) < {literal(math.inf)}"
_LARGEST_EXPONENT = 709

_power = Primitive(
    "power",
    googlesql=lambda base, exponent: f"SAFE.POW({base}, {exponent})",
    duckdb=lambda base, exponent: f"TRY(pow({base}, {exponent}))",
)


def _real(name: str, summary: str, domain: str = _FINITE, sql: str = "") -> None:
    @function(name, summary=summary)
    def compute(number: Float) -> Value:
        inside = f"IF({domain.format(number)}, {number}, NULL)"
        return Value((sql or f"{name}({{}})").format(inside), kinds.FLOAT)


_real("SQRT", "The square root.", "{} >= 0")
_real("EXP", "e to this power.", f"{{}} <= {_LARGEST_EXPONENT}")
_real("LN", "The natural logarithm.", "{} > 0")
_real("SIN", "The sine of an angle in radians.")
_real("COS", "The cosine of an angle in radians.")
_real("TAN", "The tangent of an angle in radians.")
_real("ASIN", "The arc sine, in radians.", "ABS({}) <= 1")
_real("ACOS", "The arc cosine, in radians.", "ABS({}) <= 1")
_real("ATAN", "The arc tangent, in radians.")
_real("SINH", "The hyperbolic sine.", f"ABS({{}}) <= {_LARGEST_EXPONENT}")
_real("COSH", "The hyperbolic cosine.", f"ABS({{}}) <= {_LARGEST_EXPONENT}")
_real("TANH", "The hyperbolic tangent.")
_real("ASINH", "The inverse hyperbolic sine.")
_real("ACOSH", "The inverse hyperbolic cosine.", "{} >= 1")
_real("ATANH", "The inverse hyperbolic tangent.", "ABS({}) < 1")
_real("DEGREES", "An angle in radians as degrees.", sql=f"{{}} / {literal(math.pi)} * 180")
_real("RADIANS", "An angle in degrees as radians.", sql=f"{{}} / 180 * {literal(math.pi)}")


@function("PI")
def pi() -> Value:
    """3.14159..."""
    return Value.fixed(math.pi)


@function("POW")
def power(scope: Scope, base: Float, exponent: Float) -> Value:
    """`base` to the power of `exponent`, as a float. Missing if that is not a finite number."""
    result = scope.slot(_power(base, exponent), "power")
    return Value(f"IF({_FINITE.format(result)}, {result}, NULL)", kinds.FLOAT)


@function("LOG")
def logarithm(scope: Scope, number: Float, base: Float | None = None) -> Value:
    """The logarithm to a base, by default 10."""
    base = base or Value.fixed(10.0)
    top, bottom = (f"LN(IF({each} > 0, {each}, NULL))" for each in (number, base))
    ratio = scope.slot(f"{top} / NULLIF({bottom}, 0)", "logarithm")
    # The ratio alone gives 2.9999999999999996 for 1000.
    is_whole = f"{_power(base, f'ROUND({ratio})')} = {number}"
    return Value(f"IF({is_whole}, ROUND({ratio}), {ratio})", kinds.FLOAT)
