"""A flow's webhooks as the tasks of a plan. They are off, and hold nothing private."""

import json
import re
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from kedro_dataprep.engines.secrets import SECRET_NAME
from kedro_dataprep.importer.draft import EMAIL, OPAQUE, Draft, is_sensitive, slug
from kedro_dataprep.importer.export import Webhook

RETRIES = 3
_PLAIN_HEADERS = {"accept", "content-type", "user-agent"}
_EVENTS = {"onJobSuccess": "success", "onJobFailure": "failure"}
_REFERENCES = {"jobId": "run.id", "jobStatus": "run.status"}
_PLAIN_WORD = re.compile(r"v\d|(?:[a-z_-]{1,15}(?:[A-Z][a-z]{2,})?)?")
_ASSIGNED = re.compile(r"([\w-]+)(\W{0,3}[=:]\W{0,3}?)(?:Bearer )?([^\s&\"',;}]+)")


def task_of(webhook: Webhook, number: int, draft: Draft) -> dict[str, Any]:
    name = f"{slug(webhook.name) or 'webhook'}_{number}"
    writer = _Writer(draft, f"{draft.name}_webhook_{number}")
    task: dict[str, Any] = {
        "name": name,
        "enabled": False,
        "when": _EVENTS.get(webhook.trigger_event, "always"),
        "method": webhook.method.upper(),
        "url": writer.url(webhook.url),
    }
    headers = {
        re.sub(r"[^\w.-]", "_", key): writer.text(value)
        if key.lower() in _PLAIN_HEADERS
        else writer.credential(key)
        for key, value in webhook.headers.items()
    }
    task |= {"headers": headers} if headers else {}
    task |= writer.body(webhook.body) if webhook.body else {}
    task |= {"retries": RETRIES} if webhook.retry_on_failure else {}
    note = f"The webhook {name} is off until you set `enabled: true`."
    if writer.keys:
        note += f" It needs {', '.join(writer.keys)} in the credential {writer.name}."
    if webhook.secret_key:
        note += " Its requests are not signed, as Dataprep's were."
    draft.notes.append(note)
    return task


class _Writer:
    def __init__(self, draft: Draft, name: str) -> None:
        self.name = name
        self.keys: dict[str, None] = {}
        self._draft = draft

    def credential(self, key: str) -> str:
        stem = name = slug(key) or "secret"
        while name in self.keys:
            name = f"{stem}_{len(self.keys) + 1}"
        self.keys[name] = None
        return f"{{{{ credentials.{self.name}.{name} }}}}"

    def url(self, url: str) -> str:
        """For many services the address is itself the secret."""
        with suppress(ValueError):
            parts = urlsplit(url)
            is_bare = not (
                parts.query or parts.fragment or "@" in parts.netloc or is_sensitive(url)
            )
            if is_bare and all(map(_PLAIN_WORD.fullmatch, parts.path.split("/"))):
                return self.text(url)
        return self.credential("url")

    def body(self, body: str) -> dict[str, Any]:
        try:
            return {"body": self._json(json.loads(body))}
        except ValueError, RecursionError:
            return {"text": self.text(body)}

    def text(self, text: str) -> str:
        # The export's own braces must not become a reference to this machine's secrets.
        text = re.sub(r"(?<=[{$])\{", " {", text)
        text = _ASSIGNED.sub(
            lambda m: m[1] + m[2] + self.credential(m[1]) if SECRET_NAME.search(m[1]) else m[0],
            text,
        )
        text = EMAIL.sub(lambda found: f"{{{{ var.{self._draft.withheld(found[0])} }}}}", text)
        text = OPAQUE.sub(lambda _: self.credential("secret"), text)
        return re.sub(r"\$(jobId|jobStatus)\b", lambda m: f"{{{{ {_REFERENCES[m[1]]} }}}}", text)

    def _json(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self._json, value))
        if not isinstance(value, dict):
            return self.text(value) if isinstance(value, str) else value
        # Dataprep's own API takes its parameters as {"key": ..., "value": ...}.
        named: dict[str, str] = {"value": value["key"]} if isinstance(value.get("key"), str) else {}
        return {
            self.text(key): self.credential(named.get(key) or key)
            if SECRET_NAME.search(named.get(key) or key) or (key == "key" and "value" not in value)
            else self._json(item)
            for key, item in value.items()
        }
