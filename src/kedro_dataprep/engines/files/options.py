"""How to read files, and the limits on what is read."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from kedro_dataprep.errors import DataprepError, unknown_name

MEGABYTE = 1 << 20
LONGEST_ROW = 64 * MEGABYTE
MOST_COLUMNS = 20_000
LARGEST_DOCUMENT = 1024 * MEGABYTE
"""Of a workbook once unpacked, or a JSON file that is not JSON Lines: both are read whole."""
MOST_SHEET_CELLS = 50_000_000

FORMATS = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
}


@dataclass(frozen=True)
class ReadOptions:
    """What a user can say about input files. Whatever is left out is worked out per file.

    Attributes:
        format: One of `FORMATS`, or `lines`. By default from the file's extension, or else CSV.
        header: False when the first row is data. Columns are then `column1`, `column2`, ...
        header_line: The line or sheet row where the table starts; those above are skipped.
        missing: Text that stands for a missing value, as an empty cell always does.
        optional_columns: Columns that some or all of the files may lack.
        bad_rows: `fail` at a row that cannot be read, or `reject` it and go on.
        dates: The range for a path's `<date:...>` parts, such as `last 7 days`.
    """

    format: str | None = None
    delimiter: str | None = None
    encoding: str = "utf-8"
    header: bool = True
    header_line: int | None = None
    sheet: str | None = None
    missing: tuple[str, ...] = ()
    optional_columns: tuple[str, ...] = ()
    bad_rows: str = "fail"
    dates: str | None = None

    def __post_init__(self) -> None:
        if self.format is not None:
            check_choice("format", self.format, [*dict.fromkeys(FORMATS.values()), "lines"])
        check_choice("bad_rows setting", self.bad_rows, ("fail", "reject"))
        object.__setattr__(self, "delimiter", checked_delimiter(self.delimiter))
        if self.header_line is not None and self.header_line < 1:
            raise DataprepError(f"header_line counts from 1, so it cannot be {self.header_line}.")
        try:
            "".encode(self.encoding)
        except LookupError:
            raise DataprepError(
                f"There is no encoding {self.encoding!r}. Try utf-8, cp1252, latin-1 or utf-16."
            ) from None


def check_choice(what: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise DataprepError(unknown_name(what, value, choices))


def checked_delimiter(delimiter: str | None) -> str | None:
    """The character itself; a tab may be spelt `tab` or `\\t`."""
    if delimiter in {"tab", "\\t"}:
        return "\t"
    if delimiter is not None and (len(delimiter.encode()) != 1 or delimiter in '"\r\n'):
        raise DataprepError(
            f"The delimiter cannot be {delimiter!r}. Give one ASCII character, or `tab`."
        )
    return delimiter


def is_gzip(url: str) -> bool:
    return url.lower().endswith(".gz")


def format_of(url: str) -> str:
    return FORMATS.get(PurePosixPath(url.lower().removesuffix(".gz")).suffix, "csv")


def option(name: str) -> str:
    """Name an option as it is spelt in the catalog and on the command line."""
    return f"`{name}` (--{name.replace('_', '-')})"
