"""Matching the columns of several files by name."""

from collections.abc import Sequence

from kedro_dataprep.engines.files.options import option
from kedro_dataprep.engines.files.reader import Reader
from kedro_dataprep.table.arrow import MOST_DECIMAL_DIGITS
from kedro_dataprep.table.kinds import TEXT, Field, Kind, decimal


def folded(names: Sequence[str]) -> list[str]:
    """Each name as it is compared: without its case, unless only that tells it from another."""
    keys = [name.casefold() for name in names]
    if len(set(keys)) == len(keys):
        return keys
    return [key if keys.count(key) == 1 else name for name, key in zip(names, keys, strict=True)]


class Columns:
    """Every column that any file has, in order of appearance and as it was first spelt."""

    def __init__(self, readers: Sequence[Reader], optional: Sequence[str]) -> None:
        found: dict[str, Field] = {}
        layouts: dict[tuple[Field, ...], dict[str, int]] = {}
        for reader in readers:
            if reader.fields in layouts:
                continue
            places = layouts[reader.fields] = {}
            keys = folded([field.name for field in reader.fields])
            exact = {field.name: key for key, field in found.items()}
            for place, (key, field) in enumerate(zip(keys, reader.fields, strict=True)):
                key = exact.get(field.name, key)
                if key in found and found[key].name in places:
                    key = f"{key}\0{place}"
                name, kind = found.setdefault(key, field)
                found[key] = Field(name, _common(kind, field, reader))
                places[name] = place
        present = {field.name.casefold() for field in found.values()}
        absent = [Field(name, TEXT) for name in optional if name.casefold() not in present]
        self.fields = (*found.values(), *dict.fromkeys(absent))
        self._layouts = layouts
        may_lack = set(map(str.casefold, optional))
        self._required = {name for name, _ in self.fields if name.casefold() not in may_lack}

    def places(self, reader: Reader, names: Sequence[str]) -> dict[str, int]:
        """Where a file has each of `names`. Only an optional column may be absent."""
        places = self._layouts[reader.fields]
        for name in names:
            if name not in places and name in self._required:
                raise reader.file.error(
                    f"there is no column {name!r}, which other files have. Add it, or list it "
                    f"under {option('optional_columns')} to leave it empty for such files."
                )
        return {name: places[name] for name in names if name in places}


def _common(kind: Kind, field: Field, reader: Reader) -> Kind:
    """The type that holds the values of both without loss."""
    if kind == field.kind:
        return kind
    if kind.is_nested or field.kind.is_nested:
        raise reader.file.error(
            f"column {field.name!r} is {field.kind.sql} here and {kind.sql} in an earlier file. "
            "Read them as separate datasets."
        )
    if {kind.name, field.kind.name} <= {"INT64", "NUMERIC"}:
        return decimal(MOST_DECIMAL_DIGITS, max(kind.scale, field.kind.scale))
    return TEXT
