"""What a table asks of the engine that holds its data."""

from datetime import datetime
from typing import Protocol

lazy import pandas as pd
lazy import pyarrow as pa

from kedro_dataprep.table.relations import Measured, Measures, Relation
lazy from kedro_dataprep.table.table import Table


class Engine(Protocol):
    @property
    def run_time(self) -> datetime:
        """The one moment that `NOW()` and two-digit years go by."""

    def probe(self, relation: Relation, measures: Measures) -> Measured:
        """Answer a read-only question about all the rows. Answers are remembered."""

    def fetch(self, table: Table) -> pa.Table:
        """All the rows, in order.

        Raises:
            DataprepError: If a rule fails the run, or casts lose too many values.
        """

    def frame(self, table: Table) -> pd.DataFrame:
        """As `fetch`, in pandas, and with labelled text in the type that it stands for."""

    def hold(self, rows: pa.Table) -> Table:
        """Rows that are in memory, as a table of this engine's."""

    def sample(self, table: Table, rows: int) -> pa.Table:
        """The first rows, to look at: no rule or cast is judged."""
