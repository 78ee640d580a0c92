import json
import random
from datetime import date

import numpy as np
import pandas as pd
import pytest

from kedro_dataprep.profile import profile, tallies
from kedro_dataprep.steps import apply_recipe
from kedro_dataprep.table.profiles import Lengths, Tally
from tests.support.cases import ZetaEngine
from tests.support.cases.case import RUN_TIME, table_of
from tests.support.project import dataprep

COLUMNS = {
    "Integer": ([1, 2, -3, " 4 ", "n/a", None], (4, 1, 1)),
    "Float": ([1, "2.5", "1e3", ".5", "x", ""], (4, 1, 1)),
    "Bool": (["yes", "No", 0, "TRUE", "maybe", None], (4, 1, 1)),
    "Datetime": (
        ["25/03/2024", "04/03/2024", "2024-01-31", "1 May 24", "31/02/2024", None],
        (4, 1, 1),
    ),
    "Array": ([[1], [], [{"a": 1}], ["x"], "[cut", None], (4, 1, 1)),
    "Map": ([{"a": 1}, {"a": {"c": 2}, "b": 3}, {}, {"b": 1}, "none", None], (4, 1, 1)),
    "String": (["a", "b", 1, 2, " ", None], (5, 0, 1)),
}


def counts(column):
    return column.valid, column.mismatched, column.missing


@pytest.mark.parametrize("wide", [False, True])
def test_each_type_and_its_quality_bar(text, wide, monkeypatch):
    monkeypatch.setattr(tallies, "MOST_GROUPING_SETS", 0 if wide else 24)
    found = profile(text(**{name: values for name, (values, _) in COLUMNS.items()}))
    assert found.rows == 6
    assert {c.name: (c.type, counts(c)) for c in found.columns} == {
        name: (name, bar) for name, (_, bar) in COLUMNS.items()
    }
    assert found.column("Integer").mismatched_examples == (Tally("n/a", 1),)
    assert found.column("Map").keys == (Tally("a", 2), Tally("b", 2))
    dates = found.column("Datetime")
    assert (dates.minimum, dates.maximum, dates.day_first) == ("2024-01-31", "2024-05-01", True)


@pytest.mark.parametrize("wide", [False, True])
def test_googlesql_gives_the_same_profile(text, wide, monkeypatch):
    monkeypatch.setattr(tallies, "MOST_GROUPING_SETS", 0 if wide else 24)
    columns = {name: values for name, (values, _) in COLUMNS.items()}
    columns |= {"day": [date(2024, 1, n) for n in range(1, 7)], "tags": [["a"]] * 6}
    types = {"day": "DATE", "tags": "ARRAY<STRING>"}
    assert profile(table_of(columns, ZetaEngine(RUN_TIME), types)) == profile(
        text(types, **columns)
    )


@pytest.mark.parametrize(
    "codes",
    [["00420", 7001, 9, 12], [89440000000000000001, 1, 2, 3], [*range(20), "GG12", "GG13"]],
)
def test_codes_are_text(text, codes):
    (column,) = profile(text(code=codes)).columns
    assert (column.type, column.mismatched) == ("String", 0)


def test_numbers_agree_with_numpy(text):
    draw = random.Random(1)
    numbers = [round(draw.gauss(50, 20), 1) for _ in range(3000)]
    (column,) = profile(text(x=numbers)).columns
    assert (column.minimum, column.maximum) == (min(numbers), max(numbers))
    assert column.mean == pytest.approx(np.mean(numbers))
    assert column.quartiles == pytest.approx(np.percentile(numbers, [25, 50, 75]))
    edges = [*(bin_.start for bin_ in column.histogram), column.maximum]
    assert [bin_.count for bin_ in column.histogram] == list(np.histogram(numbers, edges)[0])
    assert (column.distinct, column.estimated) == (len(set(numbers)), ())


def test_many_values_give_exact_counts_and_marked_estimates(text):
    (column,) = profile(text(x=[*range(40_000), *[7] * 9, *[2**55 + 1] * 2])).columns
    assert (column.valid, column.distinct, column.maximum) == (40_011, 40_001, 2**55 + 1)
    assert column.top[:2] == (Tally("7", 10), Tally(str(2**55 + 1), 2))
    assert column.quartiles == pytest.approx([10_000, 20_000, 30_000], rel=0.06)
    assert sum(bin_.count for bin_ in column.histogram) == 40_011
    assert set(column.estimated) == {"quartiles", "percentiles", "histogram"}


def test_text_has_lengths_and_patterns(text):
    (column,) = profile(text(sku=["AB-12", "CD-34", "Leeds 7", "CD-34"])).columns
    assert column.lengths == Lengths(5, 5.5, 7)
    assert column.patterns == (Tally("AA-99", 3), Tally("Aa+ 9", 1))
    assert column.top[0] == Tally("CD-34", 2)


def test_a_decimal_comma_is_read_and_a_doubt_is_not_guessed(text):
    found = profile(
        text(a=["1,5", "1.200,25"], b=["1,234", "2,500"], c=["01/02/2024", "03/04/2024"])
    )
    a, b, c = found.columns
    assert (a.type, a.decimal_mark, a.maximum) == ("Float", ",", 1200.25)
    assert [(each.valid, each.maximum) for each in (b, c)] == [(2, None), (2, None)]
    assert "decimal mark" in b.note
    assert "day and month" in c.note


def test_a_stated_type_is_kept_and_an_empty_table_has_columns(text):
    table = apply_recipe(text(n=["a", "b", 1]), "settype col: n type: Integer")
    assert counts(profile(table).columns[0]) == (1, 2, 0)
    empty = profile(apply_recipe(table, "keep row: false"))
    assert (empty.rows, [counts(column) for column in empty.columns]) == (0, [(0, 0, 0)])


def test_an_analysts_first_questions(corpus):
    path = corpus / "ecommerce/all_sessions.csv"
    hits = pd.read_csv(path, dtype=str, keep_default_na=False).replace("", None)
    found = json.loads(dataprep("profile", path).stdout)
    columns = {column["name"]: column for column in found["columns"]}
    assert found["rows"] == len(hits)
    for name in ("channelGrouping", "country"):
        top = {each["value"]: each["count"] for each in columns[name]["top"][:5]}
        assert top == hits[name].value_counts().head(5).to_dict()
    assert columns["totalTransactionRevenue"]["valid"] == hits["totalTransactionRevenue"].count()
    assert {name: each["missing"] for name, each in columns.items()} == hits.isna().sum().to_dict()
    assert {name: each["distinct"] for name, each in columns.items()} == hits.nunique().to_dict()
    days = pd.to_datetime(hits["date"]).dt.date
    assert (columns["date"]["minimum"], columns["date"]["maximum"]) == (
        str(days.min()),
        str(days.max()),
    )
    assert {columns[name]["type"] for name in ("productSKU", "fullVisitorId")} == {"String"}
