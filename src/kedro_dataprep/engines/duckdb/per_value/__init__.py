"""Do a large source's row-by-row work once for each distinct value.

Most columns repeat: a few thousand dates, a dozen categories. Their formulas, lookups and filters
are still DuckDB's to compute, but only for values that it has not seen, and the rows just carry
codes. Counts and the profile come from how often each code passed. Formulas of other columns are
computed batch by batch. Anything else is left to an ordinary query over the stream.
"""

from kedro_dataprep.engines.duckdb.per_value.aside import StreamFailedError
from kedro_dataprep.engines.duckdb.per_value.split import Split, largest_scan

__all__ = ["Split", "StreamFailedError", "largest_scan"]
