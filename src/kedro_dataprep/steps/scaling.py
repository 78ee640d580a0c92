"""Steps that put numbers into bins, or on a common scale."""

from decimal import Decimal
from itertools import pairwise
from typing import Literal

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.arguments import read_count
from kedro_dataprep.steps.formulas import derive
from kedro_dataprep.steps.parameters import Columns, Formula, Formulas, formula_of, items_of
from kedro_dataprep.steps.recipe import formula
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Table
from kedro_dataprep.wrangle import Array, Call, Constant, Name, Node

MOST_BINS = 1000
_SCALES = {
    "minMax": "($x - MIN($x)) / (MAX($x) - MIN($x))",
    "zScore": "($x - AVERAGE($x)) / STDEV($x)",
}


@step("bin")
def bin_(
    table: Table,
    col: str,
    bins: Formulas,
    *,
    options: Literal["equalBins", "customBins"] = "equalBins",
    bin_values: Formulas = (),
    default: Formula | None = None,
    group: Columns = (),
    as_: str | None = None,
) -> Table:
    """Add the bin that each number falls in, counted from 0 or named by `binValues`.

    `equalBins` cuts the range of the column, or of each `group`, into so many `bins`. For
    `customBins`, `bins` are rising breakpoints: bin 0 is below the first, and a breakpoint starts
    the next. A bin with no name, and a value that is no number, get `default`.
    """
    number = Call("PARSEFLOAT", (Name(col),))
    edges = list(items_of(bins))
    if options == "equalBins":
        count = read_count(edges[0]) if len(edges) == 1 else 0
        if not 1 <= count <= MOST_BINS:
            raise DataprepError(f"For `equalBins`, `bins:` is one number from 1 to {MOST_BINS:,}.")
        below = "($x - MIN($x)) * $count < (MAX($x) - MIN($x)) * $n || $x == MIN($x)"
        tests = [formula(below, x=number, count=count, n=n) for n in range(1, count)]
    else:
        _check_rising(edges)
        tests = [Call("LESSTHAN", (number, edge)) for edge in edges]
    tests.append(Call("NOT", (Call("ISNULL", (number,)),)))
    names: list[Node] = list(items_of(bin_values)) or [Constant(n) for n in range(len(tests))]
    if len(names) > len(tests):
        raise DataprepError(f"There are {len(tests)} bins, but `binValues:` has {len(names)}.")
    otherwise = Constant(None) if default is None else formula_of(default)
    cases = [node for case in zip(tests, names, strict=False) for node in case]
    return derive(table, Call("CASE", (Array((*cases, otherwise)),)), as_, group=group)


@step("scale")
def scale(
    table: Table,
    col: str,
    options: Literal["minMax", "zScore"] = "minMax",
    *,
    group: Columns = (),
    as_: str | None = None,
) -> Table:
    """Add the numbers rescaled from 0 to 1, or as standard deviations from their mean."""
    value = formula(_SCALES[options], x=Call("PARSEFLOAT", (Name(col),)))
    return derive(table, value, as_, group=group)


def _check_rising(edges: list[Node]) -> None:
    values = (edge.value for edge in edges if isinstance(edge, Constant))
    for low, high in pairwise(value for value in values if isinstance(value, int | Decimal)):
        if low > high:
            raise DataprepError(f"The breakpoints in `bins:` must rise, but {high} follows {low}.")
