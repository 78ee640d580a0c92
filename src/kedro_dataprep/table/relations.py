"""The graph of row sets behind a table. Steps add to it; the compiler turns it into SQL.

Relations compare by identity. An `Operation` sees every slot of its parent and passes them all
on, so a step never lists the columns that it leaves alone; the compiler drops what is not used.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, dataclass_transform

from kedro_dataprep.table.column import SortKey
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.source import Source
from kedro_dataprep.table.sql import keeps_order, new_slot, slots_in

Measures = Mapping[str, str]
"""Aggregate SQL by name, such as `{"rows": "COUNT(*)"}`."""
Measured = Mapping[str, Any]
"""The values of some `Measures`, by the same names."""


@dataclass_transform(frozen_default=True, eq_default=False)
class Relation:
    """A set of rows whose values are named by slots."""

    def __init_subclass__(cls) -> None:
        # A generated comparison or repr would recurse through the whole graph.
        dataclass(frozen=True, eq=False, repr=False)(cls)

    @property
    def inputs(self) -> tuple[Relation, ...]:
        return ()


class Scan(Relation):
    """A source's rows. `fields` gives the source's name for each slot."""

    source: Source
    fields: Mapping[str, str]


class Query(Relation):
    """`SELECT {select} {body}`: a join, a grouping, anything that makes new rows.

    The body starts at `FROM` and calls its tables `input_0`, `input_1` and so on. Only the slots
    of `select` live on, and those that nothing uses are dropped, so the body must not rely on
    them: group by expressions, not by position or with `DISTINCT`.
    """

    tables: tuple[Relation, ...]
    select: Mapping[str, str]
    body: str

    @property
    def inputs(self) -> tuple[Relation, ...]:
        return self.tables


class Join(Query):
    """A left join that only carries slots over, each as `input_0.slot` or `input_1.slot`."""

    def carried(self, side: int) -> dict[str, str]:
        """For each slot that comes from one side, its slot there."""
        pairs = ((slot, sql.partition(".")) for slot, sql in self.select.items())
        return {slot: old for slot, (table, _, old) in pairs if table == f"input_{side}"}


class Grouped(Query):
    """A GROUP BY of one table. A slot that it selects bare is one of its keys."""


class Tally(Query):
    """Counts the values of each of `texts`. It selects a text's place, a value and a count."""

    texts: tuple[str, ...]


class Flatten(Query):
    """Repeats each row of one table in place. `place` is the slot that numbers the copies."""

    place: str


class Attach(Query):
    """Gives each row of one table, with all its slots, a result for that row's group."""


class Union(Relation):
    """The rows of several relations. Each branch gives SQL for the same new slots."""

    branches: tuple[tuple[Relation, Mapping[str, str]], ...]

    @property
    def inputs(self) -> tuple[Relation, ...]:
        return tuple(relation for relation, _ in self.branches)


class Operation(Relation):
    parent: Relation

    @property
    def inputs(self) -> tuple[Relation, ...]:
        return (self.parent,)


class Compute(Operation):
    """Adds a slot. `sql` may use window functions."""

    slot: str
    sql: str


class Overall(Compute):
    """Adds a slot that holds an aggregate of all the rows. Its `sql` is `call OVER ()`."""

    call: str


class Filter(Operation):
    """Keeps the rows for which `condition` is true. It may not use window functions."""

    condition: str


class Comment(Operation):
    """Marks where a step begins, for people who read the SQL."""

    text: str


class Keep(Operation):
    """Asks the engine to compute these slots once, however many outputs they feed."""

    slots: tuple[str, ...]


class Watch(Operation):
    """Measures the rows that pass, in the scan that makes the output."""

    measures: Measures


class Audit(Watch):
    """Turns its measures, and those of an `earlier` audit, into findings."""

    judge: Callable[[Measured], Iterable[Finding]]
    earlier: Audit | None = None


class Assume(Watch):
    """Adds a slot that holds a fact about a whole column, without a scan of its own.

    The engine runs with a guess, and runs again if `decide` answers otherwise. It guesses false,
    unless it happens to see a value of `text` that matches the regex `sign`.
    """

    slot: str
    text: str
    sign: str
    decide: Callable[[Measured], bool]


class Reject(Watch):
    """Sets aside the rows whose `reason` is not NULL. `record` is SQL for their cells, by name.

    `order` is what puts them back in order, if they have been shuffled.
    """

    reason: str
    record: Mapping[str, str]
    order: tuple[SortKey, ...] = ()


class Beside(Operation):
    """Changes no row, but has the audits of `branch` measured in the same run."""

    branch: Relation

    @property
    def inputs(self) -> tuple[Relation, ...]:
        return (self.parent, self.branch)


def is_shuffled(relation: Relation) -> bool:
    """Whether its rows may come in another order than their source's."""
    while isinstance(relation, (Operation, Flatten)):
        if isinstance(relation, Compute) and not keeps_order(relation.sql):
            return True
        relation = relation.inputs[0]
    return not isinstance(relation, Scan)


def before_filters(relation: Relation, slot: str) -> Relation | None:
    """The rows as they were before any filter or rule took some of a slot's values away."""
    whole = None
    while isinstance(relation, Operation) and getattr(relation, "slot", None) != slot:
        if isinstance(relation, (Filter, Reject)):
            whole = relation.parent
        relation = relation.parent
    return whole


def only_for(measures: Measures, relation: Relation) -> Relation:
    """The same rows, without the latest operations that the measures do not need.

    A step may ask about each of a thousand columns, and every question is compiled.
    """
    live, needed = set(slots_in(" ".join(measures.values()))), []
    while isinstance(relation, (Compute, Assume, Audit, Comment, Beside)):
        if isinstance(relation, (Compute, Assume)) and relation.slot in live:
            needed.append(relation)
            own = [relation.sql] if isinstance(relation, Compute) else relation.measures.values()
            live.update(slots_in(" ".join(own)))
        relation = relation.parent
    for operation in reversed(needed):
        relation = replace(operation, parent=relation)
    return relation


def by_group(relation: Relation, keys: str, measures: Measures) -> tuple[Relation, Measures]:
    """What to measure, and on which rows, for `groups`: an array of each group's measures."""
    slots = {name: new_slot(name) for name in measures}
    select = {slots[name]: sql for name, sql in measures.items()}
    members = ", ".join(f"{slot} AS {name}" for name, slot in slots.items())
    query = Query((relation,), select, f"FROM input_0 GROUP BY {keys}")
    return query, {"groups": f"ARRAY_AGG(STRUCT({members}))"}


def slots_of(relation: Relation) -> list[str]:
    """Every slot that a relation's rows have."""
    slots: list[str] = []
    while isinstance(relation, Operation) and not isinstance(relation, Keep):
        if isinstance(relation, (Compute, Assume)):
            slots.append(relation.slot)
        relation = relation.parent
    match relation:
        case Keep(slots=base) | Scan(fields=base) | Query(select=base):
            return [*base, *slots]
        case Union(branches=branches):
            return [*branches[0][1], *slots]
    return slots


def upstream(
    root: Relation, inputs: Callable[[Relation], Iterable[Relation]] = lambda node: node.inputs
) -> Iterator[Relation]:
    """Every relation that `root` rests on, each once and after its inputs, ending with `root`."""
    seen = {root}
    path = [(root, iter(inputs(root)))]
    while path:
        node, remaining = path[-1]
        following = next((other for other in remaining if other not in seen), None)
        if following is None:
            path.pop()
            yield node
        else:
            seen.add(following)
            path.append((following, iter(inputs(following))))
