import csv
import gzip
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kedro_dataprep.engines.files import reader
from kedro_dataprep.engines.files.quotes import is_well_quoted
from kedro_dataprep.errors import DataprepError

CLEAN = [["item", "qty"], ["bolt", "1"], ["nut", "2"]]
FORMS = {
    "commas": "item,qty\nbolt,1\nnut,2\n",
    "semicolons": "item;qty\nbolt;1\nnut;2\n",
    "tabs": "item\tqty\nbolt\t1\nnut\t2\n",
    "pipes": "item|qty\nbolt|1\nnut|2\n",
    "crlf": "item,qty\r\nbolt,1\r\nnut,2\r\n",
    "cr": "item,qty\rbolt,1\rnut,2\r",
    "mixed line ends": "item,qty\r\nbolt,1\rnut,2\n",
    "no last line end": "item,qty\nbolt,1\nnut,2",
    "byte-order mark": '\ufeff"item","qty"\nbolt,1\nnut,2\n',
    "all quoted": '"item";"qty"\n"bolt";"1"\n"nut";"2"\n',
    "spaces after separators": 'item, qty\nbolt, 1\nnut, "2"\n',
    "blank rows": "\nitem,qty\n\nbolt,1\n  \nnut,2\n\n\n",
    "bare separators": ',\nitem,qty\nbolt,1\n,\n"",""\nnut,2\n,,,\n',
    "empty last column": "item,qty,\nbolt,1,\nnut,2,\n",
    "trailing separators": "item,qty\nbolt,1,\nnut,2,,\n",
    "title": "Stock report\nitem,qty\nbolt,1\nnut,2\n",
    "title, as a spreadsheet saves it": "Stock report;\n;\nitem;qty\nbolt;1\nnut;2\n",
    "title with a comma": "Stock, March\n\nitem;qty\nbolt;1\nnut;2\n",
    "sep": "sep=;\nitem;qty\nbolt;1\nnut;2\n",
    "spaces around names": " item ,qty \nbolt,1\nnut,2\n",
}


@pytest.fixture(params=[1 << 20, 7], ids=["whole", "in pieces"])
def any_block_size(request, monkeypatch):
    monkeypatch.setattr(reader, "BLOCK_SIZE", request.param)


@pytest.mark.usefixtures("any_block_size")
@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_one(files, form):
    assert files.parse(FORMS[form]) == CLEAN


def test_gzip(files):
    packed = gzip.compress(FORMS["tabs"].encode())
    assert files.parse(packed, "in.tsv.gz") == CLEAN
    with pytest.raises(DataprepError, match=r"in\.csv\.gz: the gzip data is damaged or cut off"):
        files.parse(packed[:-12], "in.csv.gz")


@pytest.mark.usefixtures("any_block_size")
@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ('"a, b"', "a, b"),
        ('"say ""hi"""', 'say "hi"'),
        ('"two\r\nlines"', "two\r\nlines"),
        ('5" nail', '5" nail'),
        (" padded ", " padded "),
        ("back\\slash\\", "back\\slash\\"),
        ("#1", "#1"),
    ],
)
def test_a_telling_cell_counts_however_late_it_comes(files, cell, value):
    rows = files.parse("item,qty\n" + "bolt,1\n" * 150 + f"{cell},2\nnut,3\n")
    assert rows[-2:] == [[value, "2"], ["nut", "3"]]


def test_only_empty_cells_are_missing_unless_others_are_named(files):
    text = "country,cover\nNA,None\nNO,\n"
    assert files.parse(text)[1:] == [["NA", "None"], ["NO", None]]
    assert files.parse(text, missing=["None"])[1:] == [["NA", None], ["NO", None]]


def test_repeated_and_empty_names(files):
    assert files.parse("id,id,,ID\n1,2,3,4\n") == [["id", "id_2", "column3", "ID"], list("1234")]


