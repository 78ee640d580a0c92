import gzip
import io
import json
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from kedro_dataprep.engines.files.destination import Destination
from kedro_dataprep.errors import BusyError, DataprepError
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.table import kinds

STOCK = {"item": ["bolt", 'a "b", c'], "qty": [1, None]}
AS_CSV = b'item,qty\nbolt,1\n"a ""b"", c",\n'
AS_ROWS = [{"item": "bolt", "qty": 1}, {"item": 'a "b", c', "qty": None}]


def rejecting(table, column, value):
    scope = Scope(table)
    condition = f"IF({table.column(column).slot} = '{value}', 'no {value}', NULL)"
    reason = scope.column("reason", Value(condition, kinds.TEXT))
    return scope.table.rejecting(reason.slot)


def test_every_format(files, place):
    names = ["o.csv", "o.csv.gz", "o.json", "o.jsonl", "o.jsonl.gz", "o.parquet", "o.tsv"]
    for name in names:
        assert files.save(STOCK, place / name).location == place / name
    assert place.names() == names
    assert place.read("o.csv") == gzip.decompress(place.read("o.csv.gz")) == AS_CSV
    assert place.read("o.tsv") == b'item\tqty\nbolt\t1\n"a ""b"", c"\t\n'
    assert json.loads(place.read("o.json")) == AS_ROWS
    assert list(map(json.loads, place.read("o.jsonl").splitlines())) == AS_ROWS
    assert gzip.decompress(place.read("o.jsonl.gz")) == place.read("o.jsonl")
    assert pq.read_table(io.BytesIO(place.read("o.parquet"))).to_pylist() == AS_ROWS


def test_no_rows(files):
    nothing = pa.table(STOCK).slice(0, 0)
    for name in ("o.csv", "o.csv.gz", "o.json", "o.jsonl", "o.parquet"):
        files.save(nothing, name)
    assert Path("o.csv").read_bytes() == gzip.decompress(Path("o.csv.gz").read_bytes())
    assert Path("o.csv").read_bytes() == b"item,qty\n"
    assert json.loads(Path("o.json").read_text()) == []
    assert Path("o.jsonl").read_bytes() == b""
    assert pq.read_table("o.parquet").equals(nothing)


def test_names_that_differ_only_by_case(files):
    files.save({"id": [1], "ID": [2]}, "o.csv")
    assert Path("o.csv").read_text() == "id,ID\n1,2\n"
    with pytest.raises(DataprepError, match="'id' and 'ID' differ only by case"):
        files.save({"id": [1], "ID": [2]}, "o.parquet")


def test_json_has_no_infinity(files):
    with pytest.raises(DataprepError, match="ratio: JSON cannot hold 1 infinite or NaN value"):
        files.save({"ratio": [1.5, float("inf")]}, "o.jsonl")
    assert not Path("o.jsonl").exists()


def test_timestamps(files):
    assert files.save(STOCK, "o_<timestamp>.csv").location == "o_20250310_143005.csv"
    assert files.save(STOCK, "<timestamp:yyyy/MM>/o.csv").location == "2025/03/o.csv"
    assert Path("2025/03/o.csv").read_bytes() == AS_CSV


def test_append_then_replace(files, place):
    for action, ids, expected in [
        ("append", [1, 2], b"id\n1\n2\n"),
        ("append", [3], b"id\n1\n2\n3\n"),
        ("replace", [4], b"id\n4\n"),
    ]:
        files.save({"id": ids}, place / "o.csv", action=action)
        assert place.read("o.csv") == expected
    assert place.names() == ["o.csv"]


def test_create_never_overwrites(files, place):
    place.write({"o.csv": "old"})
    locations = [files.save(STOCK, place / "o.csv", action="create").location for _ in range(2)]
    assert locations == [place / "o_1.csv", place / "o_2.csv"]
    assert [place.read(name) for name in place.names()] == [b"old", AS_CSV, AS_CSV]


@pytest.mark.parametrize("name", ["o.csv", "o.tsv.gz", "o.jsonl", "o.jsonl.gz", "o.parquet"])
def test_append_matches_by_name(files, place, name):
    files.save({"a": ["1"], "b": ["2"]}, place / name)
    files.save({"b": ["x\ny"], "a": [None]}, place / name, action="append")
    files.save(pa.table({"b": ["-"], "a": ["-"]}).slice(0, 0), place / name, action="append")
    with pytest.raises(DataprepError, match="cannot append rows that lack 'b' and add 'c'"):
        files.save({"a": ["1"], "c": ["2"]}, place / name, action="append")
    assert files.rows(place / name) == [["a", "b"], ["1", "2"], [None, "x\ny"]]
    assert place.names() == [name]


