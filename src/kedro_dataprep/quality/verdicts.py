"""Each type of rule as SQL for whether a row breaks it."""

from collections.abc import Callable
from typing import NamedTuple

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.arguments import read_word
from kedro_dataprep.functions.comparison import equal, ordered
from kedro_dataprep.functions.convert import as_bool, as_text
from kedro_dataprep.functions.keys import row_order
from kedro_dataprep.functions.types import is_valid
from kedro_dataprep.quality.rules import Operand, Rule, RuleType
from kedro_dataprep.table import Table, casts, kinds, labels
from kedro_dataprep.wrangle import Pattern, Regex
from kedro_dataprep.wrangle.patterns import to_regex


class QuietScope(Scope):
    """A value that a rule cannot read breaks the rule. It stays in its column, so is not lost."""

    def count_losses(
        self, text: Value, result: Value, wanted: str, *, fatal: bool = False, why: str = ""
    ) -> None:
        pass


class Verdict(NamedTuple):
    """`broken` is a slot that is never NULL. `shown` is SQL for what to quote of such a row."""

    table: Table
    broken: str
    shown: str
    columns: tuple[str, ...]


def verdict_of(table: Table, rule: Rule) -> Verdict:
    scope = QuietScope(table, rule.group, rule.order)
    inputs = [_value(scope, operand) for operand in rule.inputs]
    if rule.type in ("notMissing", "notNull"):
        broken = _missing(inputs[0], empty_too=rule.type == "notMissing")
    else:
        holds = _TESTS[rule.type](scope, rule, inputs)
        missing = " OR ".join(_missing(v, empty_too=rule.empty_is_missing) for v in inputs)
        if rule.type == "unique" and not rule.empty_is_missing:
            missing = "FALSE"  # to pandera, two nulls are a repeated value
        broken = f"IF({missing}, {not rule.allow_missing}, ({holds}) IS NOT TRUE)"
    slot = scope.slot(broken, "broken")
    used = list(dict.fromkeys([*scope.used, *map(table.column, rule.about)]))
    quoted = [Value.of(column) for column in used] if rule.type == "formula" else inputs
    texts = [f"IFNULL({casts.text_of(value, value.kind)}, '')" for value in quoted] or ["''"]
    shown = " || ', ' || ".join(texts)
    return Verdict(scope.table, slot, shown, tuple(column.name for column in used))


def _missing(value: Value, *, empty_too: bool) -> str:
    if value.kind == kinds.FLOAT:
        return f"({value} IS NULL OR IS_NAN({value}))"
    return value.missing if empty_too else f"({value} IS NULL)"


def _value(scope: Scope, operand: Operand) -> Value:
    return operand if isinstance(operand, Value) else scope.evaluate(operand)


def _partition(scope: Scope, rule: Rule, keys: list[Value]) -> str:
    # As text, because BigQuery cannot partition by a float.
    every = [*map(scope.evaluate, rule.group), *keys]
    return f"PARTITION BY {', '.join(as_text(scope, key).sql for key in every)}"


def _unique(scope: Scope, rule: Rule, inputs: list[Value]) -> str:
    partition = _partition(scope, rule, inputs)
    if rule.keep is None:
        return f"{scope.slot(f'COUNT(*) OVER ({partition})', 'copies')} = 1"
    keys = [k._replace(descending=k.descending != (rule.keep == "last")) for k in row_order(scope)]
    order = f" ORDER BY {', '.join(map(str, keys))}" if keys else ""
    return f"{scope.slot(f'ROW_NUMBER() OVER ({partition}{order})', 'copy')} = 1"


def _implies(scope: Scope, rule: Rule, inputs: list[Value]) -> str:
    implied = f"NULLIF({as_text(scope, inputs[-1])}, '')"
    window = f"OVER ({_partition(scope, rule, inputs[:-1])})"
    return scope.slot(f"MIN({implied}) {window} = MAX({implied}) {window}", "implied")


