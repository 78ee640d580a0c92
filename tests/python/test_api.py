from datetime import UTC, date, datetime
from decimal import Decimal

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

import kedro_dataprep as dp
from kedro_dataprep import steps
from kedro_dataprep.functions import FUNCTIONS, Value, function
from kedro_dataprep.functions.arguments import Text
from kedro_dataprep.steps.parameters import Columns
from kedro_dataprep.steps.registry import VERBS
from kedro_dataprep.table import kinds
from tests.support.project import CHECKOUT


@pytest.fixture
def orders(tmp_path):
    path = tmp_path / "orders.csv"
    path.write_text("id,qty,note\n007,9007199254740993,<b>NA</b>\n008,,NA\n")
    return dp.read(path)


def test_steps_are_pure_and_the_same_as_their_text(orders, tmp_path):
    called = steps.derive(orders, "qty + 1", as_="more")
    written = steps.apply_recipe(orders, "derive value: qty + 1 as: 'more'")
    assert orders.names == ["id", "qty", "note"]
    assert called.to_arrow() == written.to_arrow()
    assert dp.write(called, tmp_path / "out.csv").rows_out == 2
    assert (tmp_path / "out.csv").read_text().splitlines()[1:] == [
        "007,9007199254740993,9007199254740994,<b>NA</b>",
        "008,,,NA",
    ]


def test_a_variable_may_be_infinite(orders):
    kept = steps.keep(orders, steps.formula("qty < $most", most=float("inf")))
    assert kept.to_arrow()["id"].to_pylist() == ["007"]


def test_to_pandas_gives_each_type_and_leaves_text(orders):
    frame = steps.settype(orders, "qty", "Integer").to_pandas()
    assert frame["qty"].tolist() == [9007199254740993, pd.NA]
    assert frame["id"].tolist() == ["007", "008"]
    with pytest.raises(dp.DataprepError, match="2 values of note could not be read as Integer"):
        steps.settype(orders, "note", "Integer").to_pandas()


def test_a_frame_goes_there_and_back():
    frame = pd.DataFrame(
        {
            "n": pd.array([2**62 + 1, None], "Int64"),
            "x": [0.1, None],
            "flag": pd.array([True, None], "boolean"),
            "text": ["007", None],
            "at": [datetime(2024, 1, 2, 3, tzinfo=UTC), None],
            "day": [date(2024, 2, 29), None],
            "price": [Decimal("1.10"), None],
            "tags": [["a"], []],
        }
    )
    back = dp.from_pandas(frame).to_pandas()
    assert back.iloc[0].tolist() == frame.astype(object).iloc[0].tolist()
    assert back.iloc[1].drop("tags").isna().all()
    pd.testing.assert_frame_equal(dp.from_pandas(back).to_pandas(), back)


def test_a_preview_shows_markup_as_text(orders):
    assert "<td>007</td><td>9007199254740993</td><td>&lt;b&gt;NA" in orders._repr_html_()


def test_a_frame_given_to_a_step_is_explained():
    with pytest.raises(dp.DataprepError, match="needs a Table, not a DataFrame"):
        steps.deduplicate(pd.DataFrame({"a": [1]}))


def test_a_function_and_a_step_of_ones_own(orders, request):
    request.addfinalizer(lambda: (FUNCTIONS.pop("BACKWARDS"), VERBS.pop("mirror")))

    @function("BACKWARDS")
    def backwards(text: Text) -> Value:
        return Value(f"REVERSE({text})", kinds.TEXT)

    @steps.step("mirror")
    def mirror(table: dp.Table, col: Columns) -> dp.Table:
        return steps.set_(table, col, "BACKWARDS($col)")

    assert steps.apply_recipe(orders, "mirror col: id").to_pandas()["id"].tolist() == ["700", "800"]


def test_the_notebook_runs():
    notebook = nbformat.read(CHECKOUT / "notebooks/ecommerce.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": CHECKOUT / "notebooks"}}).execute()
    shown = "".join(str(out) for cell in notebook.cells for out in cell.get("outputs", ()))
    assert "unique_session_id" in shown
    assert "drop col: " in shown


def test_an_index_of_labels_is_kept_and_a_frame_can_be_written(tmp_path):
    dp.write(pd.DataFrame({"v": [1, 2]}, index=["a", "b"]), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "index,v\na,1\nb,2\n"


@pytest.mark.parametrize(
    ("columns", "told"),
    [({}, "no columns"), ({"at": [pd.Timestamp("2024-01-01 00:00:00.123456789")]}, "lose data")],
)
def test_a_frame_that_no_table_can_hold_is_refused(columns, told):
    with pytest.raises(dp.DataprepError, match=told):
        dp.from_pandas(pd.DataFrame(columns))


def test_a_header_alone_does_not_empty_an_output(orders, tmp_path):
    (tmp_path / "none.csv").write_text("id,qty,note\n")
    nothing, output = dp.read(tmp_path / "none.csv"), tmp_path / "out.csv"
    assert dp.write(nothing, output).published
    dp.write(orders, output)
    with pytest.raises(dp.DataprepError, match="has no rows, so the earlier output is kept"):
        dp.write(nothing, output)
    assert dp.write(nothing, output, action="append").published
    assert len(output.read_text().splitlines()) == 3
    dp.write(nothing, output, tolerance={"share": 1})
    assert output.read_text() == "id,qty,note\n"


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda t: steps.filter_(t, col="n", greater_than=0), {"a": ["y"], "n": ["2"]}),
        (lambda t: steps.filter_(t, col="n", one_of={0, 5}), {"a": ["x"], "n": ["0"]}),
        (lambda t: steps.drop(t, pd.Index(["a"])), {"n": ["0", "2"]}),
        (lambda t: steps.case(t, if_="n > 1", then=1, else_=0, as_="a1"), {"a1": [0, 1]}),
        (lambda t: steps.standardize(t, "a", {"x": 1}), {"a": ["1", "y"]}),
        (lambda t: steps.pivot(t, group="a", as_="total"), {"total": [1, 1]}),
        (lambda t: steps.set_(t, "n", None, group=None), {"n": [None, None]}),
        (
            lambda t: steps.keep(t, steps.formula("n > $mean", mean=pd.Series([0, 1]).mean())),
            {"a": ["y"]},
        ),
    ],
)
def test_arguments_may_be_plain_python_values(call, expected):
    result = call(dp.from_pandas(pd.DataFrame({"a": ["x", "y"], "n": ["0", "2"]})))
    assert result.to_arrow().select(list(expected)).to_pydict() == expected


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (lambda t: steps.split(t, ["id"], "0"), "`col` of `split` cannot take the list"),
        (lambda t: steps.select(t, values={"id": "x"}), "`values` of `select` cannot take"),
        (lambda t: steps.replacepatterns(t, "id", "0", global_="false"), "cannot take the str"),
        (lambda t: steps.unpivot(t, []), "0 columns"),
    ],
)
def test_an_argument_of_the_wrong_form_is_explained(orders, call, told):
    with pytest.raises(dp.DataprepError, match=told):
        call(orders)
