"""A large source is worked on per distinct value. That must never change a result."""

import math
import random
from contextlib import closing
from dataclasses import replace

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import kedro_dataprep as dp
from kedro_dataprep.engines.duckdb import DuckDBEngine, detour, repeats
from kedro_dataprep.engines.duckdb.per_value import stream
from kedro_dataprep.engines.files import reader
from kedro_dataprep.engines.files.settings import FileSettings
from kedro_dataprep.engines.files.tables import load_table, save_table
from kedro_dataprep.engines.memory import ArrowSource
from kedro_dataprep.engines.run import Run
from kedro_dataprep.steps import apply_recipe
from tests.support.cases.case import RUN_TIME

RECIPES = {
    "cleaning": """
        set col: city value: UPPER(TRIM($col))
        dateformat col: day type: custom format: 'yyyy-MM-dd'
        derive value: MERGE([city, qty, day], ', ') as: 'label'
        rule type: inRange col: qty min: 1 max: 8 action: reject tolerance: '90%'
        rule type: notMissing col: city
        drop col: id
    """,
    "lookups": """
        join with: cities on: city
        derive value: qty * rate as: 'total'
        delete row: total > 9
    """,
    "typed columns": """
        lookup with: cities col: city
        derive value: qty > 3 as: 'is_big'
        derive value: SQRT(qty) as: 'root'
        derive value: DATEADD(day, 1, day) as: 'next'
        derive value: LEN(city) as: 'length'
        drop col: id
    """,
    "repeated keys": "lookup with: twice col: city",
    "unique values": """
        derive value: MERGE([id, city]) as: 'key'
        rule type: notMatch col: key pattern: '77' action: reject
        set col: city value: LOWER($col)
    """,
    "a window": "set col: city value: TRIM($col)\nkeep row: ROWNUMBER() < 4 group: city",
    "whole columns": """
        derive value: qty * 1.5 - MAX(qty * 1.5) as: 'below'
        derive value: MIN(city) as: 'first'
        keep row: below < AVERAGE(below)
        derive value: DATEDIF(MINDATE(day), day, day) + SUMIF(qty, city == 'nowhere') as: 'none'
        derive value: COUNT() as: 'kept'
    """,
    "dates after other steps": """
        lookup with: twice col: city
        derive value: DATEADD(day, qty, day) as: 'due'
        select values: [city,'city'], [qty,'qty'], [day,'day'], [due,'due']
        deduplicate
        derive value: PREV(qty, 1) as: 'before'
        keep row: before > 2
        rule type: valid col: qty dataType: Integer action: reject
        dateformat col: day type: custom format: 'd MMM yyyy'
    """,
    "dates after grouping": "drop col: id\ndeduplicate\nderive value: YEAR(day) + qty",
    "dates after an outer join": """
        join with: cities on: city type: outer
        derive value: IFNULL(YEAR(day), 0)
    """,
    "an aggregate twice": """
        derive value: qty - MAX(qty)
        valuestocols col: city
        derive value: qty + MAX(qty)
    """,
    "groups": "keep row: qty > 2\ngroupby group: city value: SUM(qty),COUNTDISTINCT(id)",
    "windows between other steps": """
        keep row: qty > 1
        dateformat col: day type: custom format: 'yyyy-MM-dd'
        derive value: ROLLINGSUM(qty * 900000000000001, 9, 0) group: city order: day
        derive value: MEDIAN(qty) group: city
        rule type: unique col: city,qty,day keep: last action: reject tolerance: '90%'
        set col: city value: FILL(city)
        derive value: MERGE([id, city, $sourcerownumber])
    """,
    "rules on branches": """
        rule type: unique col: id
        keep row: qty > 2
        rule type: unique col: city,qty
        rule type: inRange col: qty metric: average group: city min: 6
        dateformat col: day type: custom format: 'yyyy-MM-dd'
        rule type: implies col: qty source: day
        groupby group: city value: COUNT()
    """,
    "a sort after repeated keys": "join with: twice on: city\nsort order: -qty",
    "rows repeated twice over": """
        lookup with: twice col: city
        derive value: [id, qty] as: 'both'
        flatten col: both
    """,
    "a window that keeps no row": "keep row: ROWNUMBER() < 1",
    "an error in a row that is gone": "keep row: qty < 3\nderive value: qty * 4000000000000000000",
    "no rows": "keep row: city == 'nowhere'",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    draw, folder = random.Random(3), tmp_path_factory.mktemp("per_value")
    lines = ["id,city,qty,day"]
    for n in range(3000):
        city = draw.choice(["Oslo", " Oslo", '"Rio, RJ"', '"say ""Bo"""', "Łódź", ""])
        qty = draw.choices([draw.randrange(10), "many", ""], [96, 2, 2])[0]
        day = f"{draw.randint(1, 12 if n < 2900 else 28):02}/{draw.randint(1, 12):02}/2024"
        lines.append(f"{n},{city},{qty},{day}")
    (folder / "in.csv").write_text("\n".join(lines), encoding="utf-8")
    (folder / "cities.csv").write_text('city,rate\nOslo,1.5\n"Rio, RJ",2\n')
    (folder / "twice.csv").write_text("city,rate\nOslo,1\nOslo,2\n")
    return folder


def stored(path):
    rows = pq.read_table(path)
    return list(zip(rows.schema.names, rows.schema.types, strict=True)), rows.to_pylist()


def results(folder, recipe, output):
    def settings(name, **more):
        return FileSettings.of({"path": str(folder / name), **more})

    with closing(Run(RUN_TIME)) as run:
        table, *others = (load_table(settings(f"{n}.csv"), run) for n in ("in", "cities", "twice"))
        table = apply_recipe(table, recipe, dict(zip(("cities", "twice"), others, strict=True)))
        rejected = {"path": str(folder / "rejected.csv")}
        outcome = save_table(table, settings(output, rejected=rejected), run)
    # A sum of floats depends on their order.
    columns = [replace(column, mean=None) for column in outcome.profile.columns]
    return (
        (folder / output).read_text("utf-8")
        if "parquet" not in output
        else stored(folder / output),
        (folder / "rejected.csv").read_text("utf-8"),
        replace(outcome, seconds=0, profile=columns),
    )


@pytest.mark.parametrize("name", RECIPES)
@pytest.mark.parametrize(
    ("output", "most_entries", "spared"),
    [("out.csv", 10**6, 2), ("out.jsonl", 400, 99), ("out.parquet", 900, 2)],
)
def test_the_same_rows_rejects_findings_and_profile(
    folder, name, output, most_entries, spared, monkeypatch
):
    by_row = results(folder, RECIPES[name], output)
    monkeypatch.setattr(DuckDBEngine, "large_source", 10_000)
    monkeypatch.setattr(reader, "BLOCK_SIZE", 8000)
    monkeypatch.setattr(stream, "ROWS_A_BATCH", 700)
    monkeypatch.setattr(stream, "MOST_ENTRIES", most_entries)
    monkeypatch.setattr(detour, "FEWEST_SPARED", spared)
    assert results(folder, RECIPES[name], output) == by_row


def test_a_window_is_given_only_the_columns_that_it_needs(folder, monkeypatch):
    monkeypatch.setattr(DuckDBEngine, "large_source", 10_000)
    monkeypatch.setattr(detour, "FEWEST_SPARED", 2)
    windows, execute = [], DuckDBEngine.execute

    def watched(engine, program, place):
        if any("LAG(" in block.sql for block in program.blocks):
            windows.append(" ".join(program.leaves[0].columns.values()))
        return execute(engine, program, place)

    monkeypatch.setattr(DuckDBEngine, "execute", watched)
    results(folder, "derive value: PREV(qty, 1)", "out.csv")
    assert windows == ["qty_1 ordinal_1"]


def test_a_removed_value_is_nowhere_in_a_parquet_file(folder, monkeypatch):
    monkeypatch.setattr(DuckDBEngine, "large_source", 10_000)
    results(folder, "delete row: city == 'Łódź'\ndrop col: id", "out.parquet")
    city = pq.read_table(folder / "out.parquet", read_dictionary=["city"])["city"].combine_chunks()
    assert set(city.dictionary.to_pylist()) == {"Oslo", " Oslo", "Rio, RJ", 'say "Bo"'}


def test_rows_that_a_window_rejects_keep_their_order(folder):
    _, rejected, _ = results(
        folder, "rule type: unique col: day action: reject tolerance: '100%'", "out.csv"
    )
    ids = [int(line.partition(",")[0]) for line in rejected.splitlines()[1:]]
    assert len(ids) > 2000 and ids == sorted(ids)


@pytest.fixture(params=[1, DuckDBEngine.large_source], ids=["large", "small"])
def hold(request, monkeypatch):
    monkeypatch.setattr(DuckDBEngine, "large_source", request.param)
    monkeypatch.setattr(detour, "FEWEST_SPARED", 2)
    return lambda **columns: dp.from_pandas(pd.DataFrame(columns))


def test_a_window_does_not_fail_for_a_row_that_is_then_removed(hold):
    table = hold(k=[1, 2], v=[1, 2**63 - 1])
    rows = apply_recipe(table, "derive value: PREV(v, 1) + v as: 'both'\nkeep row: k != 2")
    assert rows.to_arrow().to_pylist() == [{"k": 1, "v": 1, "both": None}]


def test_cells_are_spelt_alike_at_any_size(hold, tmp_path):
    table = hold(flat=["Apt #4"] * 9, data=[b""] * 9, x=[math.inf] * 9)
    dp.write(apply_recipe(table, "set col: x value: -($col - $col)"), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "flat,data,x\n" + '"Apt #4",,nan\n' * 9


def test_a_rule_quotes_different_values_of_rows_that_have_no_numbers(hold, tmp_path):
    table = apply_recipe(hold(v=list("abc") * 30), "rule type: equal col: v value: 'z'")
    (finding,) = dp.write(table, tmp_path / "out.csv").findings
    assert finding.examples == ("a", "b", "c")


def test_a_column_that_cannot_be_read_does_no_harm_if_it_is_dropped(hold, tmp_path):
    rows = pa.table({"n": ["1", "2"], "at": pa.array([1, 1001], pa.timestamp("ns"))})
    pq.write_table(rows, tmp_path / "in.parquet")
    table = apply_recipe(dp.read(tmp_path / "in.parquet"), "drop col: at\nset col: n value: n * 2")
    assert table.to_arrow().to_pylist() == [{"n": 2}, {"n": 4}]


def test_only_a_key_is_looked_up_if_it_has_very_many_values(monkeypatch):
    monkeypatch.setattr(repeats, "MOST_VALUES", 1000)
    monkeypatch.setattr(repeats, "BYTES_A_KEY", 1)
    draw = random.Random(5)
    many = [str(draw.randrange(8000)) for _ in range(3000)]
    columns = {"key": many, "price": many, "day": [each[-1] for each in many]}
    source = ArrowSource(pa.table(columns | {"order": [str(n // 2) for n in range(3000)]}))
    found = repeats.repeats_in(source, [*columns, "order"], keys=["key", "order"])
    assert set(found.values) == {"key", "day"}
