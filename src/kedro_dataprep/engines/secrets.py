"""Keeps secrets out of whatever a run logs, records or passes on."""

import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, quote_plus

HIDDEN = "[secret]"
SECRET_NAME = re.compile(
    r"token|secret|passw|pwd|credential(?!_name)|signature|(?:api|access).?key", re.IGNORECASE
)
_SECRET_KEY = re.compile(rf"{SECRET_NAME.pattern}|key", re.IGNORECASE)
_SECRET_VARIABLE = re.compile(rf"{SECRET_NAME.pattern}|webhook", re.IGNORECASE)


class Secrets:
    def __init__(self) -> None:
        self._spellings: set[str] = set()

    def add(self, value: Any) -> None:
        """Remember a secret, in each spelling that a server might echo it in."""
        if isinstance(value, Mapping | list):
            for item in value.values() if isinstance(value, Mapping) else value:
                self.add(item)
        elif value is not None and (text := str(value).strip()):
            once = _escaped({text})
            self._spellings |= {text, *once, *_escaped(once)}  # a reply may quote the request
            self._spellings |= {quote(text), quote(text, safe=""), quote_plus(text)}
            if url := re.fullmatch(r"https?://[^/?]+/?(.{8,})", text):
                parts = {url[1], *url[1].split("?", 1)}  # a server echoes only the path
                self.add([part for part in parts if len(part) >= 8])

    def add_credentials(self, credentials: Mapping[str, Any]) -> None:
        """Remember the passwords and keys among credentials, which also hold plain names."""
        for key, value in credentials.items():
            if isinstance(value, Mapping):
                self.add_credentials(value)
            elif _SECRET_KEY.search(str(key)):
                self.add(value)

    def hide_variables(self, variables: Mapping[str, Any]) -> dict[str, Any]:
        """Also hides a variable that is named like a secret, and what a URL carries as one."""
        return {
            name: HIDDEN if value and _SECRET_VARIABLE.search(name) else self.hide(_bare(value))
            for name, value in variables.items()
        }

    def hide(self, value: Any) -> Any:
        """Text, or anything that JSON can hold, with every secret in it replaced."""
        if isinstance(value, Mapping):
            return {self.hide(key): self.hide(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.hide(item) for item in value]
        if not isinstance(value, str) or not self._spellings:
            return value
        longest_first = sorted(self._spellings, key=len, reverse=True)
        return re.sub("|".join(map(re.escape, longest_first)), HIDDEN, value)


def _escaped(texts: set[str]) -> set[str]:
    """As the various writers of JSON spell them."""
    found = {json.dumps(t, ensure_ascii=plain)[1:-1] for t in texts for plain in (True, False)}
    return found | {text.replace("/", r"\/") for text in found}


def _bare(value: Any) -> Any:
    """A URL without its password and its query."""
    if not isinstance(value, str) or "://" not in value:
        return value
    return re.sub(r"(?<=://)[^/]*(?=@)|(?<=\?).+", HIDDEN, value)
