"""Evaluate formulas against a table, adding the slots and audits that they need."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial

from kedro_dataprep.errors import DataprepError, counted
from kedro_dataprep.functions.registry import find_function
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import Column, Table
from kedro_dataprep.table.casts import trimmed
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.relations import (
    Assume,
    Audit,
    Compute,
    Measured,
    Measures,
    Overall,
    before_filters,
)
from kedro_dataprep.table.sql import is_movable, is_slot, new_slot
from kedro_dataprep.wrangle import Array, Call, Constant, Name, Node, Variable, print_node

LONGEST_EXAMPLE = 80
_OPERATORS = {"AND", "OR", "ADD", "SUBTRACT", "MULTIPLY", "DIVIDE"}


class Scope:
    """A table under construction, for the length of one step.

    Attributes:
        group: What aggregates and window functions partition the rows by.
        order: What window functions order the rows by.
        current: The column that `$col` stands for.
        used: The columns that formulas have named so far.
        answers: For each question, what it has found of each slot.
    """

    def __init__(self, table: Table, group: Sequence[Node] = (), order: Sequence[Node] = ()):
        self.group = group
        self.order = order
        self.current: Column | None = None
        self.used: list[Column] = []
        self.answers: dict[object, dict[str, Measured]] = {}
        self.relation = table.relation
        self._start = table
        self._computed = dict(table.computed)
        self._guard = ""
        self._ready: dict[int, Value] = {}

    @property
    def table(self) -> Table:
        """The table as it was given, with everything added so far."""
        return replace(self._start, relation=self.relation, computed=self._computed.copy())

    @cached_property
    def _given(self) -> set[str]:
        return {column.slot for column in self._start.columns}

    def evaluate(self, node: Node) -> Value:
        """The value of a formula, as a slot or a constant: cheap to repeat in SQL."""
        match node:
            case Constant(value):
                return Value.fixed(value)
            case Name() | Variable():
                return Value.of(self.resolve(node))
            case Call():
                return self._ready.pop(id(node), None) or self._call(node)
            case Array():
                return self._call(Call("ARRAY", (node,)))
        raise DataprepError(f"{print_node(node)} cannot be used as a value here.")

    def resolve(self, node: Name | Variable) -> Column:
        """The column that a name, `$col`, `$sourcerownumber` or `$filepath` stands for."""
        if isinstance(node, Name):
            self.used.append(self._start.column(node.text))
            return self.used[-1]
        if node.name.lower() == "col" and self.current:
            return self.current
        for column in self._start.lineage:
            if column.name == f"${node.name.lower()}":
                return column
        raise DataprepError(_UNKNOWN.get(node.name.lower(), f"${node.name} has no value."))

    def let(self, value: Value) -> Value:
        """Give a value a slot, so that SQL which repeats it does not compute it again."""
        return value if value.is_constant else replace(value, sql=self.slot(value.sql, value.name))

    def slot(self, sql: str, hint: str = "") -> str:
        if is_slot(sql):
            return sql
        if sql in self._computed:
            return self._computed[sql]
        slot = new_slot(hint)
        self.relation = Compute(self.relation, slot, sql)
        if is_movable(sql):
            self._computed[sql] = slot
        return slot

    def overall(self, call: str) -> str:
        """A slot for an aggregate of all the rows."""
        self.relation = Overall(self.relation, slot := new_slot(), f"{call} OVER ()", call)
        return slot

    def column(self, name: str, value: Value) -> Column:
        return Column(name, self.slot(value.sql, name), value.kind, value.label)

    def probe(self, measures: Measures) -> Measured:
        """Look at all the rows now. This costs a scan, so prefer `assume`."""
        return replace(self._start, relation=self.relation).probe(measures)

    def before_filters(self, value: Value) -> Scope | None:
        """A scope with a column's values that filters took away, which may tell how to read it."""
        # A step adds no filter, and may have added thousands of slots.
        latest = self._start.relation if value.sql in self._given else self.relation
        whole = before_filters(latest, value.sql) if is_slot(value.sql) else None
        return Scope(replace(self._start, relation=whole, computed={})) if whole else None

    def assume(
        self, text: Value, sign: str, measures: Measures, decide: Callable[[Measured], bool]
    ) -> str:
        """A slot for a fact about a whole column, checked in the scan that uses it.

        `sign` is a regex for a value that makes it likely to be true.
        """
        slot = new_slot("fact")
        self.relation = Assume(self.relation, measures, slot, text.sql, sign, decide)
        return slot

    def once(self, meaning: str, make: Callable[[], str]) -> str:
        """The slot that `make` gives, unless this step or an earlier one has it already."""
        if meaning not in self._computed:
            self._computed[meaning] = make()
        return self._computed[meaning]

    def audit_once(
        self, fact: str, measures: Measures, judge: Callable[[Measured], Iterable[Finding]]
    ) -> None:
        """Have the run measure and judge the rows, unless an earlier step asked about `fact`."""
        if not self.knows(fact):
            self.learn(fact)
            self.relation = Audit(self.relation, measures, judge)

    def learn(self, fact: str) -> None:
        """Remember something about these rows, for this step and for later ones."""
        self._computed[fact] = ""

    def knows(self, fact: str) -> bool:
        return fact in self._computed

    @contextmanager
    def when(self, condition: str) -> Iterator[None]:
        """Within this, a cast loses a value only on the rows where `condition` is true."""
        outer = self._guard
        self._guard = self.slot(f"{outer} AND ({condition})" if outer else condition, "reached")
        try:
            yield
        finally:
            self._guard = outer

    @contextmanager
    def on_all_rows(self) -> Iterator[None]:
        """Within this, `when` is lifted: for values that other rows will see."""
        outer, self._guard = self._guard, ""
        try:
            yield
        finally:
            self._guard = outer

    def count_losses(
        self, text: Value, result: Value, wanted: str, *, fatal: bool = False, why: str = ""
    ) -> None:
        """Report the values of `text` that `result` turns missing for not being `wanted`.

        Args:
            why: What wants that type and what to do about it, if it is not the latest step.
        """
        always = f"losses of {text}, a {text.label}, as {wanted}"
        here = f"{always} where {self._guard}"
        if not fatal and (self.knows(always) or self.knows(here)):
            return
        self.learn(here if self._guard else always)
        reached = f" AND {self._guard}" if self._guard else ""
        blank = f"{trimmed(text)} = ''"
        lost = self.slot(f"IF({result} IS NULL{reached}, IF({blank}, NULL, {text}), NULL)", "lost")
        measures = {"lost": f"COUNT({lost})", "first": f"MIN({lost})", "last": f"MAX({lost})"}
        judge = partial(
            _losses, text.name if why else self._start.step, text.name, wanted, fatal, why
        )
        self.relation = Audit(self.relation, measures | {"rows": "COUNT(*)"}, judge)

    def _call(self, call: Call) -> Value:
        # `a || b || c ...` leans left, so it is built from its foot: recursion would run out.
        spine = [call]
        while spine[-1].function in _OPERATORS and spine[-1].arguments:
            if not isinstance(first := spine[-1].arguments[0], Call):
                break
            spine.append(first)
        for node in reversed(spine):
            value = find_function(node.function)(self, node)
            if not value.name:
                value = replace(value, name=print_node(node) if node is spine[-1] else "a result")
            self._ready[id(node)] = self.let(value)
        return self._ready.pop(id(call))


_UNKNOWN = {
    "col": "$col stands for the column being edited, so only `set` can use it.",
    **{
        name: f"${name} is known only for rows read from a file, until rows are combined."
        for name in ("sourcerownumber", "filepath")
    },
}


def _losses(
    subject: str, name: str, wanted: str, fatal: bool, why: str, found: Measured
) -> Iterator[Finding]:
    if found["lost"]:
        fate = "would be lost" if fatal else "counted as missing"
        yield Finding(
            "cast",
            "failed" if fatal else "warned",
            subject=subject,
            message=f"{counted(found['lost'], 'value')} of {name} could not be read as {wanted}"
            f" and {fate}. {why}".rstrip(),
            count=found["lost"],
            total=found["rows"],
            examples=tuple(
                dict.fromkeys(found[end][:LONGEST_EXAMPLE] for end in ("first", "last"))
            ),
            columns=(name,),
            discards=not fatal,
        )
