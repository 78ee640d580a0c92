"""Reading JSON Lines, and JSON files that hold an array of objects.

Every value is text. A string is its characters, and anything else is as the file spells it, so
`1.10` and long integers are unchanged and an array or object is JSON text.
"""

import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec.json import Decoder
from msgspec.structs import astuple

from kedro_dataprep.engines.files.header import column_names
from kedro_dataprep.engines.files.json_items import UNREADABLE, items_of
from kedro_dataprep.engines.files.options import MEGABYTE, format_of
from kedro_dataprep.engines.files.reader import BadRow, File, Part, Reader, blocks_for
from kedro_dataprep.table import arrays
from kedro_dataprep.table.kinds import TEXT, Field

BYTES_AT_ONCE, ITEMS_AT_ONCE = 32 * 1024, 256
"""Few, so that Python reuses their objects' memory and does not fault in new pages for each."""
_NULL = msgspec.Raw(b"null")
_OBJECT = Decoder(dict[str, msgspec.Raw])
_STRING = Decoder(str)
_joined = b"\0".join  # JSON cannot hold that byte


class _Group(NamedTuple):
    """Some lines or items, how many, and the number of the first."""

    texts: bytes | Sequence[msgspec.Raw]
    size: int
    first: int


class _Decoded(NamedTuple):
    rows: list[Any]
    numbers: arrays.Integers
    bad_rows: list[BadRow]


class _Spelt(NamedTuple):
    """Some rows, with each column's values `_joined` as the file spells them."""

    columns: list[bytes]
    numbers: arrays.Integers
    bad_rows: list[BadRow]


class JsonReader(Reader):
    """The columns are the keys of all the objects, so opening reads the whole file."""

    def __init__(self, file: File) -> None:
        super().__init__(file)
        self._has_lines = self._is_lines()
        keys: dict[str, Any] = {}
        bad_rows: list[BadRow] = []
        known: Decoder[Any] | None = None
        for block in self._blocks():
            before = len(keys)
            for group in block:
                if not (known and _all_at_once(known, group)):
                    decoded = self._decoded(_OBJECT, group)
                    keys.update(dict.fromkeys(chain.from_iterable(decoded.rows)))
                    bad_rows = bad_rows or decoded.bad_rows
            file.check_width(len(keys))
            if len(keys) > before:
                known = _struct(keys, only=True)
        if bad_rows and not keys:
            raise file.error(f"{bad_rows[0].reason}. {bad_rows[0].remedy}.", bad_rows[0].line)
        self._keys = list(keys)
        self.fields = tuple(Field(name, TEXT) for name in column_names(keys))

    def parts(self, columns: Sequence[int]) -> Iterator[Part]:
        for spelt, numbers, bad_rows in self._spelt(columns):
            yield Part([*map(_values, spelt)], numbers + 1, bad_rows=bad_rows)

    def with_strings(self, columns: Iterable[int]) -> set[int]:
        """Those of the columns in which some value is a JSON string. This reads the file again."""
        asked = list(columns)
        found: set[int] = set()
        for spelt in self._spelt(asked) if asked else ():
            found |= {c for c, data in zip(asked, spelt.columns, strict=True) if _has_string(data)}
            if len(found) == len(asked):
                break
        return found

    def _spelt(self, columns: Sequence[int]) -> Iterator[_Spelt]:
        keys = [self._keys[column] for column in columns]
        struct = _struct(keys)
        values_of = astuple if struct else lambda row: [row.get(key, _NULL) for key in keys]
        for block in self._blocks(blocks_for(len(keys))):
            pieces, numbers, bad_rows = [], [], []
            for group in block:
                decoded = self._decoded(struct or _OBJECT, group)
                if decoded.rows:
                    pieces.append(_by_column(map(values_of, decoded.rows)))
                numbers.append(decoded.numbers)
                bad_rows += decoded.bad_rows
            yield _Spelt(_by_column(pieces) or [b""] * len(keys), np.concatenate(numbers), bad_rows)

    def _is_lines(self) -> bool:
        """Whether each line is an object, whichever extension the file has."""
        text = self.file.decoded(MEGABYTE)
        start = next((block.lstrip() for block in text if block.strip()), b"")
        if start.startswith(b"["):
            return False
        if (self.file.options.format or format_of(self.file.url)) == "jsonl":
            return True
        return not start or bool(re.match(rb"\{[^\n]*\}[ \t\r]*\n\s*\{", start))

    def _blocks(self, scale: int = 1) -> Iterator[list[_Group]]:
        first = 1
        for block in self.file.blocks(scale=scale) if self._has_lines else items_of(self.file):
            groups = []
            for texts in _in_groups(block):
                size = _count_lines(texts) if isinstance(texts, bytes) else len(texts)
                groups.append(_Group(texts, size, first))
                first += size
            yield groups

    def _decoded(self, decoder: Decoder[Any], group: _Group) -> _Decoded:
        if rows := _all_at_once(decoder, group):
            return _Decoded(rows, np.arange(group.first, group.first + len(rows)), [])
        rows, numbers, bad_rows = [], [], []
        texts = group.texts.splitlines() if isinstance(group.texts, bytes) else group.texts
        for number, text in enumerate(map(bytes, texts), group.first):
            try:
                if text.strip():
                    rows.append(decoder.decode(text))
                    numbers.append(number)
            except UNREADABLE as error:
                if not self._has_lines:
                    deque(items_of(self.file), 0)  # a fault of the document itself comes first
                    raise self.file.error(f"item {number} is not an object ({error}).") from None
                reason = f"the line is not a JSON object ({error})"
                bad_rows.append(
                    BadRow(number, reason, "Put one object on each line", text.decode())
                )
        return _Decoded(rows, np.array(numbers, np.int64), bad_rows)


