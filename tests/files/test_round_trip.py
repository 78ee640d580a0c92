import csv
import io
from pathlib import Path
from unittest.mock import patch

import pyarrow as pa
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from kedro_dataprep.engines.files import reader

AWKWARD = st.text("ab1.,;|\t\"' \\\r\n#é😀\ufeff`?$", min_size=1, max_size=6)
NAMES = AWKWARD.map(lambda text: f"n{text}n")
CELLS = st.none() | AWKWARD | st.sampled_from(["NA", "null", "007", "1.10", "true"])
OUTPUTS = [
    *((name, None) for name in ("o.csv", "o.csv.gz", "o.tsv", "o.json", "o.jsonl.gz", "o.parquet")),
    ("o.csv", ";"),
    ("o.csv", "|"),
]
many = settings(max_examples=200, suppress_health_check=list(HealthCheck))


@st.composite
def tables(draw):
    names = draw(st.lists(NAMES, min_size=1, max_size=4, unique=True))
    row = st.lists(CELLS, min_size=len(names), max_size=len(names))
    # In a CSV file, a row of bare separators is no row.
    return [
        names,
        *draw(st.lists(row.filter(lambda r: any(r) or len(r) == 1), min_size=1, max_size=6)),
    ]


@many
@given(tables(), st.sampled_from(OUTPUTS))
@example(rows=[["n1n", "n11n"], ["1;", "\r;1"]], output=("o.csv", None))
@example(rows=[["n1n", "n;n"], [";", "\r;1"]], output=("o.csv", None))
@example(rows=[["n1n", "n;n"], [";", "\r;"]], output=("o.csv", None))
@example(rows=[["n1n"], [None], ["1;1"]], output=("o.tsv", None))
@example(rows=[["Full name"], ["Smith, J"], ["Doe, A"]], output=("o.tsv", None))
def test_what_is_written_reads_back_the_same(files, rows, output):
    name, delimiter = output
    columns = [pa.array(column, pa.string()) for column in zip(*rows[1:], strict=True)]
    table = pa.table(columns, rows[0])
    files.save(table, name, delimiter=delimiter)
    # One column shows no separator, and its `,` would be taken for a row of bare ones.
    known = (
        {"delimiter": delimiter or ",", "header_line": 1}
        if len(rows[0]) == 1 and ".csv" in name
        else {}
    )
    assert files.rows(name, **known) == rows
    if name != "o.json":
        files.save(table.select(rows[0][::-1]), name, delimiter=delimiter, action="append")
        assert files.rows(name, **known) == rows + rows[1:]


@many
@given(
    tables(),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([5, 1 << 20]),
)
def test_every_dialect_that_python_writes(
    files, rows, delimiter, line_end, quoting, encoding, block
):
    rows = [[f"c{place}" for place in range(len(rows[0]))], *rows[1:]]
    lines = []
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter, quoting=quoting).writerow(row)
        lines.append(line.getvalue().removesuffix("\r\n") + line_end)
    Path("in.csv").write_bytes("".join(lines).encode(encoding))
    options = {"encoding": encoding} if encoding == "utf-16" else {}
    if len(rows[0]) == 1:  # its header shows no separator
        options["delimiter"] = delimiter
    with patch.object(reader, "BLOCK_SIZE", block):
        assert files.rows("in.csv", **options) == rows
