"""Steps that copy matching text out of a column, which stays as it is."""

from collections.abc import Sequence
from typing import Literal

from kedro_dataprep.functions import Scope, Value, json_text
from kedro_dataprep.functions.convert import as_text
from kedro_dataprep.functions.elements import ITEM, each, those
from kedro_dataprep.functions.elements import at as element_at
from kedro_dataprep.functions.maps import entry, map_from
from kedro_dataprep.functions.regexes import (
    ANYTHING,
    Search,
    all_matches,
    first_match,
    quoted_text,
    regex_of,
)
from kedro_dataprep.steps.formulas import name_for
from kedro_dataprep.steps.parameters import (
    Marker,
    Matcher,
    Span,
    check_limit,
    refuse_unused,
)
from kedro_dataprep.steps.registry import step
from kedro_dataprep.steps.searches import search_of
from kedro_dataprep.steps.splitting import Pieces, with_parts
from kedro_dataprep.table import Column, Table, kinds
from kedro_dataprep.table.sql import literal
from kedro_dataprep.wrangle import Regex

_NUMBER = Regex(r"-?[0-9]+(?:\.[0-9]+)?")
_QUERY_VALUE = Search("[^&#]*", lead="[?&][^&=#]+=")


@step("extract", "extractpatterns", "extractbetweendelimiters")
def extract(
    table: Table,
    col: str,
    on: Matcher | None = None,
    *,
    limit: int = 1,
    after: Matcher | None = None,
    before: Matcher | None = None,
    start: Marker | None = None,
    end: Marker | None = None,
    from_: Marker | None = None,
    to: Marker | None = None,
    at: Span | None = None,
    quote: str = "",
    ignore_case: bool = False,
    type: Literal["custom", "numbers", "queryStrings"] = "custom",
    as_: str | Sequence[str] = (),
) -> Table:
    """Add a column for each of the first `limit` matches. Where there is none it is missing.

    `after` (or `start`) and `before` (or `end`) surround the match, and with no `on` it is all that
    lies between them. `from` and `to` are its own ends, and `at` its positions. Text in `quote`
    characters is passed over. The types `numbers` and `queryStrings` need no pattern.
    """
    check_limit(limit)
    if type != "custom":
        refuse_unused(f"type: {type}", on=on, at=at)
    if type == "queryStrings":
        refuse_unused(
            f"type: {type}", after=after, before=before, start=start, end=end, from_=from_, to=to
        )
        search = _QUERY_VALUE
    else:
        on = _NUMBER if type == "numbers" else on
        search = search_of(on, after, before, start, end, from_, to, at, ignore_case=ignore_case)
    scope, source, text = _opened(table, col)
    if limit == 1 and not quote:
        lead, trail = after or start, before or end
        is_plain = on is None and not (at or from_ or to or ignore_case) and type == "custom"
        if is_plain and lead and trail and isinstance(lead, str) and isinstance(trail, str):
            return with_parts(scope, source, [_between(scope, text, lead, trail)], as_)
        return with_parts(scope, source, [first_match(text, search.regex)], as_)
    found = _matches(scope, text, search, quote)
    return with_parts(scope, source, [element_at(found, n) for n in range(limit)], as_)


@step("extractlist")
def extractlist(
    table: Table,
    col: str,
    on: Matcher,
    *,
    delimiter: Matcher | None = None,
    quote: str = "",
    ignore_case: bool = False,
    as_: str | None = None,
) -> Table:
    """Add an array of every match or, with a `delimiter`, of the first match in each part.

    Text in `quote` characters is not cut. Missing text gives an empty array.
    """
    scope, source, text = _opened(table, col)
    text = Value(f"IFNULL({text}, '')", kinds.TEXT, name=text.name)
    search = Search.of(on, ignore_case=ignore_case)
    if delimiter:
        pieces = Pieces(scope, text, delimiter, quote, ignore_case)
        found = those(each(pieces.sql, _or_empty(pieces.bare(ITEM), search.regex)), f"{ITEM} != ''")
    else:
        found = _matches(scope, text, search, quote)
    return _added(scope, source, as_, Value(found, kinds.array(kinds.TEXT)))


@step("extractkv")
def extractkv(
    table: Table,
    col: str,
    key: Matcher,
    valueafter: Matcher,
    delimiter: Matcher,
    as_: str | None = None,
) -> Table:
    """Add a map of each `key` to the text from its `valueafter` to the next `delimiter`."""
    scope, source, text = _opened(table, col)
    name, sign, end = regex_of(key), regex_of(valueafter), f"(?:{regex_of(delimiter)}|$)"
    pairs = scope.slot(all_matches(text, f"({name}{sign}{ANYTHING}{end})"), source.name)
    value = json_text.json_string(_or_empty(ITEM, f"^{name}{sign}({ANYTHING}){end}"))
    entries = each(pairs, entry(_or_empty(ITEM, f"^({name}){sign}"), value))
    return _added(scope, source, as_, map_from(scope, entries))


@step("countpattern")
def countpattern(
    table: Table,
    col: str,
    on: Matcher | None = None,
    *,
    after: Matcher | None = None,
    before: Matcher | None = None,
    from_: Marker | None = None,
    to: Marker | None = None,
    quote: str = "",
    ignore_case: bool = False,
    as_: str | None = None,
) -> Table:
    """Add the number of matches, found as `extract` finds them. Missing text has none."""
    scope, source, text = _opened(table, col)
    search = Search.of(on, after, before, from_, to, ignore_case=ignore_case)
    count = f"IFNULL(ARRAY_LENGTH({_matches(scope, text, search, quote)}), 0)"
    return _added(scope, source, as_ or f"countpattern_{source.name}", Value(count, kinds.INTEGER))


def _opened(table: Table, col: str) -> tuple[Scope, Column, Value]:
    scope, source = Scope(table), table.column(col)
    return scope, source, as_text(scope, Value.of(source))


def _matches(scope: Scope, text: Value, search: Search, quote: str) -> str:
    """A slot for the matches that are not empty."""
    regex = f"{quoted_text(quote)}|{search.regex}" if quote else search.regex
    return scope.slot(those(all_matches(text, regex), f"{ITEM} != ''"), text.name)


def _between(scope: Scope, text: Value, lead: str, trail: str) -> str:
    """What the regular expression would find, several times sooner."""
    first = f"NULLIF(STRPOS({text}, {literal(lead)}), 0) + {len(lead)}"
    rest = scope.slot(f"SUBSTR({text}, {first})", text.name)
    return f"NULLIF(LEFT({rest}, NULLIF(STRPOS({rest}, {literal(trail)}), 0) - 1), '')"


def _or_empty(text: str, regex: str) -> str:
    return f"IFNULL({first_match(text, regex)}, '')"


def _added(scope: Scope, source: Column, name: str | None, value: Value) -> Table:
    column = scope.column(name_for(scope.table, name), value)
    return scope.table.inserting([column], after=[source])
