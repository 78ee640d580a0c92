"""Variables: declared once with a type and a default, then set from text exactly as typed."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from kedro_dataprep.errors import DataprepError, unknown_name

RUN_TIME = "run_time"
EXPECTED = {
    "text": "text",
    "name": "a name in letters, digits, `_`, `-` and `.`",
    "path": "a path or a URL",
    "integer": "a whole number",
    "decimal": "a number such as 2.5",
    "boolean": "true or false",
    "date": "a date such as 2024-09-16, today, yesterday or today-7",
    "datetime": "a time such as 2024-09-16T03:00:00Z, or now",
}


@dataclass(frozen=True)
class Variable:
    """A variable's declaration. Everything in it is text, as it was written.

    Attributes:
        env: An environment variable that sets it.
        format: A `strftime` pattern. A date that has one is read and passed on as such text.
    """

    name: str
    type: str
    default: str | None = None
    env: str | None = None
    format: str | None = None

    @classmethod
    def declared(cls, name: str, entry: Mapping[str, Any], file: str) -> Variable:
        keys = [field.name for field in fields(cls) if field.name != "name"]
        where = f"{file}, variable {name!r}"
        for key, value in entry.items():
            if key not in keys:
                raise DataprepError(f"{where}: {unknown_name('setting', key, keys)}")
            if not isinstance(value, str | None):
                raise DataprepError(f"{where}: {key} must be a single value.")
        variable = cls(name, **{"type": "text", **entry})
        if variable.type not in EXPECTED:
            raise DataprepError(f"{where}: {unknown_name('type', str(variable.type), EXPECTED)}")
        return variable

    def read(self, given: object, now: datetime, folder: Path) -> Any:
        """The value that `given` stands for, with dates and paths relative to the other two."""
        if given is None:
            return None
        if self.type == "text" and not isinstance(given, str):
            raise DataprepError(
                f"The variable {self.name!r} is text, but arrived as {given!r}. Put it in quotes."
            )
        readers: dict[str, Callable[[str], object]] = {
            "text": str,
            "name": lambda text: _matching(r"(?!.*--)[\w.-]+", text),
            "path": lambda text: _path(_matching(r".+", text), folder),
            "integer": lambda text: int(_matching(r"[+-]?[0-9]+", text)),
            "decimal": lambda text: Decimal(_matching(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)", text)),
            "boolean": lambda text: _matching("true|false", text.lower()) == "true",
            "date": lambda text: _date(text, now.date(), self.format),
            "datetime": lambda text: now if text == "now" else _time(text),
        }
        try:
            value = readers[self.type](str(given))
        except ValueError, OverflowError:
            raise DataprepError(
                f"The variable {self.name!r} must be {EXPECTED[self.type]}, not {str(given)!r}."
            ) from None
        return value.strftime(self.format) if self.format and isinstance(value, date) else value


BUILT_IN = {
    variable.name: variable
    for variable in (
        Variable(RUN_TIME, "datetime", default="now", env="DATAPREP_RUN_TIME"),
        Variable("engine", "text"),
        Variable("gcp_project", "text"),
        Variable("gcp_location", "text"),
        Variable("max_bytes_billed", "integer"),
        Variable("drift", "text"),
        Variable("record", "text"),
    )
}


def resolve(
    variables: Mapping[str, Variable], given: Mapping[str, object], folder: Path
) -> dict[str, Any]:
    """Each variable's value: the one given, else its environment variable's, else its default."""

    def value(variable: Variable, now: datetime) -> Any:
        fallback = (variable.env and os.environ.get(variable.env)) or variable.default
        return variable.read(given.get(variable.name, fallback), now, folder)

    run_time = value(variables[RUN_TIME], datetime.now(UTC))
    return {name: value(variable, run_time) for name, variable in variables.items()}


def _matching(pattern: str, text: str) -> str:
    if not re.fullmatch(pattern, text):
        raise ValueError(text)
    return text


def _path(text: str, folder: Path) -> str:
    if "://" in text:
        return text.rstrip("/")
    return (folder / Path(text).expanduser()).as_posix()


def _date(text: str, today: date, pattern: str | None) -> date:
    if relative := re.fullmatch(r"today([+-][0-9]+)?", "today-1" if text == "yesterday" else text):
        return today + timedelta(days=int(relative[1] or 0))
    if pattern and not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        day = datetime.strptime(text, pattern).date()
        # strptime alone would take 2017111, which could be either of two days.
        _matching(re.escape(day.strftime(pattern)), text)
        return day
    return date.fromisoformat(text)


def _time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
