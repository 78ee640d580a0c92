"""Cutting a JSON file into pieces, or parsing small CSV files as one, changes no result."""

import json
from pathlib import Path
from random import Random

import pytest

from kedro_dataprep.engines.files import json_items, json_rows, reader, together
from kedro_dataprep.engines.files.options import ReadOptions
from kedro_dataprep.engines.files.source import open_files
from kedro_dataprep.errors import DataprepError

SPELT = ["1.10", "-0", "1e3", "9" * 30, "true", "[ ]", '[{"a":1},{"a":2}]', '{"a":null}']
STRINGS = ["", "null", "é\n", '},{"a"']
VALUES = {"null": None} | {each: each for each in SPELT} | {json.dumps(s): s for s in STRINGS}
CELLS = {"1": "1", "é": "é", '"a,b"': "a,b", '"a""b"': 'a"b', "": None, '""': None}
ROW, PATH = "$sourcerownumber", "$filepath"


@pytest.fixture
def tiny_pieces(monkeypatch):
    for module in (reader, json_items):
        monkeypatch.setattr(module, "BLOCK_SIZE", 100)
    monkeypatch.setattr(json_rows, "BYTES_AT_ONCE", 30)
    monkeypatch.setattr(json_rows, "ITEMS_AT_ONCE", 2)


def read(path, names, **options):
    source = open_files(path, ReadOptions(**options))
    return [[*row.values()] for row in source.read(names).read_all().to_pylist()]


@pytest.mark.usefixtures("tiny_pieces")
@pytest.mark.parametrize(
    ("start", "between", "end"),
    [("", "\n", ""), ("", "\r\n", "\r\n"), ("[", ",", "]"), (" [\n  ", " ,\n  ", "\n]\n")],
)
def test_json_in_pieces(start, between, end):
    for seed in range(25):
        random = Random(seed)
        keys = ["a", "b", random.choice(["c", 'c"'])]
        rows = [
            {key: random.choice([*VALUES]) for key in random.sample(keys, random.randrange(4))}
            for _ in range(40)
        ]
        texts = [",".join(f"{json.dumps(k)}:{v}" for k, v in row.items()) for row in rows]
        Path("in.jsonl").write_bytes(
            (start + between.join(f"{{{t}}}" for t in texts) + end).encode()
        )
        assert read("in.jsonl", [ROW, *keys]) == [
            [number, *(VALUES[row.get(key, "null")] for key in keys)]
            for number, row in enumerate(rows, 2)
        ], seed


@pytest.mark.usefixtures("tiny_pieces")
@pytest.mark.parametrize(
    ("end", "message"),
    [
        ('{"a" 2},\n{"a": 3}]', r"line 52: this is not valid JSON .*\(byte 507\)"),
        ('{"a": 2\n\n', "line 52: this is not valid JSON .*truncated"),
        ("]", "line 52: this is not valid JSON .*trailing comma"),
        ("2]", "item 51 is not an object"),
        ("2,\n" + '{"a": 1},\n' * 50 + "x]", "line 103: this is not valid JSON"),
    ],
)
def test_a_late_fault_in_an_array_is_placed_from_the_start(end, message):
    Path("in.json").write_bytes(("[\n" + '{"a": 1},\n' * 50 + end).encode())
    with pytest.raises(DataprepError, match=message):
        open_files("in.json")


@pytest.mark.usefixtures("tiny_pieces")
def test_bad_lines_among_pieces():
    Path("in.jsonl").write_text('{"a": 1}\n' * 20 + "oops\n" * 60 + '\n{"a": 2}\n')
    source = open_files("in.jsonl", ReadOptions(bad_rows="reject"))
    assert source.read([ROW]).read_all()[ROW].to_pylist() == [*range(2, 22), 83]
    assert source.unreadable_rows()["line"].to_pylist() == [*map(str, range(21, 81))]


@pytest.mark.parametrize("seed", range(20))
def test_small_files_keep_their_own_rows(monkeypatch, seed):
    monkeypatch.setattr(together, "BLOCK_SIZE", 150)
    random, expected = Random(seed), []
    cells = CELLS | ({'"a\nb"': "a\nb", '5" nail': '5" nail'} if seed % 4 == 0 else {})
    for name in (f"{number:02}.csv" for number in range(20)):
        header = random.choices([("a", "b"), ("b", "a")], [5, 1])[0]
        rows = [
            {key: random.choice([*cells]) for key in header} for _ in range(random.randrange(5))
        ]
        lines = [",".join(each) for each in (header, *(row.values() for row in rows))]
        end = random.choice(["\n", "\r\n", "\r"])
        Path(name).write_bytes((end.join(lines) + random.choice([end, ""])).encode())
        values = [[cells[row["a"]], cells[row["b"]]] for row in rows]
        expected += [[name, number, *row] for number, row in enumerate(values, 2) if any(row)]
    assert read("*.csv", [PATH, ROW, "a", "b"]) == expected


def test_a_quote_does_not_run_into_the_next_file():
    Path("1.csv").write_text('a,b\n1,2\n3,"open\n')
    Path("2.csv").write_text('a,b\nshut",4\n')
    assert read("*.csv", ["a", "b"], bad_rows="reject") == [["1", "2"], ['shut"', "4"]]


def test_the_first_faulty_file_is_the_one_reported():
    Path("1.csv").write_text("a,b\n1,2\n3,4\n5,6,7\n")
    Path("2.csv").write_bytes(b"a,b\n" + b"1,2\n" * 20_000 + b"\xff,2\n")
    with pytest.raises(DataprepError, match=r"1\.csv, line 4: the row has 3 cells"):
        read("*.csv", ["a"])
