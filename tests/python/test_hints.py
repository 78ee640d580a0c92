"""An annotation counts for what it means, however it is spelt."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import pandas as pd
import pyarrow as pa
import pytest
from kedro.pipeline import Node

from kedro_dataprep import DataprepError, Table, from_pandas, steps
from kedro_dataprep.datasets.signatures import table_inputs
from kedro_dataprep.functions import FUNCTIONS, Value, function
from kedro_dataprep.functions.arguments import Text
from kedro_dataprep.steps.parameters import Columns
from kedro_dataprep.steps.registry import VERBS
from kedro_dataprep.table import kinds

if TYPE_CHECKING:
    from kedro_dataprep import Table as Unseen

type Orders = Table
type TableOfOrders = pd.DataFrame
type Endless = Endless | int
type Chosen = Columns
type Flag = bool
type Words = Text


def bounded[T: Table](orders: T): ...


def annotated_as(hint):
    def node(orders, limit): ...

    node.__annotations__ = {"orders": hint}
    return partial(node, limit=1)


@pytest.mark.parametrize(
    "hint", [Table, Orders, Orders | None, Annotated[Orders, "clean"], "Orders", "dp.Table"]
)
def test_a_node_that_takes_a_table(hint):
    assert table_inputs(Node(annotated_as(hint), "given", None)) == {"given"}


def test_a_type_parameter_counts_as_its_bound():
    assert table_inputs(Node(bounded, "given", None)) == {"given"}


@pytest.mark.parametrize(
    "hint", [TableOfOrders, Annotated[pd.DataFrame, "Table of orders"], pa.Table, Endless, "a b"]
)
def test_a_node_that_does_not(hint):
    assert table_inputs(Node(annotated_as(hint), "given", None)) == set()


@pytest.fixture
def codes():
    yield from_pandas(pd.DataFrame({"a": [12], "b": [34]}))
    FUNCTIONS.pop("BACKWARDS", None)
    VERBS.pop("mirror")


def test_aliases_in_a_step_and_a_function(codes):
    @function("BACKWARDS")
    def backwards(text: Words) -> Value:
        return Value(f"REVERSE({text})", kinds.TEXT)

    @steps.step("mirror")
    def mirror(table: Unseen, col: Chosen, skip: Flag | None = None) -> Unseen:
        return table if skip else steps.set_(table, col, "BACKWARDS($col)")

    mirrored = steps.apply_recipe(codes, "mirror col: a, b skip: false")
    assert mirrored.to_arrow().to_pylist() == [{"a": "21", "b": "43"}]


def test_a_parameter_whose_type_is_not_imported(codes):
    @steps.step("mirror")
    def mirror(table: Table, with_: Unseen) -> Table:
        return with_

    with pytest.raises(DataprepError, match=r"`with_` in mirror\(\) is not defined at run time"):
        steps.apply_recipe(codes, "mirror with: other")
