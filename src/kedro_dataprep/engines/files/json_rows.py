"""Reading JSON Lines, and JSON files that hold an array of objects.

Every value is text. A string is its characters, and anything else is as the file spells it, so
`1.10` and long integers are unchanged and an array or object is JSON text.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from operator import attrgetter, methodcaller
from typing import Any, NamedTuple

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec.json import Decoder

from kedro_dataprep.engines.files.header import column_names
from kedro_dataprep.engines.files.options import LARGEST_DOCUMENT, MEGABYTE, format_of
from kedro_dataprep.engines.files.reader import BadRow, File, Part, Reader
from kedro_dataprep.table import arrays
from kedro_dataprep.table.kinds import TEXT, Field

ITEMS_AT_ONCE = 8192
_NULL = msgspec.Raw(b"null")
_OBJECT = Decoder(dict[str, msgspec.Raw])
_STRING = Decoder(str)
_UNREADABLE = (msgspec.DecodeError, RecursionError)


class _Group(NamedTuple):
    """A block of lines or some items, how many, and the number of the first."""

    texts: bytes | Sequence[msgspec.Raw]
    size: int
    first: int


class _Decoded(NamedTuple):
    rows: list[Any]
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
        for group in self._groups():
            if known and _all_at_once(known, group):
                continue
            decoded, before = self._decoded(_OBJECT, group), len(keys)
            keys.update(dict.fromkeys(chain.from_iterable(decoded.rows)))
            bad_rows = bad_rows or decoded.bad_rows
            file.check_width(len(keys))
            if len(keys) > before:
                known = _struct({f"c{n}": key for n, key in enumerate(keys)}, only=True)
        if bad_rows and not keys:
            raise file.error(f"{bad_rows[0].reason}. {bad_rows[0].remedy}.", bad_rows[0].line)
        self._keys = list(keys)
        self.fields = tuple(Field(name, TEXT) for name in column_names(keys))

    def parts(self, columns: Sequence[int]) -> Iterator[Part]:
        decoder, getters = self._picking(columns)
        for group in self._groups():
            rows, numbers, bad_rows = self._decoded(decoder, group)
            values = [_values(map(getter, rows)) for getter in getters]
            yield Part(values, numbers + 1, bad_rows=bad_rows)

    def with_strings(self, columns: Iterable[int]) -> set[int]:
        """Those of the columns in which some value is a JSON string. This reads the file again."""
        asked = list(columns)
        decoder, getters = self._picking(asked)
        left = dict(zip(asked, getters, strict=True))
        for group in self._groups() if left else ():
            rows = self._decoded(decoder, group).rows
            left = {c: get for c, get in left.items() if not _has_string(map(get, rows))}
            if not left:
                break
        return set(asked) - left.keys()

    def _picking(self, columns: Sequence[int]) -> tuple[Decoder[Any], list[Callable[[Any], Any]]]:
        """A decoder of rows, and what takes each column's value from one."""
        keys = {f"c{column}": self._keys[column] for column in columns}
        struct = _struct(keys)
        return struct or _OBJECT, [
            attrgetter(name) if struct else methodcaller("get", key, _NULL)
            for name, key in keys.items()
        ]

    def _is_lines(self) -> bool:
        """Whether each line is an object, whichever extension the file has."""
        text = self.file.decoded(MEGABYTE)
        start = next((block.lstrip() for block in text if block.strip()), b"")
        if start.startswith(b"["):
            return False
        if (self.file.options.format or format_of(self.file.url)) == "jsonl":
            return True
        return not start or bool(re.match(rb"\{[^\n]*\}[ \t\r]*\n\s*\{", start))

    def _groups(self) -> Iterator[_Group]:
        first = 1
        for texts in self.file.blocks() if self._has_lines else self._items():
            size = _count_lines(texts) if isinstance(texts, bytes) else len(texts)
            yield _Group(texts, size, first)
            first += size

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
            except _UNREADABLE as error:
                if not self._has_lines:
                    raise self.file.error(f"item {number} is not an object ({error}).") from None
                reason = f"the line is not a JSON object ({error})"
                bad_rows.append(
                    BadRow(number, reason, "Put one object on each line", text.decode())
                )
        return _Decoded(rows, np.array(numbers, np.int64), bad_rows)

    def _items(self) -> Iterator[Sequence[msgspec.Raw]]:
        """The items of an array, or else the objects that follow one another."""
        document = bytearray()
        for block in self.file.decoded(MEGABYTE):
            document += block
            if max(len(document), self.file.entry.size) > LARGEST_DOCUMENT:
                raise self.file.error(
                    f"it is over the limit of {LARGEST_DOCUMENT // MEGABYTE:,} MB for one JSON "
                    "document. Save it as JSON Lines, which has no limit."
                )
        try:
            if re.match(rb"\s*\[", document):
                items = msgspec.json.decode(document, type=list[msgspec.Raw])
            else:
                items = Decoder(msgspec.Raw).decode_lines(document)
        except _UNREADABLE as error:
            at = re.search(r"byte (\d+)", str(error))
            line = 1 + document.count(b"\n", 0, int(at[1]) if at else len(document.rstrip()))
            raise self.file.error(f"this is not valid JSON ({error}).", line) from None
        for start in range(0, len(items), ITEMS_AT_ONCE):
            yield items[start : start + ITEMS_AT_ONCE]


def _struct(keys: dict[str, str], *, only: bool = False) -> Decoder[Any] | None:
    """A decoder of objects with these keys, which is faster than one of dicts, if there is one."""
    if any(re.search(r'["\\\x00-\x1f]', key) for key in keys.values()):
        return None
    fields = [(name, msgspec.Raw, _NULL) for name in keys]
    row = msgspec.defstruct("Row", fields, rename=keys, gc=False, forbid_unknown_fields=only)
    return Decoder(row)


def _count_lines(block: bytes) -> int:
    return len(block.splitlines()) if b"\r" in block else block.count(b"\n")


def _all_at_once(decoder: Decoder[Any], group: _Group) -> list[Any] | None:
    """A row for each line or item, unless one of them is blank or does not fit."""
    with suppress(*_UNREADABLE):
        if not isinstance(group.texts, bytes):
            return list(map(decoder.decode, group.texts))
        if len(rows := decoder.decode_lines(group.texts)) == group.size:
            return rows
    return None


def _has_string(raw: Iterable[msgspec.Raw]) -> bool:
    return b'\0"' in b"\0" + b"\0".join(raw)


def _values(raw: Iterable[msgspec.Raw]) -> pa.Array:
    """Take the quotes and escapes off strings, and make `null` null."""
    if not (data := b"\0".join(raw)):  # JSON cannot hold that byte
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
