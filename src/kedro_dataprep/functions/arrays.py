"""Make, search and rearrange arrays. Text that is no array is counted, and is missing."""

from dataclasses import replace

from kedro_dataprep.errors import DataprepError, unknown_name
from kedro_dataprep.functions import json_text
from kedro_dataprep.functions.arguments import FixedText, Integer, Text, Unread, Word, read_values
from kedro_dataprep.functions.elements import (
    ITEM,
    PLACE,
    aggregate,
    at,
    each,
    from_either_end,
    holds,
    joined,
    places,
    sorted_by,
    those,
)
from kedro_dataprep.functions.read_nested import (
    Array,
    Arrays,
    Items,
    as_json,
    as_json_text,
    count_unread,
)
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import casts, kinds, labels
from kedro_dataprep.table.sql import literal
from kedro_dataprep.wrangle import Array as Brackets

MOST_GENERATED_ELEMENTS = 1_000_000
"""BigQuery generates hardly more than this in one array."""


@function("ARRAY")
def array_(scope: Scope, values: Unread) -> Value:
    """`[a, b]`: an array of the values. A missing one is `null`."""
    items = [] if values == Brackets(()) else read_values(scope, values)
    alike = len({item.kind for item in items}) == 1
    if alike and all(item.is_constant and not item.is_null for item in items):
        kind = kinds.array(items[0].kind)
        return Value(f"CAST([{', '.join(map(str, items))}] AS {kind.sql})", kind)
    jsons = [as_json(scope, item) for item in items]
    return Value(json_text.list_of(jsons), kinds.TEXT, labels.ARRAY)


@function("PARSEARRAY")
def parse_array(scope: Scope, value: Value) -> Value:
    """JSON text as an array. Other text is counted, and is missing."""
    if value.kind.element:
        return value
    return parsed(scope, value, "[", labels.ARRAY, "an array")


@function("RANGE")
def range_(scope: Scope, start: Integer, stop: Integer, step: Integer | None = None) -> Value:
    """The integers from `start` up to but not including `stop`. A `step` of 0 gives missing."""
    stride = scope.slot(f"NULLIF({step or 1}, 0)", "step")
    count = f"(CAST({stop} AS FLOAT64) - {start}) / {stride}"
    last = _within_limit("RANGE", count, f"{stop} - IF({stride} > 0, 1, -1)")
    return Value(f"GENERATE_ARRAY({start}, {last}, {stride})", kinds.array(kinds.INTEGER))


@function("ARRAYLEN")
def array_length(array: Array) -> Value:
    """How many elements an array has."""
    return Value(array.length, kinds.INTEGER)


@function("ARRAYELEMENTAT")
def element_at(scope: Scope, array: Array, index: Integer) -> Value:
    """The element at an index from 0, or from the end if it is negative. Past the end: missing."""
    return replace(array.at(scope, index), name="")


@function("ARRAYINDEXOF")
def index_of(scope: Scope, array: Array, element: Text) -> Value:
    """The index, from 0, of the first element that equals this one. Missing if none does."""
    return _index(scope, "MIN", array, element)


@function("ARRAYRIGHTINDEXOF")
def right_index_of(scope: Scope, array: Array, element: Text) -> Value:
    """The index, from 0, of the last element that equals this one. Missing if none does."""
    return _index(scope, "MAX", array, element)


@function("ARRAYSLICE")
def array_slice(scope: Scope, array: Array, start: Integer, end: Integer | None = None) -> Value:
    """The elements from `start` up to but not including `end`. Negatives count from the end."""
    first = scope.slot(from_either_end(array, start), "start")
    last = scope.slot(from_either_end(array, end) if end else array.length, "end")
    inside = those(array, f"{PLACE} >= {first} AND {PLACE} < {last}")
    return array.like(scope, f"IF({first} IS NULL OR {last} IS NULL, NULL, {inside})")


@function("ARRAYMERGEELEMENTS")
def merge_elements(scope: Scope, array: Array, separator: FixedText = "") -> Value:
    """The elements as one text, with the separator between them. `null` is empty text."""
    return Value(joined(texts_of(scope, array), literal(separator)), kinds.TEXT)


@function("ARRAYSORT")
def array_sort(scope: Scope, array: Array, order: Word = "ascending") -> Value:
    """Numbers by size, then text regardless of case, then `null`. `descending` is the reverse."""
    orders = ("ascending", "descending")
    if order.lower() not in orders:
        raise DataprepError(unknown_name("order", order, orders))
    text = _key(array)
    number = f"IF({casts.matches(text, casts.PLAIN_NUMBER)}, SAFE_CAST({text} AS FLOAT64), NULL)"
    keys = [f"{text} = ''", f"IFNULL({number}, {literal(1e999)})", f"LOWER({text})", text]
    if array.kind and array.kind.is_number:
        keys = [f"{ITEM} IS NULL", f"IFNULL({ITEM}, 0)"]
    rising = sorted_by(array, *keys)
    return array.like(scope, rising if order.lower() == "ascending" else f"ARRAY_REVERSE({rising})")


