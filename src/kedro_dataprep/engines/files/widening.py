"""The type that a Parquet column needs to hold appended numbers, and its old ones, exactly."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
from pyarrow import types

from kedro_dataprep.table.arrow import MOST_DECIMAL_DIGITS, kind_of

_ANY_INTEGER = pa.decimal128(20, 0)


def holds(type_: pa.DataType, columns: Iterable[pa.Array]) -> bool:
    """Whether all the values can be stored in that type unchanged."""
    try:
        for column in columns:
            exactly(column, type_)
    except pa.ArrowException, ValueError:
        return False
    return True


def wider(old: pa.DataType, new: pa.DataType) -> pa.DataType:
    """A type for the numbers of both. Where there is none, `exactly` refuses the odd value."""
    if _is_list(old) and _is_list(new):
        element = wider(old.value_type, new.value_type)
        return old if element == old.value_type else pa.list_(old.value_field.with_type(element))
    if types.is_struct(old) and types.is_struct(new):
        given = {member.name: member.type for member in new}
        return pa.struct([m.with_type(wider(m.type, given.get(m.name, m.type))) for m in old])
    if old == new or not (_is_number(old) and _is_number(new)):
        return old
    if types.is_floating(old) or types.is_floating(new):
        return pa.float64()
    if types.is_integer(old) and types.is_integer(new) and not types.is_uint64(old):
        return pa.int64()
    both = (_as_decimal(old), _as_decimal(new))
    scale = max(each.scale for each in both)
    whole = max(each.precision - each.scale for each in both)
    return pa.decimal128(min(whole + scale, MOST_DECIMAL_DIGITS), scale)


def exactly(column: pa.Array, type_: pa.DataType) -> pa.Array:
    """The values in another type. Raises `ValueError` if one would change."""
    own = column.type
    if own == type_:
        return column
    if column.null_count == len(column):
        return pa.nulls(len(column), type_)
    if _is_list(own) and _is_list(type_):
        return _exact_lists(column, type_)
    if types.is_struct(own) and types.is_struct(type_):
        return _exact_structs(column, type_)
    if not (_is_number(own) and _is_number(type_)):
        if (given := kind_of(own)).name != (stored := kind_of(type_)).name:
            raise ValueError(f"{given.sql} is not {stored.sql}")
        return column.cast(type_)
    if not types.is_floating(own):
        column = column.cast(_as_decimal(own))  # Arrow judges an integer by its type's width
    if types.is_floating(own) and not types.is_floating(type_):
        raise ValueError("a float is not an exact number")
    if not types.is_floating(type_) or (types.is_floating(own) and type_ == pa.float64()):
        return column.cast(type_)
    # A float holds a number that it spells alike, as it does 0.1.
    floats = column.cast(pa.string()).cast(type_)
    spelt = floats.cast(pa.string())
    if not spelt.cast(column.type).cast(pa.string()).equals(column.cast(pa.string())):
        raise ValueError("a number has more digits than a float holds")
    return floats


def _exact_lists(column: pa.Array, type_: pa.DataType) -> pa.Array:
    ends = np.append(0, column.value_lengths().fill_null(0).to_numpy().cumsum())
    elements = exactly(column.flatten(), type_.value_type)
    return pa.LargeListArray.from_arrays(ends, elements, mask=column.is_null()).cast(type_)


def _exact_structs(column: pa.Array, type_: pa.DataType) -> pa.Array:
    given = dict(zip(column.type.names, column.flatten(), strict=True))
    if added := [name for name in given if name not in type_.names]:
        raise ValueError(f"the old ones have no member {added[0]!r}")
    members = [exactly(given.get(m.name, pa.nulls(len(column))), m.type) for m in type_]
    return pa.StructArray.from_arrays(members, fields=list(type_), mask=column.is_null())


def _is_list(type_: pa.DataType) -> bool:
    return isinstance(type_, pa.ListType | pa.LargeListType | pa.FixedSizeListType)


def _is_number(type_: pa.DataType) -> bool:
    return bool(types.is_integer(type_) or types.is_decimal(type_) or types.is_floating(type_))


def _as_decimal(exact: pa.DataType) -> pa.DataType:
    return exact if types.is_decimal(exact) else _ANY_INTEGER
