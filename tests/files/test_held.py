"""Steps that ask about a column share one parse of its file with the output."""

import pytest

from kedro_dataprep.engines.duckdb import held, spool
from kedro_dataprep.engines.files import reader
from tests.support.project import write_files

RECIPE = "derive value: qty * price as: 'total'\nrule type: notMissing col: shop action: reject"
ROWS = [(n, "ab"[n % 2] * bool(n != 700), n % 7, n + 0.5) for n in range(1000)]


@pytest.mark.parametrize("in_memory", [1 << 20, 100])
@pytest.mark.parametrize("on_disk", [1 << 20, 20_000], ids=["within the limit", "past it"])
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
