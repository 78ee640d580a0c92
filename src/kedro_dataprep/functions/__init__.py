"""Wrangle's functions, one module a family. Importing a module registers its functions."""

from kedro_dataprep.functions import (  # noqa: F401
    addresses,
    aggregates,
    arithmetic,
    array_statistics,
    arrays,
    chance,
    comparison,
    dates,
    gathering,
    logic,
    maps,
    number_formats,
    real,
    rounding,
    searching,
    text,
    time_zones,
    types,
    windows,
    workdays,
    write_dates,
)
from kedro_dataprep.functions.registry import FUNCTIONS, function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value

__all__ = ["FUNCTIONS", "Scope", "Value", "function"]
