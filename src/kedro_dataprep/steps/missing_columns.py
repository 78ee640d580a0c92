"""Say which inputs lie behind a step that names a column which its table lacks."""

from collections.abc import Iterable

from kedro_dataprep.errors import listed, unknown_name
from kedro_dataprep.table import Table

_NO_COLUMN = unknown_name("column", "", ()).removesuffix("''.")


def input_note(message: str, tables: Iterable[Table]) -> str:
    """A sentence to follow `message`, if that is about an unknown column and files were read."""
    if _NO_COLUMN not in message:
        return ""
    folded = message.casefold()

    def is_among(names: Iterable[str]) -> bool:
        return any(unknown_name("column", name, ()).casefold() in folded for name in names)

    lacking = (table for table in tables if not is_among(table.names))
    inputs = [source for table in lacking for source in table.sources if source.files]
    having = [source for source in inputs if is_among(name for name, _ in source.fields)]
    names = listed(dict.fromkeys(source.name for source in having or inputs))
    if having:
        return f"It is in {names}, but does not reach this step."
    return f"It is not in {names}." if inputs else ""
