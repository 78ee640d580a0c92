"""Look for text, a pattern or a regular expression within text."""

from dataclasses import dataclass
from typing import Annotated

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.arguments import Count, Flag, Integer, Text, Values, read_one
from kedro_dataprep.functions.convert import as_text
from kedro_dataprep.functions.regexes import (
    ANYTHING,
    THE_REST,
    Search,
    Sought,
    first_match,
    regex_of,
    replaced,
)
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import casts, kinds
from kedro_dataprep.table.sql import Primitive, literal
from kedro_dataprep.wrangle import Node, Pattern, Regex

MOST_OCCURRENCES = 100

_contains = Primitive(
    "contains",
    googlesql=lambda text, part: f"STRPOS({text}, {part}) > 0",
    duckdb=lambda text, part: f"contains({text}, {part})",
)


@dataclass(frozen=True)
class _Needle:
    """What is looked for. A column's text has only `text`, and a pattern only `fixed`."""

    text: Value | None
    fixed: Sought | None

    def required(self) -> Sought:
        if self.fixed is None:
            raise DataprepError("Quoted text or a pattern is needed here, and not a column.")
        return self.fixed


def _read_needle(scope: Scope, node: Node) -> _Needle:
    if isinstance(node, Pattern | Regex):
        return _Needle(None, node)
    text = as_text(scope, read_one(scope, node))
    return _Needle(text, text.constant if isinstance(text.constant, str) else None)


Needle = Annotated[_Needle, _read_needle]


def _test(text: Value, needle: _Needle, ignore_case: bool, call: str, place: str) -> Value:
    """`call` tests plain text, and `place` says where in a regular expression a pattern goes."""
    whole = f"IFNULL({text}, '')"
    if needle.text:
        sql = call.format(*_folded(ignore_case, whole, needle.text))
    else:
        sql = casts.matches(whole, place.replace("*", regex_of(needle.fixed, ignore_case)))
    return Value(sql, kinds.BOOL)


def _folded(ignore_case: bool, *texts: object) -> list[str]:
    return [f"LOWER({text})" if ignore_case else str(text) for text in texts]


@function("MATCHES")
def matches(scope: Scope, values: Values, pattern: Needle, ignore_case: Flag = False) -> Value:
    """Whether the pattern occurs in any of the values. Missing text counts as empty."""
    texts = (as_text(scope, value) for value in values)
    tests = (_test(text, pattern, ignore_case, _contains("{}", "{}"), "*").sql for text in texts)
    return Value(" OR ".join(tests), kinds.BOOL)


@function("STARTSWITH")
def starts_with(text: Text, pattern: Needle, ignore_case: Flag = False) -> Value:
    """Whether the text starts with the pattern. Missing text counts as empty."""
    return _test(text, pattern, ignore_case, "STARTS_WITH({}, {})", "^*")


@function("ENDSWITH")
def ends_with(text: Text, pattern: Needle, ignore_case: Flag = False) -> Value:
    """Whether the text ends with the pattern. Missing text counts as empty."""
    return _test(text, pattern, ignore_case, "ENDS_WITH({}, {})", "*$")


@function("FIND")
def find(
    scope: Scope,
    text: Text,
    pattern: Needle,
    ignore_case: Flag = False,
    start: Integer | None = None,
) -> Value:
    """Where the pattern first occurs, from 0, at or after `start`. Missing if it does not."""
    skipped = scope.slot(f"IF({start} >= 0, {start}, NULL)") if start else "0"
    rest = scope.slot(f"SUBSTR({text}, {skipped} + 1)", text.name) if start else text.sql
    if pattern.text:
        place = "NULLIF(STRPOS({}, {}), 0) - 1".format(*_folded(ignore_case, rest, pattern.text))
    else:
        place = _length_before(rest, ANYTHING, regex_of(pattern.fixed, ignore_case))
    return Value(f"{place} + {skipped}", kinds.INTEGER)


@function("RIGHTFIND")
def right_find(
    scope: Scope,
    text: Text,
    pattern: Needle,
    ignore_case: Flag = False,
    start: Integer | None = None,
) -> Value:
    """Where the last match starts, from 0. `start` leaves out so many characters at the end."""
    kept = f"IF({start} >= 0, GREATEST(LENGTH({text}) - {start}, 0), NULL)"
    head = scope.slot(f"LEFT({text}, {kept})", text.name) if start else text.sql
    regex = regex_of(pattern.required(), ignore_case)
    return Value(_length_before(head, THE_REST, regex), kinds.INTEGER)


@function("FINDNTH")
def find_nth(
    scope: Scope, text: Text, pattern: Needle, n: Count, ignore_case: Flag = False
) -> Value:
    """Where the `n`th match starts, from 0. Missing if there are fewer."""
    if not 1 <= n <= MOST_OCCURRENCES:
        raise DataprepError(f"FINDNTH counts from 1 to {MOST_OCCURRENCES}, so {n} will not do.")
    regex, rest = regex_of(pattern.required(), ignore_case), text.sql
    for _ in range(n - 1):
        rest = scope.slot(first_match(rest, f"{regex}({THE_REST})"), text.name)
    place = _length_before(rest, ANYTHING, regex)
    return Value(f"LENGTH({text}) - LENGTH({rest}) + {place}", kinds.INTEGER)


@function("SUBSTITUTE")
def substitute(
    text: Text,
    pattern: Needle,
    replacement: Text,
    ignore_case: Flag = False,
    after: Needle | None = None,
    before: Needle | None = None,
) -> Value:
    """The text with every match replaced. `after` and `before` are what must surround a match."""
    context = [side.required() if side else None for side in (after, before)]
    new = replacement.constant
    if not isinstance(new, str) or pattern.fixed is None:
        if not pattern.text or ignore_case or any(context):
            raise DataprepError("With a column, SUBSTITUTE takes plain text and nothing more.")
        sql = f"REPLACE({text}, IFNULL({pattern.text}, ''), IFNULL({replacement}, ''))"
        return Value(sql, kinds.TEXT, text.label)
    search = Search.of(pattern.fixed, *context, ignore_case=ignore_case)
    return Value(with_replaced(text, search, new, every=True), kinds.TEXT, text.label)


def with_replaced(text: Value, search: Search, replacement: str, *, every: bool) -> str:
    """SQL for `search.replace`, in which missing text is empty, so that `{start}{end}` fills it."""
    sql = search.replace(f"IFNULL({text}, '')", replacement, every=every)
    return f"NULLIF({sql}, '')"


def _length_before(text: str, lead: str, regex: str) -> str:
    before = replaced(text, f"^({lead}){regex}{THE_REST}", r"\1")
    return f"IF(REGEXP_CONTAINS({text}, {literal(regex)}), LENGTH({before}), NULL)"
