"""A program as BigQuery statements.

BigQuery bills a query once for each column that it reads, however often it reads it. So one query
makes all of a stage's results, each as a *part*: rows that have its number, and its cells in a
struct column of its own.
"""

from collections.abc import Mapping, Sequence

from kedro_dataprep.engines.compiler.program import Block, Program, Stage

MOST_BLOCKS = (40, 20, 10, 5, 2, 1)
MOST_EXPANDED_BLOCKS = 400
MOST_CHARACTERS = 900_000


def stages_of(program: Program) -> list[Stage]:
    """As few stages as keep each query within what BigQuery will plan."""
    for most in MOST_BLOCKS:
        stages = list(program.stages(most))
        if all(map(_fits, stages)):
            break
    return stages


def _fits(stage: Stage) -> bool:
    # BigQuery plans a WITH clause afresh wherever it is used.
    expanded: dict[str, int] = {}
    blocks = [*stage.blocks, *stage.results]
    for block in blocks:
        expanded[block.name] = 1 + sum(expanded.get(name, 0) for name in block.reads)
    return (
        sum(expanded[name] for name in parts_of(stage)) <= MOST_EXPANDED_BLOCKS
        and sum(len(block.sql) for block in blocks) <= MOST_CHARACTERS
    )


def parts_of(stage: Stage) -> list[str]:
    return [*(block.name for block in stage.results), *stage.handed_on]


def all_parts(stage: Stage, supplied: Mapping[str, str]) -> str:
    """The query for a stage. `supplied` has SQL for the leaves and for earlier stages' blocks."""
    blocks: list[Block] = [*stage.blocks, *stage.results]
    read = {name for block in blocks for name in block.reads}
    named = [f"{name} AS ({sql})" for name, sql in supplied.items() if name in read]
    named += [f"{block.name} AS ({block.sql})" for block in blocks]
    parts = parts_of(stage)
    selects = []
    for number, part in enumerate(parts):
        cells = (f"{'cells' if other == part else 'NULL'} AS {other}" for other in parts)
        selects.append(f"SELECT {number} AS part, {', '.join(cells)} FROM {part} AS cells")
    return "WITH " + ",\n".join(named) + "\n" + "\nUNION ALL\n".join(selects)


def summary(rows: str, measured: Sequence[str]) -> str:
    """One row for each part that has any: how many, and its cells if it is a measurement."""
    values = "".join(f", ANY_VALUE({name}) AS {name}" for name in measured)
    return f"SELECT part, COUNT(*) AS size{values} FROM {rows} AS parts GROUP BY part"
