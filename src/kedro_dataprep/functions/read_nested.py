"""Read a value as an array or a map, whether it is stored natively or as JSON text."""

from dataclasses import dataclass, replace
from typing import Annotated

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions import json_text
from kedro_dataprep.functions.arguments import read_values
from kedro_dataprep.functions.convert import as_text
from kedro_dataprep.functions.elements import ITEM, at, each, from_either_end
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import casts, kinds, labels
from kedro_dataprep.table.kinds import Kind

_JSON_NUMBER = r"^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?$"
_BRACKETS = {labels.ARRAY: "[", labels.MAP: "{"}


@dataclass(frozen=True)
class Items:
    """A slot for an array's elements. In an f-string it gives its SQL.

    Attributes:
        kind: The kind of an element. None means JSON text, for an array that came as text.
    """

    sql: str
    kind: Kind | None
    name: str = ""

    @property
    def length(self) -> str:
        return f"ARRAY_LENGTH({self})"

    def cell(self, element: str = ITEM) -> Value:
        """An element as a column would hold it."""
        if self.kind:
            return Value(element, self.kind, name=self.name)
        return Value(json_text.plain(element), kinds.TEXT, name=self.name)

    def text(self, element: str = ITEM) -> str:
        """An element as text. Elements are compared so, and therefore `1` equals `"1"`."""
        cell = self.cell(element)
        if cell.kind.is_nested:
            return json_text.encoded(cell, cell.kind)
        return casts.text_of(cell, cell.kind)

    def at(self, scope: Scope, place: object) -> Value:
        """The element at a position, which counts from the end if it is negative."""
        return scope.let(self.cell(scope.slot(at(self, from_either_end(self, place)), self.name)))

    def encoded(self, scope: Scope) -> Items:
        """The same elements as JSON text."""
        if not self.kind:
            return self
        jsons = each(self, json_text.or_null(json_text.encoded(ITEM, self.kind)))
        return Items(scope.slot(jsons, self.name), None, self.name)

    def like(self, scope: Scope, array: str) -> Value:
        """Other elements of the same sort, as an array in the form in which these came."""
        if self.kind:
            return Value(array, kinds.array(self.kind))
        return Value(json_text.array_of(scope.slot(array, self.name)), kinds.TEXT, labels.ARRAY)

    def __str__(self) -> str:
        return self.sql


def try_items(scope: Scope, value: Value) -> Items:
    """A value as an array, NULL where it is not one. Nothing is counted as lost."""
    if value.kind.element:
        return Items(value.sql, value.kind.element, value.name)
    text = as_json_text(scope, value, "An array")
    return Items(scope.slot(json_text.elements(text), value.name), None, value.name)


def as_items(scope: Scope, value: Value) -> Items:
    items = try_items(scope, value)
    count_unread(scope, value, items.sql, "an array")
    return items


def try_entries(scope: Scope, value: Value) -> str:
    """A slot for a map's entries, each as `"key":value`. NULL where the value is no map."""
    text = as_json(scope, value) if value.kind.fields else as_json_text(scope, value, "A map")
    return scope.slot(json_text.entries(text), value.name)


def as_entries(scope: Scope, value: Value) -> str:
    entries = try_entries(scope, value)
    count_unread(scope, value, entries, "a map")
    return entries


def as_json_text(scope: Scope, value: Value, wanted: str) -> Value:
    """The text of a value that may hold JSON."""
    if value.kind not in (kinds.TEXT, kinds.JSON):
        raise DataprepError(f"{wanted} is needed here, and {value.name} is a {value.kind.name}.")
    return as_text(scope, value)


def count_unread(scope: Scope, value: Value, result: str, wanted: str) -> None:
    """Report the text for which the slot `result` is NULL. JSON's `null` is merely missing."""
    if value.kind in (kinds.TEXT, kinds.JSON):
        text = as_text(scope, value)
        present = replace(text, sql=f"NULLIF({text}, 'null')")
        scope.count_losses(present, replace(text, sql=result), wanted)


def as_json(scope: Scope, value: Value) -> str:
    """A slot for a value as JSON. Text is a string unless it is valid for a type that it has."""
    json = json_text.encoded(value, value.kind)
    if value.label in _BRACKETS and value.label:
        json = f"IFNULL({json_text.compact(value, _BRACKETS[value.label])}, {json})"
    elif value.label and value.label.is_number and value.label.decimal_mark != ",":
        json = f"IF({casts.matches(value, _JSON_NUMBER)}, {value}, {json})"
    return scope.slot(json, value.name)


Array = Annotated[Items, lambda scope, node: as_items(scope, scope.evaluate(node))]
Arrays = Annotated[
    list[Items], lambda scope, node: [as_items(scope, value) for value in read_values(scope, node)]
]
"""`[a, b]`, or one array alone."""
Entries = Annotated[str, lambda scope, node: as_entries(scope, scope.evaluate(node))]
