"""Where a table's rows come from."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

lazy import pyarrow as pa

from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.kinds import INTEGER, TEXT, Field

ORDINAL = Field("$ordinal", INTEGER)
"""Rises with each row, through all of a source's files."""
ROW_NUMBER = Field("$sourcerownumber", INTEGER)
"""The row's number in its file, from 1, counting the header."""
FILE_PATH = Field("$filepath", TEXT)
"""The row's file, without scheme or host."""


class Source(ABC):
    """Rows that an engine can scan, any number of times.

    Attributes:
        name: The path or table, as messages show it.
        fields: The columns, in order.
        lineage: Which of `ORDINAL`, `ROW_NUMBER` and `FILE_PATH` it can also give.
        untyped: True when its text may stand for numbers or dates, as a CSV file's does.
        row_count: How many rows it has, if that is known without reading them.
        is_free: False if reading it is billed.
        is_parsed: True if each read must parse its text again.
        is_input: False for rows that an earlier part of the same flow computed.
    """

    name: str
    fields: tuple[Field, ...]
    lineage: tuple[Field, ...] = ()
    untyped: bool = False
    row_count: int | None = None
    is_free: bool = True
    is_parsed: bool = False
    is_input: bool = True

    @abstractmethod
    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        """Stream the named fields and lineage columns, in the order named, rows in source order.

        Raises:
            DataprepError: Now or in mid-stream, when the data cannot be read.
        """

    def read_coded(self, names: Sequence[str], coded: Collection[str]) -> Iterable[pa.RecordBatch]:
        """`read`, with the text fields in `coded` dictionary-encoded if that comes cheaply."""
        batches: Iterable[pa.RecordBatch] = self.read(names)
        return batches

    def first_values(self, names: Collection[str]) -> Mapping[str, pa.Array]:
        """These fields of its first batch. Ask only if it has a `size`, and only for speed."""
        if not self._first_values.keys() >= set(names):
            # Text is read for later questions too. Another field may fail, and yet go unused.
            read = [name for name, kind in self.fields if kind == TEXT or name in names]
            batch = next(iter(self.read(read)), None)
            self._first_values.update(zip(read, batch.columns if batch else (), strict=False))
        return {name: self._first_values[name] for name in names if name in self._first_values}

    @cached_property
    def _first_values(self) -> dict[str, pa.Array]:
        return {}

    @property
    def size(self) -> int:
        """About how many bytes it has, or 0 if looking at its first rows is not cheap."""
        return 0

    @property
    def bulk(self) -> int:
        """About how many bytes it has as it is stored, or 0 if that is not known."""
        return self.size

    def narrowed(self, conditions: Sequence[str], fields: Mapping[str, str]) -> Source:
        """A source that may skip rows which fail `conditions`. `fields` names each slot's field."""
        return self

    def findings(self) -> Sequence[Finding]:
        """What the last full read had to say: lines skipped, rows padded."""
        return ()

    def unreadable_rows(self) -> pa.Table | None:
        """Rows that the last full read set aside, as text columns `file`, `line` and `reason`."""
        return None

    def would_read(self, url: str) -> bool:
        """Whether a file at `url` would be among its files."""
        return False

    @property
    def files(self) -> Sequence[str]:
        """The files behind it, for the run's record."""
        return ()
