"""Turn a join's condition into SQL over keys that each side computes for itself."""

from dataclasses import dataclass, replace

from kedro_dataprep.errors import DataprepError, UnknownColumnError
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.arguments import read_condition
from kedro_dataprep.functions.convert import (
    as_natural,
    common_kind,
    try_bool,
    widened,
)
from kedro_dataprep.functions.keys import meaning, spelling
from kedro_dataprep.functions.read_dates import try_moment
from kedro_dataprep.functions.read_numbers import fitting_kind, try_number
from kedro_dataprep.functions.text_order import audit_text_order
from kedro_dataprep.table import Column, Table, kinds, labels
from kedro_dataprep.table.labels import Label
from kedro_dataprep.wrangle import Call, Name, Node, print_node
from kedro_dataprep.wrangle.tree import CURRENT_DATASET, walk

LEFT, RIGHT = 0, 1
OTHER_DATASET = "other"

_COMPARISONS = {
    "EQUAL": "=",
    "NOTEQUAL": "!=",
    "LESSTHAN": "<",
    "LESSTHANEQUAL": "<=",
    "GREATERTHAN": ">",
    "GREATERTHANEQUAL": ">=",
}
_BY_VALUE = {label.name for label in (labels.INTEGER, labels.FLOAT, labels.DATETIME, labels.BOOL)}


@dataclass(frozen=True)
class _Operand:
    scope: Scope
    value: Value


class Sides:
    """The two tables of a join, as `input_0` and `input_1`.

    Attributes:
        left_keys: The left side's values that the condition compares, as they are written.
    """

    def __init__(self, left: Table, right: Table, *, ignore_case: bool = False) -> None:
        self.scopes = (Scope(left), Scope(replace(right, step=left.step)))
        self.left_keys: list[Value] = []
        self._tables = (left, right)
        self._ignore_case = ignore_case

    def column(self, name: Name) -> tuple[int, Column]:
        """A column and its side. A name with no dataset is the left side's, if both have it."""
        if sides := self._sides_of(name):
            return sides[0], self._tables[sides[0]].column(name.text)
        known = [*self._tables[LEFT].names, *self._tables[RIGHT].names]
        raise UnknownColumnError(name.text, known)

    def condition(self, node: Node) -> str:
        if len(sides := self._sides_in(node)) < 2:
            side = min(sides, default=LEFT)
            scope = self.scopes[side]
            return f"input_{side}.{scope.slot(read_condition(scope, node).sql)}"
        match node:
            case Call("AND" | "OR" as operator, (first, second)):
                return f"({self.condition(first)} {operator} {self.condition(second)})"
            case Call("NOT", (inner,)):
                return f"(NOT {self.condition(inner)})"
            case Call(function, (first, second)) if function in _COMPARISONS:
                if len(self._sides_in(first)) == len(self._sides_in(second)) == 1:
                    return self._comparison(first, _COMPARISONS[function], second)
        raise DataprepError(
            f"A join cannot test {print_node(node)}. Compare a value of one table with a value"
            " of the other, using ==, !=, <, <=, > or >=."
        )

    def _comparison(self, first: Node, operator: str, second: Node) -> str:
        sides = [min(self._sides_in(node)) for node in (first, second)]
        operands = [
            _Operand(self.scopes[side], self.scopes[side].evaluate(node))
            for side, node in zip(sides, (first, second), strict=True)
        ]
        self.left_keys.append(operands[sides.index(LEFT)].value)
        if operator not in {"=", "!="}:
            operands = [replace(o, value=as_natural(o.scope, o.value)) for o in operands]
        keys = [_key(own, other.value) for own, other in (operands, operands[::-1])]
        kind = common_kind(keys)
        if kind == kinds.TEXT and keys[0].kind != keys[1].kind:
            one, other = (f"{o.value.name}, a {o.value.kind.name}" for o in operands)
            raise DataprepError(f"{one}, cannot be matched with {other}.")
        if kind == kinds.TEXT and operator not in {"=", "!="}:
            for operand in operands:
                audit_text_order(operand.scope, operand.value)
        spelt = []
        for side, key in zip(sides, keys, strict=True):
            sql = widened(self.scopes[side], key, kind).sql
            folded = f"LOWER({sql})" if self._ignore_case and kind == kinds.TEXT else sql
            spelt.append(f"input_{side}.{self.scopes[side].slot(folded, 'key')}")
        return f"({f' {operator} '.join(spelt)})"

    def _sides_of(self, name: Name) -> list[int]:
        if name.dataset:
            return [LEFT if name.dataset == CURRENT_DATASET else RIGHT]
        exact = [side for side in (LEFT, RIGHT) if name.text in self._tables[side].names]
        return exact or [side for side in (LEFT, RIGHT) if self._tables[side].find(name.text)]

    def _sides_in(self, node: Node) -> set[int]:
        found = set()
        for name in (each for each in walk(node) if isinstance(each, Name)):
            if len(sides := self._sides_of(name)) > 1:
                raise DataprepError(
                    f"Both tables have a column {name.text!r}. Put the dataset's name before it,"
                    " or give the keys in `on`."
                )
            found.update(sides)
        if isinstance(node, Name) and not found:
            self.column(node)
        return found


def _key(own: _Operand, other: Value) -> Value:
    """A value as what it is matched with: text is read as the other side's type."""
    scope, value = own.scope, own.value
    if value.kind != kinds.TEXT or other.kind.is_nested:
        return spelling(scope, value)
    if other.kind.is_number:
        return try_number(scope, value, fitting_kind(scope, value))
    if other.kind.is_temporal:
        return try_moment(scope, value)
    if other.kind == kinds.BOOL:
        return try_bool(scope, value)
    if not _goes_by_value(value.label) and other.label and _goes_by_value(other.label):
        value = replace(value, label=Label(other.label.name))
    return meaning(scope, value)


def _goes_by_value(label: Label | None) -> bool:
    return label is not None and label.name in _BY_VALUE
