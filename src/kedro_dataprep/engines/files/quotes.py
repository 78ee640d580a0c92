"""Whether a block of CSV text is quoted by the book. It works on one bit for each byte."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Bits = NDArray[np.uint64]


def is_well_quoted(data: bytes, delimiter: str) -> bool:
    """Whether quotes open only at a cell's start, close only at its end, and are all closed."""
    if b'"' not in data:
        return True
    quotes, *edges = (_places_of(mark, data) for mark in f'"\n\r{delimiter}'.encode())
    plain = ~np.bitwise_or.reduce([quotes, *edges])
    inside = _after_an_odd_number(quotes)
    # A doubled quote closes and opens again, with nothing plain in between.
    stray = quotes & inside & _moved_on(plain) | _moved_on(quotes & ~inside) & plain
    return not stray.any() and not inside[-1] >> 63


def _places_of(mark: int, data: bytes) -> Bits:
    words = np.zeros(len(data) // 64 + 1, "<u8")
    if mark in data:
        # Arrow reuses memory; NumPy would fault in new pages each time.
        flags = np.frombuffer(pa.allocate_buffer(len(data)), np.bool_)
        np.equal(np.frombuffer(data, np.uint8), mark, out=flags)
        packed = np.packbits(flags, bitorder="little")
        words.view(np.uint8)[: len(packed)] = packed
    return words


def _after_an_odd_number(bits: Bits) -> Bits:
    odd = bits.copy()
    for places in (1, 2, 4, 8, 16, 32):
        odd ^= odd << places
    odd[1:] ^= -np.bitwise_xor.accumulate(odd >> 63)[:-1]
    return odd


def _moved_on(bits: Bits) -> Bits:
    """Each bit in the next byte's place."""
    moved: Bits = bits << np.uint64(1)
    moved[1:] |= bits[:-1] >> 63
    return moved
