"""Reading one sheet of an xlsx workbook. Every cell becomes text, as it would in a CSV file."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from datetime import timedelta
from decimal import Decimal

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from kedro_dataprep.engines.files.header import ROWS_SAMPLED, column_names, filled, find_header
from kedro_dataprep.engines.files.options import LARGEST_DOCUMENT, MEGABYTE, MOST_SHEET_CELLS
from kedro_dataprep.engines.files.reader import File, Part, Reader
from kedro_dataprep.errors import unknown_name
from kedro_dataprep.table import arrays
from kedro_dataprep.table.kinds import TEXT, Field

_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
_ERROR_CELL = re.compile(rb'(<(?:\w+:)?c [^>]*\bt=)"e"')
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>/]*>')


class SheetReader(Reader):
    """A workbook cannot be read a part at a time, so the sheet is held in memory."""

    def __init__(self, file: File) -> None:
        super().__init__(file)
        options = file.options
        rows = [list(map(_text, row)) for row in _sheet(file).to_python(skip_empty_area=False)]
        used = [index for index, row in enumerate(rows) if filled(row)]
        used = [index for index in used if index >= (options.header_line or 1) - 1]
        if not used:
            file.check_header_line()
            return
        start = used[0]
        if options.header and options.header_line is None:
            start += find_header(rows[start : start + ROWS_SAMPLED]) or 0
        self.skipped = tuple(" ".join(row).strip() for row in rows[:start] if filled(row))
        header = rows[start] if options.header else [""] * len(rows[start])
        kept = [index for index in used if index >= start + options.header]
        body = [rows[index] for index in kept]
        places = [p for p, name in enumerate(header) if name.strip() or any(r[p] for r in body)]
        names = column_names(header)
        self.fields = tuple(Field(names[place], TEXT) for place in places)
        self._columns = [_column([row[place] for row in body]) for place in places]
        self._numbers = np.array(kept, np.int64) + 1
        self._blank = len(rows) - start - options.header - len(kept)

    def parts(self, columns: Sequence[int]) -> Iterator[Part]:
        yield Part([self._columns[column] for column in columns], self._numbers, blank=self._blank)


def _column(cells: list[str]) -> pa.Array:
    return arrays.nulled(arrays.texts(cells), [""])


def _text(value: object) -> str:
    match value:
        case str():
            return value
        case bool():
            return "TRUE" if value else "FALSE"
        case float():
            return f"{Decimal(repr(value)):f}".removesuffix(".0")
        case timedelta():
            minutes, seconds = divmod(abs(round(value.total_seconds())), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def _sheet(file: File) -> CalamineSheet:
    with file.open() as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                _check_size(file, archive)
                package = _with_errors_as_text(archive)
            workbook = CalamineWorkbook.from_filelike(package)
            sheets = workbook.sheets_metadata
            shown = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
            name = file.options.sheet or (shown or workbook.sheet_names)[0]
            if name not in workbook.sheet_names:
                raise file.error(unknown_name("sheet", name, workbook.sheet_names))
            return workbook.get_sheet_by_name(name, load_merged_cells=False)
        except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
            raise file.error(
                f"this is not a whole xlsx workbook ({error}). Save it as one, with no password."
            ) from error


def _is_sheet(name: str) -> bool:
    return "worksheets/" in name and name.endswith(".xml")


def _with_errors_as_text(archive: zipfile.ZipFile) -> io.BytesIO:
    """The workbook with cells such as `#N/A` marked as text. The parser would leave them empty."""
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as copy:
        for name in archive.namelist():
            content = archive.read(name)
            if _is_sheet(name) and b't="e"' in content:
                content = _ERROR_CELL.sub(rb'\1"str"', content)
            copy.writestr(name, content)
    package.seek(0)
    return package


def _check_size(file: File, archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > LARGEST_DOCUMENT:
        limit = f"{LARGEST_DOCUMENT // MEGABYTE:,} MB"
        raise file.error(f"it unpacks to over the limit of {limit}. Save the sheet as CSV.")
    if any(_is_too_large(archive, name) for name in archive.namelist() if _is_sheet(name)):
        raise file.error(
            f"a sheet spans over the limit of {MOST_SHEET_CELLS:,} cells. Delete any stray cell "
            "far from the table, or save the sheet as CSV."
        )


def _is_too_large(archive: zipfile.ZipFile, name: str) -> bool:
    """The parser allocates every cell up to the furthest filled one, however few are filled."""
    with archive.open(name) as sheet:
        block = sheet.read(MEGABYTE)
        stated = _DIMENSION.search(block)
        if stated and _column_number(stated[1]) * int(stated[2]) <= MOST_SHEET_CELLS:
            return False
        # The stated size also counts cells that are only formatted.
        width = 0
        while block:
            if cells := _FILLED_CELL.findall(block):
                width = max(width, *map(_column_number, {letters for letters, _ in cells}))
                if width * int(cells[-1][1]) > MOST_SHEET_CELLS:
                    return True
            more = sheet.read(MEGABYTE)
            block = more and block[-200:] + more
    return False


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
