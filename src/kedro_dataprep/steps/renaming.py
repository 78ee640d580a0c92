"""Steps that name columns."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

import re2

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.steps.header_rows import without_header
from kedro_dataprep.steps.parameters import (
    Columns,
    Matcher,
    Replacements,
    columns_of,
    matcher_of,
    only,
    refuse_unused,
)
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Column, Table
from kedro_dataprep.wrangle import Pattern, Regex
from kedro_dataprep.wrangle.patterns import group_count, to_regex, to_replacement

RenameType = Literal[
    "manual",
    "findAndReplace",
    "prefix",
    "suffix",
    "upper",
    "lower",
    "keepLeft",
    "keepRight",
    "clean",
    "header",
]
_PARAMETERS: dict[RenameType, tuple[str, ...]] = {
    "manual": ("mapping", "col", "to"),
    "findAndReplace": ("col", "on", "with_"),
    "prefix": ("col", "prefix"),
    "suffix": ("col", "suffix"),
    "upper": ("col",),
    "lower": ("col",),
    "keepLeft": ("col", "length"),
    "keepRight": ("col", "length"),
    "clean": ("col", "sanitize"),
    "header": ("sourcerownumber", "sourcerownumbers", "sanitize", "as_"),
}
_NEEDED = {"on", "prefix", "suffix", "length"}
NameMatcher = Annotated[str | Pattern | Regex, lambda nodes: matcher_of(only(nodes))]
"""It searches the columns' names, so a bare one means just what it says."""


@step("rename")
def rename(
    table: Table,
    mapping: Replacements | None = None,
    *,
    type: RenameType = "manual",
    col: Columns = (),
    to: Sequence[str] | str = (),
    on: NameMatcher | None = None,
    with_: str = "",
    match_all: bool = False,
    ignore_case: bool = False,
    prefix: str = "",
    suffix: str = "",
    length: int = 0,
    method: Literal["index", "multi"] = "index",
    sourcerownumber: int | None = None,
    sourcerownumbers: Sequence[int] = (),
    separator: str = "_",
    filltype: bool = False,
    sanitize: bool = False,
    as_: Sequence[str] = (),
) -> Table:
    """Give columns new names. A `type` that takes `col` renames every column without it.

    | `type` | New name |
    |---|---|
    | `manual` | from `mapping`, or `col` and `to` |
    | `findAndReplace` | the first match of `on`, or with `matchAll` each, becomes `with` |
    | `prefix`, `suffix` | with the parameter of the same name added |
    | `upper`, `lower` | in that case |
    | `keepLeft`, `keepRight` | cut to `length` characters |
    | `clean` | spaces become `_` and symbols go; a name that then clashes gets a number |
    | `header` | as the step `header` gives it, from one row or from `sourcerownumbers` |

    Of several header rows, the cells are joined by `separator`. With `filltype`, an empty cell
    takes the text on its left, as a merged cell of a spreadsheet would.
    """
    _check_parameters(
        type,
        mapping=mapping,
        col=col,
        to=to,
        on=on,
        with_=with_,
        prefix=prefix,
        suffix=suffix,
        length=length,
        sourcerownumber=sourcerownumber,
        sourcerownumbers=sourcerownumbers,
        sanitize=sanitize,
        as_=as_,
    )
    if type == "manual":
        return _renamed(table, _by_hand(table, mapping, col, [to] if isinstance(to, str) else to))
    if type == "header":
        rows = [sourcerownumber] if sourcerownumber is not None else sourcerownumbers
        table, names = without_header(table, rows, separator, fill=filltype)
        return _headed(table, as_ or names, sanitize)
    columns = columns_of(table, col) or table.columns
    if type == "clean":
        chosen = set(columns)
        return _headed(table, [_clean(c.name) if c in chosen else "" for c in table.columns], False)
    if length < 0:
        raise DataprepError(f"`length:` is 1 or more, not {length}.")
    changes: dict[str, Callable[[str], str]] = {
        "findAndReplace": lambda name: _replaced(name, on or "", with_, match_all, ignore_case),
        "prefix": lambda name: prefix + name,
        "suffix": lambda name: name + suffix,
        "upper": str.upper,
        "lower": str.lower,
        "keepLeft": lambda name: name[:length],
        "keepRight": lambda name: name[-length:],
    }
    return _renamed(table, [(column, changes[type](column.name)) for column in columns])


@step("header")
def header(
    table: Table,
    sourcerownumber: int | None = None,
    *,
    sanitize: bool = False,
    as_: Sequence[str] = (),
) -> Table:
    """Name the columns after a row, by default the first, and remove that row.

    If the dataset has already taken the file's header, no other row is taken unless it is named.
    An empty cell leaves its column's name, and a repeated name gets a number. `sanitize` cleans
    the names as `rename type: clean` does, and `as` overrides them.
    """
    return rename(table, type="header", sourcerownumber=sourcerownumber, sanitize=sanitize, as_=as_)


def _check_parameters(type: RenameType, **given: object) -> None:
    taken = _PARAMETERS[type]
    refuse_unused(f"type: {type}", **{name: v for name, v in given.items() if name not in taken})
    for name in _NEEDED.intersection(taken):
        if not given[name]:
            raise DataprepError(f"`type: {type}` needs `{name}:`.")


def _by_hand(
    table: Table, mapping: Replacements | None, col: Columns, to: Sequence[str]
) -> list[tuple[Column, str]]:
    if mapping is not None:
        refuse_unused("mapping:", col=col, to=to)
        return [(table.column(old), new or "") for old, new in mapping.items()]
    columns = columns_of(table, col)
    if not columns or len(columns) != len(to):
        raise DataprepError("`rename` needs `mapping:`, or a name in `to:` for each in `col:`.")
    return list(zip(columns, to, strict=True))


def _renamed(table: Table, names: Iterable[tuple[Column, str]]) -> Table:
    changed = {}
    for column, name in names:
        if not name.strip():
            raise DataprepError(f"This would leave the column {column.name!r} with no name.")
        if column.name in changed:
            raise DataprepError(f"The column {column.name!r} is renamed twice.")
        changed[column.name] = replace(column, name=name)
    return table.replacing(changed)


def _headed(table: Table, names: Sequence[str], sanitize: bool) -> Table:
    """Name every column. An empty name leaves the column's own, and a clash gets a number."""
    if len(names) != len(table.columns):
        raise DataprepError(f"`as:` has {len(names)} names for {len(table.columns)} columns.")
    given = (_clean(name) if sanitize else name for name in names)
    wanted = [name or column.name for name, column in zip(given, table.columns, strict=True)]
    taken = {name.casefold() for name in wanted}
    repeats: dict[str, int] = {}
    unique = []
    for stem in wanted:
        name, key = stem, stem.casefold()
        while key in repeats and name.casefold() in taken:
            repeats[key] += 1
            name = f"{stem}{repeats[key]}"
        repeats.setdefault(key, 0)
        taken.add(name.casefold())
        unique.append(name)
    return _renamed(table, zip(table.columns, unique, strict=True))


def _clean(name: str) -> str:
    return "_".join(re.sub(r"[^\w\s]", "", name).split())


def _replaced(name: str, on: Matcher, with_: str, match_all: bool, ignore_case: bool) -> str:
    regex = "(?i)" * ignore_case + to_regex(on)
    template = to_replacement(with_, group_count(regex))

    def expand(match: Any) -> str:
        return re.sub(
            r"\\(.)", lambda p: match[int(p[1])] or "" if p[1] != "\\" else "\\", template
        )

    return str(re2.sub(regex, expand, name, count=0 if match_all else 1))