def _struct(keys: Collection[str], *, only: bool = False) -> Decoder[Any] | None:
    """A decoder of objects with these keys, which is faster than one of dicts, if there is one."""
    if any(re.search(r'["\\\x00-\x1f]', key) for key in keys):
        return None
    names = {f"c{place}": key for place, key in enumerate(keys)}
    fields = [(name, msgspec.Raw, _NULL) for name in names]
    row = msgspec.defstruct("Row", fields, rename=names, gc=False, forbid_unknown_fields=only)
    return Decoder(row)


def _in_groups(block: bytes | list[msgspec.Raw]) -> Iterator[bytes | list[msgspec.Raw]]:
    stop = 0
    while (start := stop) < len(block):
        if isinstance(block, bytes):
            stop = block.find(b"\n", start + BYTES_AT_ONCE) + 1 or len(block)
        else:
            stop = start + ITEMS_AT_ONCE
        yield block[start:stop]


def _count_lines(text: bytes) -> int:
    if b"\r" in text:
        return len(text.splitlines())
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n")))


def _all_at_once(decoder: Decoder[Any], group: _Group) -> list[Any] | None:
    """A row for each line or item, unless one of them is blank or does not fit."""
    with suppress(*UNREADABLE):
        if not isinstance(group.texts, bytes):
            return list(map(decoder.decode, group.texts))
        if len(rows := decoder.decode_lines(group.texts)) == group.size:
            return rows
    return None


def _by_column(rows: Iterable[Sequence[Any]]) -> list[bytes]:
    return list(map(_joined, zip(*rows, strict=True)))


def _has_string(data: bytes) -> bool:
    return b'\0"' in b"\0" + data


def _values(data: bytes) -> pa.Array:
    """Take the quotes and escapes off strings, and make `null` null."""
    if not data:
        return pa.nulls(0, pa.string())
    codes = np.frombuffer(data, np.uint8)
    stops = np.append(np.flatnonzero(codes == 0), len(data))
    starts = np.append(0, stops[:-1] + 1)
    is_string = codes[starts] == ord('"')
    values = arrays.between(data, starts + is_string, stops - is_string, codes[starts] != ord("n"))
    if b"\\" not in data:
        return values
    escaped = is_string & np.logical_or.reduceat(codes == ord("\\"), starts)
    bounds = zip(starts[escaped].tolist(), stops[escaped].tolist(), strict=True)
    strings = [_STRING.decode(data[start:stop]) for start, stop in bounds]
    return pc.replace_with_mask(values, arrays.mask(escaped), arrays.texts(strings))
