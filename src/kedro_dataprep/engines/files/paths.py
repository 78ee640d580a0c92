"""Paths with wildcards, regular expressions and dates, and the files that they match."""

import re
from collections.abc import Iterator
from datetime import datetime

from kedro_dataprep.engines.files.path_dates import DateRange, date_regex
from kedro_dataprep.engines.files.storage import Entry, Storage, resolved
from kedro_dataprep.errors import DataprepError

_PART = re.compile(r"(\*\*/|\*\*|\*|\?|<(?:regex|date):[^>]+>)")
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
# What editors, Excel, Hadoop and Windows leave beside data.
_HIDDEN = re.compile(
    r"\..*|~\$.*|.*_\$folder\$|_SUCCESS|_temporary|_(common_)?metadata|_(started|committed)_\d+"
    r"|__MACOSX|Thumbs\.db|desktop\.ini"
)


class PathPattern:
    """A file, a folder of files, or a path with `*`, `**`, `?`, `<regex:...>` or `<date:...>`."""

    def __init__(self, path: str, dates: str | None, now: datetime) -> None:
        self.path = path
        literal, *parts = _PART.split(path)
        cut = literal.rfind("/") + 1
        self._folder, parts = literal[:cut], [literal[cut:], *parts]
        self._is_plain = len(parts) == 1
        self._range = DateRange.parse(dates, now) if dates else None
        if dates and "<date:" not in path:
            raise DataprepError(f"{path} has no part such as <date:yyyy-MM-dd> for `dates` to fit.")
        groups: set[str] = set()
        pieces = [
            _regex(part, groups) if place % 2 else re.escape(part)
            for place, part in enumerate(parts)
        ]
        try:
            self._regex = re.compile("".join(pieces), re.DOTALL)
        except re.error as error:
            raise DataprepError(
                f"The regular expression in {path} is wrong: {error.msg}."
            ) from None
        self._depth = None if "**" in path else re.sub("<regex:[^>]+>", "", path[cut:]).count("/")

    def files(self, storage: Storage) -> list[Entry]:
        """The files that match, in name order, without hidden ones."""
        if self._is_plain:
            entry = storage.entry(self.path)
            if entry and entry.is_folder:
                return list(_walk(storage, self.path, 0))
            return [entry] if entry else []
        found = _walk(storage, self._folder, self._depth)
        return sorted(entry for entry in found if self._fits(entry.url[len(self._folder) :]))

    def matches(self, url: str) -> bool:
        """Whether a file written at `url` would be read."""
        target = resolved(url)
        if self._is_plain:
            return resolved(self.path) in {target, target.rpartition("/")[0]}
        folder = resolved(self._folder).rstrip("/") + "/"
        return target.startswith(folder) and bool(self._regex.fullmatch(target[len(folder) :]))

    def _fits(self, name: str) -> bool:
        match = self._regex.fullmatch(name)
        return bool(match and (not self._range or self._range.holds(match.groupdict())))


def is_pattern(path: str) -> bool:
    return bool(_PART.search(path))


def _regex(part: str, groups: set[str]) -> str:
    if part in _WILDCARDS:
        return _WILDCARDS[part]
    kind, _, text = part[1:-1].partition(":")
    return f"(?:{text})" if kind == "regex" else date_regex(text, groups)


def _walk(storage: Storage, folder: str, depth: int | None) -> Iterator[Entry]:
    for entry in storage.entries(folder):
        if _HIDDEN.fullmatch(entry.name):
            continue
        if not entry.is_folder:
            yield entry
        elif depth != 0:
            yield from _walk(storage, entry.url, depth and depth - 1)
