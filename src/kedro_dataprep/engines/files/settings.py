"""Everything that can be said about a file dataset, in a catalog or on the command line."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from kedro_dataprep.engines.files.options import ReadOptions, format_of, option
from kedro_dataprep.engines.files.spool import is_stream, shown
from kedro_dataprep.engines.settings import checked_settings
from kedro_dataprep.engines.tolerance import Tolerance
from kedro_dataprep.errors import DataprepError


@dataclass(frozen=True, kw_only=True)
class Rejected:
    """Where an output's rejected rows go."""

    path: str
    format: str | None = None
    delimiter: str | None = None
    action: str = "replace"


@dataclass(frozen=True, kw_only=True)
class FileSettings(ReadOptions):
    """A path, and how to read and write it.

    Attributes:
        names: A name for each column in turn, in place of the file's own.
        columns: Types by column name.
        action: `replace` the file, `create` a new one beside it, or `append` to it.
        credentials: Arguments for gcsfs.
    """

    path: str
    names: tuple[str, ...] = ()
    columns: dict[str, Any] = field(default_factory=dict)
    action: str = "replace"
    rejected: Rejected | None = None
    tolerance: Tolerance = field(default_factory=Tolerance)
    profile: bool = True
    credentials: dict[str, Any] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(name.strip() for name in self.names):
            raise DataprepError(f"A name in {option('names')} is empty. Give each column one.")
        if self.dates and is_stream(self.path):
            raise DataprepError(
                f"{shown(self.path)} is one stream, so {option('dates')} has no files to choose"
                " from. Leave it out, or filter the rows in the recipe."
            )

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        return checked_settings(cls, given)

    def as_written(self, location: str) -> Self:
        """How to read back an output, whose layout is known and whose name may be a new one."""
        usual = "\t" if (self.format or format_of(location)) == "tsv" else ","
        return replace(self, path=location, delimiter=self.delimiter or usual, header_line=1)
