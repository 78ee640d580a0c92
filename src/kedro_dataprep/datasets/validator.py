"""Rules as the `validator:` of any catalog entry that holds a pandas frame."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from kedro.utils import load_obj
from kedro.validation import CheckFailure, DataValidationError
lazy import pandas as pd

from kedro_dataprep.engines.frames import as_table
from kedro_dataprep.engines.run import Run
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.quality import check
from kedro_dataprep.quality.rules import Action
from kedro_dataprep.steps.recipe import apply_recipe, read_recipe
from kedro_dataprep.table import Table
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.wrangle import Recipe, parse_recipe

logger = logging.getLogger(__name__)


class RulesValidator:
    """Checks data as it is loaded or saved, and leaves out the rows that a rule rejects.

    ```yaml
    orders:
      type: pandas.CSVDataset
      filepath: data/orders.csv
      validator:
        class: kedro_dataprep.datasets.RulesValidator
        options:
          rules:
            - "rule type: unique col: id action: fail"
    ```

    Args:
        rules: `rule` lines.
        recipe: The path of a file of them.
        variables: The values of `$name` in those lines.
        schema: The import path of a pandera schema or model, with its `action` and `tolerance`.
    """

    def __init__(
        self,
        rules: str | Sequence[str] = (),
        recipe: str | None = None,
        variables: Mapping[str, Any] | None = None,
        schema: str | None = None,
        action: Action | None = None,
        tolerance: str | float | None = None,
    ) -> None:
        self.recipes = [_rules_only(parse_recipe(_lines(rules), origin="the validator's rules"))]
        if recipe:
            self.recipes.append(_rules_only(read_recipe(Path(recipe))))
        if not schema and not any(each.steps for each in self.recipes):
            raise DataprepError("RulesValidator needs `rules`, `recipe` or `schema` in `options`.")
        self.variables = variables
        self.schema = load_obj(schema) if schema else None
        self.action: Action | None = action
        self.tolerance = tolerance

    def validate(self, data: Table | pd.DataFrame) -> Table | pd.DataFrame:
        """A frame is checked now. A table is checked in the scan that saves it.

        Raises:
            DataValidationError: If a rule fails the run.
        """
        if isinstance(data, Table):
            return self._checked(data)
        with closing(Run()) as run:
            table = self._checked(as_table(data, run.engine))
            place = run.engine.scratch()
            outcome = run.engine.evaluate(table, {"position": table.order[0].slot}, place)
            positions = run.engine.read(place)["position"].to_numpy()
        if outcome.failures:
            failures = [_failure(finding) for finding in outcome.failures]
            raise DataValidationError("The data breaks its rules.", failures=failures)
        for finding in outcome.findings:
            if finding.status in ("warned", "skipped"):
                logger.warning("%s: %s", finding.subject, finding.message)
        # By position, because an index may repeat its labels.
        return data.iloc[positions] if outcome.rows_rejected else data

    def _checked(self, table: Table) -> Table:
        if self.schema is not None:
            table = check(table, self.schema, action=self.action, tolerance=self.tolerance)
        for recipe in self.recipes:
            table = apply_recipe(table, recipe, variables=self.variables)
        return table


def _lines(rules: str | Sequence[str]) -> str:
    lines = [rules] if isinstance(rules, str) else rules
    if not all(isinstance(line, str) for line in lines):
        raise DataprepError("Put each of `rules` in quotes: YAML takes a bare colon for a mapping.")
    return "\n".join(lines)


def _rules_only(recipe: Recipe) -> Recipe:
    for step in recipe.steps:
        if step.verb != "rule":
            raise DataprepError(
                f"{recipe.origin}, line {step.line}: A validator changes no data, so it takes"
                f" only `rule` lines, not `{step.verb}`."
            )
    return recipe


def _failure(finding: Finding) -> CheckFailure:
    return CheckFailure(
        f"{finding.subject}: {finding.message}",
        check=finding.subject,
        column=", ".join(finding.columns) or None,
        failure_count=finding.count or 1,
        failure_examples=list(finding.examples),
    )
