"""What reading files brought to light: lines skipped, rows padded, rows set aside."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

import pyarrow as pa

from kedro_dataprep.engines.files.options import ReadOptions, format_of, option
from kedro_dataprep.engines.files.reader import File, Part, Reader
from kedro_dataprep.errors import counted
from kedro_dataprep.table.arrays import texts
from kedro_dataprep.table.casts import SIMPLE_NUMBER
from kedro_dataprep.table.findings import Finding

MOST_EXAMPLES = 3
_TOTAL = re.compile(r"\btotals?\b", re.IGNORECASE)


class Notes:
    """The tally of one read."""

    def __init__(self, name: str, readers: Sequence[Reader], options: ReadOptions) -> None:
        self._name = name
        self._readers = readers
        self._rejects = options.bad_rows == "reject"
        self._skipped = [line for reader in readers for line in reader.skipped]
        self._counts: Counter[str] = Counter()
        self._unreadable: list[pa.Table] = []

    def add(self, file: File, part: Part) -> None:
        """Count a part's rows, and stop at a bad one unless the user wants those rejected."""
        self._counts.update(read=len(part.numbers), padded=part.padded, blank=part.blank)
        if not (bad_rows := part.bad_rows):
            return
        if not self._rejects:
            line, reason, remedy, _ = bad_rows[0]
            raise file.error(
                f"{reason}. {remedy}. To set such rows aside, set {option('bad_rows')} to reject.",
                line,
            )
        columns = {
            "file": [file.url] * len(bad_rows),
            "line": [str(row.line) for row in bad_rows],
            "reason": [f"{row.reason}: {row.text}" for row in bad_rows],
        }
        self._unreadable.append(pa.Table.from_arrays([*map(texts, columns.values())], [*columns]))

    def unreadable_rows(self) -> pa.Table | None:
        return pa.concat_tables(self._unreadable) if self._unreadable else None

    def findings(self) -> list[Finding]:
        return list(self._findings())

    def _findings(self) -> Iterator[Finding]:
        name, read = self._name, self._counts["read"]
        if skipped := len(self._skipped):
            message = f"Skipped {counted(skipped, 'line')} above the header in {name}."
            examples = tuple(line[:80] for line in self._skipped[:MOST_EXAMPLES])
            yield Finding("input", "noted", "lines skipped", message, skipped, examples=examples)
        if blank := self._counts["blank"]:
            message = f"Passed over {counted(blank, 'blank row')} in {name}."
            yield Finding("input", "noted", "blank rows", message, blank)
        if totals := [place for reader in self._readers if (place := _row_of_totals(reader))]:
            message = (
                f"Kept as data a last row that totals those above it, in {name}."
                " To leave it out, add a `delete` step that tests its label."
            )
            examples = tuple(totals[:MOST_EXAMPLES])
            yield Finding("input", "noted", "total row", message, len(totals), examples=examples)
        if padded := self._counts["padded"]:
            message = f"Padded {counted(padded, 'short row')} with empty cells in {name}."
            yield Finding("input", "warned", "short rows", message, padded, read)
        if (rows := self.unreadable_rows()) is not None:
            bad, total = len(rows), read + len(rows)
            first = rows.slice(0, MOST_EXAMPLES).to_pylist()
            examples = tuple(f"{row['file']}, line {row['line']}" for row in first)
            message = f"Set aside {counted(bad, 'unreadable row')} in {name}."
            yield Finding(
                "input", "warned", "unreadable rows", message, bad, total, examples, discards=True
            )


def _row_of_totals(reader: Reader) -> str | None:
    """Where a sheet's last row is, if it says "total" and holds the sum of a column."""
    file = reader.file
    if (file.options.format or format_of(file.url)) != "xlsx":  # only a sheet is in memory whole
        return None
    (part,) = reader.parts(range(len(reader.fields)))
    last = (column[-1].as_py() or "" for column in part.columns if len(column))
    if any(map(_TOTAL.search, last)) and any(map(_ends_in_its_sum, part.columns)):
        return f"row {part.numbers[-1]} of {PurePosixPath(file.url).name}"
    return None


def _ends_in_its_sum(column: pa.Array) -> bool:
    if not re.match(SIMPLE_NUMBER, last := column[-1].as_py() or ""):
        return False
    above = column[:-1].drop_null().to_pylist()
    terms = [term for cell in above if re.match(SIMPLE_NUMBER, cell) and (term := float(cell))]
    # One term equals its sum in any column that repeats a value.
    return len(terms) > 1 and math.isclose(sum(terms), float(last))
