"""Recognise the steps that merely parse a file, and say the same as a reader's options."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from kedro_dataprep.importer.export import RecordedStep, Task

_QUOTE_EDITS = {('""', '"'), ('{start}"|"{end}', ""), ('"', "")}


@dataclass
class Parsing:
    """How to read a file.

    Attributes:
        used: How many of the steps it stands for.
        columns: The recorded type of each column, in order. Empty if the steps make no rows.
    """

    used: int = 0
    options: dict[str, Any] = field(default_factory=dict)
    columns: dict[str, list[str]] = field(default_factory=dict)

    def take(self, task: Task, names: Sequence[str] = ()) -> None:
        self.used += 1
        notes = task.annotations.output_column_annotations
        known = {name: list[str]() for name in names} or self.columns
        self.columns = {n: notes[n].type if n in notes else old for n, old in known.items()}


def parsing_of(steps: Sequence[RecordedStep]) -> Parsing:
    """From the first of a dataset's steps: rows, then cells, then quotes, then the header."""
    tasks = [*(step.task for step in steps), Task(type="End")]
    parsing = Parsing()
    if tasks[0].type != "SplitRows" or _value(tasks[0], "on") not in ("\n", "\r\n", "\r"):
        return parsing
    parsing.take(tasks[0], ["column1"])
    parsing.options = {"format": "lines", "header": False}
    if delimiter := _delimiter(tasks[1]):
        parsing.take(tasks[1], _names(tasks[1]))
        parsing.options = {"delimiter": delimiter, "header": False, "header_line": 1}
        while _removes_quotes(tasks[parsing.used]):
            parsing.take(tasks[parsing.used])
    header = tasks[parsing.used]
    if (
        header.type == "Header"
        and _value(header, "sourcerownumber") in (None, 1)
        and _names(header)
    ):
        written = steps[parsing.used].table_data
        parsing.take(header, _names(header))
        del parsing.options["header"]
        parsing.options.pop("header_line", None)
        if isinstance(written, dict) and sorted(written.values()) == sorted(parsing.columns):
            return parsing  # by their names, the columns may come in any order
    if list(parsing.columns) != ["column1"]:
        parsing.options["names"] = list(parsing.columns)
    return parsing


def _delimiter(task: Task) -> str:
    on = task.parameters.get("on", {})
    is_plain = on.get("type") == "String" and len(on["value"]) == 1 and on["value"].isascii()
    quote = _value(task, "quote")
    is_split = task.type in ("Split", "SplitPatterns") and quote in (None, '"') and _names(task)
    return str(on["value"]) if is_split and is_plain and on["value"] not in ' "' else ""


def _removes_quotes(task: Task) -> bool:
    if [each.get("type") for each in _items(task, "col")] != ["Wildcard"]:
        return False
    if task.type == "Set":
        edit = task.parameters.get("value", {}).get("parameters", {}).get("true_expression", {})
        task = Task(type="Replace", parameters=edit.get("parameters") or {})
    is_replace = task.type in ("Replace", "ReplacePatterns")
    return is_replace and (_value(task, "on"), _value(task, "with")) in _QUOTE_EDITS


def _value(task: Task, name: str) -> Any:
    value = task.parameters.get(name, {}).get("value")
    return None if isinstance(value, list | dict) else value


def _items(task: Task, name: str) -> list[dict[str, Any]]:
    items = task.parameters.get(name, {}).get("value")
    return items if isinstance(items, list) else []


def _names(task: Task) -> list[str]:
    return [str(each.get("value")) for each in _items(task, "as")]
