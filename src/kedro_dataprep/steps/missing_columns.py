"""Say which inputs lie behind a step that names a column which its table lacks."""

from collections.abc import Iterable

from kedro_dataprep.errors import listed
from kedro_dataprep.table import Table


def input_note(column: str, tables: Iterable[Table]) -> str:
    """A sentence to follow the news that `column` is unknown, if files were read."""

    def is_among(names: Iterable[str]) -> bool:
        return column.casefold() in map(str.casefold, names)

    lacking = (table for table in tables if not is_among(table.names))
    inputs = [source for table in lacking for source in table.sources if source.files]
    having = [source for source in inputs if is_among(name for name, _ in source.fields)]
    names = listed(dict.fromkeys(source.name for source in having or inputs))
    if having:
        return f"It is in {names}, but does not reach this step."
    return f"It is not in {names}." if inputs else ""
