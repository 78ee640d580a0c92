"""Random numbers that a run can repeat."""

from kedro_dataprep.functions.arguments import Count, Integer
from kedro_dataprep.functions.keys import over, total_order
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import kinds
from kedro_dataprep.table.relations import slots_of
from kedro_dataprep.table.sql import Primitive, literal

_hashed = Primitive(
    "hashed_to_52_bits",
    googlesql=lambda text: f"CAST(CONCAT('0x', SUBSTR(TO_HEX(MD5({text})), 1, 13)) AS INT64)",
    duckdb=lambda text: f"CAST('0x' || left(md5({text}), 13) AS BIGINT)",
)


@function("RAND")
def random(scope: Scope, seed: Count | None = None) -> Value:
    """A number from 0 up to 1. The same seed, or else the same run time, gives the same ones.

    Rows that have no order, such as a table's, repeat only with a seed.
    """
    table = scope.table
    if seed is None and not table.order:
        return Value("RAND()", kinds.FLOAT)
    # The count of slots tells one call from another.
    salt = f"{table.engine.run_time} {len(slots_of(scope.relation))}" if seed is None else seed
    row = scope.slot(f"ROW_NUMBER() {over((), total_order(table))}", "row")
    bits = _hashed(f"CONCAT({literal(f'{salt} ')}, CAST({row} AS STRING))")
    return Value(f"{bits} / {literal(2.0**52)}", kinds.FLOAT)


@function("RANDBETWEEN")
def random_between(scope: Scope, low: Integer, high: Integer) -> Value:
    """An integer from `low` to `high`, both included, as `RAND` chooses."""
    offset = f"CAST(FLOOR({scope.let(random(scope))} * ({high} - {low} + 1)) AS INT64)"
    return Value(f"IF({low} <= {high}, {low} + {offset}, NULL)", kinds.INTEGER)
