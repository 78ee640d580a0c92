"""Translate the GoogleSQL that steps are written in into what an engine runs."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Literal
from uuid import uuid4

import sqlglot
from sqlglot import exp

from kedro_dataprep.table.kinds import MOST_DECIMALS, MOST_WHOLE_DIGITS
from kedro_dataprep.table.sql import PRIMITIVES, is_slot, replace_slots

_STAND_IN = f"slot_{uuid4().hex}_"  # which no user's text holds
_STAND_INS = re.compile(rf"{_STAND_IN}(\d+)")


@dataclass(frozen=True)
class Dialect:
    """GoogleSQL itself: only the primitives are spelt out.

    Attributes:
        keeps_order: Whether rows stay in source order unless something shuffles them.
    """

    name = "bigquery"
    spelling: ClassVar[Literal["googlesql", "duckdb"]] = "googlesql"
    keeps_order = False

    def expression(self, sql: str, name_of: Callable[[str], str] = str) -> str:
        """Translate an expression and name its slots. Columns repeat a few shapes of formula."""
        if is_slot(sql):
            return name_of(sql)
        places: dict[str, int] = {}
        shape = replace_slots(sql, lambda s: f"{_STAND_IN}{places.setdefault(s, len(places))}")
        names = list(map(name_of, places))
        return _STAND_INS.sub(lambda found: names[int(found[1])], _translated(self, shape))

    def query(self, sql: str, tables: Mapping[str, str]) -> str:
        """Translate a SELECT, pointing its table names at other tables."""
        tree = sqlglot.parse_one(sql, read="bigquery")
        for table in tree.find_all(exp.Table):
            if table.name in tables and not table.db:
                if not table.alias:
                    table.set("alias", exp.TableAlias(this=exp.to_identifier(table.name)))
                table.set("this", exp.to_identifier(tables[table.name]))
        return self.write(tree)

    def adapt(self, tree: exp.Expr) -> None:
        """Correct, in place, what SQLGlot would translate wrongly."""
        for type_ in tree.find_all(exp.DataType):
            if type_.is_type("decimal") and type_.expressions:
                precision, scale = (int(part.name) for part in type_.expressions)
                fits = scale <= MOST_DECIMALS and precision - scale <= MOST_WHOLE_DIGITS
                type_.replace(exp.DataType.build("decimal" if fits else "bigdecimal"))

    def quote(self, name: str) -> str:
        return exp.to_identifier(name, quoted=True).sql(self.name)

    def write(self, tree: exp.Expr) -> str:
        """Spell a parsed GoogleSQL tree, which is used up."""
        root = exp.Paren(this=tree)
        for choice in reversed(list(root.find_all(exp.If))):
            if isinstance(choice.this, exp.Boolean) and choice.args.get("false"):
                taken = choice.args["true" if choice.this.this else "false"]
                if isinstance(taken, exp.Column):  # an assumption has settled it
                    choice.replace(taken)
        self.adapt(root)
        for call in reversed(list(root.find_all(exp.Anonymous))):
            if primitive := PRIMITIVES.get(call.name):
                arguments = [self._operand(argument) for argument in call.expressions]
                call.replace(exp.Var(this=f"({getattr(primitive, self.spelling)(*arguments)})"))
        return self._generate(root.this.unnest() if isinstance(tree, exp.Paren) else root.this)

    def _operand(self, tree: exp.Expr) -> str:
        sql = self._generate(tree)
        bare = isinstance(tree, exp.Column | exp.Literal | exp.Paren | exp.Var | exp.Null)
        return sql if bare or isinstance(tree, exp.Boolean) else f"({sql})"

    def _generate(self, tree: exp.Expr) -> str:
        return tree.sql(self.name, copy=False, unsupported_level=sqlglot.ErrorLevel.RAISE)


@lru_cache(maxsize=4096)
def _translated(dialect: Dialect, sql: str) -> str:
    # In brackets, or a call such as REPEAT(...) would be taken for the statement of that name.
    return dialect.write(sqlglot.parse_one(f"({sql})", read="bigquery"))
