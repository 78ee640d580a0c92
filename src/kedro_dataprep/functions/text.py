"""Change, cut and join text. Positions count characters from 0."""

from collections.abc import Callable
from dataclasses import replace

from kedro_dataprep.errors import DataprepError, unknown_name
from kedro_dataprep.functions.arguments import FixedText, Flag, Integer, Text, Values, Word
from kedro_dataprep.functions.convert import as_text
from kedro_dataprep.functions.elements import ITEM, each, joined
from kedro_dataprep.functions.regexes import replaced
from kedro_dataprep.functions.registry import LEFT_OUT, function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import casts, kinds, labels
from kedro_dataprep.table.sql import Primitive, literal

WHITESPACE = " \t\r\n\f\v\u00a0\u2007\u202f\u3000"
_BASE64 = "^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}(==)?|[A-Za-z0-9+/]{3}=?)?$"

_unaccented = Primitive(
    "unaccented",
    googlesql=lambda text: rf"NORMALIZE(REGEXP_REPLACE(NORMALIZE({text}, NFD), r'\pM', ''), NFC)",
    duckdb=lambda text: f"strip_accents({text})",
)
# DuckDB trims slowly, and most text needs none.
_trimmed = Primitive(
    "trimmed",
    googlesql=lambda text, characters: f"TRIM({text}, {characters})",
    duckdb=lambda text, characters: (
        f"CASE WHEN {text} >= '!' AND {text} < '~' AND right({text}, 1) BETWEEN '!' AND '~'"
        f" THEN {text} ELSE trim({text}, {characters}) END"
    ),
    repeats=True,
)
_to_base64 = Primitive(
    "text_to_base64",
    googlesql=lambda text: f"TO_BASE64(CAST({text} AS BYTES))",
    duckdb=lambda text: f"to_base64(encode({text}))",
)
_from_base64 = Primitive(
    "text_from_base64",
    googlesql=lambda text: f"SAFE_CAST(SAFE.FROM_BASE64({text}) AS STRING)",
    duckdb=lambda text: f"TRY(decode(from_base64({text})))",
)
_padded = Primitive(
    "padded",
    googlesql=lambda text, length, filler, how: f"{how[1:-1]}({text}, {length}, {filler})",
    duckdb=lambda text, length, filler, how: f"{how[1:-1]}({text}, {length}::INTEGER, {filler})",
)
_character = Primitive(
    "character",
    googlesql=lambda code: f"CHR({code})",
    duckdb=lambda code: f"chr(CAST({code} AS INTEGER))",
)


def _tidying(name: str, summary: str, sql: Callable[[Value], str]) -> None:
    """A function of one text, which keeps its type."""

    @function(name, summary=summary)
    def tidy(text: Text) -> Value:
        return Value(sql(text), kinds.TEXT, text.label)


def _proper(text: Value) -> str:
    word = f"CONCAT(UPPER(SUBSTR({ITEM}, 1, 1)), LOWER(SUBSTR({ITEM}, 2)))"
    return joined(each(f"SPLIT({text}, ' ')", word), "' '")


_tidying("UPPER", "The text in upper case.", lambda text: f"UPPER({text})")
_tidying("LOWER", "The text in lower case.", lambda text: f"LOWER({text})")
_tidying("PROPER", "Upper case at the start and after each space, and lower elsewhere.", _proper)
_tidying(
    "TRIM", "The text without its outer white space.", lambda t: _trimmed(t, literal(WHITESPACE))
)
_tidying(
    "TRIMQUOTES",
    "The text without the pair of single or double quotes around it.",
    lambda text: replaced(text, """(?s)^(?:"(.*)"|'(.*)')$""", r"\1\2"),
)
_tidying(
    "REMOVEWHITESPACE", "The text with no white space.", lambda t: replaced(t, f"[{WHITESPACE}]+")
)
_tidying(
    "REMOVESYMBOLS",
    "Only the letters, digits and white space, in any script.",
    lambda text: replaced(text, rf"[^\pL\pM\pN{WHITESPACE}]+"),
)


@function("TRANSLITERATE")
def transliterate(text: Text, form: Word = "NFC") -> Value:
    """The text without its accents. Other scripts stay as they are, and `form` is only `NFC`."""
    if form.upper() != "NFC":
        raise DataprepError(f"TRANSLITERATE supports the form NFC, and not {form}.")
    return Value(_unaccented(text), kinds.TEXT, text.label)


@function("LEN")
def length(text: Text) -> Value:
    """How many characters the text has."""
    return Value(f"LENGTH({text})", kinds.INTEGER)


