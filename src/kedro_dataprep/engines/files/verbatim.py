"""Writing JSON in which the numbers, truths, arrays and objects of a JSON input are as they came.

A table holds them as text. Which columns those are is asked only here, so no other read pays.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection

from kedro_dataprep.engines.files.json_rows import JsonReader
from kedro_dataprep.engines.files.source import FileSource
from kedro_dataprep.functions.json_text import json_string
from kedro_dataprep.table import Column, Table, kinds, labels
from kedro_dataprep.table.relations import Query, Scan, Union, upstream
from kedro_dataprep.table.source import Source
from kedro_dataprep.table.sql import literal

MOST_PARTS_IN_A_ROW = 16
_NO_VALUE = "CAST(NULL AS STRING)"
_LINE_BREAK = literal(r"[\r\n]\s*")


def verbatim_columns(table: Table) -> set[str]:
    """The columns that no step changed, and that had no string in their JSON files."""
    origins = _origins(table)
    wanted: dict[Source, set[str]] = defaultdict(set)
    for fields in origins.values():
        for source, name in fields:
            wanted[source].add(name)
    found = {(each, name) for each, names in wanted.items() for name in _stringless(each, names)}
    return {name for name, fields in origins.items() if fields and fields <= found}


def json_object(table: Table, verbatim: Collection[str]) -> str:
    """SQL for a row as one line of JSON. DuckDB's own writer would respell `1.10` as `1.1`."""
    parts: list[str] = []
    for column in table.columns:
        key = f"{',' if parts else '{'}{json.dumps(column.name, ensure_ascii=False)}:"
        if column.name in verbatim:
            value = f"REGEXP_REPLACE({column.slot}, {_LINE_BREAK}, '')"
        else:
            value = json_string(column.stored)
        parts += [literal(key), f"IFNULL({value}, 'null')"]
    return _joined([*parts, "'}'"])


def _joined(parts: list[str]) -> str:
    """In halves, because DuckDB nests one level for each part, and allows a thousand."""
    if len(parts) <= MOST_PARTS_IN_A_ROW:
        return f"(CONCAT({', '.join(parts)}))"
    half = len(parts) // 2
    return f"(CONCAT({_joined(parts[:half])}, {_joined(parts[half:])}))"


def _origins(table: Table) -> dict[str, set[tuple[Source, str]]]:
    """For each column of text, the fields that it only copies: none if a step computed it."""
    read: dict[str, tuple[Source, str]] = {}
    made: dict[str, set[str]] = defaultdict(set)
    for node in upstream(table.relation):
        if isinstance(node, Scan):
            read |= {slot: (node.source, name) for slot, name in node.fields.items()}
        selects = [select for _, select in node.branches] if isinstance(node, Union) else []
        for select in [node.select] if isinstance(node, Query) else selects:
            for slot, sql in select.items():
                if (copied := re.sub(r"^input_\d+\.", "", sql)) != slot:
                    made[slot].add(copied)

    def fields(column: Column) -> set[tuple[Source, str]]:
        found, slots = set(), {column.slot}
        while slots:
            if (slot := slots.pop()) in made:
                slots |= made[slot] - {_NO_VALUE}
            elif slot in read:
                found.add(read[slot])
            else:
                return set()
        return found

    plain = (None, labels.ARRAY, labels.MAP)
    return {c.name: fields(c) for c in table.columns if c.kind == kinds.TEXT and c.label in plain}


def _stringless(source: Source, names: Collection[str]) -> set[str]:
    if not isinstance(source, FileSource):
        return set()
    left = {name for name, _ in source.fields if name in names}
    for reader in source.readers:
        places = source.columns.places(reader, sorted(left))
        texts = reader.with_strings(places.values()) if isinstance(reader, JsonReader) else None
        left -= {name for name, place in places.items() if texts is None or place in texts}
    return left