@pytest.mark.parametrize("title", ["", "Stock report,,\n", "Stock report\n\n"])
@pytest.mark.parametrize(
    ("header", "names", "body"),
    [
        ("id,,", "id,column2,column3", "1,a,b 2,c,d"),
        ("id,,", "id,column2,column3", "1,, 2,c,d 3,e,f"),
        ("name,,", "name,column2,column3", "Ada,Leeds,cook Bo,York,vet"),
        (",id,", "column1,id,column3", "a,1,b c,2,d"),
        ("Order no,,", "Order no,column2,column3", "1,a,b 2,c,d"),
        ("Day,,", "Day,column2,column3", "2025-01-01,a,b 2025-01-02,c,d"),
        ("Item,,", "Item,column2,column3", "bolt,2.5,kg nut,3,g"),
        ("Name,,", "Name,column2,column3", "Ada,Leeds,cook Bo,Leeds,vet"),
    ],
)
def test_a_header_with_one_name_is_not_a_title(files, title, header, names, body):
    expected = [[cell or None for cell in row.split(",")] for row in [names, *body.split()]]
    assert files.parse(title + "\n".join([header, *body.split()])) == expected


@pytest.mark.parametrize(
    ("title", "table"),
    [
        ("stock", "item,qty,bin bolt,1,A"),
        ("Staff", "name,city,job Ada,Leeds,cook"),
        ("Staff", "name,city,job Ada,Leeds,cook name,city,job"),
        ("Sales", "region,2024,2023 north,1,2"),
        ("sales", "region,2024,2023 north,1,2"),
        ("Sales", "region,2024,total north,1,2"),
        ("Sales", "2024,Q1,Q2 north,1,2"),
        ("Shoes sold", "size,38,39 red,1,2"),
    ],
)
def test_a_title_as_wide_as_the_table_is_not_a_header(files, title, table):
    expected = [row.split(",") for row in table.split()]
    assert files.parse("\n".join([f"{title},,", *table.split()])) == expected


@pytest.mark.usefixtures("any_block_size")
def test_one_column(files):
    assert files.parse('name\nAda\n""\n\n"B\no"\n""\n') == [
        ["name"],
        ["Ada"],
        [None],
        ["B\no"],
        [None],
    ]


def test_what_was_passed_over_or_padded_is_reported(files):
    assert files.parse("Stock report\n\nitem,qty,bin\nbolt,1,A\n\nnut,2\n")[2] == ["nut", "2", None]
    assert files.notes("in.csv") == {"lines skipped": 1, "blank rows": 1, "short rows": 1}


def test_layout_options(files):
    assert files.parse("a,b\nc,d\nitem:qty\nbolt:1\nnut:2\n", delimiter=":", header_line=3) == CLEAN
    assert files.parse("bolt,1\n", header=False) == [["column1", "column2"], ["bolt", "1"]]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(files, encoding):
    content = "item,qty\ncafé,1\n".encode(encoding)
    assert files.parse(content, encoding=encoding)[1] == ["café", "1"]
    with pytest.raises(DataprepError, match=r"in\.csv, line \d: this is not utf-8 .*--encoding"):
        files.parse(content)


RAGGED = "item,qty\nbolt,1\nnut,2\nwasher,3,spare\nscrew,4,spare\n"


@pytest.mark.usefixtures("any_block_size")
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RAGGED, "line 4: the row has 3 cells and the header has 2"),
        ('item,qty\n"a\nb",1\nnut,2,3\n', "line 4: the row has 3 cells"),
        ('item,qty\nbolt,1\nnut,"2', "line 3: a quote opens here and is not closed"),
        ('item,qty\n"bolt,1\nnut,2\n', "line 2: a quote opens here and is not closed"),
        ('item,"qty\nbolt,1\n', "line 1: a quote in the header is never closed"),
        ("a,b;c\n1,2;3\n", "the separator could be ',' or ';'"),
        ("", "the file is empty"),
        ("\n,,\n", "the file is empty"),
    ],
)
def test_what_cannot_be_read_is_named(files, text, message):
    with pytest.raises(DataprepError, match=rf"^in\.csv.*{message}"):
        files.parse(text)


