"""The GoogleSQL text that steps are written in: literals, slots and per-engine primitives.

A *slot* is an engine's name for one computed value. Users' names never reach an expression, and
users' text reaches one only through `literal`.
"""

import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal

Scalar = str | bool | int | float | Decimal | date | time | None

_STRING = r"'(?:[^'\\]|\\.)*'"
_SLOT_OUTSIDE_STRINGS = re.compile(rf"{_STRING}|(`\w+#\d+`)", re.DOTALL)
_KEYWORD_OUTSIDE_STRINGS = re.compile(rf"{_STRING}|\b(OVER|SELECT|RAND)\b", re.DOTALL)
_PRIMITIVE_OUTSIDE_STRINGS = re.compile(rf"{_STRING}|\b(dp_\w+)\(", re.DOTALL)
_ATOM = re.compile(rf"`\w+#\d+`|{_STRING}|\w+", re.DOTALL)
_ESCAPES = str.maketrans({"\\": r"\\", "'": r"\'", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
_serials = itertools.count(1)


def literal(value: Scalar) -> str:
    """Spell a Python value as SQL."""
    match value:
        case None:
            return "NULL"
        case bool():
            return "TRUE" if value else "FALSE"
        case str() if "\0" in value:
            return f"CONCAT({', CHR(0), '.join(map(literal, value.split(chr(0))))})"
        case str():
            return f"'{value.translate(_ESCAPES)}'"
        case int():
            return str(value) if value >= 0 else f"({value})"
        case float():
            return f"CAST('{value}' AS FLOAT64)"
        case Decimal():
            scale = max(0, -int(value.as_tuple().exponent))
            return f"CAST('{value:f}' AS NUMERIC({max(value.adjusted(), 0) + 1 + scale}, {scale}))"
        case datetime():
            return f"CAST('{value}' AS {'TIMESTAMP' if value.tzinfo else 'DATETIME'})"
        case date():
            return f"CAST('{value}' AS DATE)"
        case time():
            return f"CAST('{value}' AS TIME)"


def new_slot(hint: str = "") -> str:
    """A slot that no other value has. `hint` makes the compiled SQL readable."""
    stem = re.sub(r"[^a-z0-9]+", "_", hint.lower()).lstrip("_0123456789")[:30].rstrip("_")
    return f"`{stem or 'value'}#{next(_serials)}`"


def slots_in(sql: str) -> list[str]:
    """Every use of a slot, repeats included."""
    return [slot for slot in _SLOT_OUTSIDE_STRINGS.findall(sql) if slot]


def replace_slots(sql: str, replacement: Callable[[str], str]) -> str:
    return _SLOT_OUTSIDE_STRINGS.sub(lambda m: replacement(m[1]) if m[1] else m[0], sql)


def without_strings(sql: str) -> str:
    return re.sub(_STRING, "''", sql, flags=re.DOTALL)


def is_slot(sql: str) -> bool:
    return sql.startswith("`") and is_atom(sql)


def is_atom(sql: str) -> bool:
    """Whether it is a lone slot or literal, which costs nothing to repeat."""
    return bool(_ATOM.fullmatch(sql))


def is_movable(sql: str) -> bool:
    """Whether it depends on its own row alone, so that it may be computed sooner or later."""
    return not {"OVER", "RAND"} & set(_KEYWORD_OUTSIDE_STRINGS.findall(sql))


def keeps_order(sql: str) -> bool:
    """Whether an engine can compute it without shuffling rows: no window and no subquery."""
    return not {"OVER", "SELECT"} & set(_KEYWORD_OUTSIDE_STRINGS.findall(sql))


def is_row_by_row(sql: str) -> bool:
    """Whether it gives the same for the same row, alone and in place."""
    return is_movable(sql) and keeps_order(sql)


@dataclass(frozen=True)
class Primitive:
    """An operation spelt out for each engine, where SQLGlot's translation is wrong or slow.

    Calling it gives SQL to build on. Each spelling receives its arguments already translated,
    and what it returns is not translated again.

    Attributes:
        repeats: Whether a spelling uses an argument several times, so it is best computed first.
    """

    name: str
    googlesql: Callable[..., str]
    duckdb: Callable[..., str]
    repeats: bool = False

    def __post_init__(self) -> None:
        if PRIMITIVES.setdefault(f"dp_{self.name}", self) is not self:
            raise ValueError(f"Two primitives are named {self.name!r}.")

    def __call__(self, *arguments: object) -> str:
        return f"dp_{self.name}({', '.join(map(str, arguments))})"


PRIMITIVES: dict[str, Primitive] = {}


def repeats_arguments(sql: str) -> bool:
    """Whether it has more uses of its slots, once it is spelt out, than it shows."""
    return any(PRIMITIVES[name].repeats for name in _PRIMITIVE_OUTSIDE_STRINGS.findall(sql) if name)
