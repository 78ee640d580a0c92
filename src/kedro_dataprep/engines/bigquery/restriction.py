"""The part of a recipe's first filters that the Storage Read API can apply itself."""

from collections.abc import Iterable, Mapping

import sqlglot
from sqlglot import exp

_COMPARISONS = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.In, exp.Is)


def restriction(conditions: Iterable[str], columns: Mapping[str, str]) -> str:
    """SQL that is true at least wherever all the conditions are, or else nothing.

    Args:
        columns: The stored column behind each slot that may be used.
    """
    trees = (sqlglot.parse_one(condition, read="bigquery") for condition in conditions)
    return " AND ".join(filter(None, (_implied(tree, True, columns) for tree in trees)))


def _implied(node: exp.Expr, truth: bool, columns: Mapping[str, str]) -> str:
    """What follows from `node` being TRUE, or from its being FALSE."""
    node = node.unnest()
    if isinstance(node, exp.Not):
        return _implied(node.this, not truth, columns)
    if isinstance(node, exp.And | exp.Or):
        parts = [_implied(part, truth, columns) for part in node.flatten()]
        if isinstance(node, exp.And) == truth:
            return " AND ".join(filter(None, parts))
        return f"({' OR '.join(parts)})" if all(parts) else ""
    if isinstance(node, exp.Coalesce) and node.expressions == [exp.Boolean(this=not truth)]:
        return _implied(node.this, truth, columns)
    if isinstance(node, exp.Is) and isinstance(node.expression, exp.Boolean):
        is_so = truth != bool(node.args.get("negate"))
        return _implied(node.this, node.expression.this, columns) if is_so else ""
    if not isinstance(node, _COMPARISONS):
        return ""
    operands = [each.unnest() for each in node.iter_expressions()]
    stored = [each for each in operands if f"`{each.name}`" in columns and not _is_constant(each)]
    if len(stored) != 1 or sum(map(_is_constant, operands)) != len(operands) - 1:
        return ""
    if not isinstance(stored[0], exp.Column):
        return ""
    stored[0].replace(exp.column(columns[f"`{stored[0].name}`"], quoted=True))
    return f"{'' if truth else 'NOT '}({node.sql('bigquery')})"


def _is_constant(node: exp.Expr) -> bool:
    if type(node) is exp.Cast:  # how dates and floats are spelt
        return node.this.is_string and not node.to.expressions
    return node.is_number or isinstance(node, exp.Literal | exp.Boolean | exp.Null)
