lazy import pandera.pandas as pa

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.quality import check
from kedro_dataprep.table import Table

MAX_AGE = 120


def check_clients(clients: Table, min_age: int) -> Table:
    """Reject each client whose age is missing, not an integer or out of range."""
    if min_age > MAX_AGE:
        raise DataprepError(f"min_age is {min_age}, but no client may be older than {MAX_AGE}.")
    schema = pa.DataFrameSchema({"Age": pa.Column(int, pa.Check.in_range(min_age, MAX_AGE))})
    return check(clients, schema, action="reject")
