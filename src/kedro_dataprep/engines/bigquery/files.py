"""Files on Cloud Storage that BigQuery loads by itself."""

import codecs
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa
from google.cloud.bigquery import SchemaField

from kedro_dataprep.engines.bigquery.connection import Connection
from kedro_dataprep.engines.bigquery.schema import quote
from kedro_dataprep.engines.dialect import Dialect
from kedro_dataprep.engines.files.ahead import ahead
from kedro_dataprep.engines.files.delimited import DelimitedReader
from kedro_dataprep.engines.files.parquet import ParquetReader
from kedro_dataprep.engines.files.reader import Reader
from kedro_dataprep.engines.files.source import FileSource
from kedro_dataprep.engines.warehouse.names import allowed_names
from kedro_dataprep.table import kinds
from kedro_dataprep.table.casts import text_of
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.source import FILE_PATH, Source
from kedro_dataprep.table.sql import literal

MOST_FILES_TOLD_APART = 100
"""A row's file is known only if each file has a load job and a table of its own."""
MOST_FILES_A_JOB = 10_000
LOADS_AT_ONCE = 16


class CloudFiles(Source):
    """The columns of a `FileSource`, and its rows in no order."""

    def __init__(self, source: FileSource) -> None:
        self.name, self.fields, self.untyped = source.name, source.fields, source.untyped
        self.source = source
        if len(source.readers) <= MOST_FILES_TOLD_APART:
            self.lineage = (FILE_PATH,)
        self._tables: dict[str, list[tuple[Reader, str]]] = {}

    @staticmethod
    def can_load(source: FileSource) -> bool:
        """Whether a load job would read every file as the embedded engine does."""
        return all(map(_can_load, source.readers))

    @property
    def files(self) -> Sequence[str]:
        return self.source.files

    def would_read(self, url: str) -> bool:
        return self.source.would_read(url)

    def findings(self) -> Sequence[Finding]:
        return self.source.findings()

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        return self.source.read(names)

    def select(self, aliases: Mapping[str, str], connection: Connection, location: str) -> str:
        """SQL for some fields under new names. The files are loaded the first time."""

        def load(readers: list[Reader]) -> tuple[Reader, str]:
            table = connection.scratch_table(location)
            urls = [reader.file.url for reader in readers]
            connection.jobs.load(urls, table, location, **_options(readers[0]))
            return readers[0], table

        if location not in self._tables:
            self._tables[location] = list(ahead(load, self._groups(), LOADS_AT_ONCE))
        selects = [self._select(aliases, *loaded) for loaded in self._tables[location]]
        return "\nUNION ALL\n".join(selects)

    def _groups(self) -> list[list[Reader]]:
        alike = defaultdict(list)
        for place, reader in enumerate(self.source.readers):
            batch = place if self.lineage else place // MOST_FILES_A_JOB
            key = (batch, reader.fields, repr(_options(reader)), *_stored_names(reader))
            alike[key].append(reader)
        return list(alike.values())

    def _select(self, aliases: Mapping[str, str], reader: Reader, table: str) -> str:
        places, stored = self.source.columns.places(reader, list(aliases)), _stored_names(reader)
        held = dict(self.fields)
        missing = ", ".join(map(literal, ("", *reader.file.options.missing)))
        items = []
        for name, alias in aliases.items():
            if name not in held:
                sql = literal(reader.file.path)
            elif name not in places:
                sql = f"CAST(NULL AS {held[name].sql})"
            elif held[name] == kinds.TEXT:
                sql = text_of(stored[places[name]], reader.fields[places[name]].kind)
                if reader.untyped or reader.file.options.missing:
                    sql = f"IF({sql} IN ({missing}), NULL, {sql})"
            else:
                sql = stored[places[name]]
                sql = sql if held[name].is_nested else f"CAST({sql} AS {held[name].sql})"
            items.append(f"{Dialect().expression(sql)} AS {alias}")
        blank = " AND ".join(f"IFNULL({name}, '') = ''" for name in stored)
        # A row of nothing but separators is no row.
        where = f" WHERE NOT ({blank})" if reader.untyped and len(stored) > 1 else ""
        return f"SELECT {', '.join(items)} FROM {quote(table)} AS stored_rows{where}"


def _can_load(reader: Reader) -> bool:
    file = reader.file
    if not file.storage.is_remote or "*" in file.url:
        return False
    if isinstance(reader, ParquetReader):
        names = reader.stored.names
        return allowed_names(names) == names and all(k != kinds.JSON for _, k in reader.fields)
    return (
        isinstance(reader, DelimitedReader)
        and codecs.lookup(file.options.encoding).name == "utf-8"
        and file.options.bad_rows == "fail"
        and not reader.dialect.spaced
        and reader.dialect.lines == reader.dialect.rows
    )


def _options(reader: Reader) -> dict[str, Any]:
    if not isinstance(reader, DelimitedReader):
        return {"source_format": "PARQUET", "decimal_target_types": ["NUMERIC", "BIGNUMERIC"]}
    # Every cell is text, and the header is ours: detection would guess at both.
    return {
        "source_format": "CSV",
        "schema": [SchemaField(f"c{n}", "STRING") for n in range(len(reader.dialect.header))],
        "skip_leading_rows": reader.dialect.rows,
        "field_delimiter": reader.dialect.delimiter,
        "allow_quoted_newlines": True,
        "allow_jagged_rows": True,
        "preserve_ascii_control_characters": True,
    }


def _stored_names(reader: Reader) -> list[str]:
    """What the loaded table calls each of the reader's fields."""
    if isinstance(reader, DelimitedReader):
        return [f"c{place}" for place in reader.places]
    return [quote(name) for name, _ in reader.fields]
