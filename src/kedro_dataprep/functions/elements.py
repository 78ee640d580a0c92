"""SQL that works through an array's elements: a subquery in GoogleSQL, a lambda in DuckDB.

An expression for one element calls it `ITEM`, and its position from 0 `PLACE`. A NULL array gives
NULL. Another slot in such an expression must also be used outside it, or the compiler may inline
it, to be computed again for every element.
"""

from collections.abc import Iterable

from kedro_dataprep.table.kinds import Kind
from kedro_dataprep.table.sql import Primitive

ITEM = "each_item"
PLACE = Primitive("place", googlesql=lambda: "each_place", duckdb=lambda: "each_place - 1")()
_LAMBDA = f"lambda {ITEM}, each_place:"


def _selected(array: str, item: str = ITEM, condition: str = "", *keys: str) -> str:
    where = f" WHERE {condition}" if condition else ""
    return (
        f"IF({array} IS NULL, NULL, ARRAY(SELECT {item} FROM UNNEST({array}) AS {ITEM}"
        f" WITH OFFSET AS each_place{where} ORDER BY {', '.join([*keys, 'each_place'])}))"
    )


each = Primitive(
    "each",
    googlesql=_selected,
    duckdb=lambda array, item: f"list_transform({array}, {_LAMBDA} {item})",
)
those = Primitive(
    "those",
    googlesql=lambda array, condition: _selected(array, ITEM, condition),
    duckdb=lambda array, condition: f"list_filter({array}, {_LAMBDA} {condition})",
)
sorted_by = Primitive(
    "sorted_by",
    googlesql=lambda array, *keys: _selected(array, ITEM, "", *keys),
    duckdb=lambda array, *keys: (
        f"list_select({array}, list_grade_up("
        f"list_transform({array}, {_LAMBDA} row({', '.join(keys)}, each_place))))"
    ),
)
"""The elements in the order of some keys, none of which may be NULL."""
at = Primitive(
    "at",
    googlesql=lambda array, place: f"{array}[SAFE_OFFSET({place})]",
    duckdb=lambda array, place: (
        f"{array}[CASE WHEN {place} BETWEEN 0 AND {2**31} THEN CAST({place} AS BIGINT) + 1 END]"
    ),
)
holds = Primitive(
    "holds",
    googlesql=lambda array, value: f"{value} IN UNNEST({array})",
    duckdb=lambda array, value: f"list_contains({array}, {value})",
)
joined = Primitive(
    "joined",
    googlesql=lambda texts, separator: f"ARRAY_TO_STRING({texts}, {separator})",
    duckdb=lambda texts, separator: (
        f"CASE WHEN {texts} IS NOT NULL"
        f" THEN coalesce(list_aggregate({texts}, 'string_agg', {separator}), '') END"
    ),
)
"""The texts that are not NULL, with a constant between them."""
commonest = Primitive(
    "commonest",
    googlesql=lambda array: (
        f"SELECT {ITEM} FROM UNNEST({array}) AS {ITEM} WHERE {ITEM} IS NOT NULL"
        f" GROUP BY {ITEM} ORDER BY COUNT(*) DESC, {ITEM} LIMIT 1"
    ),
    # Of equally frequent values, DuckDB takes the one that it met first.
    duckdb=lambda array: f"list_mode(list_sort({array}))",
)
"""The most frequent element that is not NULL. Of several, the lowest."""
_field = Primitive(
    "field",
    googlesql=lambda struct, place, name: (
        f"({struct}).`{name[1:-1]}`" if name[1:-1] else f"{struct}[OFFSET({place})]"
    ),
    duckdb=lambda struct, place, _: f"struct_extract_at({struct}, {int(place) + 1})",
)
flattened = Primitive(
    "flattened",
    googlesql=lambda rows, array, element, place: (
        f"SELECT whole.*, {element}, {place} FROM {rows} AS whole"
        f" LEFT JOIN UNNEST(whole.{array}) AS {element} WITH OFFSET AS {place} ON TRUE"
    ),
    # Unnesting side by side pads the shorter list with NULL, and unlike a join it keeps the order.
    duckdb=lambda rows, array, element, place: (
        f"SELECT *, unnest({array}) AS {element},"
        f" unnest(range(greatest(len({array}), 1))) AS {place} FROM {rows}"
    ),
)
"""A SELECT of some rows, repeated for each element. One with no elements stays, once."""
_aggregate = Primitive(
    "aggregate",
    googlesql=lambda array, name: f"SELECT {name[1:-1]}({ITEM}) FROM UNNEST({array}) AS {ITEM}",
    duckdb=lambda array, name: f"list_aggregate({array}, {name})",
)


def stacked(texts: Iterable[str]) -> str:
    """A SELECT of `input_0` with a row for each text of each row, as `cell`, and its `place`."""
    cells = ", ".join(f"IFNULL({text}, '')" for text in texts)
    return flattened(f"(SELECT [{cells}] AS cells FROM input_0)", "cells", "cell", "place")


def field(struct: object, kind: Kind, place: int) -> str:
    """A struct's member: by its name if that is a plain one, or else by its position."""
    name, names = kind.fields[place].name, [each.name.lower() for each in kind.fields]
    is_plain = name.isascii() and name.isidentifier() and names.count(name.lower()) == 1
    return _field(struct, place, f"'{name * is_plain}'")


def aggregate(name: str, array: object) -> str:
    """An aggregate function, such as `SUM`, over the elements."""
    return _aggregate(array, f"'{name}'")


def places(length: object) -> str:
    """The positions in an array of this length."""
    return f"GENERATE_ARRAY(0, {length} - 1)"


def from_either_end(array: object, place: object) -> str:
    """A position from 0, given one that counts from the end if it is negative."""
    return f"IF({place} < 0, ARRAY_LENGTH({array}) + {place}, {place})"
