"""Arrow arrays from Python and NumPy values. `pyarrow.array` and `scalar` would import pandas."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]


def integers(values: NDArray[Any], valid: Flags | None = None) -> pa.Array:
    data = pa.py_buffer(np.ascontiguousarray(values, np.int64))
    validity = None if valid is None else _bits(valid)
    return pa.Array.from_buffers(pa.int64(), len(values), [validity, data])


def slices(data: bytes, offsets: NDArray[Any]) -> pa.Array:
    """The text between each offset into `data` and the next, without copying it."""
    buffers = [None, pa.py_buffer(offsets.astype(np.int32)), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.string(), len(offsets) - 1, buffers)


def between(data: bytes, starts: Integers, stops: Integers, valid: Flags) -> pa.Array:
    """The text from each start to its stop, or null where it is not `valid`."""
    with_gaps = slices(data, np.column_stack((starts, stops)).ravel())
    return with_gaps.take(integers(np.arange(len(starts)) * 2, valid))


def texts(values: Sequence[str]) -> pa.Array:
    encoded = list(map(str.encode, values))
    lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
    return slices(b"".join(encoded), np.append(0, lengths.cumsum()))


def side_by_side(separator: str, *parts: pa.Array | pa.Scalar) -> pa.Array:
    """Each row's texts with the separator between them. Beside another, a null is empty."""
    if not parts[1:]:
        return parts[0]
    return pc.binary_join_element_wise(*parts, *texts([separator]), null_handling="replace")


def special_in_csv(delimiter: str) -> str:
    """A regex for a cell that DuckDB would quote, as it does one that looks like a comment."""
    return rf'["#\r\n\x{ord(delimiter):02x}]'


def quoted_where(values: pa.Array, regex: str, *, may_hold_quotes: bool = True) -> pa.Array:
    """Put CSV's quotes around the texts that match."""
    (quote,) = texts(['"'])
    inside = pc.replace_substring(values, '"', '""') if may_hold_quotes else values
    special = pc.match_substring_regex(values, regex)
    return pc.if_else(special, side_by_side("", quote, inside, quote), values)


def content(values: pa.Array) -> memoryview:
    """All the texts, one after another."""
    _, offsets, data = values.buffers()
    ends = np.frombuffer(offsets, np.int32)
    return memoryview(data or b"")[ends[values.offset] : ends[values.offset + len(values)]]


def taken(values: pa.Array, places: Integers) -> pa.Array:
    """The values at these places, which must be in range."""
    return pc.take(values, integers(places), boundscheck=False)


def flags(mask: pa.Array) -> Flags:
    """A boolean array's values, with null as false."""
    known = pc.and_kleene(mask, mask.is_valid()).cast(pa.uint8())
    return np.from_dlpack(known).view(np.bool_)


def mask(values: Flags) -> pa.Array:
    return pa.Array.from_buffers(pa.bool_(), len(values), [None, _bits(values)])


def nulled(array: pa.Array, markers: Sequence[str]) -> pa.Array:
    """Make null the values that equal one of `markers`."""
    return pc.if_else(pc.is_in(array, texts(markers)), pa.nulls(1, array.type)[0], array)


def _bits(values: Flags) -> pa.Buffer:
    return pa.py_buffer(np.packbits(values, bitorder="little"))
