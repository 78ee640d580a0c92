"""How two tables differ, by column name and in any row order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kedro_dataprep.engines.duckdb import DuckDBEngine
from kedro_dataprep.engines.duckdb.dialect import quoted
from kedro_dataprep.engines.files.columns import folded
from kedro_dataprep.engines.files.destination import Layout
from kedro_dataprep.engines.files.writer import write_file
from kedro_dataprep.errors import DataprepError, listed
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.convert import as_text, try_typed
from kedro_dataprep.table import Column, Table, kinds, labels
from kedro_dataprep.table.labels import Label

Row = Mapping[str, str | None]


class Change(NamedTuple):
    """A row that both tables have, and each cell that differs: its left and right values."""

    key: Row
    cells: Mapping[str, tuple[str | None, str | None]]


@dataclass(frozen=True)
class Side:
    """What only one of the tables has. `examples` are the first of its `extra_rows`."""

    rows: int
    extra_columns: Sequence[str]
    extra_rows: int
    examples: Sequence[Row]


@dataclass(frozen=True)
class Difference:
    """Rows are compared on the `columns` that both tables have.

    Attributes:
        changed_rows: How many rows pair up by key and differ elsewhere.
        changed_cells: How many of those differ in each column.
        changes: The first of them.
    """

    columns: Sequence[str]
    left: Side
    right: Side
    changed_rows: int = 0
    changed_cells: Mapping[str, int] = field(default_factory=dict)
    changes: Sequence[Change] = ()

    def __bool__(self) -> bool:
        sides = (self.left, self.right)
        return bool(self.changed_rows or any(s.extra_rows or s.extra_columns for s in sides))


def compare(
    left: Table, right: Table, engine: DuckDBEngine, keys: Sequence[str] = (), examples: int = 10
) -> Difference:
    """Compare all the rows, counting repeats. `engine` spills to disk what memory cannot hold."""
    by_key = dict(zip(folded(right.names), right.columns, strict=True))
    pairs = [
        (column, by_key[key])
        for key, column in zip(folded(left.names), left.columns, strict=True)
        if key in by_key
    ]
    if not pairs:
        raise DataprepError(
            f"No column is in both. One has {listed(left.names)}; the other, {listed(right.names)}."
        )
    names = [ours.name for ours, _ in pairs]
    for key in keys:
        right.column(key)
    places = [names.index(left.column(key).name) for key in keys]
    types = [_shared_type(*pair) for pair in pairs]
    files, rows, extra = [], [], []
    for table, columns in zip((left, right), zip(*pairs, strict=True), strict=True):
        files.append(engine.scratch().path)
        comparable = _comparable(table, columns, types)
        rows.append(write_file(comparable, files[-1], Layout("parquet")).rows_out)
        shared = {column.name for column in columns}
        extra.append([name for name in table.names if name not in shared])
    found = _Comparison(engine, [quoted(file) for file in files], names, places, examples)
    sides = [Side(rows[n], extra[n], *found.unpaired(sign)) for n, sign in enumerate((1, -1))]
    difference = Difference(names, sides[0], sides[1])
    return found.with_changes(difference) if keys else difference


def _shared_type(*columns: Column) -> Label | None:
    types = (column.type for column in columns)
    return next((each for each in types if each and each != labels.STRING), None)


def _comparable(table: Table, columns: Sequence[Column], types: Sequence[Label | None]) -> Table:
    """Text columns `c0`, `c1`, ... Where a column has a type, equal values are spelt alike."""
    scope = Scope(table)
    texts = []
    for place, (column, label) in enumerate(zip(columns, types, strict=True)):
        value = Value.of(column)
        text = spelt = as_text(scope, value)
        if label and column.kind == kinds.TEXT:
            own = column.label if _shared_type(column) else label
            spelt = as_text(scope, try_typed(scope, replace(value, label=own)))
        cell = Value(f"NULLIF(COALESCE({spelt}, {text}), '')", kinds.TEXT, name=column.name)
        texts.append(replace(scope.column(f"c{place}", cell), label=None))
    return scope.table.with_columns(texts)


class _Comparison:
    """Holds `surplus`: each distinct row that one side has `n` more of, negative for the right.

    A row is `paired` if its key is that of exactly one such row on each side.
    """

    def __init__(
        self,
        engine: DuckDBEngine,
        files: Sequence[str],
        names: Sequence[str],
        keys: Sequence[int],
        examples: int,
    ) -> None:
        self._execute = engine.connection.cursor().execute
        self._names, self._keys, self._examples = names, keys, examples
        self._all = ", ".join(f"c{place}" for place in range(len(names)))
        self._key = ", ".join(f"c{place}" for place in keys)
        window = f"OVER (PARTITION BY {self._key})"
        paired = f"sum(abs(n)) {window} = 2 AND sum(n) {window} = 0" if keys else "false"
        self._execute(
            f"""CREATE TEMP TABLE surplus AS SELECT *, {paired} AS paired FROM (
                SELECT {self._all}, sum(side) AS n FROM (
                    SELECT *, 1 AS side FROM read_parquet({files[0]})
                    UNION ALL SELECT *, -1 FROM read_parquet({files[1]})
                ) GROUP BY ALL HAVING n != 0
            )"""
        )

    def unpaired(self, sign: int) -> tuple[int, list[Row]]:
        rows = f"FROM surplus WHERE sign(n) = {sign} AND NOT paired"
        ((count,),) = self._execute(f"SELECT coalesce(sum(abs(n)), 0) {rows}").fetchall()
        first = self._execute(f"SELECT {self._all} {rows} ORDER BY ALL LIMIT {self._examples}")
        return count, [dict(zip(self._names, row, strict=True)) for row in first.fetchall()]

    def with_changes(self, difference: Difference) -> Difference:
        same_key = " AND ".join(f"a.c{key} IS NOT DISTINCT FROM b.c{key}" for key in self._keys)
        joined = (
            f"FROM surplus a JOIN surplus b ON {same_key} WHERE a.paired AND a.n > 0 AND b.n < 0"
        )
        width = len(self._names)
        counts = (f"count(*) FILTER (a.c{p} IS DISTINCT FROM b.c{p})" for p in range(width))
        ((rows, *cells),) = self._execute(
            f"SELECT count(*), {', '.join(counts)} {joined}"
        ).fetchall()
        both = ", ".join(f"{side}.c{place}" for side in "ab" for place in range(width))
        order = ", ".join(f"a.c{key}" for key in self._keys)
        first = self._execute(f"SELECT {both} {joined} ORDER BY {order} LIMIT {self._examples}")
        return replace(
            difference,
            changed_rows=rows,
            changed_cells={name: n for name, n in zip(self._names, cells, strict=True) if n},
            changes=[self._change(row[:width], row[width:]) for row in first.fetchall()],
        )

    def _change(self, left: Sequence[str | None], right: Sequence[str | None]) -> Change:
        cells = zip(self._names, left, right, strict=True)
        key = {self._names[place]: left[place] for place in self._keys}
        return Change(key, {name: (ours, theirs) for name, ours, theirs in cells if ours != theirs})
