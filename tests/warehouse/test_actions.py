"""Each publishing action means the same in both warehouses, and is all or nothing."""

from datetime import UTC, date, datetime, time
from decimal import Decimal

import aiohttp
import pandas as pd
import pyarrow as pa
import pytest
import requests
from kedro.io import DatasetError

from kedro_dataprep.engines.files.storage import Disk
from kedro_dataprep.engines.memory import ArrowSource
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.steps.recipe import apply_recipe
from tests.support.warehouses import Embedded

OLD = {"id": [1, 2], "name": ["one", "two"], "note": ["a", "b"]}
NEW = {"name": ["TWO", "THREE"], "ID": [2, 3]}
OLD_ROWS = [{"id": 1, "name": "one", "note": "a"}, {"id": 2, "name": "two", "note": "b"}]
FITTED = [{"id": 2, "name": "TWO", "note": None}, {"id": 3, "name": "THREE", "note": None}]
AS_GIVEN = [{"name": "THREE", "ID": 3}, {"name": "TWO", "ID": 2}]
AFTER = {
    "append": [OLD_ROWS[0], FITTED[0], OLD_ROWS[1], FITTED[1]],
    "truncate": FITTED,
    "drop": AS_GIVEN,
    "merge": [OLD_ROWS[0], {"id": 2, "name": "TWO", "note": "b"}, FITTED[1]],
    "create": OLD_ROWS,
}
each_action = pytest.mark.parametrize("action", AFTER)


def output(warehouse, action):
    return warehouse.entry("out", action=action, keys=["id"] if action == "merge" else [])


def prepared(warehouse):
    warehouse.put("out", OLD)
    warehouse.put("new", NEW)
    return warehouse.entry("new").load()


def in_memory(warehouse, rows, **options):
    return warehouse.run.scan(ArrowSource(pa.table(rows), **options))


def is_publishing(job):
    query = job.get("query", {})
    named = query.get("destinationTable", {}).get("tableId", "").startswith("out")
    return named or ".out`" in query.get("query", "")


@each_action
def test_an_action_against_existing_rows(warehouse, action):
    warehouse.run.time = datetime(2024, 9, 16, 3, tzinfo=UTC)
    (entry := output(warehouse, action)).save(prepared(warehouse))
    assert warehouse.rows("out") == AFTER[action]
    assert (entry.outcome.rows_out, entry.outcome.published) == (2, True)
    if action == "create":
        assert warehouse.rows("out_20240916_030000") == AS_GIVEN
        assert entry.load().names == ["name", "ID"]


@each_action
def test_an_action_makes_a_table_and_its_dataset_when_there_is_none(warehouse, action):
    entry = output(warehouse, action)
    assert not entry.exists()
    entry.save(pd.DataFrame(NEW))
    assert entry.exists()
    assert warehouse.rows("out") == AS_GIVEN


@each_action
def test_a_failure_in_the_recipe_leaves_the_old_rows(warehouse, action):
    prepared(warehouse)
    sql = f"SELECT name, DIV(6, 3 - ID) AS id FROM {warehouse.name('new')}"
    with pytest.raises(DatasetError, match="zero"):
        output(warehouse, action).save(warehouse.entry(sql=sql).load())
    assert warehouse.rows("out") == OLD_ROWS


@each_action
def test_a_failure_half_way_through_publishing_to_bigquery(cloud, traffic, action):
    def spoilt(job, send):
        if is_publishing(job):
            fails = "IF(c0 = 'THREE', ERROR('half way'), c0) AS"
            job["query"]["query"] = job["query"]["query"].replace("c0 AS", fails, 1)
        return send()

    traffic.on_job = spoilt
    with pytest.raises(DatasetError, match="half way"):
        output(cloud, action).save(prepared(cloud))
    assert cloud.rows("out") == OLD_ROWS
    assert {table.table_id for table in cloud.client.list_tables(cloud.dataset)} == {"new", "out"}


