import pytest

from kedro_dataprep import read, steps
from kedro_dataprep.engines.duckdb.join_sides import has_only_lookups
from tests.support.project import write_files


@pytest.mark.parametrize(("left", "right"), [("long", "short"), ("short", "long")])
def test_only_a_much_smaller_right_side_is_sure_to_be_held(tmp_path, left, right):
    write_files(tmp_path, {"long.csv": "k\n" + "a\nb\n" * 50, "short.csv": "k,name\na,Ann\n"})
    joined = steps.join(read(f"{left}.csv"), read(f"{right}.csv"), on="k")
    assert has_only_lookups(joined.relation) == (right == "short")
    assert joined.to_arrow().to_pylist() == [{"k": "a", "name": "Ann"}] * 50
