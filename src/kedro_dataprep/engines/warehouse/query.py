"""A user's GoogleSQL query: its text, the tables that it reads and its variables."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from typing import Any

import sqlglot
from sqlglot import TokenType, exp
from sqlglot.errors import ParseError, SqlglotError

from kedro_dataprep.engines.files.storage import explained
from kedro_dataprep.engines.warehouse.names import TableName
from kedro_dataprep.engines.warehouse.settings import WarehouseSettings
from kedro_dataprep.errors import DataprepError, listed, unknown_name
from kedro_dataprep.table import kinds
from kedro_dataprep.table.kinds import Kind
from kedro_dataprep.table.sql import literal

_CLOCK = re.compile(r"CURRENT_(DATE|DATETIME|TIME|TIMESTAMP)", re.IGNORECASE)
_KINDS = {
    str: kinds.TEXT,
    bool: kinds.BOOL,
    int: kinds.INTEGER,
    float: kinds.FLOAT,
    Decimal: kinds.DECIMAL,
    date: kinds.DATE,
    time: kinds.TIME,
}


class UserQuery:
    """One SELECT.

    Attributes:
        name: What messages call it.
        variables: The kind and value of each variable that it uses, by lower-case name.
    """

    def __init__(self, text: str, variables: Mapping[str, Any], now: datetime, origin: str = ""):
        self.name = origin or "the query"
        try:
            self._text = text = _at(now, text)
            self._tokens = sqlglot.tokenize(text, read="bigquery")
            parsed = sqlglot.parse(text, read="bigquery")
        except SqlglotError as error:
            raise self.error(_syntax_problem(error)) from None
        statements = [each for each in parsed if each and not isinstance(each, exp.Semicolon)]
        if len(statements) != 1 or not isinstance(statements[0], exp.Query):
            raise self.error("it must be one SELECT, and nothing more.")
        self.tree: exp.Query = statements[0]
        if self.tables and not origin:
            self.name = f"the query of {listed(self.tables)}"
        self._check_columns()
        given = {name.lower(): value for name, value in variables.items()}
        self.variables = {name: self._typed(name, given) for name, _, _ in self._uses()}

    @classmethod
    def of(cls, settings: WarehouseSettings, now: datetime) -> UserQuery:
        if not (file := settings.sql_file):
            return cls(settings.sql or "", settings.variables, now)
        # Beside the packages first, so that a wheel finds the SQL that it ships.
        paths = (Path(folder, file) for folder in sys.path)
        with explained("read", file):
            content = next((path for path in paths if path.is_file()), Path(file)).read_bytes()
        try:
            return cls(content.decode("utf-8-sig"), settings.variables, now, file)
        except UnicodeDecodeError:
            raise DataprepError(f"{file} is not UTF-8. Save it as UTF-8.") from None

    @property
    def tables(self) -> list[str]:
        """The stored tables that it reads, as it names them."""
        return sorted({spelt(table) for table in stored_tables(self.tree)})

    @property
    def table_names(self) -> Iterator[TableName]:
        """Those that are plain tables, and not wildcards or views of INFORMATION_SCHEMA."""
        for table in self.tables:
            with suppress(DataprepError):
                yield TableName.parse(table)

    def text(self, variable: Callable[[str], str]) -> str:
        """The query as it was written, fit to nest, with other SQL for each variable."""
        end = next(t.end + 1 for t in reversed(self._tokens) if t.token_type != TokenType.SEMICOLON)
        text = self._text[:end]
        for name, start, stop in reversed(list(self._uses())):
            text = text[:start] + variable(name) + text[stop:]
        return text

    def error(self, problem: str) -> DataprepError:
        return DataprepError(f"In {self.name}: {problem}")

    def _check_columns(self) -> None:
        items = [item for item in self.tree.selects if not item.is_star]
        for item in items:
            if not isinstance(item, exp.Alias | exp.Column | exp.Dot):
                raise self.error(f"give the column {item.sql('bigquery')} a name, with AS.")
        for name, count in Counter(item.output_name.lower() for item in items).items():
            if count > 1:
                raise self.error(f"two columns are named {name!r}. Rename one with AS.")

    def _uses(self) -> Iterator[tuple[str, int, int]]:
        system = -1  # where the second @ of @@time_zone is
        for mark, name in pairwise(self._tokens):
            if mark.token_type == name.token_type == TokenType.PARAMETER:
                system = name.start
            elif mark.token_type == TokenType.PARAMETER and mark.start != system:
                yield name.text.lower(), mark.start, name.end + 1

    def _typed(self, name: str, given: Mapping[str, Any]) -> tuple[Kind, Any]:
        if name not in given:
            raise self.error(f"{unknown_name('variable', name, given)} Add it to `variables`.")
        value = given[name]
        is_list = isinstance(value, list | tuple)
        found = set(map(_kind_of, value if is_list else [value]))
        if len(found) != 1 or not (kind := found.pop()):
            raise self.error(
                f"@{name} is {value!r}, which has no type in SQL. Give it text, a number, "
                "a boolean or a date, or a list of values of one such type."
            )
        return kinds.array(kind) if is_list else kind, value


def _at(now: datetime, text: str) -> str:
    """The query with the run time in place of the clock, so that a backfill sees its own day."""
    tokens, moment = sqlglot.tokenize(text, read="bigquery"), literal(now.astimezone(UTC))
    for place, token in reversed(list(enumerate(tokens))):
        clock = _CLOCK.fullmatch(text, token.start, token.end + 1)
        if not clock or tokens[place - 1].token_type in (TokenType.DOT, TokenType.ALIAS):
            continue
        after = tokens[place + 1 : place + 3]
        if not after or after[0].token_type != TokenType.L_PAREN:
            end, rest = token.end, ")"
        else:
            end, rest = after[0].end, "" if after[-1].token_type == TokenType.R_PAREN else ", "
        function = "" if clock[1].upper() == "TIMESTAMP" else clock[1]
        text = f"{text[: token.start]}{function}({moment}{rest}{text[end + 1 :]}"
    return text


def stored_tables(tree: exp.Expr) -> list[exp.Table]:
    """Those with a dataset: a bare name is that of a WITH clause."""
    return [table for table in tree.find_all(exp.Table) if table.db]


def spelt(table: exp.Table) -> str:
    return ".".join(part.name for part in table.parts)


def _kind_of(value: object) -> Kind | None:
    if isinstance(value, datetime):
        return kinds.TIMESTAMP if value.tzinfo else kinds.DATETIME
    return _KINDS.get(type(value))


def _syntax_problem(error: SqlglotError) -> str:
    if isinstance(error, ParseError) and error.errors:
        first = error.errors[0]
        return f"line {first['line']}, at {first['highlight']!r}: this is not valid GoogleSQL."
    return "a quote or a comment is not closed."
