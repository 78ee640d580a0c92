"""Run programs in DuckDB: one statement scans once for the output, the rejects and the measures."""

import itertools
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, nullcontext, suppress
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
lazy from pyarrow.parquet import ParquetFile

from kedro_dataprep.engines.base import Attempt, SqlEngine
from kedro_dataprep.engines.compiler.program import Leaf, Program, Request
from kedro_dataprep.engines.duckdb.connections import holding_right_sides, open_main, within_memory
from kedro_dataprep.engines.duckdb.detour import Detour, detour_for
from kedro_dataprep.engines.duckdb.dialect import DuckDBDialect, quoted
from kedro_dataprep.engines.duckdb.feed import Feed
from kedro_dataprep.engines.duckdb.guesses import likely_true
from kedro_dataprep.engines.duckdb.held import Holdings
from kedro_dataprep.engines.duckdb.join_sides import has_only_lookups
from kedro_dataprep.engines.duckdb.overall import next_constants
from kedro_dataprep.engines.duckdb.per_value import Split, StreamFailedError, largest_scan
from kedro_dataprep.engines.duckdb.per_value.aside import Aside
from kedro_dataprep.engines.duckdb.per_value.direct import write_directly
from kedro_dataprep.engines.duckdb.per_value.stream import Stream
from kedro_dataprep.engines.duckdb.rejoined import Rejoined
from kedro_dataprep.engines.duckdb.source import SqlSource
from kedro_dataprep.engines.duckdb.spool import Spool
from kedro_dataprep.engines.duckdb.statement import PARQUET, LocalFile, statement
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table.relations import (
    Keep,
    Measured,
    Measures,
    Reject,
    Relation,
    Scan,
    Tally,
    Watch,
    upstream,
)
from kedro_dataprep.table.source import Source

MOST_BLOCKS_A_STATEMENT = 40
USUAL_COLUMNS = 20
_QUICK_PARQUET = f"{PARQUET}, DICTIONARY_SIZE_LIMIT 2000"
_DATA_ERRORS = (duckdb.DataError, duckdb.InvalidInputException, duckdb.OperationalError)


class _FormulaError(DataprepError):
    """DuckDB could not compute a value, as in an overflow."""


