"""Dataprep's data types. A type is a label on text: a value is valid, mismatched or missing."""

from dataclasses import dataclass, field

from kedro_dataprep.table.kinds import Kind


@dataclass(frozen=True)
class Label:
    """What a column's text is meant to be.

    Attributes:
        name: The type, as Wrangle spells it.
        formats: For `Datetime`, the spellings that the recipe has stated.
        day_first: For `Datetime` with no formats, how `04/03/2025` is meant, if that is stated.
        decimal_mark: For numbers, `.` or `,` if the recipe has stated it.
        is_stated: Whether the user named the type. It is the same type either way.
    """

    name: str
    formats: tuple[str, ...] = ()
    decimal_mark: str = ""
    day_first: bool | None = None
    is_stated: bool = field(default=False, compare=False)

    @property
    def is_number(self) -> bool:
        return self.name in {"Integer", "Float"}


STRING = Label("String")
INTEGER = Label("Integer")
FLOAT = Label("Float")
BOOL = Label("Bool")
DATETIME = Label("Datetime")
ARRAY = Label("Array")
MAP = Label("Map")

_BY_KIND = {
    "INT64": INTEGER,
    "NUMERIC": FLOAT,
    "FLOAT64": FLOAT,
    "BOOL": BOOL,
    "DATE": DATETIME,
    "TIME": DATETIME,
    "DATETIME": DATETIME,
    "TIMESTAMP": DATETIME,
    "ARRAY": ARRAY,
    "STRUCT": MAP,
    "JSON": MAP,
}


def label_of(kind: Kind) -> Label:
    """The type that users see for values stored as `kind`."""
    return _BY_KIND.get(kind.name, STRING)
