"""Steps that take arrays and maps apart, or put columns together as one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from kedro_dataprep.errors import DataprepError, unknown_name
from kedro_dataprep.functions import Scope, Value, json_text
from kedro_dataprep.functions.convert import as_text
from kedro_dataprep.functions.elements import PLACE, field, flattened, from_either_end, those
from kedro_dataprep.functions.maps import has_key, map_from
from kedro_dataprep.functions.read_nested import (
    as_items,
    as_json,
    as_json_text,
    count_unread,
    try_entries,
    try_items,
)
from kedro_dataprep.steps.formulas import name_for
from kedro_dataprep.steps.parameters import Columns, columns_of, named_as, texts_of
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Table, kinds, labels
from kedro_dataprep.table.column import SortKey
from kedro_dataprep.table.relations import Flatten
from kedro_dataprep.table.sql import new_slot

Key = str | int
Path = tuple[Key, ...]

MOST_KEYS_A_PATH = 15
_KEY = re.compile(r"""\[(-?[0-9]{1,9})\]|\["([^"]+)"\]|\['([^']+)'\]|(?:^|(?<=.)\.)([^.\[\]]+)""")


@step("flatten")
def flatten(table: Table, col: str) -> Table:
    """Make one row for each element of an array, in order.

    A row whose array is empty or missing stays, with a missing value. So does a row whose text is
    no array, and it is counted.
    """
    source = table.column(col)
    scope = Scope(table)
    array = as_items(scope, Value.of(source))
    element, place = new_slot(source.name), new_slot("place")
    order = (*table.order, SortKey(place)) if table.order else ()
    slots = [element, *(c.slot for c in (*table.columns, *table.lineage)), *(k.slot for k in order)]
    body = f"FROM {flattened('(SELECT * FROM input_0)', array, element, place)}"
    rows = Flatten((scope.relation,), {slot: slot for slot in slots}, body, place)
    scope = Scope(replace(table, relation=rows, order=order, computed={}))
    column = scope.column(source.name, array.cell(element))
    return scope.table.replacing({source.name: column})


@step("unnest")
def unnest(
    table: Table,
    col: str,
    keys: str | Sequence[str],
    *,
    pluck: bool = False,
    mark_lineage: bool = False,
    as_: str | Sequence[str] = (),
) -> Table:
    """Add a column for each key of a map or index of an array, after the source.

    A key is a path such as `name`, `[0]`, `[-1]`, `a.b`, `[0].c` or `["a.b"]`. What is not there is
    missing. Text that is not JSON is counted. A column is named after its key, with the source's
    name in front under `markLineage`, unless `as` names them all. `pluck` removes the keys from
    the source.
    """
    source = table.column(col)
    paths = [_path(key) for key in texts_of(keys)]
    prefix = [source.name] if mark_lineage else []
    names = named_as(["_".join([*prefix, ".".join(map(str, path))]) for path in paths], as_)
    if not paths:
        raise DataprepError("`keys:` needs at least one key.")
    scope, value = Scope(table), Value.of(source)
    found = _follow(scope, value, paths, counted=True)
    named = zip(table.free_names(names), paths, strict=True)
    added = [scope.column(name, found[path]) for name, path in named]
    rest = scope.column(source.name, _without(scope, value, paths)) if pluck else source
    return scope.table.replacing({source.name: rest}).inserting(added, after=[source])


@step("nest")
def nest(
    table: Table,
    col: Columns,
    into: Literal["obj", "object", "map", "array"] = "obj",
    as_: str | None = None,
) -> Table:
    """Add a map of the columns by name, or an array of them, after the last of them.

    The result is JSON text, in which a missing value is `null`. A column's type decides the rest:
    numbers, arrays and maps go in bare only if it has that type. Untyped text, as a CSV file gives
    it, goes in quotes, so `2` is `"2"` until `settype` makes the column an Integer or a Float.
    """
    scope, sources = Scope(table), columns_of(table, col)
    jsons = {source.name: as_json(scope, Value.of(source)) for source in sources}
    if into == "array":
        nested = Value(json_text.list_of(jsons.values()), kinds.TEXT, labels.ARRAY)
    else:
        nested = Value(json_text.map_of(jsons), kinds.TEXT, labels.MAP)
    column = scope.column(name_for(table, as_), nested)
    return scope.table.inserting([column], after=sources)


def _path(text: str) -> Path:
    found = list(_KEY.finditer(text))
    if not text or "".join(match[0] for match in found) != text or found[MOST_KEYS_A_PATH:]:
        raise DataprepError(
            f"{text!r} is not a path of at most {MOST_KEYS_A_PATH} keys, such as a.b or [0].c."
            """ Write a key that holds a dot or a bracket as ["a.b"]."""
        )
    return tuple(int(key[1]) if key[1] else key[2] or key[3] or key[4] for key in found)


def _follow(
    scope: Scope, value: Value, paths: Sequence[Path], *, counted: bool = False
) -> Mapping[Path, Value]:
    """What each path leads to. Paths that begin alike share the work."""
    found: dict[Path, Value] = {(): value}
    keys = list(dict.fromkeys(path[0] for path in paths if path))
    for key, child in _children(scope, value, keys, counted).items():
        inner = _follow(scope, child, [path[1:] for path in paths if path[:1] == (key,)])
        found |= {(key, *path): each for path, each in inner.items()}
    return found


def _children(scope: Scope, value: Value, keys: list[Key], counted: bool) -> dict[Key, Value]:
    children: dict[Key, Value] = {}
    readings = {}
    if indexes := [key for key in keys if isinstance(key, int)]:
        array = try_items(scope, value)
        children |= {index: array.at(scope, f"({index})") for index in indexes}
        readings["an array"] = array.sql
    names = [key for key in keys if isinstance(key, str)]
    if value.kind.fields:
        children |= {name: scope.let(_field(value, name)) for name in names}
    elif names:
        text = as_json_text(scope, value, "A map")
        readings["a map"] = members = scope.slot(json_text.members(text, names), value.name)
        for place, name in enumerate(names):
            children[name] = scope.let(
                Value(json_text.member(members, place), text.kind, None, name)
            )
    if counted and readings:
        unread = " AND ".join(f"{reading} IS NULL" for reading in readings.values())
        read = scope.slot(f"IF({unread}, NULL, TRUE)", "read")
        count_unread(scope, value, read, " or ".join(readings))
    return children


def _field(struct: Value, name: str) -> Value:
    names = [member.name for member in struct.kind.fields]
    if name not in names:
        raise DataprepError(unknown_name("key", name, names))
    place = names.index(name)
    kind = struct.kind.fields[place].kind
    return Value(
        field(struct, struct.kind, place), kind, labels.STRING if kind == kinds.TEXT else None, name
    )


def _without(scope: Scope, value: Value, paths: Sequence[Path]) -> Value:
    """The value less some keys, or less some indexes. Text that is not JSON stays as it is."""
    keys = [path[0] for path in paths]
    if any(path[1:] for path in paths) or len(set(map(type, keys))) > 1:
        raise DataprepError("`pluck` takes either plain keys or plain indexes, not longer paths.")
    if isinstance(keys[0], str):
        others = those(try_entries(scope, value), f"NOT {has_key(map(str, keys))}")
        rest = map_from(scope, others)
    else:
        array = try_items(scope, value)
        plucked = ", ".join(from_either_end(array, f"({key})") for key in keys)
        rest = array.like(scope, those(array, f"{PLACE} NOT IN ({plucked})"))
    if value.kind.element or value.kind.fields:
        return rest
    return replace(rest, sql=f"IFNULL({rest}, {as_text(scope, value)})")
