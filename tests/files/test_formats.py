from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from kedro_dataprep.engines.files import json_items, workbook
from kedro_dataprep.errors import DataprepError


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("in.jsonl", '{"a": 1.10, "b": "é\\n"}\r\n\r\n{"c": [1, {"d": null}], "a": null}'),
        ("in.json", '{"a": 1.10, "b": "é\\n"}\n{"c": [1, {"d": null}]}\n'),
        ("in.json", '\ufeff[\n {"a": 1.10,\n "b": "\\u00e9\\n"},\n {"c": [1, {"d": null}]}\n]'),
    ],
)
def test_json_values_are_spelt_as_in_the_file(files, name, text):
    assert files.parse(text, name) == [
        ["a", "b", "c"],
        ["1.10", "é\n", None],
        [None, None, '[1, {"d": null}]'],
    ]


def test_a_key_first_seen_late_is_a_column(files):
    rows = files.parse('{"a": 1}\n' * 200_000 + '{"late": 2}\n', "in.jsonl")
    assert (rows[0], rows[-1]) == (["a", "late"], [None, "2"])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("in.jsonl", '{"a": 1}\n{"a": \n', "line 2: the line is not a JSON object"),
        ("in.json", '[{"a": 1},\n{"a" 2}]', "line 2: this is not valid JSON"),
        ("in.json", '[{"a": 1}, 2]', "item 2 is not an object"),
        ("in.parquet", "a,b\n1,2\n", "this is not a whole Parquet file"),
        ("in.xlsx", "a,b\n1,2\n", "this is not a whole xlsx workbook"),
    ],
)
def test_damaged_files(files, name, text, message):
    with pytest.raises(DataprepError, match=f"^{name}.*{message}"):
        files.parse(text, name)


def test_parquet_keeps_its_types(files):
    row = {
        "id": 9007199254740993,
        "price": Decimal("1.10"),
        "day": date(2025, 3, 4),
        "at": datetime(2025, 3, 4, 5, 6, 7, 8),
        "tags": ["red", "blue"],
        "owner": {"first name": "Ada"},
        "code": "00420",
        "done": True,
    }
    pq.write_table(pa.Table.from_pylist([row]), "in.parquet")
    files.save(files.load("in.parquet"), "out.parquet")
    assert pq.read_table("out.parquet").to_pylist() == [row]


def write_workbook(**sheets):
    with xlsxwriter.Workbook("in.xlsx", {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)


def test_a_sheet_by_name_or_else_the_first(files):
    write_workbook(
        Stock=[["Stock report"], [], ["item", "qty"], ["bolt", 1]], Staff=[["name"], ["Ada"]]
    )
    assert files.rows("in.xlsx") == [["item", "qty"], ["bolt", "1"]]
    assert files.notes("in.xlsx") == {"lines skipped": 1}
    assert files.rows("in.xlsx", sheet="Staff") == [["name"], ["Ada"]]
    with pytest.raises(DataprepError, match=r"There is no sheet 'staf'\. Did you mean 'Staff'"):
        files.rows("in.xlsx", sheet="staf")


@pytest.mark.parametrize(
    ("last", "examples"),
    [
        (["Total", 0.3], [("row 5 of in.xlsx",)]),
        (["GRAND TOTAL:", 0.1 + 0.2], [("row 5 of in.xlsx",)]),
        (["Total", 7], []),
        (["Total"], []),
        (["washer", 0.3], []),
    ],
)
def test_a_sheets_row_of_totals_is_kept_and_noted(files, last, examples):
    write_workbook(Sheet=[["item", "kg"], ["bolt", 0.1], ["nut", 0.2], ["pin", "n/a"], last])
    outcome = files.save(files.load("in.xlsx"), "o.csv")
    assert outcome.rows_out == 4
    assert [each.examples for each in outcome.findings if each.subject == "total row"] == examples


def test_cells_become_text(files):
    cells = {
        "00420": "00420",
        "12": 12.0,
        "0.0000001": 1e-7,
        "123456789012345": 123456789012345,
        "TRUE": True,
        "2025-03-04": date(2025, 3, 4),
        "2025-03-04 05:06:07": datetime(2025, 3, 4, 5, 6, 7),
        "05:06:07": time(5, 6, 7),
    }
    write_workbook(Sheet=[["value"], *([cell] for cell in cells.values())])
    assert [value for (value,) in files.rows("in.xlsx")[1:]] == list(cells)


def test_formulas_give_their_results_and_errors(files):
    with xlsxwriter.Workbook("in.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["sum", "ratio"])
        sheet.write_formula(1, 0, "=1+1", None, 2)
        sheet.write_formula(1, 1, "=1/0", None, "#DIV/0!")
    assert files.rows("in.xlsx")[1] == ["2", "#DIV/0!"]


def test_a_far_cell_is_refused_unless_it_is_only_formatted(files):
    def write(far):
        with xlsxwriter.Workbook("in.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_column(0, 0, ["item", "bolt"])
            sheet.write("XFD1048576", far, book.add_format({"bold": True}))

    write("")
    assert files.rows("in.xlsx") == [["item"], ["bolt"]]
    write("stray")
    with pytest.raises(DataprepError, match="over the limit of 50,000,000 cells"):
        files.load("in.xlsx")


def test_files_that_are_read_whole_have_a_limit(files, monkeypatch):
    for module in (workbook, json_items):
        monkeypatch.setattr(module, "LARGEST_DOCUMENT", 1000)
    write_workbook(Sheet=[["a"]])
    Path("in.json").write_text("[" + '{"a": 1},' * 200 + "{}]")
    for name in ("in.xlsx", "in.json"):
        with pytest.raises(DataprepError, match="over the limit of"):
            files.load(name)
