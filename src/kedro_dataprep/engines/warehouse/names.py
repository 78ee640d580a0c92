"""The names of tables, and the names that BigQuery allows for columns."""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple, Self

from kedro_dataprep.errors import DataprepError

LONGEST_COLUMN_NAME = 300
_TABLE = re.compile(
    r"(?:((?:[a-z0-9][a-z0-9.-]*:)?[A-Za-z0-9][A-Za-z0-9_-]*)\.)?([A-Za-z0-9_]+)\.(\w[\w -]*)"
)
_RESERVED = re.compile(
    r"_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER"
    r"|_CHANGE_(SEQUENCE_NUMBER|TYPE|TIMESTAMP)",
    re.IGNORECASE,
)


class TableName(NamedTuple):
    """`project` is empty for a table of the warehouse's own project."""

    project: str
    dataset: str
    table: str

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := _TABLE.fullmatch(text)):
            raise DataprepError(
                f"{text!r} is not a table's name. Write dataset.table or project.dataset.table, "
                "in letters, digits, `_` and `-`."
            )
        return cls(*match.groups(""))

    def within(self, project: str) -> Self:
        return self._replace(project=self.project or project)

    def alternatives(self, now: datetime) -> Iterator[Self]:
        """This name, then `<name>_20240916_030000`, then that with a number."""
        stamped = f"{self.table}_{now:%Y%m%d_%H%M%S}"
        numbered = (f"{stamped}_{number}" for number in itertools.count(1))
        for table in itertools.chain([self.table, stamped], numbered):
            yield self._replace(table=table)

    def __str__(self) -> str:
        return ".".join(filter(None, self))


def allowed_names(names: Sequence[str]) -> list[str]:
    """Names that BigQuery takes. One that it takes already is never given to another column."""
    kept = {name.lower(): name for name in reversed(names) if _allowed(name) == name}
    taken = set(kept)
    mapped = []
    for name in names:
        if kept.get(name.lower()) != name:
            stem = _allowed(name)
            numbered = (f"{stem[: LONGEST_COLUMN_NAME - 6]}_{n}" for n in itertools.count(2))
            name = next(n for n in itertools.chain([stem], numbered) if n.lower() not in taken)
            taken.add(name.lower())
        mapped.append(name)
    return mapped


def _allowed(name: str) -> str:
    allowed = "".join(each if _may_appear(each) else "_" for each in name.strip()) or "_"
    return (f"x{allowed}" if _RESERVED.match(allowed) else allowed)[:LONGEST_COLUMN_NAME]


def _may_appear(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] in "LNM" or category in {"Pc", "Pd"} or character in " &%=+:'<>#|"
