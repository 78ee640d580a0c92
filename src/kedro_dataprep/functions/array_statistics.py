"""Statistics of the numbers in one array. An element that is no number is counted and skipped."""

from typing import Annotated

from kedro_dataprep.functions.arithmetic import divide, exact_kind
from kedro_dataprep.functions.elements import ITEM, aggregate, commonest, each, joined, those
from kedro_dataprep.functions.read_nested import Items, as_items
from kedro_dataprep.functions.read_numbers import MOST_INTEGER_DIGITS
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import casts, kinds
from kedro_dataprep.table.kinds import MOST_DECIMALS, MOST_WHOLE_DIGITS, Kind
from kedro_dataprep.wrangle import Node

_NEEDS = {
    kinds.FLOAT: rf"[eE]|\.[0-9]{{{MOST_DECIMALS + 1}}}|[0-9]{{{MOST_WHOLE_DIGITS + 1}}}",
    kinds.DECIMAL: rf"\.[0-9]*[1-9]|[0-9]{{{MOST_INTEGER_DIGITS + 1}}}",
}


def _read_numbers(scope: Scope, node: Node) -> Value:
    """SQL for an array of numbers, with the kind of one of them."""
    array = as_items(scope, scope.evaluate(node))
    if array.kind and array.kind.is_number:
        return Value(array.sql, array.kind)
    texts = scope.slot(each(array, f"IFNULL({casts.trimmed(array.text())}, '')"), array.name)
    is_number = casts.matches(ITEM, casts.PLAIN_NUMBER)
    _count_others(scope, array, those(texts, f"{ITEM} != '' AND NOT {is_number}"))
    plain = scope.slot(those(texts, is_number), array.name)
    kind = _fitting_kind(scope, plain)
    return Value(scope.slot(each(plain, casts.number_of(ITEM, kind)), array.name), kind)


def _count_others(scope: Scope, array: Items, others: str) -> None:
    example = Value(scope.slot(aggregate("MIN", others), "other"), kinds.TEXT, name=array.name)
    clean = scope.let(Value(f"IF({example} IS NULL, TRUE, NULL)", kinds.BOOL))
    scope.count_losses(example, clean, "numbers alone, so other elements were skipped")


def _fitting_kind(scope: Scope, plain: str) -> Kind:
    written = scope.slot(joined(plain, "' '"), "numbers")
    found = scope.probe(
        {kind.name: f"COUNTIF({casts.matches(written, sign)})" for kind, sign in _NEEDS.items()}
    )
    return next((kind for kind in _NEEDS if found[kind.name]), kinds.INTEGER)


Numbers = Annotated[Value, _read_numbers]


@function("LISTSUM")
def list_sum(array: Numbers) -> Value:
    """The exact sum of an array's numbers. Missing if it has none."""
    kind = exact_kind(MOST_WHOLE_DIGITS, array.kind.scale) if array.kind.is_decimal else array.kind
    return Value(f"CAST({aggregate('SUM', array)} AS {kind.sql})", kind)


@function("LISTAVERAGE")
def list_average(scope: Scope, array: Numbers) -> Value:
    """The mean of an array's numbers. Missing if it has none."""
    count = Value(aggregate("COUNT", array), kinds.INTEGER)
    return divide(scope, scope.let(list_sum(array)), scope.let(count))


@function("LISTMODE")
def list_mode(array: Numbers) -> Value:
    """The most frequent of an array's numbers, and the smallest on a tie."""
    return Value(commonest(array), array.kind)


def _statistic(name: str, sql: str, what: str, kind: Kind | None = None) -> None:
    @function(name, summary=f"The {what} of an array's numbers. Missing if it has none.")
    def compute(array: Numbers) -> Value:
        numbers = each(array, f"CAST({ITEM} AS {kind.sql})") if kind else array
        return Value(aggregate(sql, numbers), kind or array.kind)


_statistic("LISTMIN", "MIN", "smallest")
_statistic("LISTMAX", "MAX", "largest")
_statistic("LISTSTDEV", "STDDEV_POP", "population standard deviation", kinds.FLOAT)
_statistic("LISTVAR", "VAR_POP", "population variance", kinds.FLOAT)
