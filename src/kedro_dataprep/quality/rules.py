"""The one model behind `rule` lines and pandera's checks."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from kedro_dataprep.errors import DataprepError, listed
from kedro_dataprep.functions import Value
from kedro_dataprep.table.labels import Label
from kedro_dataprep.wrangle import Name, Node, print_node

RuleType = Literal[
    "unique",
    "implies",
    "notMissing",
    "notNull",
    "valid",
    "match",
    "notMatch",
    "startsWith",
    "endsWith",
    "equal",
    "notEqual",
    "inRange",
    "greaterThan",
    "lessThan",
    "inSet",
    "notInSet",
    "formula",
    "length",
]
Action = Literal["warn", "reject", "fail"]
Copy = Literal["first", "last"]
Operand = Node | Value
"""A formula, or a constant that Wrangle cannot spell, such as a date."""


@dataclass(frozen=True)
class Allowance:
    """How many failures a rule bears: a count, or a share of what it checks."""

    count: int = 0
    share: Decimal = Decimal(0)

    @classmethod
    def of(cls, given: str | float) -> Allowance:
        """From `5`, `0.01` or `'1%'`."""
        text = f"{Decimal(str(given)):f}" if isinstance(given, float) else str(given).strip()
        if re.fullmatch(r"[0-9]+", text):
            return cls(count=int(text))
        if number := re.fullmatch(r"([0-9]*\.?[0-9]+(?:[eE]-[0-9])?) ?(%?)", text):
            share = Decimal(number[1]) / (100 if number[2] else 1)
            if share <= 1:
                return cls(share=share)
        raise DataprepError(
            f"A tolerance is a count such as 5, or a share such as 0.01 or '1%', not {given!r}."
        )

    def bears(self, failed: int, total: int) -> bool:
        return failed <= self.count or failed <= self.share * total

    def __str__(self) -> str:
        return f"{(self.share * 100).normalize():f}%" if self.share else f"{self.count:,}"


@dataclass(frozen=True)
class Rule:
    """What must hold, and what to do where it does not.

    Attributes:
        inputs: What is checked. Only `unique` and `implies` have several; the last is implied.
        values: What it is compared with: a value, a pattern or the members of a set.
        keep: The copy of a repeated value that passes `unique`, if any does.
        empty_is_missing: False for pandera, to which only null is missing.
        is_metric: The input is an aggregate, checked once for each `group`.
        about: The columns to quote, where the input is a verdict reached elsewhere.
    """

    type: RuleType
    inputs: tuple[Operand, ...]
    values: tuple[Operand, ...] = ()
    min: Operand | None = None
    max: Operand | None = None
    include_min: bool = True
    include_max: bool = True
    label: Label | None = None
    ignore_case: bool = False
    keep: Copy | None = None
    allow_missing: bool = False
    empty_is_missing: bool = True
    is_metric: bool = False
    group: tuple[Node, ...] = ()
    order: tuple[Node, ...] = ()
    action: Action = "warn"
    tolerance: Allowance | None = None
    title: str = ""
    about: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """What findings and rejected rows call it."""
        within = f" for each {listed(map(_shown, self.group))}" if self.group else ""
        return self.title or f"{self._statement}{within}"

    @property
    def _statement(self) -> str:
        *sources, last = map(_shown, self.inputs)
        if self.type == "implies":
            return f"{listed(sources)} must imply {last}"
        return f"{listed([*sources, last])} must {self._demand}"

    @property
    def _demand(self) -> str:
        if self.type == "valid" and self.label:
            return f"be a valid {self.label.name}"
        if self.type in _DEMANDS:
            return f"{_DEMANDS[self.type]} {listed(map(_shown, self.values))}".rstrip()
        limits = []
        if self.min is not None:
            limits.append(f"{'at least' if self.include_min else 'above'} {_shown(self.min)}")
        if self.max is not None:
            limits.append(f"{'at most' if self.include_max else 'below'} {_shown(self.max)}")
        span = " and ".join(limits)
        if self.min and self.max and self.include_min and self.include_max:
            span = f"between {_shown(self.min)} and {_shown(self.max)}"
        return f"be {span} characters long" if self.type == "length" else f"be {span}"


_DEMANDS: dict[RuleType, str] = {
    "unique": "be unique",
    "notMissing": "not be missing",
    "notNull": "not be null",
    "match": "match",
    "notMatch": "not match",
    "startsWith": "start with",
    "endsWith": "end with",
    "equal": "equal",
    "notEqual": "not equal",
    "inSet": "be one of",
    "notInSet": "be none of",
    "formula": "be true",
}


def _shown(operand: Operand) -> str:
    if isinstance(operand, Value):
        return repr(operand.constant) if isinstance(operand.constant, str) else operand.name
    return operand.text if isinstance(operand, Name) else print_node(operand)