@each_action
def test_a_failure_half_way_through_publishing_a_file(embedded, tmp_path, monkeypatch, action):
    def full(storage, staged, url, **options):
        raise DataprepError("No space left on device")

    table = prepared(embedded)
    monkeypatch.setattr(Disk, "put", full)
    with pytest.raises(DatasetError, match="No space"):
        output(embedded, action).save(table)
    assert embedded.rows("out") == OLD_ROWS
    assert {p.name for p in tmp_path.rglob("*") if p.is_file()} == {"new.parquet", "out.parquet"}


@each_action
def test_a_lost_reply_from_bigquery_lands_the_rows_once(cloud, traffic, action):
    def lose_first_reply(job, send):
        reply = send()
        if is_publishing(job) and sum(map(is_publishing, traffic.jobs)) == 1:
            raise requests.ConnectionError("reset by peer")
        return reply

    traffic.on_job = lose_first_reply
    output(cloud, action).save(prepared(cloud))
    assert sum(map(is_publishing, traffic.jobs)) == 2
    assert cloud.rows("out") == AFTER[action]
    assert len(list(cloud.client.list_tables(cloud.dataset))) == 2 + (action == "create")


@each_action
def test_a_lost_reply_from_a_bucket_lands_the_rows_once(bucket, monkeypatch, action):
    warehouse = Embedded({"root": bucket, "project": "embedded"})
    table, request, lost = prepared(warehouse), aiohttp.ClientSession._request, []

    async def lose_first_reply(session, method, url, **options):
        reply = await request(session, method, url, **options)
        if "/upload/" in str(url) and not lost:
            lost.append(reply.release())
            raise aiohttp.ClientConnectionError("reset by peer")
        return reply

    monkeypatch.setattr(aiohttp.ClientSession, "_request", lose_first_reply)
    output(warehouse, action).save(table)
    assert lost
    assert warehouse.rows("out") == AFTER[action]


def test_the_sql_of_every_action_is_googlesql(cloud, traffic):
    table = prepared(cloud)
    traffic.check_with_zetasql()
    for action in ("truncate", "merge", "append", "drop"):
        output(cloud, action).save(table)
    assert sum(map(is_publishing, traffic.jobs)) == 4


def test_truncate_keeps_the_settings_of_a_bigquery_table(cloud):
    table = prepared(cloud)
    (stored := cloud.client.get_table(cloud.name("out"))).description = "Kept"
    cloud.client.update_table(stored, ["description"])
    output(cloud, "truncate").save(table)
    assert cloud.client.get_table(cloud.name("out")).description == "Kept"


@pytest.mark.parametrize(
    ("action", "rows", "message"),
    [
        ("merge", {"id": [5, 2, 5]}, "2 rows share a key.*'5'"),
        ("merge", {"id": [5, None]}, "key is missing in 1 row"),
        ("append", {"id": [3], "colour": ["red"]}, "no column 'colour'.*action: drop"),
        ("truncate", {"id": [date(2024, 1, 1)]}, "is INT64, not DATE"),
        ("append", {"id": [3.0, 2.6]}, "'2.6'"),
        ("append", {"id": ["3", "0x1F"]}, "'0x1F'"),
    ],
)
def test_rows_that_do_not_fit_are_refused(warehouse, action, rows, message):
    warehouse.put("out", OLD)
    warehouse.put("new", rows)
    with pytest.raises(DatasetError, match=message):
        output(warehouse, action).save(warehouse.entry("new").load())
    assert warehouse.rows("out") == OLD_ROWS


@pytest.mark.parametrize("recipe", ["set col: id value: id * 1", "comment comment: 'as text'"])
def test_decimals_for_a_column_of_integers_blame_the_table(warehouse, recipe):
    warehouse.put("out", OLD)
    table = apply_recipe(in_memory(warehouse, {"id": ["2.5"]}, untyped=True), recipe)
    message = r"(?m)^1 value of id .* id of \S*out is INT64.*`settype col: id type: Float`.*drop"
    with pytest.raises(DatasetError, match=message):
        output(warehouse, "append").save(table)
    assert warehouse.rows("out") == OLD_ROWS


