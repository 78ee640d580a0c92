"""Steps that change text where it stands, or join it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.arguments import read_condition, read_word
from kedro_dataprep.functions.convert import as_text
from kedro_dataprep.functions.elements import ITEM, each, joined
from kedro_dataprep.functions.regexes import Search, Sought, all_matches, quoted_text
from kedro_dataprep.functions.searching import with_replaced
from kedro_dataprep.steps.formulas import derive, set_
from kedro_dataprep.steps.parameters import (
    SAME_FOR_ALL_ROWS,
    Columns,
    Formula,
    Marker,
    Matcher,
    Nodes,
    Span,
    Text,
    columns_of,
    formula_of,
    matcher_of,
    named_as,
    names_of,
    pairs_in,
    refuse_unused,
)
from kedro_dataprep.steps.registry import step
from kedro_dataprep.steps.searches import search_of
from kedro_dataprep.table import Table, casts
from kedro_dataprep.wrangle import Array, Call, Constant, Node, Variable
from kedro_dataprep.wrangle.patterns import to_regex

_FUNCTIONS = {
    "uppercase": "UPPER",
    "lowercase": "LOWER",
    "propercase": "PROPER",
    "trimwhitespace": "TRIM",
    "trimquotes": "TRIMQUOTES",
    "removewhitespace": "REMOVEWHITESPACE",
    "removesymbols": "REMOVESYMBOLS",
    "removeaccents": "TRANSLITERATE",
}
TextFormat = Literal[
    "uppercase",
    "lowercase",
    "propercase",
    "trimwhitespace",
    "trimquotes",
    "removewhitespace",
    "removesymbols",
    "removeaccents",
    "prefix",
    "suffix",
    "pad",
]


def _conversions(nodes: Nodes) -> list[tuple[Sought, str]]:
    return [(matcher_of(old), read_word(new)) for old, new in pairs_in(nodes)]


Conversions = Annotated[Sequence[tuple[Sought, str]], _conversions, SAME_FOR_ALL_ROWS]


@step("textformat")
def textformat(
    table: Table,
    col: Columns,
    type: TextFormat,
    *,
    text: Text = "",
    length: int = 0,
    side: Literal["left", "right"] = "left",
) -> Table:
    """Change the case of text, trim it or add to it. A missing value stays missing.

    `prefix` and `suffix` add `text`. `pad` fills to `length` on one `side`, with `text` or spaces.
    """
    own: Node = Variable("col")
    if type != "pad":
        unused = text if type in _FUNCTIONS else ""
        refuse_unused(f"type: {type}", text=unused, length=length, side=side != "left")
    if type in _FUNCTIONS:
        return set_(table, col, Call(_FUNCTIONS[type], (own,)))
    if not (length if type == "pad" else text):
        raise DataprepError(f"`type: {type}` needs `{'length' if type == 'pad' else 'text'}:`.")
    if type == "pad":
        formula = Call("PAD", (own, Constant(length), Constant(text or " "), Constant(side)))
    else:
        parts = (Constant(text), own) if type == "prefix" else (own, Constant(text))
        formula = Call("MERGE", (Array(parts),))
    return set_(table, col, formula, row=Call("NOT", (Call("ISMISSING", (own,)),)))


@step("merge")
def merge(table: Table, col: Columns, with_: Text = "", as_: str | None = None) -> Table:
    """Add a column that joins columns and quoted text. A missing value is empty text."""
    return derive(table, Call("MERGE", (Array(tuple(names_of(table, col))), Constant(with_))), as_)


@step("replacepatterns", "replace")
def replacepatterns(
    table: Table,
    col: Columns,
    on: Matcher | None = None,
    with_: Text = "",
    *,
    global_: bool = False,
    ignore_case: bool = False,
    after: Matcher | None = None,
    before: Matcher | None = None,
    start: Marker | None = None,
    end: Marker | None = None,
    from_: Marker | None = None,
    to: Marker | None = None,
    at: Span | None = None,
    quote: str = "",
    row: Formula | None = None,
    type: Literal["on", "between", "at"] = "on",
    as_: str | Sequence[str] = (),
) -> Table:
    """Replace the first match, or with `global` every one. In `with`, `$1` is the first group.

    `after` (or `start`) and `before` (or `end`) surround the match, and stay; two matches cannot
    share one. `from` and `to` are its own ends, and `at` its positions. Text between a pair of
    `quote` characters is passed over. With `row`, only the rows that meet it are changed.
    """
    search = search_of(on, after, before, start, end, from_, to, at, ignore_case=ignore_case)
    if quote and not global_:
        raise DataprepError("`quote:` needs `global: true`.")
    scope = Scope(table)
    chosen = read_condition(scope, formula_of(row)) if row else None

    def edited(text: Value) -> str:
        sql = with_replaced(text, search, with_, every=global_)
        if quote:
            quoted, mark = quoted_text(quote), to_regex(quote)
            stretches = all_matches(text, f"({quoted}|[^{mark}]+|{mark})")
            replaced = search.replace(ITEM, with_, every=True)
            kept = f"IF({casts.matches(ITEM, f'^{quoted}$')}, {ITEM}, {replaced})"
            sql = joined(each(stretches, kept), "''")
        return f"IF({chosen}, {sql}, {text})" if chosen else sql

    return _edited(scope, col, edited, as_)


@step("convertpattern")
def convertpattern(
    table: Table,
    col: Columns,
    cases: Conversions,
    *,
    after: Matcher | None = None,
    before: Matcher | None = None,
) -> Table:
    """Rewrite each value by the first `[pattern, replacement]` whose pattern occurs in it."""
    searches = [(Search.of(old, after, before), new) for old, new in cases]

    def edited(text: Value) -> str:
        whens = (
            f"WHEN {casts.matches(text, old.regex)} THEN {old.replace(text, new, every=False)}"
            for old, new in searches
        )
        return f"CASE {' '.join(whens)} ELSE {text} END"

    return _edited(Scope(table), col, edited)


def _edited(
    scope: Scope, col: Columns, edit: Callable[[Value], str], as_: str | Sequence[str] = ()
) -> Table:
    columns = columns_of(scope.table, col)
    results = {}
    for column, name in zip(columns, named_as([c.name for c in columns], as_), strict=True):
        text = as_text(scope, Value.of(column))
        results[column.name] = scope.column(name, replace(text, sql=edit(text)))
    return scope.table.replacing(results)
