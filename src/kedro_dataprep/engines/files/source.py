"""Many files as one source, combined by column name."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime

import numpy as np
import pyarrow as pa

from kedro_dataprep.engines.files.ahead import ahead
from kedro_dataprep.engines.files.columns import Columns
from kedro_dataprep.engines.files.delimited import DelimitedReader
from kedro_dataprep.engines.files.notes import Notes
from kedro_dataprep.engines.files.options import MEGABYTE, ReadOptions, format_of
from kedro_dataprep.engines.files.paths import PathPattern
from kedro_dataprep.engines.files.reader import File, Reader
from kedro_dataprep.engines.files.spool import Spool, is_stream
from kedro_dataprep.engines.files.storage import Credentials, storage_for
from kedro_dataprep.engines.files.together import Rows, alike, rows_of
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table import arrays
from kedro_dataprep.table.arrow import CODED_TEXT, arrow_type, conformed
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.source import FILE_PATH, ORDINAL, ROW_NUMBER, Source
lazy from kedro_dataprep.engines.files.json_rows import JsonReader
lazy from kedro_dataprep.engines.files.lines import LinesReader
lazy from kedro_dataprep.engines.files.parquet import ParquetReader
lazy from kedro_dataprep.engines.files.workbook import SheetReader

SMALL_BATCH = 4096


def open_files(
    path: str,
    options: ReadOptions = ReadOptions(),  # noqa: B008
    *,
    credentials: Credentials = None,
    now: datetime | None = None,
) -> FileSource:
    """Find the files that `path` matches and learn their columns.

    Args:
        now: The run's time, from which a range such as `last 7 days` is counted.
    """
    now = now or datetime.now(UTC)
    if is_stream(path):
        spool = Spool(path)
        reader = reader_for(File(spool, spool.file, options))
        return FileSource(PathPattern(spool.file.url, None, now), [reader], options)
    storage = storage_for(path, credentials)
    pattern = PathPattern(path, options.dates, now)
    files = [File(storage, entry, options) for entry in pattern.files(storage)]
    if not files:
        within = f" for the dates {options.dates!r}" if options.dates else ""
        raise DataprepError(f"No file matches {path}{within}. Check the path, or add the input.")
    return FileSource(pattern, list(ahead(reader_for, files, storage.requests_at_once)), options)


def reader_for(file: File) -> Reader:
    match file.options.format or format_of(file.url):
        case "json" | "jsonl":
            return JsonReader(file)
        case "parquet":
            return ParquetReader(file)
        case "lines":
            return LinesReader(file)
        case "xlsx":
            return SheetReader(file)
        case name:
            return DelimitedReader(file, "\t" if name == "tsv" else ",")


class FileSource(Source):
    """The rows of all the files that a pattern matches, one file after another."""

    lineage = (ORDINAL, ROW_NUMBER, FILE_PATH)

    def __init__(
        self, pattern: PathPattern, readers: Sequence[Reader], options: ReadOptions
    ) -> None:
        if empty := next((reader for reader in readers if not reader.fields), None):
            raise empty.file.error("the file is empty. Give it at least a header, or remove it.")
        self.name = pattern.path
        self.pattern = pattern
        self.untyped = any(reader.untyped for reader in readers)
        self.is_parsed = all(reader.untyped for reader in readers)
        self.readers = readers
        self._options = options
        self._was_read = False
        self._threads = readers[0].file.storage.requests_at_once
        self.columns = Columns(readers, options.optional_columns)
        self._groups = list(alike(readers))
        self._notes = Notes(self.name, readers, options)
        self.fields = self.columns.fields

    @property
    def files(self) -> Sequence[str]:
        return [reader.file.url for reader in self.readers]

    @property
    def size(self) -> int:
        """The files' bytes as they are stored."""
        return sum(reader.file.entry.size for reader in self.readers)

    def would_read(self, url: str) -> bool:
        return self.pattern.matches(url)

    def findings(self) -> Sequence[Finding]:
        return self._notes.findings()

    def unreadable_rows(self) -> pa.Table | None:
        return self._notes.unreadable_rows()

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        return self.read_coded(names, ())

    def read_coded(self, names: Sequence[str], coded: Collection[str]) -> pa.RecordBatchReader:
        kinds = dict((*self.lineage, *self.fields))
        # Small files' batches are joined, which their dictionaries would hinder.
        if self._options.missing or self.size < len(self.readers) * MEGABYTE:
            coded = ()
        schema = pa.schema([(n, CODED_TEXT if n in coded else arrow_type(kinds[n])) for n in names])
        places = [self.columns.places(group[0], names) for group in self._groups]
        return pa.RecordBatchReader.from_batches(schema, _gathered(self._batches(schema, places)))

    def _batches(self, schema: pa.Schema, places: list[dict[str, int]]) -> Iterator[pa.RecordBatch]:
        coded = {each.name for each in schema if each.type == CODED_TEXT}

        def read_group(index: int) -> Iterable[Rows]:
            group, own = self._groups[index], places[index]
            for reader in group if self._was_read else ():
                _refuse_if_changed(reader.file)
            read = rows_of(group, [*own.values()], [own[name] for name in coded & own.keys()])
            return list(read) if self._threads > 1 and group[0].file.entry.size < MEGABYTE else read

        notes = Notes(self.name, self.readers, self._options)
        fields = list(zip(schema.names, schema.types, strict=True))
        before = 0
        for index, all_rows in enumerate(ahead(read_group, range(len(places)), self._threads)):
            for rows in all_rows:
                part, file = rows.part, rows.files[0]
                notes.add(file, part)
                read = dict(zip(places[index], part.columns, strict=True))
                columns = [
                    self._conformed(file, name, read[name], type_)
                    if name in read
                    else _made(name, type_, rows, before)
                    for name, type_ in fields
                ]
                before += len(part.numbers)
                if columns:
                    yield pa.RecordBatch.from_arrays(columns, schema=schema)
                else:
                    yield pa.record_batch([pa.nulls(len(part.numbers))], ["rows"]).select([])
        self._notes, self._was_read = notes, True

    def _conformed(self, file: File, name: str, column: pa.Array, type_: pa.DataType) -> pa.Array:
        if column.type != type_:
            try:
                column = conformed(column, type_)
            except pa.ArrowException as error:
                raise file.error(f"column {name!r} cannot be read as {type_}: {error}.") from error
        if self._options.missing and type_ == pa.string():
            return arrays.nulled(column, self._options.missing)
        return column


