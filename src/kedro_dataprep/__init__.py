"""Dataprep recipes, targets, rules and plans as code. The steps are in `kedro_dataprep.steps`."""

lazy from kedro_dataprep.api import from_pandas as from_pandas
lazy from kedro_dataprep.api import read as read
lazy from kedro_dataprep.api import write as write
lazy from kedro_dataprep.errors import DataprepError as DataprepError
lazy from kedro_dataprep.table import Table as Table