def test_bad_rows_can_be_rejected(files):
    Path("in.csv").write_text(RAGGED)
    table = files.load("in.csv", bad_rows="reject")
    outcome = files.save(table, "out.csv", rejected={"path": "bad.csv"})
    assert (outcome.rows_out, outcome.rows_rejected) == (2, 2)
    assert Path("out.csv").read_text() == FORMS["commas"]
    assert list(csv.reader(Path("bad.csv").read_text().splitlines())) == [
        ["_file", "_row", "_reason"],
        ["in.csv", "4", "the row has 3 cells and the header has 2: washer,3,spare"],
        ["in.csv", "5", "the row has 3 cells and the header has 2: screw,4,spare"],
    ]


def test_limits(files):
    with pytest.raises(DataprepError, match="20,001 columns is over the limit of 20,000"):
        files.parse(",".join(f"c{n}" for n in range(20_001)))
    with pytest.raises(DataprepError, match="a line is over the limit of 64 MB"):
        files.parse(b"a,b\n" + b"x" * (66 << 20))
    assert files.parse("a,b\n1," + "x" * 3_000_000)[1] == ["1", "x" * 3_000_000]


@pytest.mark.parametrize(
    ("name", "settings", "rows", "columns", "first"),
    [
        ("AirQualityUCI.csv", {}, 9357, 15, ["10/03/2004", "18.00.00", "2,6"]),
        ("Consumo_cerveja.csv", {}, 365, 7, ["2015-01-01", "27,3", "23,9"]),
        ("FY09_EDU_Recipients_by_State.csv", {}, 52, 9, ["ALABAMA", "AL", "01", "6,718"]),
        ("epcs-dwp-cmg-spend-july-2017.csv", {}, 5, 6, ["1", "14/07/2017", "9399"]),
        ("montreal-bikes-2012.csv", {"encoding": "latin-1"}, 310, 10, ["01/01/2012", "35", None]),
        ("tfl_passengers.csv", {}, 85, 13, ["2006/2007 - 1", "72.3"]),
        ("ne_1033_data.xlsx", {}, 1036, 14, ["NE", "ADAMS", "31001"]),
        ("toronto_transit.xlsx", {}, 52, 35, ["WHO", "ADULT", None]),
    ],
)
def test_published_files(files, corpus, name, settings, rows, columns, first):
    header, *body = files.rows(corpus / "files" / name, **settings)
    assert (len(body), len(header), body[0][: len(first)]) == (rows, columns, first)


def test_csv_spectrum(files, corpus):
    paths = sorted((corpus / "files/csv-spectrum/csvs").iterdir())
    assert len(paths) == 11
    for path in paths:
        header, *body = files.rows(path)
        expected = json.loads((path.parents[1] / "json" / f"{path.stem}.json").read_text())
        assert [{k: v or "" for k, v in zip(header, r, strict=True)} for r in body] == expected


def test_a_doubled_quote_first_seen_on_line_3106(files, corpus):
    path = corpus / "ecommerce/all_sessions.csv"
    with path.open(newline="", encoding="utf-8") as file:
        assert files.rows(path) == [[cell or None for cell in row] for row in csv.reader(file)]


@pytest.mark.parametrize("cell", ['""x', '"a"""x', '"a"x', '5" nail', 'x""', '"a"\tx'])
@pytest.mark.parametrize("before", [0, 7, 16])
def test_a_stray_quote_is_kept_wherever_its_row_is(files, tmp_path, cell, before):
    rows = [*['"1","2"'] * before, f"{cell},3", '"4","say ""Bo"""']
    (path := tmp_path / "in.csv").write_text("\n".join(["a,b", *rows, ""]))
    assert files.rows(path) == [["a", "b"], *[["1", "2"]] * before, [cell, "3"], ["4", 'say "Bo"']]


@given(st.lists(st.sampled_from(['"', '"', ",", "\n", "\r", "x", "x" * 29]), max_size=30))
def test_the_quote_check_agrees_with_the_grammar(pieces):
    text, cell = "".join(pieces) + "\n", r'(?:"(?:[^"]|"")*"|x*)'
    is_by_the_book = re.fullmatch(rf"(?:{cell}[,\r\n])*", text)
    assert is_well_quoted(text.encode(), ",") == bool(is_by_the_book)
