"""What a formula comes to: SQL, and what is known about its result."""

from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal

from kedro_dataprep.table import Column, kinds
from kedro_dataprep.table.kinds import MOST_DECIMALS, MOST_WHOLE_DIGITS, Kind
from kedro_dataprep.table.labels import Label, label_of
from kedro_dataprep.table.sql import Scalar, literal

_KINDS: tuple[tuple[type, Kind], ...] = (
    (bool, kinds.BOOL),
    (float, kinds.FLOAT),
    (date, kinds.DATE),
    (time, kinds.TIME),
)


@dataclass(frozen=True)
class Value:
    """A typed expression. In an f-string it gives its SQL.

    Attributes:
        label: The Wrangle type of text, if it has been given one.
        name: What messages call it.
        constant: The value itself, if `is_constant`.
    """

    sql: str
    kind: Kind
    label: Label | None = None
    name: str = ""
    is_constant: bool = False
    constant: Scalar = None

    @classmethod
    def of(cls, column: Column) -> Value:
        return cls(column.slot, column.kind, column.label, column.name)

    @classmethod
    def fixed(cls, constant: Scalar) -> Value:
        kind = _kind_of(constant)
        if kind.is_number and isinstance(constant, int | Decimal):
            stored_as = {kinds.INTEGER: int, kinds.FLOAT: float}.get(kind, Decimal)
            constant = stored_as(constant)
        sql = "CAST(NULL AS STRING)" if constant is None else literal(constant)
        return cls(sql, kind, name=str(constant), is_constant=True, constant=constant)

    @property
    def type(self) -> Label | None:
        """The Wrangle type, if it is known without looking at the data."""
        return self.label if self.kind == kinds.TEXT else label_of(self.kind)

    @property
    def is_null(self) -> bool:
        return self.is_constant and self.constant is None

    @property
    def missing(self) -> str:
        """SQL that is true for null and for empty text."""
        if self.is_constant:
            return literal(self.constant in (None, ""))
        return f"(IFNULL({self}, '') = '')" if self.kind == kinds.TEXT else f"({self} IS NULL)"

    def __str__(self) -> str:
        return self.sql


def number_kind(whole_digits: int, decimals: int) -> Kind:
    """The kind that holds such numbers exactly, if there is one."""
    if whole_digits > MOST_WHOLE_DIGITS or decimals > MOST_DECIMALS:
        return kinds.FLOAT
    return kinds.decimal(max(whole_digits, 1) + decimals, decimals)


def whole_digits(kind: Kind) -> int:
    """How many digits an exact number of this kind can have before its point."""
    return kind.precision - kind.scale if kind.is_decimal else len(str(2**63))


def _kind_of(constant: Scalar) -> Kind:
    if isinstance(constant, datetime):
        return kinds.TIMESTAMP if constant.tzinfo else kinds.DATETIME
    for python_type, kind in _KINDS:
        if isinstance(constant, python_type):
            return kind
    if isinstance(constant, int) and abs(constant) < 2**63:
        return kinds.INTEGER
    if isinstance(constant, Decimal) and not constant.is_finite():
        return kinds.FLOAT
    if isinstance(constant, int | Decimal):
        number = Decimal(constant)
        return number_kind(number.adjusted() + 1, max(0, -int(number.as_tuple().exponent)))
    return kinds.TEXT
