"""Reading an exported flow's zip file. Nothing in it is unpacked to disk."""

import re
import zlib
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import pyjson5
from pydantic import ValidationError

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.importer.export import Export, Replacement

LARGEST_MEGABYTES = 50
OLDEST_RELEASE = (6, 8)
_MOST_LEVELS = 400
_AGAIN = "Export the flow again, from its menu in Dataprep."


def read_export(path: Path) -> Export:
    """Read and check an export, or say why it cannot be used."""
    try:
        _check_size(path.stat().st_size)
        with ZipFile(path) as archive:
            _check_size(sum(member.file_size for member in archive.infolist()))
            return _export(archive)
    except DataprepError as error:
        problem = str(error)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        problem = f"It is not laid out as an exported flow ({place}: {first['msg']}). {_AGAIN}"
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        problem = f"It is damaged, or is not a zip file ({error}). {_AGAIN}"
    raise DataprepError(f"Cannot import {path}. {problem}")


def _check_size(size: int) -> None:
    if size > LARGEST_MEGABYTES << 20:
        raise DataprepError(f"An export may hold {LARGEST_MEGABYTES} MB, packed or unpacked.")


def _export(archive: ZipFile) -> Export:
    # A zip that was unpacked and packed again has a folder, and on a Mac hidden files too.
    members = {PurePosixPath(member.filename).name: member for member in archive.infolist()}
    definitions = [name for name in members if re.fullmatch(r"[^.].*\.json5?", name, re.DOTALL)]
    if len(definitions) != 1:
        raise DataprepError(f"It has {len(definitions)} .json or .json5 files, not one. {_AGAIN}")
    definition = _decode(_read(archive, members[definitions[0]]), definitions[0])
    _check_kind(definition)
    export = Export.model_validate({"data": definition.get("data")})
    for artifact in export.data.artifacts:
        name = f"artifact_{artifact.artifact_storage_id}.data"
        if member := members.pop(name, None):
            lines = filter(bytes.strip, _read(archive, member).splitlines())
            pairs = [Replacement.model_validate(_decode(line, name)) for line in lines]
            export.mappings[artifact.id] = pairs
    return export


def _read(archive: ZipFile, member: ZipInfo) -> bytes:
    # Only these methods stop unpacking at the size that the member declares.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise DataprepError(f"It is packed in a way that Dataprep does not use. {_AGAIN}")
    with archive.open(member) as stream:
        return stream.read(member.file_size)


def _decode(content: bytes, name: str) -> Any:
    try:
        return pyjson5.decode(content.decode("utf-8-sig"), maxdepth=_MOST_LEVELS)
    except (pyjson5.Json5Exception, UnicodeError) as error:
        # The error's other arguments hold what was read so far, secrets included.
        raise DataprepError(f"{name!r} is damaged ({error.args[0]}). {_AGAIN}") from None


def _check_kind(definition: Any) -> None:
    match definition:
        case {"type": str(kind)} if kind != "flow":
            raise DataprepError(f"It is the export of a {kind!r}. Export each flow by itself.")
        case {"metadata": {"trifactaVersion": str(version)}}:
            release = tuple(map(int, re.findall(r"[0-9]{1,9}", version)[:2]))
        case _:
            raise DataprepError(f"It does not say which release of Dataprep wrote it. {_AGAIN}")
    if release < OLDEST_RELEASE:
        found, oldest = (".".join(map(str, each)) for each in (release, OLDEST_RELEASE))
        raise DataprepError(
            f"It comes from release {found}, and exports from {oldest} on can be imported. "
            "Export it from a later release, or download its recipes as text."
        )