def test_append_quotes_as_a_fresh_write_does(files):
    for _ in range(2):
        files.save({"a": ["#1", "x"], "b": ['5"', "no. #2"]}, "o.csv", action="append")
    assert Path("o.csv").read_bytes() == b"a,b\n" + b'"#1","5"""\nx,"no. #2"\n' * 2


@pytest.mark.parametrize("block_size", [4, 1000])
@pytest.mark.parametrize(
    ("a", "b", "lines"),
    [
        ([None], [None], b",\n"),
        ([None, "1", None, "x\ny", None], [None] * 5, b',\n1,\n,\n"x\ny",\n,\n'),
    ],
)
def test_append_keeps_rows_of_empty_cells(files, monkeypatch, block_size, a, b, lines):
    monkeypatch.setattr("kedro_dataprep.engines.files.reader.BLOCK_SIZE", block_size)
    Path("o.csv").write_bytes(b"a,b\n7,8\n")
    columns = {"a": pa.array(a, pa.string()), "b": pa.array(b, pa.string())}
    files.save(columns, "o.csv", action="append")
    assert Path("o.csv").read_bytes() == b"a,b\n7,8\n" + lines


def test_append_follows_the_old_layout(files):
    Path("o.csv").write_bytes(b"QTY;item;\r\n7;nut;")
    files.save({"item": ["a;b"], "qty": [1]}, "o.csv", action="append")
    assert Path("o.csv").read_bytes() == b'QTY;item;\r\n7;nut;\r\n1;"a;b";\r\n'


@pytest.mark.parametrize(
    ("old", "message"), [(b'item,qty\nnut,"2', "quote"), (b"item,qty\ncaf\xe9,2\n", "not utf-8")]
)
def test_append_refuses_a_file_that_would_garble_the_new_rows(files, old, message):
    Path("o.csv").write_bytes(old)
    with pytest.raises(DataprepError, match=message):
        files.save(STOCK, "o.csv", action="append")
    assert Path("o.csv").read_bytes() == old


def decimals(*texts):
    return [Decimal(text) for text in texts]


@pytest.mark.parametrize(
    ("old", "new", "stored", "values"),
    [
        (decimals("10.25"), decimals("2.5"), pa.decimal128(4, 2), decimals("10.25", "2.5")),
        (decimals("9.0"), [6, None], pa.decimal128(2, 1), [*decimals("9", "6"), None]),
        (pa.array([1], pa.int32()), [2], pa.int32(), [1, 2]),
        ([1], decimals("2.0"), pa.int64(), [1, 2]),
        ([0.5], decimals("0.1"), pa.float64(), [0.5, 0.1]),
        ([0.5], [10**15], pa.float64(), [0.5, 1e15]),
        (decimals("9.0"), decimals("121.0"), pa.decimal128(4, 1), decimals("9", "121")),
        (decimals("10.25"), decimals("0.125"), pa.decimal128(5, 3), decimals("10.25", "0.125")),
        (decimals("9.5"), [2**63 - 1], pa.decimal128(21, 1), [Decimal("9.5"), 2**63 - 1]),
        ([6], decimals("0.25"), pa.decimal128(22, 2), decimals("6", "0.25")),
        (pa.array([1], pa.int32()), [2**40], pa.int64(), [1, 2**40]),
        (decimals("0.1", "0.000000001"), [1e300], pa.float64(), [0.1, 1e-9, 1e300]),
        ([3], [0.5], pa.float64(), [3.0, 0.5]),
        (pa.array([0.5], pa.float32()), [1 / 3], pa.float64(), [0.5, 1 / 3]),
        (
            pa.array([7], pa.decimal128(38, 0)),
            decimals("0.5"),
            pa.decimal128(38, 1),
            decimals("7", "0.5"),
        ),
        (
            [[{"n": Decimal("1.5")}]],
            [[{"n": Decimal("20.25")}]],
            pa.list_(pa.struct({"n": pa.decimal128(4, 2)})),
            [[{"n": Decimal("1.5")}], [{"n": Decimal("20.25")}]],
        ),
        (
            [decimals("1.25"), None, []],
            [None, [0.1234567, None]],
            pa.list_(pa.float64()),
            [[1.25], None, [], None, [0.1234567, None]],
        ),
        ([[1]], pa.array([[]], pa.list_(pa.string())), pa.list_(pa.int64()), [[1], []]),
        (
            pa.array([[1]], pa.large_list(pa.int8())),
            [[-300]],
            pa.list_(pa.int64()),
            [[1], [-300]],
        ),
        (
            [{"a": 1, "b": "x"}, None],
            [{"a": 0.5}],
            pa.struct({"a": pa.float64(), "b": pa.string()}),
            [{"a": 1, "b": "x"}, None, {"a": 0.5, "b": None}],
        ),
    ],
)
def test_append_widens_parquet_numbers_only_if_they_need_it(files, old, new, stored, values):
    pq.write_table(pa.table({"price": old}), "o.parquet")
    files.save({"price": new}, "o.parquet", action="append")
    column = pq.read_table("o.parquet")["price"]
    assert (column.type, column.to_pylist()) == (stored, values)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (decimals("1.5"), ["1"], "append STRING to 'price'"),
        ([[1]], [["007"]], "STRING is not INT64"),
        ([{"a": 1}], [{"a": 2, "b": 3}], "no member 'b'"),
        ([2**53 + 1], [0.5], "values of 'price' do not fit one type"),
        ([0.5], decimals("1234567890.123456789"), "values of 'price' do not fit one type"),
        (decimals("9" * 38), decimals("0.5"), "values of 'price' do not fit one type"),
    ],
)
def test_append_to_parquet_changes_no_value(files, old, new, message):
    pq.write_table(pa.table({"price": old}), "o.parquet")
    with pytest.raises(DataprepError, match=message):
        files.save({"price": new}, "o.parquet", action="append")
    assert pq.read_table("o.parquet")["price"].to_pylist() == old


