"""Wrangle's steps, as pure functions from tables to a table."""

from kedro_dataprep.steps.columns import comment, drop, move, select
from kedro_dataprep.steps.conditions import case, replacemismatched, replacemissing
from kedro_dataprep.steps.extracting import countpattern, extract, extractkv, extractlist
from kedro_dataprep.steps.filters import delete, filter_, keep
from kedro_dataprep.steps.formulas import columnbyexample, derive, set_
from kedro_dataprep.steps.grouping import deduplicate, groupby
from kedro_dataprep.steps.joins import join, lookup
from kedro_dataprep.steps.nesting import flatten, nest, unnest
from kedro_dataprep.steps.ordering import sort, window
from kedro_dataprep.steps.pivots import pivot, valuestocols
from kedro_dataprep.steps.recipe import apply_recipe, formula
from kedro_dataprep.steps.registry import step
from kedro_dataprep.steps.renaming import header, rename
from kedro_dataprep.steps.scaling import bin_, scale
from kedro_dataprep.steps.splitting import split, splitrows
from kedro_dataprep.steps.stacking import union
from kedro_dataprep.steps.standardize import standardize
from kedro_dataprep.steps.text import convertpattern, merge, replacepatterns, textformat
from kedro_dataprep.steps.types import dateformat, settype
from kedro_dataprep.steps.unpivoting import unpivot

__all__ = [
    "apply_recipe",
    "bin_",
    "case",
    "columnbyexample",
    "comment",
    "convertpattern",
    "countpattern",
    "dateformat",
    "deduplicate",
    "delete",
    "derive",
    "drop",
    "extract",
    "extractkv",
    "extractlist",
    "filter_",
    "flatten",
    "formula",
    "groupby",
    "header",
    "join",
    "keep",
    "lookup",
    "merge",
    "move",
    "nest",
    "pivot",
    "rename",
    "replacemismatched",
    "replacemissing",
    "replacepatterns",
    "scale",
    "select",
    "set_",
    "settype",
    "sort",
    "split",
    "splitrows",
    "standardize",
    "step",
    "textformat",
    "union",
    "unnest",
    "unpivot",
    "valuestocols",
    "window",
]
