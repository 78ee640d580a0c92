"""One statement that scans once for a stage's output, rejected rows and measures."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from kedro_dataprep.engines.compiler.program import Stage
from kedro_dataprep.engines.duckdb.dialect import quoted

PARQUET = "FORMAT parquet"
MOST_COSTLY_CALLS_REPEATED = 4
_COSTLY_CALL = re.compile(r"regexp_|json|strptime|list_", re.IGNORECASE)


@dataclass(frozen=True)
class LocalFile:
    """A file for DuckDB to write, with the options of its COPY statement.

    Attributes:
        plain_csv: Its header and delimiter, if it is CSV that is not compressed.
    """

    path: Path
    options: str = PARQUET
    plain_csv: tuple[str, str] | None = None


def statement(
    stage: Stage,
    supplied: Mapping[str, str],
    stored: Collection[str],
    places: Mapping[str, LocalFile],
) -> str:
    """SQL that writes the blocks which have a place, and selects the measures and row counts.

    Args:
        stored: Those of the `supplied` that are scratch files, and so are cheap to read again.
    """
    readers = Counter(name for block in (*stage.blocks, *stage.results) for name in block.reads)
    readers.update(stage.handed_on)
    shared = _shared(stage, readers, stored)
    definitions = [
        f"{name} AS NOT MATERIALIZED ({sql})" for name, sql in supplied.items() if name in readers
    ]
    for block in stage.blocks:
        manner = "MATERIALIZED" if block.name in shared else "NOT MATERIALIZED"
        definitions.append(f"{block.name} AS {manner} ({block.sql})")
    results = {f"{name}_copy": (f"FROM {name}", places[name]) for name in stage.handed_on}
    selected = []
    for block in stage.results:
        if block.name in places:
            results[block.name] = (block.sql, places[block.name])
        else:
            definitions.append(f"{block.name} AS ({block.sql})")
            selected.append(block.name)
    for name, (sql, file) in results.items():
        options = f"{file.options}, USE_TMP_FILE false"
        definitions.append(f"{name} AS (COPY ({sql}) TO {quoted(file.path)} ({options}))")
        selected.append(f"{name} AS {name}_count({name})")
    return "WITH " + ",\n".join(definitions) + f"\nSELECT * FROM {', '.join(selected)}"


def costly_calls(sql: str) -> int:
    return len(_COSTLY_CALL.findall(sql))


def _shared(stage: Stage, readers: Counter[str], stored: Collection[str]) -> set[str]:
    """The blocks to compute once for all their readers.

    A feed can be read only once, so the first fork is shared, and DuckDB streams it. To share a
    second fork it would store the first, which costs more than computing a few plain steps twice.
    """
    shared = set()
    cost_since_shared = dict.fromkeys(stored, 0)
    for block in stage.blocks:
        if block.row_by_row and block.reads[0] in cost_since_shared:
            cost = cost_since_shared[block.reads[0]] + costly_calls(block.sql)
            if cost <= MOST_COSTLY_CALLS_REPEATED:
                cost_since_shared[block.name] = cost
                continue
        if readers[block.name] > 1:
            shared.add(block.name)
            cost_since_shared[block.name] = 0
    return shared
