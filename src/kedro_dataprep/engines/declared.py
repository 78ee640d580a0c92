"""Column types that a dataset declares, as labels on its table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kedro_dataprep.errors import DataprepError, unknown_name
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.convert import as_text
from kedro_dataprep.functions.types import label_named
from kedro_dataprep.table import Table, kinds
from kedro_dataprep.table.labels import Label

_KEYS = ("type", "format", "decimal_mark")


def declared_label(column: str, entry: Any) -> Label:
    """From a name such as `Integer`, or a mapping with a `format` or `decimal_mark` too."""
    given = entry if isinstance(entry, Mapping) else {"type": entry}
    formats = given.get("format") or []
    details = map(str, formats if isinstance(formats, list | tuple) else [formats])
    try:
        for key in given.keys() - _KEYS:
            raise DataprepError(unknown_name("setting", str(key), _KEYS))
        mark = str(given.get("decimal_mark", ""))
        return label_named(str(given.get("type", "")), *details, decimal_mark=mark)
    except DataprepError as error:
        raise DataprepError(f"The type of column {column!r}: {error}") from error


def declared(table: Table, columns: Mapping[str, Any], dataset: str) -> Table:
    """The table with the types of a dataset's `columns` setting."""
    try:
        return labelled(table, {name: declared_label(name, each) for name, each in columns.items()})
    except DataprepError as error:
        raise DataprepError(f"The `columns` of {dataset}: {error}") from error


def labelled(table: Table, declared: Mapping[str, Label]) -> Table:
    """The same values, with the declared types. A stored value of another type becomes text."""
    scope = Scope(table)
    changed = {}
    for name, label in declared.items():
        column = table.column(name)
        if column.kind == kinds.TEXT:
            changed[column.name] = replace(column, label=label)
        elif column.type != Label(label.name):
            text = scope.column(column.name, as_text(scope, Value.of(column)))
            changed[column.name] = replace(text, label=Label(label.name, is_stated=True))
    return scope.table.replacing(changed)
