"""Dataprep recipes, targets, rules and plans as code. The steps are in `kedro_dataprep.steps`."""

lazy from kedro_dataprep.api import from_pandas, read, write
lazy from kedro_dataprep.errors import DataprepError
lazy from kedro_dataprep.table import Table

__all__ = ["DataprepError", "Table", "from_pandas", "read", "write"]
