"""Read text as numbers. Whether a comma is a decimal mark is decided for the whole column."""

from dataclasses import replace
from decimal import Decimal
from functools import partial
from math import isinf
from re import fullmatch

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.questions import ask
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value, number_kind
from kedro_dataprep.table import Table, casts, kinds, labels
from kedro_dataprep.table.kinds import Kind
from kedro_dataprep.table.relations import Measured, Measures
from kedro_dataprep.table.source import FILE_PATH
from kedro_dataprep.table.sql import literal

MOST_INTEGER_DIGITS = 18
_EITHER_MARK = r"^\s*[+-]?[1-9][0-9]{{0,2}}[{}][0-9]{{3}}\s*$"
_DECIMAL_COMMA = "[0-9],[0-9]{1,2}$"
MOST_THOUSANDS_A_COMMA = 2
"""How many values such as `1.250` each plain decimal comma can vouch for: it may be a slip."""


def constant_number(value: Value) -> Value | None:
    """A constant as a number, if it is one or spells one, as a variable may."""
    if value.is_constant and value.kind.is_number:
        return value
    if isinstance(value.constant, str) and fullmatch(casts.PLAIN_NUMBER, value.constant.strip()):
        number = Decimal(value.constant.strip())
        if isinf(number):  # past what a float holds, as a code such as 12e456 is
            return None
        return Value.fixed(int(number) if number == number.to_integral_value() else number)
    return None


def is_short_digits(text: Value) -> str:
    """SQL for whether text is only digits, and so few that an integer surely holds them."""
    return f"{casts.is_digits(text)} AND LENGTH({text}) <= {MOST_INTEGER_DIGITS}"


def is_simple(scope: Scope, text: Value) -> str:
    """A slot for whether text is spelt as nearly all numbers are. It saves slower tests."""
    return scope.slot(casts.matches(text, casts.SIMPLE_NUMBER), "simple")


def plain_number(scope: Scope, text: Value) -> str:
    """A slot for the text respelt with a point and no grouping: NULL if it is no number."""
    if text.label and text.label.decimal_mark:
        decimal_comma = literal(text.label.decimal_mark == ",")
    else:
        decimal_comma = scope.once(f"comma in {text}", partial(_assume_mark, scope, text))
    return scope.slot(casts.plain_number(text, decimal_comma, is_simple(scope, text)), text.name)


def try_number(scope: Scope, text: Value, kind: Kind) -> Value:
    """Text as numbers of `kind`, NULL where it does not fit. Nothing is counted as lost."""
    if all_fit(scope, text, kind):
        number = f"SAFE_CAST({text} AS {kind.sql})"
    else:
        number = casts.number_of(plain_number(scope, text), kind)
    return scope.let(Value(number, kind, name=text.name))


def all_fit(scope: Scope, text: Value, kind: Kind) -> bool:
    """Whether a look at the column has shown each value to be such a number, as it is written."""
    return scope.knows(f"{plain_number(scope, text)} is {kind.sql}")


def as_number(scope: Scope, value: Value, kind: Kind | None = None) -> Value:
    """A value as a number. Text becomes `kind`, or else the kind that fits all of the column."""
    if value.kind.is_number:
        return value
    if value.is_null:
        return replace(value, sql="CAST(NULL AS INT64)", kind=kinds.INTEGER)
    if number := constant_number(value):
        return number
    if value.kind == kinds.BOOL:
        return scope.let(Value(f"CAST({value} AS INT64)", kinds.INTEGER, name=value.name))
    if value.kind != kinds.TEXT or value.is_constant:
        what = repr(value.constant) if value.is_constant else f"{value.name}, a {value.kind.name},"
        raise DataprepError(f"A number is needed here, and {what} is not one.")
    if kind is None and value.label == labels.INTEGER:
        kind = kinds.INTEGER
    number = try_number(scope, value, kind or fitting_kind(scope, value))
    scope.count_losses(value, number, "an integer" if kind == kinds.INTEGER else "a number")
    return number


def as_float(scope: Scope, value: Value) -> Value:
    number = as_number(scope, value, kinds.FLOAT)
    if number.kind == kinds.FLOAT:
        return number
    return scope.let(Value(f"CAST({number} AS FLOAT64)", kinds.FLOAT, name=value.name))


def as_integer(scope: Scope, value: Value) -> Value:
    """A value as an integer. A fraction is not rounded: it is missing."""
    number = as_number(scope, value, kinds.INTEGER)
    if number.kind == kinds.INTEGER:
        return number
    whole = f"IF({number} = FLOOR({number}), SAFE_CAST({number} AS INT64), NULL)"
    return scope.let(Value(whole, kinds.INTEGER, name=value.name))


def fitting_kind(scope: Scope, text: Value) -> Kind:
    """The narrowest kind that holds every number in a column of text exactly."""
    return _narrowest(shape_of(scope, text))


def shape_of(scope: Scope, text: Value) -> Measured:
    """How a column's numbers are written. Typing a column asks the same, so one scan serves."""
    found = ask(scope, text, _shape)
    kind = _narrowest(found)
    if not found["others"] and (kind.is_decimal or (kind == kinds.INTEGER and not found["points"])):
        scope.learn(f"{plain_number(scope, text)} is {kind.sql}")
    return found


