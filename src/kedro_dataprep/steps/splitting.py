"""Steps that cut text into columns or rows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

import re2

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.convert import as_text
from kedro_dataprep.functions.elements import ITEM, PLACE, each, joined, those
from kedro_dataprep.functions.elements import at as element_at
from kedro_dataprep.functions.regexes import (
    ANYTHING,
    THE_REST,
    Search,
    all_matches,
    anything_outside,
    first_match,
    regex_of,
)
from kedro_dataprep.steps.nesting import flatten
from kedro_dataprep.steps.parameters import (
    Marker,
    Matcher,
    Span,
    check_limit,
    check_one_of,
    named_as,
    refuse_unused,
)
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Column, Table, casts, kinds
from kedro_dataprep.table.sql import literal
from kedro_dataprep.wrangle.patterns import without_groups


@step("split", "splitpatterns", "splitpositions")
def split(
    table: Table,
    col: str,
    on: Matcher | None = None,
    *,
    limit: int | None = None,
    quote: str = "",
    ignore_case: bool = False,
    after: Matcher | None = None,
    before: Matcher | None = None,
    from_: Marker | None = None,
    to: Marker | None = None,
    delimiters: Sequence[Matcher] = (),
    positions: Sequence[int] = (),
    every: int | None = None,
    at: Span | None = None,
    type: Literal["on", "between", "delimiters", "positions", "every", "at"] = "on",
    as_: str | Sequence[str] = (),
) -> Table:
    """Replace a column with its parts. The last holds the rest, and an absent part is missing.

    It cuts `limit` times at `on`; or once at each of `delimiters` in turn; or at `positions`; or
    `limit` times after `every` so many characters. `at`, or `after`, `before`, `from` and `to`, cut
    one stretch out. A search passes over text in `quote` characters. `key` gives `key1`, `key2`.
    The default `limit` is 1.
    """
    sought = {"on": on, "after": after, "before": before, "from_": from_, "to": to}
    fixed = {"delimiters": delimiters, "positions": positions, "every": every, "at": at}
    for name, given in sought.items():
        check_one_of(**{name: given}, **fixed)
    for name in ("positions", "every", "at"):
        if fixed[name]:
            refuse_unused(f"{name}:", quote=quote, ignore_case=ignore_case)
    for name, cuts in (("delimiters", delimiters), ("positions", positions), ("at", at and [at])):
        if cuts:  # a limit that agrees with them does no harm
            refuse_unused(f"{name}:", limit=limit not in (None, len(cuts)))
    limit = 1 if limit is None else limit
    check_limit(limit)
    scope, source = Scope(table), table.column(col)
    text = as_text(scope, Value.of(source))
    if every is not None:
        if every < 1:
            raise DataprepError(f"`every:` is 1 character or more, not {every}.")
        positions = [every * n for n in range(1, limit + 1)]
    if positions or at:
        parts = _by_position(text, at or positions)[:: 2 if at else 1]
    elif delimiters:
        searches = [Search.of(each, ignore_case=ignore_case) for each in delimiters]
        parts = _in_turn(scope, text, searches, quote)
    elif on is None or after or before or from_ or to:
        search = Search.of(on, after, before, from_, to, ignore_case=ignore_case)
        parts = _in_turn(scope, text, [search] * limit, quote)
    else:
        pieces = Pieces(scope, text, on, quote, ignore_case)
        parts = [pieces.bare(element_at(pieces.sql, n)) for n in range(limit)]
        parts.append(pieces.rejoined(those(pieces.sql, f"{PLACE} >= {limit}")))
    result = with_parts(scope, source, [f"NULLIF({part}, '')" for part in parts], as_)
    return result.with_columns(column for column in result.columns if column is not source)


@step("splitrows")
def splitrows(
    table: Table, col: str, on: Matcher, *, quote: str = "", quote_escape_char: str = ""
) -> Table:
    """Make a row of each part of a column's text. Text in `quote` characters is not cut.

    Within quotes, a quote is written twice, so `quoteEscapeChar` can only be the quote itself.
    """
    if quote_escape_char not in ("", quote):
        raise DataprepError("Only a doubled quote is supported as an escape.")
    scope, source = Scope(table), table.column(col)
    pieces = Pieces(scope, as_text(scope, Value.of(source)), on, quote)
    not_closing = f"{ITEM} != '' OR {PLACE} < ARRAY_LENGTH({pieces.sql}) - 1"
    rows = each(those(pieces.sql, not_closing), f"NULLIF({pieces.bare(ITEM)}, '')")
    column = scope.column(source.name, Value(rows, kinds.array(kinds.TEXT)))
    flat = flatten(scope.table.replacing({source.name: column}), source.name)
    return flat.replacing({source.name: replace(flat.column(source.name), label=None)})


class Pieces:
    """Text cut at a delimiter. `sql` is a slot for the array, whose elements need `bare`."""

    def __init__(
        self, scope: Scope, text: Value, delimiter: Matcher, quote: str, ignore_case: bool = False
    ) -> None:
        regex = regex_of(delimiter, ignore_case)
        if re2.fullmatch(regex, ""):
            raise DataprepError("A delimiter must match at least one character.")
        self._plain = delimiter if isinstance(delimiter, str) and not (quote or ignore_case) else ""
        self._field = anything_outside(quote)
        self._end = f"(?:{regex}|$)"
        if self._plain:
            sql = f"SPLIT({text}, {literal(self._plain)})"
        else:  # each piece keeps its delimiter, so that the rest can be put together again
            sql = all_matches(text, f"({self._field}{self._end})")
        self.sql = scope.slot(sql, text.name)

    def bare(self, piece: str) -> str:
        return piece if self._plain else first_match(piece, f"^({self._field}){self._end}")

    def rejoined(self, pieces: str) -> str:
        return joined(pieces, literal(self._plain))


def with_parts(
    scope: Scope, source: Column, parts: Sequence[str], as_: str | Sequence[str]
) -> Table:
    """Add text columns after their source. They take its name, less digits, and a free number."""
    stem = source.name.rstrip("0123456789")
    taken = {name.casefold() for name in scope.table.names}
    numbered = (f"{stem}{n}" for n in range(1, len(taken) + len(parts) + 1))
    free = [name for name in numbered if name.casefold() not in taken]
    names = scope.table.free_names(named_as(free[: len(parts)], as_))
    named = zip(names, parts, strict=True)
    columns = [scope.column(name, Value(part, kinds.TEXT)) for name, part in named]
    return scope.table.inserting(columns, after=[source])


def _by_position(text: Value, positions: Sequence[int]) -> list[str]:
    spans = list(pairwise([0, *positions]))
    if any(start > end for start, end in spans):
        raise DataprepError("Positions count from 0, and must rise.")
    parts = [f"SUBSTR({text}, {start + 1}, {end - start})" for start, end in spans]
    return [*parts, f"SUBSTR({text}, {positions[-1] + 1})"]


def _in_turn(scope: Scope, text: Value, searches: Sequence[Search], quote: str) -> list[str]:
    parts, rest = [], text.sql
    for search in searches:
        body, lead, trail = without_groups(search.body), f"{ANYTHING}{search.lead}", search.trail
        passed = "''"
        if quote:
            # With the end as another way out, RE2 never goes back to look between the quotes.
            regex = f"^({anything_outside(quote)})(?:{search.lead}{body}{trail}|$)"
            passed = scope.slot(f"IFNULL({first_match(rest, regex)}, '')", text.name)
            rest = scope.slot(f"SUBSTR({rest}, LENGTH({passed}) + 1)", text.name)
        uncut = f"NOT {casts.matches(rest, search.regex)}"
        part = f"IF({uncut}, {rest}, {first_match(rest, f'^({lead}){body}{trail}')})"
        parts.append(f"CONCAT({passed}, IFNULL({part}, ''))" if quote else part)
        rest = scope.slot(first_match(rest, f"^{lead}{body}({trail}{THE_REST})"), text.name)
    return [*parts, rest]