def test_text_takes_the_types_of_the_table_that_it_joins(warehouse):
    warehouse.put("out", {"id": [1], "day": [date(2024, 1, 1)], "code": ["007"]})
    text = {"id": ["2"], "day": ["2024-02-29"], "code": ["008"]}
    output(warehouse, "append").save(in_memory(warehouse, text, untyped=True))
    assert warehouse.rows("out")[1] == {"id": 2, "day": date(2024, 2, 29), "code": "008"}


@pytest.mark.filterwarnings("error:Retrieving Arrow record batches")
def test_values_cross_unchanged_and_arrays_keep_their_elements(warehouse):
    row = {
        "id": 9007199254740993,
        "text": "NA",
        "money": Decimal("12345678901234567890.123456789"),
        "ratio": 0.1,
        "flag": False,
        "day": date(2024, 2, 29),
        "clock": time(1, 2, 3),
        "local": datetime(2024, 2, 29, 1, 2, 3, 4),
        "moment": datetime(2024, 2, 29, 1, 2, 3, tzinfo=UTC),
        "raw": b"\x00\xff",
        "tags": ["red", "blue"],
        "parts": [{"code": "p", "sizes": [1, 2]}],
    }
    if getattr(warehouse, "is_emulated", False):
        del row["raw"]  # the emulator cannot load bytes from Parquet
    nothing = dict.fromkeys(row)
    for each in (row, nothing):
        rows = pa.Table.from_pylist([each], pa.Table.from_pylist([row]).schema)
        output(warehouse, "append").save(in_memory(warehouse, rows))
    warehouse.entry("copy").save(warehouse.entry("out").load())
    expected = [row, nothing | {"tags": [], "parts": []}]
    assert warehouse.rows("copy") == expected
    read = warehouse.entry("copy").load().to_arrow().sort_by("id")
    assert read.to_pylist() == expected


def test_forbidden_names_are_mapped_and_reported(warehouse):
    names = ["emp.var.rate", "emp_var_rate", "a", "A", "Café au lait", "_TABLE_x", "x`; DROP"]
    stored = ["emp_var_rate_2", "emp_var_rate", "a", "A_2", "Café au lait", "x_TABLE_x", "x__ DROP"]
    entry = output(warehouse, "append")
    for _ in range(2):
        entry.save(in_memory(warehouse, {name: [place] for place, name in enumerate(names)}))
    assert warehouse.rows("out") == [{name: place for place, name in enumerate(stored)}] * 2
    (finding,) = (each for each in entry.outcome.findings if each.subject == "column names")
    assert "'emp.var.rate' as 'emp_var_rate_2'" in finding.message


def test_rules_reject_rows_and_gate_publishing(warehouse, tmp_path):
    warehouse.put("in", {"id": [1, 2, 3], "age": [30, 17, 40]})
    table = warehouse.entry("in").load()
    adults = apply_recipe(table, "rule type: formula value: age >= 18 action: reject")
    warehouse.entry("out", rejected={"table": warehouse.name("bad")}).save(adults)
    assert [row["id"] for row in warehouse.rows("out")] == [1, 3]
    assert [(row["id"], row["age"]) for row in warehouse.rows("bad")] == [("2", "17")]
    warehouse.entry("out", rejected={"path": str(tmp_path / "bad.csv")}).save(adults)
    assert (tmp_path / "bad.csv").read_text().startswith("id,age,_reason\n2,17,")

    entry = warehouse.entry("out")
    with pytest.raises(DatasetError, match="age"):
        entry.save(apply_recipe(table, "rule type: formula value: age >= 18 action: fail"))
    assert not entry.outcome.published
    assert [row["id"] for row in warehouse.rows("out")] == [1, 3]


def test_an_output_with_no_rows_keeps_its_columns(warehouse):
    prepared(warehouse)
    nothing = warehouse.entry(sql=f"SELECT * FROM {warehouse.name('new')} WHERE FALSE").load()
    output(warehouse, "drop").save(nothing)
    assert warehouse.read("out").to_pydict() == {"name": [], "ID": []}