def _shape(scope: Scope, text: Value) -> Measures:
    plain, simple = plain_number(scope, text), is_simple(scope, text)
    point, length = scope.slot(f"STRPOS({plain}, '.')", "point"), f"LENGTH({plain})"
    # Signs sort before the point and the digits. Trimming is slow, so it is done where it must be.
    whole = f"IF({point} > 0, {point} - 1, {length}) - IF({plain} < '.', 1, 0)"
    needed = f"IF(ENDS_WITH({plain}, '0'), LENGTH(RTRIM({plain}, '0')), {length})"
    has_exponent = f"STRPOS({plain}, 'e') + STRPOS({plain}, 'E') > 0"
    return {
        "numbers": f"COUNT({plain})",
        "others": f"COUNTIF({text} != IFNULL({plain}, ''))",
        "points": f"COUNTIF({point} > 0)",
        "whole_digits": f"MAX({whole})",
        "decimals": f"MAX(IF({point} > 0, {needed} - {point}, 0))",
        "exponents": f"COUNTIF(IF({simple}, FALSE, {has_exponent}))",
        "leading_zeros": f"COUNTIF(IF(STARTS_WITH({plain}, '0'), {whole} > 1, FALSE))",
    }


def _narrowest(shape: Measured) -> Kind:
    whole, decimals = shape["whole_digits"] or 0, shape["decimals"] or 0
    if shape["exponents"]:
        return kinds.FLOAT
    if whole <= MOST_INTEGER_DIGITS and not decimals:
        return kinds.INTEGER
    return number_kind(whole, decimals)


def _assume_mark(scope: Scope, text: Value) -> str:
    marked = f"STRPOS({text}, ',') > 0 OR {text} LIKE '%.%.%'"
    doubt = scope.slot(f"IF({is_simple(scope, text)}, FALSE, {marked})", "doubt")
    evidence = {"doubtful": f"COUNTIF({doubt})"}
    if whole := scope.before_filters(text):
        places = scope.slot(casts.has_three_places(text), "three")
        evidence["all_thousands"] = f"LOGICAL_AND({places})"
    decide = partial(_has_decimal_comma, scope.table, whole, text)
    return scope.assume(text, _DECIMAL_COMMA, evidence, decide)


def _has_decimal_comma(table: Table, whole: Scope | None, text: Value, evidence: Measured) -> bool:
    if not evidence["doubtful"] and not evidence.get("all_thousands"):
        return False
    found = table.probe(_marks(text))
    if whole and not found["point"] and not found["comma"]:
        found = whole.probe(_marks(text))
    is_comma = bool(found["comma"] > found["point"])
    if found["either"] and bool(found["point"]) == bool(found["comma"]):
        unsure = f"comma of {found['either']!r}"
    elif is_comma and found["thousands"] > MOST_THOUSANDS_A_COMMA * found["comma"]:
        unsure = f"point of {found['a_thousand']!r}"
    elif _rests_on_other_files(whole.table if whole else table, text, is_comma):
        unsure = f"{'point' if is_comma else 'comma'} of one file's values"
    else:
        return is_comma
    raise DataprepError(
        f"In {text.name}, the {unsure} could separate thousands or decimals."
        f" Say which is the decimal mark, in a step before `{table.step}`:"
        f" settype col: {{{text.name}}} type: Float decimalMark: '.'"
    )


def _marks(text: Value) -> dict[str, str]:
    """How many values can only have a decimal point, or only a comma, and those that may."""
    return {
        "point": f"COUNTIF({_needs(text, decimal_comma=False)})",
        "comma": f"COUNTIF({_needs(text, decimal_comma=True)})",
        "either": f"MIN(IF({_has_either(text, ',')}, {text}, NULL))",
        "thousands": f"COUNTIF({_has_either(text, '.')})",
        "a_thousand": f"MIN(IF({_has_either(text, '.')}, {text}, NULL))",
    }


def _rests_on_other_files(table: Table, text: Value, decimal_comma: bool) -> bool:
    """Whether a file has such as `1.250`, and nothing of its own to say that it is thousands."""
    file = next((c.slot for c in table.lineage if c.name == FILE_PATH.name), None)
    if not file or not any(source.files[1:] for source in table.sources):
        return False
    sure, unsure = _needs(text, decimal_comma), _has_either(text, "." if decimal_comma else ",")
    tests = {"sure": sure, "any": f"({sure}) OR {unsure}"}
    found = table.probe({n: f"COUNT(DISTINCT IF({t}, {file}, NULL))" for n, t in tests.items()})
    return bool(found["any"] > found["sure"])


def _needs(text: Value, decimal_comma: bool) -> str:
    """SQL for whether a value is a number with this decimal mark, and with no other."""
    own, other = (casts.plain_number(text, literal(c)) for c in (decimal_comma, not decimal_comma))
    return f"({own}) IS NOT NULL AND ({other}) IS NULL"


def _has_either(text: Value, mark: str) -> str:
    return casts.matches(text, _EITHER_MARK.format(mark))
