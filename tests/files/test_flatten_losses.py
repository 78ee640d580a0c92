from pathlib import Path

import pytest

from kedro_dataprep.engines.duckdb import DuckDBEngine
from kedro_dataprep.steps import apply_recipe


@pytest.mark.parametrize("large_source", [1, 1 << 30])
@pytest.mark.parametrize("then", ["comment", "keep row: tags == 2"])
def test_they_are_counted_among_the_rows_before_flattening(files, monkeypatch, large_source, then):
    monkeypatch.setattr(DuckDBEngine, "large_source", large_source)
    Path("in.csv").write_text('id,tags\n1,"[1,2,3]"\n2,[]\n3,\n4,broken\n5,"[2,4]"\n')
    table = apply_recipe(files.load("in.csv"), f"flatten col: tags\n{then}")
    (lost,) = (each for each in files.save(table, "out.csv").findings if each.discards)
    assert (lost.count, lost.total, lost.examples) == (1, 5, ("broken",))
