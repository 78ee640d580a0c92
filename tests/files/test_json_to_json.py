"""A JSON input's values reach a JSON output as they came."""

import gzip
import json
from datetime import UTC, date, datetime, time
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from kedro_dataprep.engines.duckdb import DuckDBEngine
from kedro_dataprep.steps.recipe import apply_recipe

LINES = (
    '{"n":1.10,"ok":true,"it\'s \\"é\\"":[1.50, "a,\\n"],"o":{"k":-0},"s":"2"}\n'
    '{"n":12345678901234567890123,"ok":null,"it\'s \\"é\\"":[],"o":1e400,"s":"\\"\\n"}\n'
)


@pytest.fixture(autouse=True, params=["small", "large"])
def size(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(DuckDBEngine, "large_source", 1)


def written(files, content, recipe="comment", name="o.jsonl", **datasets):
    Path("in.json").write_text(content)
    files.save(apply_recipe(files.load("in.json"), recipe, datasets), name)
    return Path(name).read_bytes()


def test_untouched_values_keep_their_spelling(files):
    assert written(files, LINES).decode() == LINES
    assert gzip.decompress(written(files, LINES, name="o.jsonl.gz")).decode() == LINES
    assert json.loads(written(files, LINES, name="o.json")) == [
        *map(json.loads, LINES.splitlines())
    ]


def test_many_columns(files):
    line = "{" + ",".join(f'"k{n}":{n}.0' for n in range(600)) + "}\n"
    assert written(files, line).decode() == line


def test_no_rows(files):
    assert written(files, LINES, "keep row: s == 'x'") == b""
    assert json.loads(written(files, LINES, "keep row: s == 'x'", "o.json")) == []


def test_a_value_over_several_lines_takes_one(files):
    assert written(files, '[{"a": [\r\n  1.0,\r\n  " b"\r\n]}]') == b'{"a":[1.0," b"]}\n'


@pytest.mark.parametrize(
    ("recipe", "expected"),
    [
        ("rename mapping: [a,'z']\nsort order: -z", '{"z":10,"b":false}\n{"z":2.50,"b":true}\n'),
        ("keep row: a < 3\nderive value: a * 2 as: 'c'", '{"a":2.50,"c":5.0,"b":true}\n'),
        ("keep row: b\nset col: b value: UPPER(b)", '{"a":2.50,"b":"TRUE"}\n'),
        ("keep row: b\nsettype col: a type: String", '{"a":"2.50","b":true}\n'),
        ("keep row: b\nunion with: more", '{"a":2.50,"b":true}\n{"a":10,"b":null}\n'),
        ("keep row: b\nunion with: text", '{"a":"2.50","b":true}\n{"a":"007","b":null}\n'),
        (
            "join with: more col: x = more.a, b = current_dataset.b"
            " row: current_dataset.a == more.a type: inner",
            '{"x":10,"b":false}\n',
        ),
    ],
)
def test_through_steps(files, recipe, expected):
    Path("more.jsonl").write_text('{"a":10}\n')
    Path("text.csv").write_text("a\n007\n")
    others = {"more": files.load("more.jsonl"), "text": files.load("text.csv")}
    text = '{"a":2.50,"b":true}\n{"a":10,"b":false}\n'
    assert written(files, text, recipe, **others).decode() == expected


def test_one_string_in_any_file_makes_a_column_of_strings(files):
    Path("a1.jsonl").write_text('{"a":1,"b":2}\n')
    Path("a2.jsonl").write_text('{"a":3,"b":4}\n' * 100_000 + '{"a":"x","b":6}\n')
    files.save(files.load("a?.jsonl"), "o.jsonl")
    assert Path("o.jsonl").read_text().startswith('{"a":"1","b":2}\n{"a":"3","b":4}\n')


def test_typed_columns_beside_them(files):
    typed = {
        "d": [date(2024, 2, 29)],
        "t": [time(1, 2, 3)],
        "m": [datetime(2024, 2, 29, 1, 2, 3, tzinfo=UTC)],
        "x": [Decimal("1.25")],
        "f": [0.1],
        "l": [[{"k": "v"}]],
        "e": [""],
    }
    pq.write_table(pa.table(typed), "t.parquet")
    line = written(files, '{"a":1}\n', "union with: t", t=files.load("t.parquet")).splitlines()[1]
    assert line == (
        b'{"a":null,"d":"2024-02-29","t":"01:02:03","m":"2024-02-29 01:02:03+00","x":1.25,'
        b'"f":0.1,"l":[{"k":"v"}],"e":""}'
    )


def test_other_formats_hold_text(files):
    assert written(files, '{"a":1.10,"b":true}\n', name="o.csv") == b"a,b\n1.10,true\n"
    written(files, '{"a":1.10,"b":true}\n', name="o.parquet")
    assert pq.read_table("o.parquet").to_pylist() == [{"a": "1.10", "b": "true"}]
