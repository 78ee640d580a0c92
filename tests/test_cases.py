"""Run every case on DuckDB, and have ZetaSQL evaluate its GoogleSQL to the same result."""

import json
import re
from contextlib import closing
from decimal import Decimal

import pytest

from kedro_dataprep.engines.duckdb import DuckDBEngine, detour, repeats
from kedro_dataprep.engines.tolerance import Tolerance
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.table import kinds
from kedro_dataprep.table.arrow import kind_of
from tests.support.cases import ZetaEngine, all_cases
from tests.support.cases.case import RUN_TIME

CASES = all_cases()


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: f"{case.family}: {case.title}")


@pytest.fixture
def duckdb():
    with closing(DuckDBEngine(RUN_TIME)) as engine:
        yield engine


@each([case for case in CASES if not case.error])
@pytest.mark.parametrize("per_value", [False, True], ids=["per row", "per value"])
def test_on_duckdb(case, per_value, duckdb, monkeypatch):
    if per_value:  # as on a large source whose columns all repeat
        monkeypatch.setattr(duckdb, "large_source", 1)
        monkeypatch.setattr(repeats, "FEWEST_ROWS_A_VALUE", 0)
        monkeypatch.setattr(detour, "FEWEST_SPARED", 2)
    table, place, outcome = evaluated(case, duckdb)
    rows = duckdb.read(place)
    found = [column.to_pylist() for column in rows.columns]
    for n, column in enumerate(table.columns):
        assert kind_of(rows.schema.types[n]) == column.kind, column.name
        if column.kind == kinds.JSON:
            found[n] = [text and json.loads(text) for text in found[n]]
    check(case, table, found, outcome)


@each([case for case in CASES if not case.error])
def test_on_zetasql(case):
    table, rows, outcome = evaluated(case, ZetaEngine(RUN_TIME))
    found = [[row[f"c{n}"] for row in rows] for n in range(len(table.columns))]
    check(case, table, found, outcome, null_array=[])


@each([case for case in CASES if case.error])
def test_refused(case, duckdb):
    with pytest.raises(DataprepError, match=re.escape(case.error)):
        case.table(duckdb).to_arrow()


def select(table):
    return {f"c{n}": column.stored for n, column in enumerate(table.columns)}


def evaluated(case, engine):
    table, place = case.table(engine), engine.scratch()
    return table, place, engine.evaluate(table, select(table), place, tolerance=Tolerance(share=1))


def check(case, table, found, outcome, null_array=None):
    """`null_array` is what this engine returns for a null array."""
    columns = dict(zip(table.names, found, strict=True))
    expected = dict(case.expected)
    for column in table.columns:
        if column.kind.element and column.name in expected:
            expected[column.name] = [null_array if v is None else v for v in expected[column.name]]
    assert exactly(columns, case.digits) == exactly(expected, case.digits)
    if not case.formulas:
        assert table.names == list(expected)
    if case.findings is not None:
        messages = [finding.message for finding in outcome.findings]
        assert len(messages) == len(case.findings), messages
        assert all(any(part in message for message in messages) for part in case.findings), messages


def exactly(value, digits):
    """A value in a form in which `1`, `'1'` and `true` differ, but `1.50` equals `1.5`."""
    match value:
        case dict():
            return {key: exactly(item, digits) for key, item in value.items()}
        case list():
            return [exactly(item, digits) for item in value]
        case bool():
            return f"<{value}>"
        case float() | Decimal():
            return Decimal(f"{value:.{digits}g}" if digits else str(value))
    return value
