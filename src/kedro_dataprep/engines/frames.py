"""pandas frames as tables, and tables as frames."""

from dataclasses import replace

import pyarrow as pa
lazy import pandas as pd

from kedro_dataprep.engines.memory import ArrowSource
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.steps.outputs import typed
from kedro_dataprep.table import Table
from kedro_dataprep.table.engine import Engine
from kedro_dataprep.table.findings import Outcome
lazy from kedro_dataprep.engines.run import Run


def as_table(data: Table | pd.DataFrame, engine: Engine, name: str = "a DataFrame") -> Table:
    """A table as it is, or a frame's rows. An index is kept, unless it only numbers them."""
    if isinstance(data, Table):
        return data
    if not isinstance(data, pd.DataFrame):
        raise DataprepError(f"A table or a DataFrame is needed here, not {type(data).__name__}.")
    if data.columns.empty:
        raise DataprepError("The DataFrame has no columns, and a table needs one.")
    try:
        if not any(data.index.names) and len(data) and data.index.dtype.kind not in "iu":
            data = data.reset_index()
        named = [name for name in data.index.names if name and name not in data.columns]
        frame = data.reset_index(named) if named else data
        rows = pa.Table.from_pandas(frame.rename(columns=str), preserve_index=False)
        rows = rows.cast(pa.schema(map(_in_microseconds, rows.schema)))
    except (pa.ArrowException, ValueError, OverflowError) as error:
        problem = "; ".join(map(str, error.args))
        raise DataprepError(f"The DataFrame cannot become a table: {problem}.") from error
    return Table.scan(ArrowSource(rows, name, untyped=True), engine)


def _in_microseconds(column: pa.Field) -> pa.Field:
    """As SQL holds times. The cast refuses to lose a nanosecond."""
    is_finer = pa.types.is_timestamp(column.type) and column.type.unit == "ns"
    return column.with_type(pa.timestamp("us", column.type.tz)) if is_finer else column


def as_frame(rows: pa.Table) -> pd.DataFrame:
    """In pandas' nullable types, so that an integer with a gap stays exact."""

    def dtype(stored: pa.DataType) -> object:
        if pa.types.is_nested(stored) or isinstance(stored, pa.JsonType):
            return pd.ArrowDtype(stored)
        if pa.types.is_decimal(stored) or pa.types.is_date(stored) or pa.types.is_time(stored):
            return pd.ArrowDtype(stored)
        return {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}.get(stored)

    frame: pd.DataFrame = rows.to_pandas(types_mapper=dtype)
    return frame


def collected(table: Table, run: Run) -> tuple[pd.DataFrame, Outcome]:
    """All of a table's rows as a frame, and what computing them brought to light."""
    if run.wanted_engine == "bigquery":
        raise DataprepError(
            "A node or a dataset needs these rows in pandas, which cannot run in BigQuery. "
            "Use recipe steps and the plugin's datasets, or run without engine=bigquery."
        )
    if run.uses_bigquery:
        run.router.refuse_if_billed(table)
    rows, outcome = run.engine.collect(typed(replace(table, engine=run.engine)))
    return as_frame(rows), outcome