def test_of_two_appends_at_once_one_is_refused(files, place):
    place.write({"o.csv": "id\n1\n"})

    def append(number, meanwhile=lambda: None):
        with Destination(place / "o.csv", action="append").staged() as staged:
            staged.path.write_text(f"id\n{number}\n")
            staged.prepare()
            meanwhile()
            staged.commit()

    with pytest.raises(BusyError, match="Another run is writing"):
        append(2, meanwhile=lambda: append(3))
    assert place.read("o.csv") == (b"id\n1\n3\n" if "://" in place.root else b"id\n1\n")


def test_an_output_that_the_input_would_match(files, place):
    place.write({"in/a.csv": "a\n1\n"})
    for pattern in ("in/*.csv", "in", "**/*.csv"):
        table = files.load(place / pattern)
        with pytest.raises(DataprepError, match="next run would read this run's output"):
            files.save(table, place / "in/out.csv")
        with pytest.raises(DataprepError, match="next run would read this run's output"):
            files.save(table, place / "out.parquet", rejected={"path": place / "in/bad.csv"})
    assert place.names() == ["in/a.csv"]


def test_rejects_of_several_steps_combine_by_name_and_do_not_linger(files, place):
    rejected = {"path": place / "bad.csv"}
    Path("in.csv").write_text("item,qty\nbolt,1\nnut,2\npin,3\n")
    table = rejecting(files.load("in.csv"), "item", "nut")
    table = rejecting(table.with_columns([table.column("qty")]), "qty", "3")
    outcome = files.save(table, place / "o.csv", rejected=rejected)
    assert (outcome.rows_rejected, outcome.rejected_location) == (2, place / "bad.csv")
    assert place.read("o.csv") == b"qty\n1\n"
    header = b"item,qty,_file,_row,_reason\n"
    assert place.read("bad.csv") == header + b"nut,2,in.csv,3,no nut\n,3,in.csv,4,no 3\n"
    files.save(rejecting(files.load("in.csv"), "item", "cog"), place / "o.csv", rejected=rejected)
    assert place.read("bad.csv") == header


@pytest.mark.parametrize(
    ("path", "settings", "message"),
    [
        ("o/*.csv", {}, "an output is one file"),
        ("o.xlsx", {}, "Cannot write the workbook"),
        ("o.json", {"action": "append"}, "Name a .jsonl file"),
        ("o.parquet.gz", {}, "compressed already"),
        ("o.csv", {"action": "apend"}, "Did you mean 'append'"),
        ("o.csv", {"encoding": "cp1252"}, "outputs are UTF-8"),
        ("o.csv", {"rejected": {"path": "./o.csv"}}, "both go to o.csv"),
        ("s3://bucket/o.csv", {}, "Cannot use s3:// URLs"),
        (".", {}, "it is a folder"),
    ],
)
def test_mistakes(files, path, settings, message):
    with pytest.raises(DataprepError, match=message):
        files.save(STOCK, path, **settings)
    assert not list(Path().iterdir())
