"""Steps that ask about a column share one parse of its file with the output."""

import tempfile
from contextlib import closing

import pandas as pd
import pytest

from kedro_dataprep import DataprepError, read, write
from kedro_dataprep.engines.duckdb import DuckDBEngine, held, spool
from kedro_dataprep.engines.files import reader
from kedro_dataprep.engines.files.source import open_files
from kedro_dataprep.engines.run import Run
from kedro_dataprep.steps import apply_recipe
from tests.support.project import write_files

RECIPE = "derive value: qty * price as: 'total'\nrule type: notMissing col: shop action: reject"
ROWS = [(n, "ab"[n % 2] * bool(n != 700), n % 7, n + 0.5) for n in range(1000)]


@pytest.mark.parametrize("in_memory", [1 << 20, 100])
@pytest.mark.parametrize("on_disk", [1 << 20, 32_000], ids=["within the limit", "past it"])
def test_the_rows_and_their_origins(cli, tmp_path, monkeypatch, in_memory, on_disk):
    monkeypatch.setattr(reader, "BLOCK_SIZE", 1000)
    monkeypatch.setattr(spool, "HELD_BYTES", in_memory)
    monkeypatch.setattr(held, "MOST_BYTES", on_disk)
    lines = [",".join(map(str, row)) for row in ROWS]
    write_files(tmp_path, {"in.csv": "\n".join(["n,shop,qty,price", *lines]), "r.wrangle": RECIPE})

    done = cli("apply", "r.wrangle", "in.csv", "--rejected", "rejected.csv")

    totals = [float(line.split(",")[-1]) for line in done.stdout.splitlines()[1:]]
    assert totals == [qty * price for _, shop, qty, price in ROWS if shop]
    assert ",in.csv,702," in (tmp_path / "rejected.csv").read_text()


def test_a_long_session_keeps_only_the_latest_copies(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(spool, "HELD_BYTES", 1)
    write_files(tmp_path, {f"{n}.csv": f"qty\n{n}\n" for n in range(held.MOST_SOURCES + 4)})
    with closing(Run()) as run:
        files = (run.scan(open_files(f"{n}.csv")) for n in range(held.MOST_SOURCES + 4))
        tables = [apply_recipe(table, "set col: qty value: qty * 2") for table in files]

        assert len(list(tmp_path.glob("dataprep-*/*.arrow"))) == held.MOST_SOURCES
        doubled = [table.to_arrow()["qty"].to_pylist() for table in tables]
        assert doubled == [[2 * n] for n in range(len(tables))]


def test_a_full_disk_fails_no_run(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "HELD_BYTES", 1)
    monkeypatch.setattr(DuckDBEngine, "spool", lambda _: spool.Spool(tmp_path / "absent/rows"))
    write_files(tmp_path, {"in.csv": "qty\n4\n", "r.wrangle": "set col: qty value: qty * 2"})
    assert cli("apply", "r.wrangle", "in.csv").stdout == "qty\n8\n"


def test_a_table_never_mixes_two_versions_of_a_file(tmp_path):
    for name in ("in.csv", "in.parquet"):
        write(pd.DataFrame({"v": ["1.5"]}), name)
        table = apply_recipe(read(name), "set col: v value: v * 2")
        write(pd.DataFrame({"v": ["777.25"]}), name)
        if name == "in.csv":
            assert table.to_arrow()["v"].to_pylist() == [3]
        else:
            with pytest.raises(DataprepError, match=r"in.parquet.*has changed"):
                table.to_arrow()


def test_a_step_on_many_columns_asks_few_questions(cli, tmp_path, monkeypatch):
    asked, probe = [], DuckDBEngine.probe
    monkeypatch.setattr(DuckDBEngine, "probe", lambda *given: asked.append(1) or probe(*given))
    names, numbers = ([f"{stem}{n}" for n in range(200)] for stem in ("c", "0.500"))
    text = f"{','.join(names)}\n{','.join(numbers)}\n{','.join(['1'] * 200)}\n"
    write_files(tmp_path, {"in.csv": text, "r.wrangle": "set col: * value: $col * 10"})

    first = cli("apply", "r.wrangle", "in.csv").stdout.splitlines()[1]

    assert [float(cell) for cell in first.split(",")] == [float(f"5.00{n}") for n in range(200)]
    assert len(asked) < 20
