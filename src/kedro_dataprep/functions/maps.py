"""Make and read maps, which Dataprep shows as objects. Text that is no map is counted."""

from collections.abc import Iterable

from kedro_dataprep.functions import json_text
from kedro_dataprep.functions.arguments import FixedText, Unread, read_word
from kedro_dataprep.functions.arrays import first_places, parsed, texts_of
from kedro_dataprep.functions.elements import ITEM, PLACE, at, each, those
from kedro_dataprep.functions.read_nested import Array, Entries
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import kinds, labels
from kedro_dataprep.table.sql import literal
from kedro_dataprep.wrangle import Array as Brackets


@function("PARSEOBJECT")
def parse_object(scope: Scope, value: Value) -> Value:
    """JSON text as a map. Other text is counted, and is missing."""
    return value if value.kind.fields else parsed(scope, value, "{", labels.MAP, "a map")


@function("KEYS")
def keys_(map_: Entries) -> Value:
    """A map's keys, in order."""
    return Value(each(map_, json_text.key_of(ITEM)), kinds.array(kinds.TEXT))


@function("FILTEROBJECT")
def filter_object(scope: Scope, map_: Entries, keys: Unread) -> Value:
    """A map with only the given key, or list of keys."""
    wanted = map(read_word, keys.items if isinstance(keys, Brackets) else [keys])
    return map_from(scope, those(map_, has_key(wanted)))


@function("ARRAYSTOMAP")
def arrays_to_map(
    scope: Scope, keys: Array, values: Array, default: FixedText = "DEFAULT_KEY"
) -> Value:
    """A map of each key to the value in the same place, or to `null` if there is none.

    A repeated key has its first value. Values left over go in an array under the `default` key.
    """
    names, values = texts_of(scope, keys), values.encoded(scope)
    entries = each(first_places(scope, names), entry(at(names, ITEM), at(values, ITEM)))
    spare = json_text.array_of(scope.slot(those(values, f"{PLACE} >= {keys.length}"), "spare"))
    rest = f"IF({values.length} > {keys.length}, [{entry(literal(default), spare)}], [])"
    absent = f"{keys} IS NULL OR {values} IS NULL"
    return map_from(scope, f"IF({absent}, NULL, ARRAY_CONCAT({entries}, {rest}))")


def has_key(keys: Iterable[str]) -> str:
    """SQL for whether an entry has one of these keys."""
    return f"{json_text.key_of(ITEM)} IN ({', '.join(map(literal, keys)) or 'NULL'})"


def map_from(scope: Scope, entries: str) -> Value:
    return Value(json_text.array_of(scope.slot(entries, "entries"), "{}"), kinds.TEXT, labels.MAP)


def entry(key: str, json: str) -> str:
    """SQL for `"key":value`, from the text of a key and the JSON of its value."""
    return f"CONCAT({json_text.json_string(key)}, ':', {json_text.or_null(json)})"