@function("ARRAYCONCAT")
def array_concat(scope: Scope, arrays: Arrays) -> Value:
    """The elements of all the arrays, in order. A missing array adds none."""
    whole = _concatenated(scope, arrays)
    return whole.like(scope, whole.sql)


@function("ARRAYUNIQUE")
def array_unique(scope: Scope, arrays: Arrays) -> Value:
    """The elements of all the arrays, each where it first occurs."""
    whole = _concatenated(scope, arrays)
    return whole.like(scope, _distinct(scope, whole))


@function("ARRAYINTERSECT")
def array_intersect(scope: Scope, arrays: Arrays) -> Value:
    """The elements of the first array that every other has, each once. Missing if any array is."""
    shared, *others = arrays
    for other in others:
        texts = texts_of(scope, other)
        found = f"IF({texts} IS NULL, NULL, {those(shared, holds(texts, _key(shared)))})"
        shared = replace(shared, sql=scope.slot(found, shared.name))
    return shared.like(scope, _distinct(scope, shared))


@function("ARRAYZIP")
def array_zip(scope: Scope, arrays: Arrays) -> Value:
    """An array of the first elements, one of the second, and so on. `null` pads a short array."""
    arrays = [array.encoded(scope) for array in arrays]
    longest = f"GREATEST({', '.join(array.length for array in arrays)}, 0)"
    return _tuples(scope, arrays, longest, [ITEM] * len(arrays))


@function("ARRAYCROSS")
def array_cross(scope: Scope, arrays: Arrays) -> Value:
    """Every combination of one element from each array. The last array varies fastest."""
    arrays = [array.encoded(scope) for array in arrays]
    lengths = [array.length for array in arrays]
    indexes = [
        f"MOD(DIV({ITEM}, {' * '.join(['1', *lengths[n + 1 :]])}), {length})"
        for n, length in enumerate(lengths)
    ]
    count = " * ".join(lengths)
    return _tuples(scope, arrays, _within_limit("ARRAYCROSS", count, count), indexes)


def parsed(scope: Scope, value: Value, bracket: str, label: labels.Label, wanted: str) -> Value:
    """The text that is JSON and opens with `bracket`, under `label`."""
    text = as_json_text(scope, value, wanted.capitalize())
    valid = scope.slot(f"IF({json_text.is_json(text, bracket)}, {text}, NULL)", value.name)
    count_unread(scope, value, valid, wanted)
    return Value(valid, kinds.TEXT, label)


def texts_of(scope: Scope, array: Items) -> str:
    """A slot for the texts by which the elements are compared. `null` equals empty text."""
    return scope.slot(each(array, _key(array)), array.name)


def first_places(scope: Scope, texts: str) -> str:
    """A slot for the position at which each of some texts first occurs, in rising order."""
    by_text = scope.slot(sorted_by(places(f"ARRAY_LENGTH({texts})"), at(texts, ITEM)), "by_text")
    previous = at(texts, at(by_text, f"{PLACE} - 1"))
    firsts = scope.slot(those(by_text, f"{at(texts, ITEM)} IS DISTINCT FROM {previous}"), "firsts")
    return scope.slot(f"IF({firsts} IS NULL, NULL, {sorted_by(firsts, ITEM)})", "firsts")


def _key(array: Items) -> str:
    return f"IFNULL({array.text()}, '')"


def _distinct(scope: Scope, array: Items) -> str:
    return each(first_places(scope, texts_of(scope, array)), at(array, ITEM))


def _index(scope: Scope, pick: str, array: Items, element: Value) -> Value:
    found = each(array, f"IF({array.text()} = {element}, {PLACE}, NULL)")
    return Value(f"IF({element} IS NULL, NULL, {aggregate(pick, found)})", kinds.INTEGER)


def _concatenated(scope: Scope, arrays: list[Items]) -> Items:
    if len({array.kind for array in arrays}) > 1:
        arrays = [array.encoded(scope) for array in arrays]
    if len(arrays) == 1:
        return arrays[0]
    absent = " AND ".join(f"{array} IS NULL" for array in arrays)
    whole = f"ARRAY_CONCAT({', '.join(f'IFNULL({array}, [])' for array in arrays)})"
    return replace(arrays[0], sql=scope.slot(f"IF({absent}, NULL, {whole})", arrays[0].name))


def _tuples(scope: Scope, arrays: list[Items], count: str, indexes: list[str]) -> Value:
    """`count` arrays, each with an element of every one of `arrays`."""
    absent = " OR ".join(f"{array} IS NULL" for array in arrays)
    tuples = each(places(f"({count})"), json_text.list_of(map(at, arrays, indexes, strict=True)))
    return arrays[0].like(scope, f"IF({absent}, NULL, {tuples})")


def _within_limit(name: str, count: str, result: str) -> str:
    message = literal(f"{name} would make more than {MOST_GENERATED_ELEMENTS:,} elements")
    return f"IF({count} > {MOST_GENERATED_ELEMENTS}, ERROR({message}), {result})"
