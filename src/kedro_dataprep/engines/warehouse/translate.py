"""Users' GoogleSQL as DuckDB's SQL, with the meaning that BigQuery gives it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.optimizer.qualify import qualify

from kedro_dataprep.engines.duckdb.source import SqlSource
from kedro_dataprep.engines.warehouse.corrections import corrected, is_exact
from kedro_dataprep.engines.warehouse.query import UserQuery, spelt, stored_tables
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table.kinds import DECIMAL, Kind
from kedro_dataprep.table.sql import literal

_GOOGLESQL = "bigquery"
_ARITHMETIC = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.SafeDivide, exp.IntDiv, exp.Mod)
_ALIKE = (*_ARITHMETIC, exp.Predicate, exp.Coalesce, exp.Nullif, exp.Greatest, exp.Least)


def translate(query: UserQuery, open_table: Callable[[str], SqlSource]) -> str:
    """A SELECT that needs nothing else: its variables and its tables are written into it."""
    tree = sqlglot.parse_one(query.text(lambda n: _constant(*query.variables[n])), read=_GOOGLESQL)
    aliases = {name: f"stored_table_{place}" for place, name in enumerate(query.tables)}
    sources = {alias: open_table(name) for name, alias in aliases.items()}
    try:
        _refuse_unknown_tables(tree)
        for table in stored_tables(tree):
            table.replace(exp.table_(aliases[spelt(table)], alias=table.alias or table.name))
        _annotate(tree, sources)
        sql = _corrected(tree).sql("duckdb", unsupported_level=sqlglot.ErrorLevel.RAISE)
    except DataprepError as error:
        raise query.error(str(error)) from None
    except SqlglotError as error:
        raise query.error(f"the embedded warehouse cannot run it. {error}") from None
    named = [f"{alias} AS NOT MATERIALIZED ({each.select()})" for alias, each in sources.items()]
    return f"WITH {', '.join(named)} FROM ({sql})" if named else sql


def _constant(kind: Kind, value: Any) -> str:
    if kind.element:
        return f"[{', '.join(_constant(kind.element, each) for each in value)}]"
    return f"CAST({literal(value)} AS {kind.name})" if kind.is_number else f"({literal(value)})"


def _refuse_unknown_tables(tree: exp.Expr) -> None:
    """DuckDB would take a bare name for that of a file."""
    defined = {clause.alias.lower() for clause in tree.find_all(exp.CTE)}
    for table in tree.find_all(exp.Table):
        if not table.db and table.name.lower() not in defined:
            raise DataprepError(f"write {table.this.sql(_GOOGLESQL)} as dataset.table.")


def _annotate(tree: exp.Expr, sources: Mapping[str, SqlSource]) -> None:
    """Give each node its type. That is found on a copy, since finding it respells names."""
    for type_ in list(tree.find_all(exp.DataType)):
        if type_.is_type("bigdecimal"):
            raise DataprepError("the embedded warehouse has no BIGNUMERIC. Use NUMERIC.")
        if type_.is_type("decimal") and not type_.expressions:
            type_.replace(exp.DataType.build(DECIMAL.sql, dialect=_GOOGLESQL))
    nodes = list(tree.walk())
    for place, node in enumerate(nodes):
        node.meta["place"] = place
    schema: dict[str, object] = {
        alias: {name: kind.sql for name, kind in source.fields} for alias, source in sources.items()
    }
    copy = tree.copy()
    with suppress(SqlglotError):  # DuckDB has the better message for an unknown column
        copy = qualify(copy, dialect=_GOOGLESQL, schema=schema, validate_qualify_columns=False)
    for twin in annotate_types(copy, schema=schema, dialect=_GOOGLESQL).walk():
        if "place" in twin.meta and twin.type and not twin.is_type("unknown"):
            nodes[twin.meta["place"]].type = twin.type


def _of_one_type(node: exp.Expr) -> list[exp.Expr]:
    """The operands that GoogleSQL brings to a common type."""
    operands: list[exp.Expr | None] = [*node.iter_expressions()] if isinstance(node, _ALIKE) else []
    if isinstance(node, exp.If):
        operands = [node.args["true"], node.args.get("false")]
    elif isinstance(node, exp.Case):
        operands = [*(branch.args["true"] for branch in node.args["ifs"]), node.args.get("default")]
    return [each for each in operands if each and not isinstance(each, exp.Null)]


def _corrected(tree: exp.Expr) -> exp.Expr:
    exact = exp.DataType.build(DECIMAL.sql)
    operands_first = list(tree.dfs())[::-1]
    for node in operands_first:
        if is_exact(*(operands := _of_one_type(node))):
            for number in operands:
                if number.unnest().is_number and (digits := number.find(exp.Literal)):
                    digits.type = exact
            node.type = node.type if isinstance(node, exp.Predicate) else exact
        elif isinstance(node, exp.Paren | exp.Neg | exp.Sum | exp.Avg | exp.Round | exp.Window):
            node.type = exact if node.this.is_type("decimal") else node.type
    for node in operands_first:
        if sql := corrected(node):
            node.replace(exp.Var(this=f"({sql})")).type = node.type
    return tree
