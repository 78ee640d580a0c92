"""What the compiler is asked for, and what it gives back."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from kedro_dataprep.table.column import SortKey
from kedro_dataprep.table.relations import Keep, Reject, Relation, Scan, Watch


@dataclass(frozen=True)
class Request:
    """Rows and measures wanted from a relation.

    Attributes:
        select: SQL for each output column, by name. Empty if only measures are wanted.
        watches: Says which audits and rejections to measure.
        settled: SQL for the value of each `Assume` and `Overall` that is known, by its slot.
        likely: The slots of the other assumptions that are to be guessed true.
        kept: The `Keep` relations that the engine already holds.
        stand_ins: For an operation that has been computed, where to find its rows.
    """

    relation: Relation
    select: Mapping[str, str] = field(default_factory=dict)
    order: Sequence[SortKey] = ()
    watches: Callable[[Relation], bool] = lambda _: False
    limit: int | None = None
    settled: Mapping[str, str] = field(default_factory=dict)
    likely: Container[str] = ()
    kept: Container[Relation] = ()
    stand_ins: Mapping[Relation, Relation] = field(default_factory=dict)


@dataclass(frozen=True)
class Block:
    """A named SELECT in the engine's dialect.

    Attributes:
        reads: The blocks and leaves that it uses.
        row_by_row: Whether each row depends on one row of one block, and on nothing else.
    """

    name: str
    sql: str
    reads: tuple[str, ...]
    comments: tuple[str, ...] = ()
    row_by_row: bool = False

    @property
    def commented(self) -> str:
        lines = [f"-- {line}" for comment in self.comments for line in comment.splitlines()]
        return "\n".join([*lines, self.sql])


@dataclass(frozen=True)
class Leaf:
    """Rows that the engine supplies as `name`.

    Attributes:
        columns: The name wanted for each slot.
        conditions: GoogleSQL on slots. Nothing in the program sees a row that fails one.
    """

    name: str
    relation: Scan | Keep
    columns: Mapping[str, str]
    conditions: Sequence[str] = ()


@dataclass
class Program:
    """Blocks in an order in which each comes after those it reads.

    Attributes:
        rows: The output, if one was requested.
        measurements: Blocks of one row, each with the watch and measure behind every column.
        rejections: The rows that each `Reject` sets aside, in columns `c0`, `c1` and so on.
    """

    leaves: list[Leaf] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    rows: Block | None = None
    measurements: list[tuple[Block, dict[str, tuple[Watch, str]]]] = field(default_factory=list)
    rejections: list[tuple[Block, Reject]] = field(default_factory=list)

    @property
    def results(self) -> list[Block]:
        """The blocks that nothing else reads."""
        taps = [block for block, _ in self.measurements] + [block for block, _ in self.rejections]
        return [*taps, self.rows] if self.rows else taps

    def stages(self, most_blocks: int) -> Iterator[Stage]:
        """Split a long program, since engines plan a long `WITH` in worse than linear time."""
        starts = range(0, max(len(self.blocks), 1), most_blocks)
        groups = [self.blocks[start : start + most_blocks] for start in starts]
        home = {block.name: index for index, group in enumerate(groups) for block in group}
        results: list[list[Block]] = [[] for _ in groups]
        for block in self.results:
            index = len(groups) - 1 if block is self.rows else home[block.reads[0]]
            results[index].append(block)
        last_use = {
            name: index
            for index, group in enumerate(groups)
            for block in (*group, *results[index])
            for name in block.reads
        }
        for index, group in enumerate(groups):
            later = [block.name for block in group if last_use.get(block.name, 0) > index]
            yield Stage(group, results[index], later)


@dataclass(frozen=True)
class Stage:
    """One statement's worth of a program. Later stages read the blocks named in `handed_on`."""

    blocks: Sequence[Block]
    results: Sequence[Block]
    handed_on: Sequence[str]
