"""What a database's values become, and what its names cannot do."""

import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pytest
import sqlalchemy as sa
from kedro.io import DatasetError

from kedro_dataprep.datasets import DatabaseDataset
from kedro_dataprep.engines.run import Run
from kedro_dataprep.errors import DataprepError


def rows_of(table):
    (source,) = table.sources
    return source.read(table.names).read_all()


def read(url, **settings):
    return rows_of(DatabaseDataset(url=url, **settings).load())


@pytest.fixture
def execute(postgres):
    engine = sa.create_engine(postgres, poolclass=sa.NullPool, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        yield connection.connection.driver_connection.execute


@pytest.mark.parametrize(
    ("declared", "texts", "expected"),
    [
        ("numeric", ["1", "12345678901234567890.123456789012345678"], Decimal),
        ("numeric", ["-0.5", "9" * 37], Decimal),
        ("numeric", ["1.10", "9" * 50], str),
        ("numeric", ["1.10", "NaN"], str),
        ("bigint", ["1", "-9223372036854775808"], int),
        ("text", ["00420", "NA", ""], str),
        ("json", ['{"a": 0.10000000000000000001}'], str),
        ("interval", ["1 mon"], str),
        ("uuid", ["a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"], str),
        ("date", ["2024-02-29"], date.fromisoformat),
        ("timestamptz", ["2024-02-29 12:00+02"], lambda _: datetime(2024, 2, 29, 10, tzinfo=UTC)),
    ],
)
def test_values_are_exact_whichever_batch_tells(postgres, execute, declared, texts, expected):
    execute(f"DROP TABLE IF EXISTS exact; CREATE TABLE exact (v {declared})")
    for text in [None, *texts]:
        execute(f"INSERT INTO exact VALUES (%s::text::{declared})", [text])
    for settings in ({"table": "exact"}, {"sql": "SELECT * FROM exact", "batch_rows": 1}):
        assert read(postgres, **settings)["v"].to_pylist() == [None, *map(expected, texts)]


def test_an_empty_table_has_its_declared_types(postgres, execute):
    execute("CREATE TABLE nothing (price numeric(10, 2), count integer, day date)")
    types = read(postgres, table="nothing").schema.types
    assert types == [pa.decimal128(10, 2), pa.int64(), pa.date32()]


@pytest.mark.parametrize("name", ['x"; DROP TABLE kept; --', "100%s :a", "Kept", "select"])
def test_a_hostile_name_is_only_a_name(postgres, execute, name):
    execute("CREATE TABLE IF NOT EXISTS kept AS SELECT 1 AS n")
    with pytest.raises(DatasetError, match="There is no table"):
        read(postgres, table=name)
    execute('CREATE TABLE "{}" AS SELECT 2 AS n'.format(name.replace('"', '""')))
    assert read(postgres, table=f"public.{name}").to_pylist() == [{"n": 2}]
    assert read(postgres, table="kept").to_pylist() == [{"n": 1}]


def test_queries(postgres):
    assert read(postgres, sql="SELECT '5% :off' AS a").to_pylist() == [{"a": "5% :off"}]
    bound = read(postgres, sql="SELECT :who AS a", parameters={"who": "O'Neill"})
    assert bound.to_pylist() == [{"a": "O'Neill"}]


def test_a_run_reads_one_snapshot(postgres, execute):
    execute("CREATE TABLE moving AS SELECT 1 AS n")
    dataset = DatabaseDataset(url=postgres, table="moving")
    dataset.run = Run()
    first = dataset.load()
    execute("UPDATE moving SET n = 2")
    assert rows_of(first).to_pylist() == rows_of(dataset.load()).to_pylist() == [{"n": 1}]


@pytest.mark.parametrize("login", [":hunter2@", ":x@hunter2@", ":x@hunter2/y@"])
def test_no_message_has_the_password(postgres, login):
    with pytest.raises(DatasetError) as raised:
        read(postgres.replace(":test-password@", login), table="any")
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(("query", "credentials"), [("", {"user": "ann"}), ("?timeout=soon", None)])
def test_a_setting_that_the_driver_refuses_is_a_mistake(query, credentials):
    with pytest.raises(DatasetError) as raised:
        read(f"sqlite://{query}", sql="SELECT 1 AS n", credentials=credentials)
    assert isinstance(raised.value.__cause__, DataprepError)
    assert "Check the URL and `credentials`" in str(raised.value)


def test_a_sqlite_column_may_mix_types(tmp_path):
    path = tmp_path / "mixed.sqlite"
    with pytest.raises(DatasetError, match="There is no database file"):
        read(f"sqlite:///{path}", table="t")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE t (a NUMERIC(3, 1), b INTEGER)")
        database.execute("INSERT INTO t VALUES (11, 7), (0.125, 'NA')")
    rows = read(f"sqlite:///{path}", table="t", batch_rows=1)
    assert rows.to_pydict() == {"a": [11, 0.125], "b": ["7", "NA"]}