def _valid(scope: Scope, rule: Rule, inputs: list[Value]) -> str:
    return is_valid(scope, inputs[0], rule.label or labels.STRING)


def regex_of(rule: Rule) -> str:
    """What a rule about patterns looks for."""
    (sought,) = rule.values
    if isinstance(sought, Value):
        regex = to_regex(str(sought.constant))
    else:
        regex = to_regex(sought if isinstance(sought, Pattern | Regex) else read_word(sought))
    if not regex:  # DuckDB would take an anchor beside nothing to mean empty text
        return regex
    anchored = {"startsWith": f"^(?:{regex})", "endsWith": f"(?:{regex})$"}.get(rule.type, regex)
    return f"(?i){anchored}" if rule.ignore_case else anchored


def _matches(scope: Scope, rule: Rule, inputs: list[Value]) -> str:
    return casts.matches(as_text(scope, inputs[0]), regex_of(rule))


def _is_among(scope: Scope, rule: Rule, inputs: list[Value]) -> str:
    value, *choices = (inputs[0], *(_value(scope, operand) for operand in rule.values))
    if rule.ignore_case:
        value, *choices = (_lowered(scope, each) for each in (value, *choices))
    is_plain_text = value.kind == kinds.TEXT and value.label in (None, labels.STRING)
    if choices and is_plain_text and all(isinstance(c.constant, str) for c in choices):
        return f"{value} IN ({', '.join(map(str, choices))})"
    return _any([f"({equal(scope, value, choice)})" for choice in choices] or ["FALSE"])


def _any(tests: list[str]) -> str:
    # In halves: a parser that recurses cannot take a chain of a thousand.
    half = len(tests) // 2
    return f"({_any(tests[:half])} OR {_any(tests[half:])})" if half else tests[0]


def _lowered(scope: Scope, value: Value) -> Value:
    if isinstance(value.constant, str):
        return Value.fixed(value.constant.lower())
    return scope.let(Value(f"LOWER({as_text(scope, value)})", kinds.TEXT, name=value.name))


def _within(scope: Scope, rule: Rule, inputs: list[Value]) -> str:
    limits = (
        (rule.min, ">=" if rule.include_min else ">"),
        (rule.max, "<=" if rule.include_max else "<"),
    )
    return " AND ".join(
        _ordered(scope, inputs[0], operator, _value(scope, limit))
        for limit, operator in limits
        if limit is not None
    )


def _ordered(scope: Scope, value: Value, operator: str, limit: Value) -> str:
    if value.type == labels.STRING and isinstance(limit.constant, str):
        return f"{as_text(scope, value)} {operator} {limit}"
    return ordered(scope, value, operator, limit)


def _length(scope: Scope, rule: Rule, inputs: list[Value]) -> str:
    length = Value(f"LENGTH({as_text(scope, inputs[0])})", kinds.INTEGER, name="the length")
    return _within(scope, rule, [scope.let(length)])


def _formula(scope: Scope, rule: Rule, inputs: list[Value]) -> str:
    if inputs[0].is_constant and not isinstance(inputs[0].constant, bool | None):
        raise DataprepError("`value:` is a condition, such as price > 0, and takes no quotes.")
    return as_bool(scope, inputs[0]).sql


_Test = Callable[[Scope, Rule, list[Value]], str]


def _negated(test: _Test) -> _Test:
    return lambda scope, rule, inputs: f"({test(scope, rule, inputs)}) IS NOT TRUE"


_TESTS: dict[RuleType, _Test] = {
    "unique": _unique,
    "implies": _implies,
    "valid": _valid,
    "match": _matches,
    "notMatch": _negated(_matches),
    "startsWith": _matches,
    "endsWith": _matches,
    "equal": _is_among,
    "notEqual": _negated(_is_among),
    "inSet": _is_among,
    "notInSet": _negated(_is_among),
    "inRange": _within,
    "greaterThan": _within,
    "lessThan": _within,
    "length": _length,
    "formula": _formula,
}
