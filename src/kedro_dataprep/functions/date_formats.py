"""The two alphabets that date formats are written in: `dd/MM/yyyy`, and a type's `dd*mm*yyyy`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table import kinds
from kedro_dataprep.table.kinds import Kind

_LETTERS = "yMdDEwHhmsSaX"
_SYNONYMS = {"Y": "y", "x": "X", "Z": "X"}
_PIECE = re.compile(r"'((?:[^']|'')+)'|('')|([A-Za-z])\3*|[^A-Za-z']")
_STRFTIME = re.compile(r"(?<![A-Za-z])%[-_0^#:]?([A-Za-z])(?!\1)")
"""A code such as `%Y`. In `dd%MM` and `d%M`, the sign is only a separator."""
_FAMILY = re.compile(r"(?:(?:mm|dd|yy)(?:-(?:mm|dd|yy)){1,2})?( ?hh:mm:ss)?")
_DESCRIPTOR_WORDS = {
    "shortDayOfWeek": "EEE",
    "dayOfWeek": "EEEE",
    "shortMonth": "MMM",
    "month": "MMMM",
    "mm": "MM",
    "MM": "mm",
    "SS": "ss",
    "sss": "SSS",
}


class Token(NamedTuple):
    """A run of one letter, such as `yyyy`, or else literal `text`."""

    letter: str = ""
    width: int = 0
    text: str = ""

    @property
    def is_digits(self) -> bool:
        return self.letter in set("ydDwHhmsS") or (self.letter == "M" and self.width <= 2)


@dataclass(frozen=True)
class DateFormat:
    """A format such as `dd/MM/yyyy`, taken apart."""

    text: str
    tokens: tuple[Token, ...]

    def has(self, letters: str) -> bool:
        """Whether it has any of the letters."""
        return any(token.letter in set(letters) for token in self.tokens)

    @property
    def kind(self) -> Kind:
        """What holds all that the format spells."""
        if not self.has("yMdDEw"):
            return kinds.TIME
        if self.has("X"):
            return kinds.TIMESTAMP
        return kinds.DATETIME if self.has("HhmsSa") else kinds.DATE

    @property
    def is_readable(self) -> bool:
        """Whether its text says which day, month or time is meant. `EEEE` and `MM/dd` do not."""
        if self.kind == kinds.TIME:
            return self.has("Hh")
        return self.has("y") and self.has("MD")


@cache
def date_format(text: str) -> DateFormat:
    """Take a format apart, refusing the slips that would give wrong dates."""
    pieces = list(_PIECE.finditer(text))
    if sum(len(piece[0]) for piece in pieces) < len(text):
        raise DataprepError(f"In the date format {text!r}, a quote is not closed.")
    if _STRFTIME.search("".join(" " if piece[1] else piece[0] for piece in pieces)):
        raise DataprepError(
            f"The date format {text!r} has % codes. Formats are spelt like 'yyyy-MM-dd HH:mm:ss'."
        )
    found = DateFormat(text, _clock_as_meant([_token(text, piece) for piece in pieces]))
    if not found.has(_LETTERS):
        raise DataprepError(f"{text!r} is not a date format, such as 'yyyy-MM-dd'.")
    if found.has("m") and found.has("yd") and not found.has("MHh"):
        raise DataprepError(f"In the date format {text!r}, mm is minutes. Write MM for the month.")
    if found.has("D") and found.has("M") and not found.has("d"):
        raise DataprepError(
            f"In the date format {text!r}, D is the day of the year. Write d for that of the month."
        )
    return found


def readable_formats(texts: Sequence[str]) -> tuple[str, ...]:
    """The formats, if dates can be read by each."""
    for text in texts:
        if not date_format(text).is_readable:
            raise DataprepError(
                f"Dates cannot be read by the format {text!r}."
                " It needs a year and a month, or else a time of day alone."
            )
    return tuple(texts)


def described_formats(details: Sequence[str]) -> tuple[str, ...]:
    """The formats that follow `Datetime` in a type: a family and its layout, or plain formats."""
    if details and _FAMILY.fullmatch(details[0]):
        layouts = details[1:] or _layouts_of_family(details[0])
        return readable_formats([_from_descriptor(layout) for layout in layouts])
    return readable_formats([_from_descriptor(text) if "*" in text else text for text in details])


def _layouts_of_family(family: str) -> list[str]:
    layout = re.sub("[- ]", "*", family.replace("hh:mm:ss", "HH:MM:SS"))
    return list(dict.fromkeys([layout.replace("yy", "yyyy"), layout]))


def _from_descriptor(layout: str) -> str:
    return re.sub("|".join(_DESCRIPTOR_WORDS), lambda word: _DESCRIPTOR_WORDS[word[0]], layout)


def _token(format_: str, piece: re.Match[str]) -> Token:
    quoted, apostrophe, letter = piece.groups()
    if not letter:
        return Token(text=(quoted or apostrophe or piece[0]).replace("''", "'"))
    if piece[0] == "T":
        return Token(text="T")
    if (letter := _SYNONYMS.get(letter, letter)) not in _LETTERS:
        raise DataprepError(
            f"In the date format {format_!r}, {piece[0]} stands for nothing."
            f" Use the letters {' '.join(_LETTERS)}, and put other words in single quotes."
        )
    return Token(letter, len(piece[0]))


def _clock_as_meant(tokens: list[Token]) -> tuple[Token, ...]:
    """Real recipes have `HH:MM:SS`, which mixes the two alphabets and can only mean a time."""
    for n in range(2, len(tokens)):
        before, between, token = tokens[n - 2 : n + 1]
        if between.text in {":", "."} and token.width == 2:
            meant = {"HM": "m", "hM": "m", "mS": "s"}.get(before.letter + token.letter)
            tokens[n] = Token(meant or token.letter, 2)
    return tuple(tokens)
