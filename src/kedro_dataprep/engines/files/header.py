"""Finding the header among the first rows of a CSV file or a sheet, and naming its columns."""

import re
from collections.abc import Iterable, Sequence
from statistics import median_high

Row = Sequence[str]

ROWS_SAMPLED = 100
_NUMBER = re.compile(r"\s*[-+]?\d[\d.,:/-]*\s*")
_YEAR = re.compile(r"\s*(?:19|20)\d\d\s*")
_AMOUNT = re.compile(rf"(?!{_YEAR.pattern}$)\s*[-+]?\d+(?:[.,]\d+)?\s*")
"""A number that is neither a year nor a date, which often head columns."""
_NAME = re.compile(r"\s*(?:[a-z]\w*|\w*_\w*|I[Dd])\s*")
"""A word as programs name columns, and as people do not write titles."""


def filled(row: Row) -> int:
    return sum(map(bool, map(str.strip, row)))


def extent(row: Row) -> int:
    """How many cells a row has, up to its last filled one."""
    return next((place for place in range(len(row), 0, -1) if row[place - 1].strip()), 0)


def has_number(row: Row) -> bool:
    return any(map(_NUMBER.fullmatch, row))


def find_header(rows: Sequence[Row]) -> int | None:
    """The index of the first row that is neither blank nor a title; None if all are blank."""
    used = [index for index, row in enumerate(rows) if any(map(str.strip, row))]
    if not used:
        return None
    used = _below_titles(rows, used)
    return _below_notes(rows, used)


def _below_titles(rows: Sequence[Row], used: list[int]) -> list[int]:
    """Pass over rows of one cell that stand above a table of several columns."""
    start = next((place for place, index in enumerate(used) if filled(rows[index]) > 1), 0)
    if not start:
        return used
    table = [rows[index] for index in used[start:]]
    if median_high(map(len, table)) == 1:
        return used
    if (header := _sparse_header(rows, used[start], table)) is not None:
        return used[used.index(header) :]
    above = rows[used[start - 1]]
    adjacent = used[start - 1] + 1 == used[start]
    # Such a row is the header if it names the last column, as in `,total`, or if what follows
    # it is plainly data.
    is_data = filled(table[0]) == sum(map(bool, map(_NUMBER.fullmatch, table[0])))
    if adjacent and (extent(above) >= extent(table[0]) or is_data):
        return used[start - 1 :] if len(above) > 1 else used
    return used[start:] if len(table) > 1 or not adjacent or start == 1 else used


def _sparse_header(rows: Sequence[Row], top: int, table: Sequence[Row]) -> int | None:
    """The header above `table`, which starts at `top`, if it has only one name, as `id,,` has.

    A spreadsheet saves a title in the same way, so it takes evidence to call one a header.
    """
    first, *below = table
    if not has_number(first) and any(map(has_number, below)):
        return None
    if not has_number(first[:1]) and sum(map(bool, map(_YEAR.fullmatch, first))) > 1:
        return None
    start = top
    while start and filled(rows[start - 1]) == 1 and len(rows[start - 1]) >= extent(first):
        start -= 1
    # Rows of data may have a single value too.
    worded = [index for index in range(start, top) if not has_number(rows[index])]
    for index in worded:
        if _NAME.fullmatch("".join(rows[index])):
            return index
    return worded[-1] if worded and _is_data(first, below, extent(rows[worded[-1]]) - 1) else None


def _is_data(row: Row, below: Sequence[Row], named: int) -> bool:
    """Whether a row is like those below it, in a way that a header is not."""
    under_name = [cell for each in (row, *below) for cell in each[named : named + 1]]
    if has_number(row[named : named + 1]) and has_number(under_name[1:2] or under_name):
        return True
    numbers = list(filter(_NUMBER.fullmatch, row))
    if len(numbers) == 1 and _AMOUNT.fullmatch(numbers[0]):
        return True
    # A header that comes again comes whole, so only a part of the row counts.
    pairs = (pair for each in below if each != row for pair in zip(row, each, strict=False))
    return not numbers and any(cell == other and cell.strip() for cell, other in pairs)


def _below_notes(rows: Sequence[Row], used: list[int]) -> int:
    """Pass over narrow rows such as `Exported by, Ann`, if a likelier header follows them.

    A header may itself be narrower than ragged data, so it takes evidence to pass over one.
    """
    first = used[0]
    usual = median_high(extent(rows[index]) for index in used)
    start = next(place for place, index in enumerate(used) if extent(rows[index]) >= usual)
    candidate = used[start]
    if not start or has_number(rows[candidate]) or filled(rows[candidate]) <= filled(rows[first]):
        return first
    set_apart = used[start - 1] + 1 < candidate
    above_numbers = any(has_number(rows[index]) for index in used[start + 1 : start + 2])
    return candidate if set_apart or above_numbers else first


def column_names(header: Iterable[str]) -> list[str]:
    """Trimmed and unique: an empty name becomes `column3`, and a second `id` becomes `id_2`."""
    given = [cell.strip() for cell in header]
    taken = set(given)
    repeats: dict[str, int] = {}
    names = []
    for place, cell in enumerate(given, 1):
        name = stem = cell or f"column{place}"
        if not cell or cell in repeats:
            while name in taken:
                repeats[stem] = repeats.get(stem, 1) + 1
                name = f"{stem}_{repeats[stem]}"
            taken.add(name)
        repeats.setdefault(name, 1)
        names.append(name)
    return names
