"""The error that stands for a user's mistake, and the wording that such errors share."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

MOST_NAMES_LISTED = 20
LONGEST_STEP_TEXT = 160


class DataprepError(Exception):
    """A mistake in a recipe, a file or the configuration: one message, shown with no traceback."""


class BusyError(DataprepError):
    """Another run is writing the same output, so this one may succeed later."""


class WouldBillError(DataprepError):
    """Going on would cost money, in a run that is only a check. The flow may well be right."""


class UnknownColumnError(DataprepError):
    """A name that none of the `known` columns has."""

    def __init__(self, name: str, known: Sequence[str]) -> None:
        super().__init__(name, known)  # which a copy for another process is made from
        self.name, self.known = name, known

    def __str__(self) -> str:
        return unknown_name("column", self.name, self.known)


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """An error and those behind it, outermost first."""
    while error is not None:
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def unknown_name(what: str, name: str, known: Iterable[str]) -> str:
    """Say that there is no such `what`, and offer the nearest name or else those that exist."""
    names = list(known)
    by_folded = {candidate.casefold(): candidate for candidate in names}
    message = f"There is no {what} {name!r}."
    if nearest := get_close_matches(name.casefold(), by_folded, n=1):
        return f"{message} Did you mean {by_folded[nearest[0]]!r}?"
    return f"{message} Choose from: {listed(names)}." if names else message


def listed(items: Iterable[str]) -> str:
    """Join names with commas, up to a length that a message can bear."""
    names = list(items)
    hidden = len(names) - MOST_NAMES_LISTED
    shown = ", ".join(names[:MOST_NAMES_LISTED])
    return f"{shown} and {hidden:,} more" if hidden > 0 else shown


def counted(count: int, noun: str) -> str:
    """Write `1 row` or `2,000 rows`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_STEP_TEXT else f"{text[: LONGEST_STEP_TEXT - 3]}..."


def from_here(location: str) -> str:
    """A location as a person in the current folder would type it."""
    path = Path(location)
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else location
