"""Checked casts between text and stored values. Text of the wrong form gives NULL."""

from decimal import Decimal

from kedro_dataprep.table import kinds
from kedro_dataprep.table.kinds import Kind
from kedro_dataprep.table.sql import Primitive, literal

TRUE_WORDS = ("true", "t", "yes", "y", "on", "1")
FALSE_WORDS = ("false", "f", "no", "n", "off", "0")

_SPACES = " \t\u00a0\u202f"
_GROUP_MARK = "[,\\x27 \u00a0\u202f]"
SIMPLE_NUMBER = r"^-?[0-9]+(\.[0-9]+)?$"
PLAIN_NUMBER = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,3})?$"
GROUPED_NUMBER = rf"^[+-]?[1-9][0-9]{{0,2}}({_GROUP_MARK}[0-9]{{3}})+(\.[0-9]*)?$"
NUMBER_LIKE = rf"^[{_SPACES}]*[+-]?[.,]?[0-9][0-9.,\x27{_SPACES}]*([eE][+-]?[0-9]+)?[{_SPACES}]*$"
_WHOLE_NUMBER = r"^([+-]?[0-9]+)(?:\.0*)?$"
_LARGEST_EXACT_FLOAT = 2**53
SHORT_DECIMAL_DIGITS = 18
"""DuckDB holds a decimal of up to so many digits in 64 bits, and is far quicker with it."""


def _without_last_zeros(number: str, scale: str) -> str:
    zeros, long = r"'\.?0+$'", f"CAST({number} AS VARCHAR)"
    if int(scale) >= SHORT_DECIMAL_DIGITS:
        return f"regexp_replace({long}, {zeros}, '')"
    short = f"TRY_CAST({number} AS DECIMAL({SHORT_DECIMAL_DIGITS}, {scale}))"
    text = f"coalesce(CAST({short} AS VARCHAR), {long})"
    last_place = f"{Decimal(10) ** (1 - int(scale)):f}"
    return (
        f"CASE WHEN {short} % {last_place} <> 0 THEN CAST({short} AS VARCHAR)"
        f" ELSE regexp_replace({text}, {zeros}, '') END"
    )


is_digits = Primitive(
    "is_digits",
    googlesql=lambda text: f"REGEXP_CONTAINS({text}, r'^[0-9]+$')",
    duckdb=lambda text: f"({text} >= '0' AND {text} NOT GLOB '*[!0-9]*')",
    repeats=True,
)
_float_as_text = Primitive(
    "float_as_text",
    googlesql=lambda number: f"CAST({number} AS STRING)",
    duckdb=lambda number: (
        f"CASE WHEN {number} <> floor({number}) THEN CAST({number} AS VARCHAR)"
        rf" ELSE regexp_replace(CAST({number} + 0 AS VARCHAR), '\.0$|^-(nan)$', '\1') END"
    ),
    repeats=True,
)
_decimal_as_text = Primitive(
    "decimal_as_text",
    googlesql=lambda number, _: f"CAST({number} AS STRING)",
    duckdb=_without_last_zeros,
    repeats=True,
)
_nested_as_text = Primitive(
    "nested_as_text",
    googlesql=lambda value: f"IF({value} IS NULL, NULL, TO_JSON_STRING({value}))",
    duckdb=lambda value: f"CAST(to_json({value}) AS VARCHAR)",
)


def matches(text: object, regex: str) -> str:
    return f"REGEXP_CONTAINS({text}, {literal(regex)})"


def whole_text(regex: str) -> str:
    """A regex for text that is all one match of `regex`, apart from outer spaces."""
    return f"^[{_SPACES}]*(?:{regex})[{_SPACES}]*$"


def trimmed(text: object) -> str:
    return f"TRIM({text}, {literal(_SPACES)})"


def is_filled(text: object) -> str:
    """Whether it has more than spaces. This is quicker than trimming it."""
    return matches(text, f"[^{_SPACES}]")


def has_three_places(text: object) -> str:
    """Whether its point could separate thousands, as in `1.250`. NULL if it has no point."""
    return f"IF(STRPOS({text}, '.') > 0, {text} LIKE '%.___', NULL)"


def text_of(value: object, kind: Kind) -> str:
    """A stored value as text, spelt alike by every engine."""
    if kind == kinds.TEXT:
        return str(value)
    if kind == kinds.FLOAT:
        return _float_as_text(value)
    if kind.is_decimal and kind.scale:
        return _decimal_as_text(value, kind.scale)
    if kind.is_nested:
        return _nested_as_text(value)
    if kind == kinds.BYTES:
        return f"TO_BASE64({value})"
    return f"CAST({value} AS STRING)"


def plain_number(text: object, decimal_comma: str, is_simple: str = "FALSE") -> str:
    """A number as people write it, respelt with a point and no grouping.

    `decimal_comma` is SQL for whether this column writes one and a half as `1,5`.
    `is_simple` is true only for a `SIMPLE_NUMBER`, which is then spared the other tests.
    """
    spelt = trimmed(f"IF({decimal_comma}, TRANSLATE({text}, '.,', ',.'), {text})")
    unchanged = f"IF({is_simple}, TRUE, {matches(text, PLAIN_NUMBER)})"
    ungrouped = f"REGEXP_REPLACE({spelt}, {literal(_GROUP_MARK)}, '')"
    return (
        f"CASE WHEN IF({decimal_comma}, {is_digits(text)}, {unchanged}) THEN {text}"
        f" WHEN {matches(spelt, PLAIN_NUMBER)} THEN {spelt}"
        f" WHEN {matches(spelt, GROUPED_NUMBER)} THEN {ungrouped} END"
    )


def number_of(plain: object, kind: Kind) -> str:
    """The result of `plain_number` as a stored number. A fraction is no integer."""
    approximate = f"SAFE_CAST({plain} AS FLOAT64)"
    if kind == kinds.FLOAT:
        return f"NULLIF(NULLIF({approximate}, {literal(1e999)}), {literal(-1e999)})"
    if kind.is_decimal:
        return f"SAFE_CAST({plain} AS {kind.sql})"
    is_whole = (
        f"{approximate} = FLOOR({approximate}) AND ABS({approximate}) < {_LARGEST_EXACT_FLOAT}"
    )
    return (
        f"CASE WHEN STRPOS({plain}, 'e') + STRPOS({plain}, 'E') > 0"
        f" THEN IF({is_whole}, SAFE_CAST({approximate} AS INT64), NULL)"
        f" WHEN STRPOS({plain}, '.') > 0"
        f" THEN SAFE_CAST(REGEXP_EXTRACT({plain}, {literal(_WHOLE_NUMBER)}) AS INT64)"
        f" ELSE SAFE_CAST({plain} AS INT64) END"
    )


def bool_of(text: object) -> str:
    word = f"LOWER({trimmed(text)})"
    true, false = (", ".join(map(literal, words)) for words in (TRUE_WORDS, FALSE_WORDS))
    return f"CASE WHEN {word} IN ({true}) THEN TRUE WHEN {word} IN ({false}) THEN FALSE END"
