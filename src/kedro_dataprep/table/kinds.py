"""How an engine stores a column. What the values mean is a label, in `labels.py`."""

from dataclasses import dataclass
from typing import NamedTuple

MOST_WHOLE_DIGITS = 29
MOST_DECIMALS = 9
"""The limits of BigQuery's NUMERIC. A number past them is computed as a float."""


class Field(NamedTuple):
    """A named column of a source, or a member of a struct."""

    name: str
    kind: Kind


@dataclass(frozen=True)
class Kind:
    """A storage type, by its GoogleSQL name."""

    name: str
    element: Kind | None = None
    fields: tuple[Field, ...] = ()
    precision: int = 0
    scale: int = 0

    @property
    def is_number(self) -> bool:
        return self.name in {"INT64", "NUMERIC", "FLOAT64"}

    @property
    def is_decimal(self) -> bool:
        return self.name == "NUMERIC"

    @property
    def fits_numeric(self) -> bool:
        """Whether it is a decimal that BigQuery's NUMERIC can hold."""
        whole = self.precision - self.scale
        return self.is_decimal and self.scale <= MOST_DECIMALS and whole <= MOST_WHOLE_DIGITS

    @property
    def is_temporal(self) -> bool:
        return self.name in {"DATE", "DATETIME", "TIMESTAMP", "TIME"}

    @property
    def is_nested(self) -> bool:
        return self.name in {"ARRAY", "STRUCT", "JSON"}

    @property
    def sql(self) -> str:
        """The type as a GoogleSQL cast spells it."""
        if self.element:
            return f"ARRAY<{self.element.sql}>"
        if self.fields:
            return f"STRUCT<{', '.join(f'`{name}` {kind.sql}' for name, kind in self.fields)}>"
        if self.is_decimal:
            return f"NUMERIC({self.precision}, {self.scale})"
        return self.name


def decimal(precision: int, scale: int) -> Kind:
    """An exact number of `precision` digits, `scale` of them after the point."""
    return Kind("NUMERIC", precision=precision, scale=scale)


def array(element: Kind) -> Kind:
    return Kind("ARRAY", element=element)


def struct(*fields: Field) -> Kind:
    return Kind("STRUCT", fields=fields)


TEXT = Kind("STRING")
INTEGER = Kind("INT64")
DECIMAL = decimal(38, 9)
FLOAT = Kind("FLOAT64")
BOOL = Kind("BOOL")
DATE = Kind("DATE")
TIME = Kind("TIME")
DATETIME = Kind("DATETIME")
TIMESTAMP = Kind("TIMESTAMP")
BYTES = Kind("BYTES")
JSON = Kind("JSON")