def _refuse_if_changed(file: File) -> None:
    """Steps rely on what an earlier read found, such as the type that holds a column's numbers."""
    now = file.entry if isinstance(file.storage, Spool) else file.storage.entry(file.url)
    if not now or (now.size, now.version) != (file.entry.size, file.entry.version):
        raise file.error("it has changed since it was first read. Read it again.")


def _made(name: str, type_: pa.DataType, rows: Rows, before: int) -> pa.Array:
    """A column that is not in the file: lineage, or an optional one."""
    size = len(rows.part.numbers)
    if name == ORDINAL.name:
        return arrays.integers(np.arange(before, before + size))
    if name == ROW_NUMBER.name:
        return arrays.integers(rows.part.numbers)
    if name == FILE_PATH.name:
        codes = np.arange(len(rows.files), dtype=np.int32).repeat(rows.counts)
        places = pa.Array.from_buffers(pa.int32(), size, [None, pa.py_buffer(codes)])
        paths = arrays.texts([file.path for file in rows.files])
        return pa.DictionaryArray.from_arrays(places, paths, safe=False).cast(type_)
    return pa.nulls(size, type_)


def _gathered(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Join the batches of small files: an engine pays for each one."""
    held: list[pa.RecordBatch] = []
    rows = size = 0
    for batch in batches:
        held.append(batch)
        rows += len(batch)
        if rows >= SMALL_BATCH or (size := size + batch.get_total_buffer_size()) >= MEGABYTE:
            yield pa.concat_batches(held) if len(held) > 1 else batch
            held, rows, size = [], 0, 0
    if rows:
        yield pa.concat_batches(held)
