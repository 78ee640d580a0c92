"""The plain way to profile a DuckDB table: SUMMARIZE, then top values and a histogram."""

import json
from pathlib import Path

import duckdb

BARS = 20


def write(table, path):
    columns = []
    for name, kind, *summary in duckdb.sql(f"SUMMARIZE {table}").fetchall():
        top = f"SELECT {name}, count(*) AS n FROM {table} GROUP BY 1 ORDER BY n DESC LIMIT 10"
        value = {"VARCHAR": f"length({name})", "DATE": f"epoch({name})"}.get(kind, name)
        low, high = duckdb.sql(f"SELECT min({value}), max({value}) FROM {table}").fetchall()[0]
        bar = f"floor(({value} - {low}) / {(high - low) / BARS or 1})"
        bars = f"SELECT {bar}, count(*) FROM {table} GROUP BY 1"
        columns.append([name, kind, summary, *(duckdb.sql(sql).fetchall() for sql in (top, bars))])
    profile = {"rows": len(duckdb.table(table)), "columns": columns}
    Path(path).write_text(json.dumps(profile, default=str))
