"""SQL that finds, cuts out and replaces the matches of an RE2 expression."""

import re
from dataclasses import dataclass

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table.sql import Primitive, literal
from kedro_dataprep.wrangle import Pattern, Regex
from kedro_dataprep.wrangle.patterns import (
    MOST_GROUPS_REPLACED,
    group_count,
    to_regex,
    to_replacement,
    without_groups,
)

Sought = str | Pattern | Regex
ANYTHING = "(?s:.*?)"
THE_REST = "(?s:.*)"
FURTHEST_POSITION = 10_000
_MOST_REPEATS = 1000

_first = Primitive(
    "first_match",
    googlesql=lambda text, regex: f"NULLIF(REGEXP_EXTRACT({text}, {regex}), '')",
    duckdb=lambda text, regex: f"nullif(regexp_extract({text}, {regex}, 1), '')",
)
_all = Primitive(
    "all_matches",
    googlesql=lambda text, regex: f"REGEXP_EXTRACT_ALL({text}, {regex})",
    duckdb=lambda text, regex: f"regexp_extract_all({text}, {regex}, 1)",
)


def first_match(text: object, regex: str) -> str:
    """The one group of the first match. NULL if there is none, or it is empty."""
    return _first(text, literal(regex))


def all_matches(text: object, regex: str) -> str:
    """An array of the one group of each match."""
    return _all(text, literal(regex))


def replaced(text: object, regex: str, replacement: str = "") -> str:
    return f"REGEXP_REPLACE({text}, {literal(regex)}, {literal(replacement)})"


def regex_of(sought: Sought | None, ignore_case: bool = False, *, groups: bool = False) -> str:
    """A matcher as an expression that can stand beside others. None matches at any place."""
    if sought is None or sought == "":
        return ""
    regex = to_regex(sought)
    return f"(?{'i' * ignore_case}:{regex if groups else without_groups(regex)})"


def quoted_text(quote: str) -> str:
    """An expression for a quoted stretch of text."""
    if len(quote) != 1:
        raise DataprepError(f"`quote:` is one character, not {quote!r}.")
    mark = to_regex(quote)
    return f"{mark}[^{mark}]*{mark}"


def anything_outside(quote: str) -> str:
    """As `ANYTHING`, but it takes each quoted stretch whole."""
    return f"(?s:{quoted_text(quote)}|.)*?" if quote else ANYTHING


@dataclass(frozen=True)
class Search:
    """What to match, and what must come just before and after it. Only `body` may have groups."""

    body: str
    lead: str = ""
    trail: str = ""

    @classmethod
    def of(
        cls,
        on: Sought | None = None,
        after: Sought | None = None,
        before: Sought | None = None,
        from_: Sought | None = None,
        to: Sought | None = None,
        *,
        ignore_case: bool = False,
    ) -> Search:
        """From a step's clauses: `after` and `before` are left out, `from` and `to` are not."""
        lead, trail, first, last = (regex_of(m, ignore_case) for m in (after, before, from_, to))
        if on is not None:
            if first or last:
                raise DataprepError("`on:` is the whole match, so it takes no `from:` or `to:`.")
            return cls(regex_of(on, ignore_case, groups=True) or "^$", lead, trail)
        if not any((lead, trail, first, last)):
            raise DataprepError("Say what to look for, with `on:` or the text around it.")
        between = ANYTHING if trail or last else THE_REST
        return cls(f"{first}{between}{last}", lead or ("" if first else "^"), trail)

    @classmethod
    def at(cls, start: int, end: int) -> Search:
        """The characters from `start` up to but not including `end`."""
        if not 0 <= start < end:
            raise DataprepError("`at:` takes two rising positions from 0, such as (2, 5).")
        if end > FURTHEST_POSITION:
            raise DataprepError(f"`at:` reaches position {FURTHEST_POSITION:,}, and not {end:,}.")
        body = "".join(f".{{0,{count}}}" for count in _in_runs(end - start - 1))
        lead = "".join(f".{{{count}}}" for count in _in_runs(start))
        return cls(f"(?s:.{body})", f"^(?s:{lead})")

    @property
    def regex(self) -> str:
        """An expression whose one group is the match."""
        return f"{self.lead}({without_groups(self.body)}){self.trail}"

    def replace(self, text: object, replacement: str, *, every: bool) -> str:
        """SQL for the text with the first match, or every one, replaced."""
        groups = group_count(self.body)
        template = to_replacement(replacement, groups)
        if every and not self.lead and not self.trail:
            return replaced(text, self.body, template)
        # RE2 cannot look around, so the context is matched too, and written back.
        if groups + 3 > MOST_GROUPS_REPLACED:
            raise DataprepError(f"Here a pattern may have {MOST_GROUPS_REPLACED - 3} groups.")
        shifted = re.sub(r"\\\\|\\(\d)", lambda m: rf"\{int(m[1]) + 2}" if m[1] else m[0], template)
        lead = self.lead if every else f"^{ANYTHING}{self.lead}"
        regex = f"({lead})({self.body})({self.trail})"
        return replaced(text, regex, rf"\1{shifted}\{groups + 3}")


def _in_runs(count: int) -> list[int]:
    """A count in parts, because RE2 repeats one thing only so many times."""
    full, rest = divmod(count, _MOST_REPEATS)
    return [*[_MOST_REPEATS] * full, rest]
