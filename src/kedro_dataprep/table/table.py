"""`Table`: an immutable description of rows. No data moves until one is saved or fetched."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

lazy import pandas as pd
lazy import pyarrow as pa

from kedro_dataprep.errors import DataprepError, UnknownColumnError, listed, shortened
from kedro_dataprep.table import kinds, labels
from kedro_dataprep.table.casts import text_of
from kedro_dataprep.table.column import Column, SortKey
from kedro_dataprep.table.display import ROWS_SHOWN, preview_html
from kedro_dataprep.table.engine import Engine
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.relations import (
    Audit,
    Beside,
    Comment,
    Filter,
    Keep,
    Measured,
    Measures,
    Reject,
    Relation,
    Scan,
    is_shuffled,
    only_for,
    upstream,
)
from kedro_dataprep.table.source import FILE_PATH, ORDINAL, ROW_NUMBER, Source
from kedro_dataprep.table.sql import new_slot

REASON = "_reason"
_ORIGIN_NAMES = {FILE_PATH.name: "_file", ROW_NUMBER.name: "_row"}


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Ordered, typed columns over a relation.

    Attributes:
        order: What puts the rows in order. Empty for a warehouse table, which has none.
        lineage: `$sourcerownumber` and `$filepath`, for as long as a row has one origin.
        step: The text of the latest step, for findings to name.
        computed: Slots by their SQL, so that a later step does not compute one again.
    """

    relation: Relation
    columns: tuple[Column, ...]
    engine: Engine
    order: tuple[SortKey, ...] = ()
    lineage: tuple[Column, ...] = ()
    step: str = ""
    computed: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def scan(cls, source: Source, engine: Engine) -> Table:
        """The rows of a source."""
        label = None if source.untyped else labels.STRING
        columns = tuple(
            Column(name, new_slot(name), kind, label if kind == kinds.TEXT else None)
            for name, kind in source.fields
        )
        hidden = [Column(name, new_slot(name), kind) for name, kind in source.lineage]
        return cls(
            Scan(source, {column.slot: column.name for column in (*columns, *hidden)}),
            columns,
            engine,
            order=tuple(SortKey(c.slot) for c in hidden if c.name == ORDINAL.name),
            lineage=tuple(c for c in hidden if c.name != ORDINAL.name),
        )

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def sources(self) -> list[Source]:
        """What its rows come from."""
        scans = (node for node in upstream(self.relation) if isinstance(node, Scan))
        return list(dict.fromkeys(scan.source for scan in scans))

    def find(self, name: str) -> Column | None:
        """The column of exactly this name, else the only one that differs in case or spaces."""
        if name in self._by_name:
            return self._by_name[name]
        folded = name.strip().casefold()
        alike = [column for column in self.columns if column.name.strip().casefold() == folded]
        if len(alike) > 1:
            choices = listed(repr(column.name) for column in alike)
            raise DataprepError(f"{name!r} could be any of {choices}. Spell it exactly.")
        return alike[0] if alike else None

    def column(self, name: str) -> Column:
        if column := self.find(name):
            return column
        raise UnknownColumnError(name, self.names)

    def free_name(self, wanted: str, taken: Iterable[str] = ()) -> str:
        """`wanted`, with the lowest number after it if it clashes. Clashes ignore case."""
        return unused_names([wanted], [*self.names, *taken])[0]

    def free_names(self, wanted: Iterable[str]) -> list[str]:
        return unused_names(wanted, self.names)

    def with_columns(self, columns: Iterable[Column]) -> Table:
        """The same rows, showing these columns."""
        table = replace(self, columns=tuple(columns))
        if not table.columns:
            raise DataprepError("This would leave the table with no columns.")
        if len(table._by_name) < len(table.columns):
            repeated = Counter(table.names).most_common(1)[0][0]
            raise DataprepError(f"Two columns would be named {repeated!r}. Rename or drop one.")
        return table

    def replacing(self, changed: Mapping[str, Column]) -> Table:
        """Swap columns, given by their present names, for others in the same places."""
        return self.with_columns(changed.get(column.name, column) for column in self.columns)

    def inserting(self, added: Iterable[Column], after: Iterable[Column] = ()) -> Table:
        """Add columns after the right-most of `after`, or else at the end."""
        anchors = {column.name for column in after}
        places = [place for place, name in enumerate(self.names, 1) if name in anchors]
        place = max(places, default=len(self.columns))
        return self.with_columns([*self.columns[:place], *added, *self.columns[place:]])

    def reshaped(
        self, relation: Relation, columns: Iterable[Column], order: Sequence[SortKey] = ()
    ) -> Table:
        """New rows made from this table by a `Query` or `Union`: its slots are left behind."""
        table = Table(relation, (), self.engine, tuple(order), step=self.step)
        return table.with_columns(columns)

    def where(self, condition: str) -> Table:
        return replace(self, relation=Filter(self.relation, condition))

    def beginning(self, step: str) -> Table:
        return replace(self, relation=Comment(self.relation, step), step=shortened(step))

    def audited(
        self,
        measures: Measures,
        judge: Callable[[Measured], Iterable[Finding]],
        over: Relation | None = None,
    ) -> Table:
        """Have `measures` taken when the table is saved: of these rows, or of those of `over`."""
        if over is None:
            return replace(self, relation=Audit(self.relation, measures, judge))
        return replace(self, relation=Beside(self.relation, Audit(over, measures, judge)))

    def noting(self, *findings: Finding) -> Table:
        """Have the run report something that is already known."""
        return self.audited({}, lambda _: findings)

    def rejecting(self, reason: str) -> Table:
        """Set aside the rows for which the slot `reason` is not NULL, with their origin."""
        record = {column.name: text_of(column.slot, column.kind) for column in self.columns}
        origin = {_ORIGIN_NAMES[c.name]: text_of(c.slot, c.kind) for c in self.lineage}
        for name, sql in {**origin, REASON: reason}.items():
            record[self.free_name(name)] = sql
        by_origin = [SortKey(c.slot) for c in sorted(self.lineage, key=lambda c: c.kind.is_number)]
        order = (*by_origin, *self.order) if is_shuffled(self.relation) else ()
        count = {"rejected": f"COUNT({reason})"}
        return replace(self, relation=Reject(self.relation, count, reason, record, order))

    def kept(self) -> Table:
        """The same table, computed once however many outputs it feeds."""
        shown = [column.slot for column in (*self.columns, *self.lineage)]
        slots = dict.fromkeys([*shown, *(key.slot for key in self.order)])
        return replace(self, relation=Keep(self.relation, tuple(slots)), computed={})

    def probe(self, measures: Measures) -> Measured:
        """Look at all the rows now. This costs a scan, so prefer an audit or an assumption."""
        return self.engine.probe(only_for(measures, self.relation), measures)

    def to_arrow(self) -> pa.Table:
        """Run the table and return all its rows."""
        return self.engine.fetch(self)

    def to_pandas(self) -> pd.DataFrame:
        """Run the table and return all its rows, each column in its type. Untyped text is text."""
        return self.engine.frame(self)

    def _repr_html_(self) -> str:
        rows = self.engine.sample(self, ROWS_SHOWN + 1)
        return preview_html(self.columns, [column.to_pylist() for column in rows.columns])

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def __deepcopy__(self, _: object) -> Table:
        # Kedro copies what passes between nodes, and a table holds a live engine.
        return self

    def __repr__(self) -> str:
        return f"Table({listed(self.names)})"


def unused_names(wanted: Iterable[str], taken: Iterable[str]) -> list[str]:
    """Each name in turn, numbered if it clashes with a taken name or an earlier one."""
    used = {name.casefold() for name in taken}
    names = []
    for stem in wanted:
        candidates = itertools.chain([stem], (f"{stem}{n}" for n in itertools.count(1)))
        names.append(next(name for name in candidates if name.casefold() not in used))
        used.add(names[-1].casefold())
    return names