class DuckDBEngine(SqlEngine[LocalFile]):
    """An in-memory database that spills to a temporary folder."""

    name = "duckdb"
    dialect = DuckDBDialect()
    large_source = 4 << 20
    """The bytes from which it pays to work per value, for each `USUAL_COLUMNS` of a source."""

    def __init__(self, run_time: datetime | None = None) -> None:
        super().__init__(run_time)
        self.feeds: dict[str, Feed] = {}
        self.aside = Aside(lambda leaf: self._supply(leaf, {}))
        self._serials = itertools.count()
        self.stream: Stream | None = None
        self._lookup_tables: dict[Relation, Keep] = {}

    @property
    def rows_so_far(self) -> int:
        """How many rows the statement that is running has read."""
        stream, feeds = self.stream, list(self.feeds.values())
        return stream.rows_read if stream else sum(feed.rows for feed in feeds)

    @cached_property
    def _folder(self) -> tempfile.TemporaryDirectory[str]:
        return tempfile.TemporaryDirectory(prefix="dataprep-")

    @cached_property
    def connection(self) -> duckdb.DuckDBPyConnection:
        return open_main(spill=Path(self._folder.name, "spill"))

    @cached_property
    def _holdings(self) -> Holdings:
        return Holdings(self.spool)

    def close(self) -> None:
        """Free the database and the temporary folder."""
        self.aside.close()
        if connection := vars(self).pop("connection", None):
            connection.close()
        if folder := vars(self).pop("_folder", None):
            folder.cleanup()
        vars(self).pop("_holdings", None)

    def probe(self, relation: Relation, measures: Measures) -> Measured:
        """A step's question is followed by another read of its files. A profile's is not."""
        with self._lock:
            nodes = list(upstream(relation))
            if not any(isinstance(node, Tally) for node in nodes):
                for scan in (node for node in nodes if isinstance(node, Scan)):
                    self._holdings.hold(scan.source)
            return super().probe(relation, measures)

    def rows_of(self, source: Source) -> Source:
        return self._holdings.rows_of(source)

    def scratch(self) -> LocalFile:
        with self._lock:
            return LocalFile(self._new_path("parquet"), _QUICK_PARQUET)

    def read(self, place: LocalFile) -> pa.Table:
        with self._lock:
            return self.connection.sql(f"FROM {_parquet(place)}").to_arrow_table()

    def batches(self, place: LocalFile) -> Iterator[pa.RecordBatch]:
        with ParquetFile(place.path) as file:
            yield from file.iter_batches()

    def execute(self, program: Program, place: LocalFile | None) -> Mapping[str, Any]:
        places = {block.name: self.scratch() for block, _ in program.rejections}
        self.rejected.update((reject, places[block.name]) for block, reject in program.rejections)
        if program.rows and place:
            places[program.rows.name] = place
        feeds = self.feeds = {}
        values: dict[str, Any] = {}
        try:
            supplied = {leaf.name: self._supply(leaf, feeds) for leaf in program.leaves}
            kept = {leaf.name for leaf in program.leaves if isinstance(leaf.relation, Keep)}
            for stage in program.stages(MOST_BLOCKS_A_STATEMENT):
                handed_on = {name: self.scratch() for name in stage.handed_on}
                if stage.results or handed_on:
                    values |= self._one_row(statement(stage, supplied, kept, places | handed_on))
                supplied |= {name: f"FROM {_parquet(file)}" for name, file in handed_on.items()}
        except duckdb.Error as error:
            for feed in feeds.values():
                if feed.error:
                    raise feed.error from None
            if isinstance(error, _DATA_ERRORS) and type(error) is not duckdb.OutOfMemoryException:
                cause = str(error).splitlines()[0].partition(" when casting from source column")[0]
                raise _FormulaError(f"The flow could not be computed. {cause}") from error
            raise
        finally:
            for name in feeds:
                self.connection.unregister(name)
        self.rows_read.update((feed.source, feed.rows) for feed in feeds.values() if feed.finished)
        return values | {"rows": values.get("output", 0)}

    def _run(self, request: Request, place: LocalFile | None) -> int:
        return within_memory(self.connection, partial(super()._run, request, place))

    def _attempt(self, request: Request, place: LocalFile | None) -> Attempt:
        request = self._informed(request)  # it sees what is settled from here on, too
        scan = largest_scan(request, self._is_large)
        self._likely.update(likely_true(request, self._is_large))
        while scan and (found := next_constants(request, self._is_large, self.probe)):
            self._settled |= found
        is_sure = has_only_lookups(request.relation)
        with holding_right_sides(self.connection) if is_sure else nullcontext():
            if not scan or request.limit is not None:
                return super()._attempt(request, place)
            detour, split = detour_for(request, scan), Split(request, scan, self)
            is_complete = not detour or detour.obstacle in split.streamed
            if is_complete and (place or split.has_repeats):
                with suppress(StreamFailedError):
                    return self._attempt_split(split, place)
            if detour:
                with suppress(_FormulaError):  # perhaps only on rows that a later filter removes
                    return self._attempt_detour(detour, place)
            return super()._attempt(request, place)

    def _attempt_detour(self, detour: Detour, place: LocalFile | None) -> Attempt:
        self._holdings.hold(source := detour.scan.source)
        self._run(detour.narrow, computed := self.scratch())
        try:
            with closing(Rejoined(self.rows_of(source), computed.path)) as rejoined:
                return self._attempt(detour.rest(rejoined), place)
        finally:
            computed.path.unlink()

    def _is_large(self, source: Source) -> bool:
        return source.size >= self.large_source * max(1, len(source.fields) // USUAL_COLUMNS)

    def _attempt_split(self, split: Split, place: LocalFile | None) -> Attempt:
        measured: dict[Watch, dict[str, Any]] = {}
        stream, rows = split.stream, 0
        self.stream = stream
        try:
            written = write_directly(stream, split.direct, place) if place else None
            if left := split.remainder.during(with_rows=written is None):
                measured, rows = super()._attempt(left, place)
            stream.finish()
            if split.after:
                measured |= super()._attempt(split.after, None)[0]
        finally:
            self.stream = None
            for tap in stream.taps:
                tap.spool.remove()
        self.rows_read[split.scan.source] = stream.rows_read
        merged: dict[Watch, dict[str, Any]] = {watch: {} for watch in split.watches}
        for copy, original in split.remainder.originals.items():
            merged[original] |= measured.get(copy, {})
            if isinstance(copy, Reject) and isinstance(original, Reject):
                self.rejected[original] = self.rejected.pop(copy)
        return merged, rows if written is None else written

    def keep(self, relation: Relation, slots: Iterable[str]) -> Keep:
        keep = self._lookup_tables.setdefault(relation, Keep(relation, tuple(dict.fromkeys(slots))))
        self._keep_all(keep)
        return keep

    def spool(self) -> Spool:
        return Spool(self._new_path("arrow"))

    def _new_path(self, suffix: str) -> Path:
        return Path(self._folder.name, f"{next(self._serials)}.{suffix}")

    def _supply(self, leaf: Leaf, feeds: dict[str, Feed]) -> str:
        """SQL for the rows of a leaf."""
        if isinstance(leaf.relation, Keep):
            stored = {slot: f"c{n}" for n, slot in enumerate(leaf.relation.slots)}
            items = ", ".join(f"{stored[slot]} AS {name}" for slot, name in leaf.columns.items())
            return f"SELECT {items} FROM {_parquet(self.kept[leaf.relation])}"
        fields = {leaf.relation.fields[slot]: name for slot, name in leaf.columns.items()}
        source = leaf.relation.source.narrowed(leaf.conditions, leaf.relation.fields)
        if isinstance(source, SqlSource):
            return source.select(fields)
        batches = self.rows_of(source).read(list(fields))
        feeds[name := f"feed_{next(self._serials)}"] = Feed(source, batches, fields)
        self.connection.register(name, feeds[name].stream())
        return f"FROM {name}"

    def _one_row(self, sql: str) -> dict[str, Any]:
        # Through Arrow, because DuckDB needs pytz to return a timestamp as a Python value.
        # `execute` would plan it only once, but can mix up the columns of a statement with a COPY.
        (row,) = self.connection.sql(sql).to_arrow_table().to_pylist()
        return dict(row)


def _parquet(file: LocalFile) -> str:
    return f"read_parquet({quoted(file.path)})"