@function("LEFT")
def left(text: Text, count: Integer) -> Value:
    """The first characters, or all if there are fewer. A negative count gives missing."""
    return Value(f"LEFT({text}, {_not_negative(count)})", kinds.TEXT)


@function("RIGHT")
def right(text: Text, count: Integer) -> Value:
    """The last characters, or all if there are fewer. A negative count gives missing."""
    return Value(f"RIGHT({text}, {_not_negative(count)})", kinds.TEXT)


@function("SUBSTRING")
def substring(text: Text, start: Integer, end: Integer | None = None) -> Value:
    """The characters from `start` up to but not including `end`. A negative one gives missing."""
    head = f"LEFT({text}, {_not_negative(end)})" if end else text
    return Value(f"SUBSTR({head}, {_not_negative(start)} + 1)", kinds.TEXT)


@function("REPEAT")
def repeat(text: Text, count: Integer) -> Value:
    """The text so many times over."""
    return Value(f"REPEAT({text}, {_not_negative(count)})", kinds.TEXT)


@function("PAD")
def pad(text: Text, length: Integer, filler: FixedText = " ", side: Word = "left") -> Value:
    """The text filled to a length, on the `left` or the `right`. Longer text is not cut."""
    sides = {"left": "LPAD", "right": "RPAD"}
    if side.lower() not in sides:
        raise DataprepError(unknown_name("side", side, sides))
    if not filler:
        raise DataprepError("The text to pad with cannot be empty.")
    padded = _padded(text, length, literal(filler), literal(sides[side.lower()]))
    return Value(f"IF(LENGTH({text}) >= {length}, {text}, {padded})", kinds.TEXT, labels.STRING)


@function("MERGE")
def merge(scope: Scope, values: Values, separator: FixedText = "") -> Value:
    """The values as one text, with the separator between them. A missing value is empty text."""
    texts = (f"IFNULL({as_text(scope, value)}, '')" for value in values)
    between = f", {literal(separator)}, " if separator else ", "
    return Value(f"CONCAT({between.join(texts)})", kinds.TEXT)


@function("CHAR")
def character(code: Integer) -> Value:
    """The character with this Unicode code point. A number that is none gives missing."""
    is_code = f"{code} BETWEEN 1 AND {0x10FFFF} AND {code} NOT BETWEEN {0xD800} AND {0xDFFF}"
    return Value(_character(f"IF({is_code}, {code}, NULL)"), kinds.TEXT, labels.STRING)


@function("UNICODE")
def code_point(text: Text) -> Value:
    """The code point of the first character."""
    return Value(f"CAST(UNICODE(NULLIF({text}, '')) AS INT64)", kinds.INTEGER)


@function("BASE64ENCODE")
def base64_encode(text: Text, padded: Flag = True) -> Value:
    """The text's UTF-8 bytes in Base64, with or without the closing `=`."""
    encoded = _to_base64(text)
    return Value(encoded if padded else f"RTRIM({encoded}, '=')", kinds.TEXT, labels.STRING)


@function("BASE64DECODE")
def base64_decode(scope: Scope, text: Text) -> Value:
    """The UTF-8 text that some Base64 stands for. Anything else is counted, and is missing."""
    whole = f"CONCAT({text}, REPEAT('=', MOD(4 - MOD(LENGTH({text}), 4), 4)))"
    decoded = _from_base64(f"IF({casts.matches(text, _BASE64)}, {whole}, NULL)")
    result = scope.let(Value(decoded, kinds.TEXT, name=text.name))
    scope.count_losses(text, result, "Base64")
    return replace(result, name="")


def _comparing(name: str, operator: str, relation: str) -> None:
    @function(name, summary=f"Whether the first text {relation} the second, by code point.")
    def compare(first: Text, second: Text, ignore_case: Flag = False) -> Value:
        sides = (f"IFNULL({side}, '')" for side in (first, second))
        folded = (f"LOWER({side})" if ignore_case else side for side in sides)
        return Value(f" {operator} ".join(folded), kinds.BOOL)


_comparing("EXACT", "=", "equals")
_comparing("STRINGLESSTHAN", "<", "comes before")
_comparing("STRINGLESSTHANEQUAL", "<=", "equals or comes before")
_comparing("STRINGGREATERTHAN", ">", "comes after")
_comparing("STRINGGREATERTHANEQUAL", ">=", "equals or comes after")

for _name in ("DOUBLEMETAPHONE", "DOUBLEMETAPHONEEQUALS"):
    LEFT_OUT[_name] = "To match spellings, use `standardize`, or a pandas node."


def _not_negative(number: Value) -> str:
    if isinstance(number.constant, int) and number.constant >= 0:
        return number.sql
    return f"IF({number} >= 0, {number}, NULL)"
