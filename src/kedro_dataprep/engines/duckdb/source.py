"""Rows that DuckDB reads by itself, so that it pushes columns and filters into the scan."""

from collections.abc import Mapping, Sequence

lazy import duckdb
lazy import pyarrow as pa

from kedro_dataprep.engines.duckdb.dialect import DuckDBDialect
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table import kinds
from kedro_dataprep.table.arrow import kind_of
from kedro_dataprep.table.kinds import Field, Kind
from kedro_dataprep.table.source import Source

_DIALECT = DuckDBDialect()
# Arrow shows these as text and as a decimal. A HUGEINT is a sum of integers.
_OWN_TYPES = {"JSON": kinds.JSON, "HUGEINT": kinds.INTEGER}


class SqlSource(Source):
    """The rows of a SELECT in DuckDB's SQL, in no order. Making one reads no rows."""

    def __init__(
        self, name: str, sql: str, connection: duckdb.DuckDBPyConnection, bulk: int = 0
    ) -> None:
        self.name = name
        self._sql = sql
        self._bulk = bulk
        self._connection = connection
        with connection.cursor() as cursor:
            empty = cursor.sql(f"FROM ({sql}) LIMIT 0")
            pairs = zip(empty.to_arrow_table().schema, map(str, empty.types), strict=True)
        self.fields = tuple(Field(each.name, self._kind(each, own)) for each, own in pairs)

    @property
    def bulk(self) -> int:
        return self._bulk

    def _kind(self, column: pa.Field, own_type: str) -> Kind:
        try:
            return _OWN_TYPES.get(own_type) or kind_of(column.type)
        except DataprepError as error:
            raise DataprepError(f"{self.name}, column {column.name!r}: {error}") from error

    def select(self, aliases: Mapping[str, str] | None = None) -> str:
        """SQL for some fields under new names, or for all, in exactly their kinds."""
        held, quote = dict(self.fields), _DIALECT.quote
        items = [
            f"CAST({quote(name)} AS {_type(held[name])}) AS {quote(alias)}"
            for name, alias in (aliases or {name: name for name in held}).items()
        ]
        return f"SELECT {', '.join(items)} FROM ({self._sql})"

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        rows = self._connection.cursor().sql(self.select({name: name for name in names}))
        return rows.to_arrow_reader()


def _type(kind: Kind) -> str:
    if kind.element:
        return f"{_type(kind.element)}[]"
    if kind.fields:
        members = (f"{_DIALECT.quote(name)} {_type(member)}" for name, member in kind.fields)
        return f"STRUCT({', '.join(members)})"
    cast = _DIALECT.expression(f"CAST(x AS {kind.sql})")
    return cast.removeprefix("CAST(x AS ").removesuffix(")")
