"""Run the checks that only pandera can, and hand their verdicts back as rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

lazy import pandas as pd
lazy import pyarrow as pa

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions import Value
from kedro_dataprep.functions.convert import try_typed
from kedro_dataprep.quality.rules import Rule
from kedro_dataprep.quality.verdicts import QuietScope
from kedro_dataprep.table import Table


def with_verdicts(
    table: Table, checks: Sequence[tuple[str | None, Any]]
) -> tuple[Table, list[Rule]]:
    """The same rows, now held in memory, and a rule for each check and its column."""
    scope = QuietScope(table)
    carried = [*table.columns, *table.lineage]
    typed = [scope.column(c.name, try_typed(scope, Value.of(c))) for c in table.columns]
    numbered = [replace(column, name=f"c{n}") for n, column in enumerate([*carried, *typed])]
    fetched = scope.table.with_columns(numbered).to_arrow()
    frame = _frame(fetched.select(range(len(carried), len(numbered))).rename_columns(table.names))
    rows = fetched.select(range(len(carried)))
    outputs = [_output(check, column, frame) for column, check in checks]
    for n, output in enumerate(outputs):
        passed = pa.repeat(output, len(frame)) if isinstance(output, bool) else pa.array(output)
        rows = rows.append_column(f"check{n}", passed)

    held = table.engine.hold(rows)
    moved = [replace(old, slot=new.slot) for old, new in zip(carried, held.columns, strict=False)]
    width = len(table.columns)
    same = replace(held, columns=tuple(moved[:width]), lineage=tuple(moved[width:]))
    rules = [
        Rule(
            "formula",
            (Value.of(verdict),),
            about=(column,) if column else (),
            action="warn" if check.raise_warning else "fail",
            title=check.title or f"{column or 'Rows'} must pass {check.error or check.name}",
        )
        for (column, check), verdict in zip(checks, held.columns[len(carried) :], strict=True)
    ]
    # The steps so far still have their findings, and their rejected rows, to report.
    return same.audited({}, lambda _: (), over=table.relation), rules


def _frame(rows: pa.Table) -> pd.DataFrame:
    """As a check expects its data: numbers and dates in pandas' own types, integers exact."""
    for n, field in enumerate(rows.schema):
        if pa.types.is_decimal(field.type):
            floats = rows[n].cast(pa.string()).cast(pa.float64())
            rows = rows.set_column(n, field.name, floats)
    nullable = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}
    frame: pd.DataFrame = rows.to_pandas(date_as_object=False, types_mapper=nullable.get)
    return frame


def _output(check: Any, column: str | None, frame: pd.DataFrame) -> Any:
    """Whether each row passes, or one answer for them all."""
    if frame.empty:
        return True
    try:
        result = check(frame, column) if column is None or check.groupby else check(frame[column])
    except Exception as error:  # the user's own function, which may raise anything
        raise DataprepError(
            f"The check {check.name!r} of {column or 'the table'} could not run on a pandas frame:"
            f" {type(error).__name__}: {error}"
        ) from error
    output = result.check_output
    if isinstance(output, pd.DataFrame):
        output = output.all(axis="columns")
    if not isinstance(output, pd.Series) or not output.index.isin(frame.index).all():
        return bool(result.check_passed)
    return output.reindex(frame.index, fill_value=True).fillna(True).to_numpy(bool)
