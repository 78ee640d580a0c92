"""BigQuery's column types as kinds, and back."""

from google.cloud.bigquery import SchemaField

from kedro_dataprep.engines.dialect import Dialect
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table import kinds
from kedro_dataprep.table.kinds import Field, Kind

quote = Dialect().quote

_OLD_NAMES = {"INTEGER": "INT64", "FLOAT": "FLOAT64", "BOOLEAN": "BOOL"}
# No kind holds these, so they are text that loses nothing: SQL to make it, and to read it back.
_AS_TEXT = {
    "BIGNUMERIC": ("CAST({} AS STRING)", "CAST({} AS BIGNUMERIC)"),
    "INTERVAL": ("CAST({} AS STRING)", "CAST({} AS INTERVAL)"),
    "GEOGRAPHY": ("ST_ASTEXT({})", "ST_GEOGFROMTEXT({})"),
    "RANGE": ("CAST({} AS STRING)", "{}"),
}


def field_of(column: SchemaField) -> Field:
    return Field(column.name, kinds.TEXT if is_text_for(column) else _kind(column))


def is_text_for(column: SchemaField) -> bool:
    """Whether text stands in for its own type."""
    return column.field_type in _AS_TEXT and column.mode != "REPEATED"


def reading(column: SchemaField) -> str:
    """SQL for a column's values in the kind of its field."""
    name = quote(column.name)
    return _AS_TEXT[column.field_type][0].format(name) if is_text_for(column) else name


def writing(sql: str, column: SchemaField | None) -> str:
    """The reverse of `reading`, if the column exists."""
    return _AS_TEXT[column.field_type][1].format(sql) if column and is_text_for(column) else sql


def _kind(column: SchemaField) -> Kind:
    if column.field_type in _AS_TEXT:
        raise DataprepError(
            f"{column.name!r} is a {column.field_type} inside an array or a struct, which cannot "
            "be read. Use a query that leaves it out or casts it."
        )
    if column.fields:
        kind = kinds.struct(*(Field(member.name, _kind(member)) for member in column.fields))
    elif column.field_type == "NUMERIC":
        stated = column.precision
        kind = kinds.decimal(stated, column.scale or 0) if stated else kinds.DECIMAL
    else:
        kind = Kind(_OLD_NAMES.get(column.field_type, column.field_type))
    return kinds.array(kind) if column.mode == "REPEATED" else kind


def column_of(name: str, kind: Kind) -> SchemaField:
    element = kind.element or kind
    if element.element:
        raise DataprepError("BigQuery cannot hold an array of arrays. Flatten it, or make it text.")
    type_ = "BIGNUMERIC" if element.is_decimal and not element.fits_numeric else element.name
    mode = "REPEATED" if kind.element else "NULLABLE"
    return SchemaField(name, type_, mode, fields=[column_of(*each) for each in element.fields])
