"""Putting an import's files in place of an earlier one's, without losing any of the user's work."""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from itertools import chain, count
from pathlib import Path

MANIFEST = "imported.json"
VERSION = 1


def replace_import(folder: Path, texts: Mapping[Path, str], conf: Iterable[Path]) -> list[Path]:
    """Write `texts` and remove what the earlier import wrote. Returns the files set aside.

    A file that is in the way, or was imported and then edited, gets another name.

    Args:
        folder: The pipeline's, where the manifest lists each imported file's digest by its name.
        conf: The files outside `folder` that an import may have written.
    """
    contents = {path: text.encode(errors="replace") for path, text in texts.items()}
    earlier = _recorded(folder / MANIFEST)
    set_aside = []
    for path in sorted(filter(Path.is_file, {*folder.glob("*"), *conf})):
        if path in contents or path.name in earlier:
            found = _digest(path.read_bytes())
            if found == earlier.get(path.name) or (
                path in contents and found == _digest(contents[path])
            ):
                path.unlink()
            else:
                set_aside.append(path.rename(_spare_name(path)))
    digests = {path.name: _digest(content) for path, content in contents.items()}
    manifest = json.dumps({"version": VERSION, "files": digests}, indent=2) + "\n"
    for path, content in (contents | {folder / MANIFEST: manifest.encode()}).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return set_aside


def _recorded(manifest: Path) -> dict[str, str]:
    """Without a readable manifest, every file counts as the user's."""
    try:
        stored = json.loads(manifest.read_bytes())
        return dict(stored["files"]) if stored["version"] == VERSION else {}
    except OSError, ValueError, KeyError, TypeError:
        return {}


def _digest(content: bytes) -> str:
    """Line ends do not count, since git may change them."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _spare_name(path: Path) -> Path:
    endings = chain([".bak"], (f".{number}.bak" for number in count(2)))
    return next(p for end in endings if not (p := path.with_name(path.name + end)).exists())
