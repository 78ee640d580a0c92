"""What all of the plugin's datasets have in common."""

from collections.abc import Mapping
from typing import Any, NewType

from kedro.io import AbstractDataset
lazy import pyarrow as pa

from kedro_dataprep.engines.run import Run
from kedro_dataprep.table.findings import Outcome
lazy from kedro_dataprep.table import Table  # noqa: F401

# Kedro-Viz picks how to draw a preview by this name. Its own type would import kedro-datasets.
TablePreview = NewType("TablePreview", dict[str, Any])


class TableDataset(AbstractDataset["Table", "Table"]):
    """Loads a `Table` without reading its rows. Saving one runs it.

    Attributes:
        run: Shared by the datasets of a Kedro run, whose hook sets it.
        outcome: What the last save came to.
    """

    def __init__(self, metadata: Mapping[str, Any] | None = None) -> None:
        self.metadata = metadata
        self.run = Run()
        self.outcome: Outcome | None = None

    def preview(self, nrows: int = 10) -> TablePreview:
        """The first rows as text, for Kedro-Viz."""
        table = self.load()
        return self._drawn(table.engine.sample(table, nrows))

    @staticmethod
    def _drawn(rows: pa.Table) -> TablePreview:
        columns = [[v if v is None else str(v) for v in each.to_pylist()] for each in rows.columns]
        data = [list(row) for row in zip(*columns, strict=True)]
        index = list(range(len(data)))
        return TablePreview({"index": index, "columns": rows.column_names, "data": data})
