"""Bring a table to a target's columns, order and types, and report how well they match."""

from collections.abc import Sequence
from dataclasses import replace

from kedro_dataprep.errors import DataprepError, listed
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.convert import as_text
from kedro_dataprep.functions.read_dates import looks_like_date
from kedro_dataprep.functions.read_numbers import is_short_digits, plain_number, try_number
from kedro_dataprep.functions.scope import LONGEST_EXAMPLE
from kedro_dataprep.functions.types import is_valid, refined
from kedro_dataprep.quality.matching import ColumnMatch, Extra, findings_of, is_mostly, with_renames
from kedro_dataprep.quality.schemas import Schema
from kedro_dataprep.quality.target import TargetColumn, some_values, target_of
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Column, Table, kinds, labels
from kedro_dataprep.table.labels import Label
from kedro_dataprep.table.relations import Measured
from kedro_dataprep.table.sql import literal

MOST_VALUES_LISTED = 10


@step("align")
def align(table: Table, with_: Table | Schema) -> Table:
    """Give the table the columns, order and types of a target: a reference table or a schema.

    Columns are matched by name. Those that the table lacks are added empty, and those that the
    target lacks are dropped. A valid number gets its plain spelling (`56.0` gives `56`), and any
    other value stays as it is. The run reports the match.
    """
    alignment = _Alignment(table, target_of(with_))
    if not alignment.sources:
        raise DataprepError(
            f"No column has a name that the target has: {listed(c.name for c in alignment.target)}."
        )
    aligned = alignment.scope.table.with_columns(alignment.columns)
    return aligned.audited(alignment.measures, lambda found: findings_of(alignment.report(found)))


def match_report(table: Table, reference: Table | Schema) -> list[ColumnMatch]:
    """Compare a table with a target now, on all its rows, and change nothing."""
    alignment = _Alignment(table, target_of(reference))
    return alignment.report(alignment.scope.probe(alignment.measures))


class _Alignment:
    """The aligned columns, and the measures from which the report is made."""

    def __init__(self, table: Table, target: Sequence[TargetColumn]) -> None:
        self.target = target
        self.scope = Scope(table)
        self.measures = {"rows": "COUNT(*)"}
        exact = {wanted.name for wanted in target}
        found = ((wanted.name, table.find(wanted.name)) for wanted in target)
        self.sources = {n: c for n, c in found if c and (c.name == n or c.name not in exact)}
        self.columns = [self._column(wanted) for wanted in target]
        taken = set(self.sources.values())
        self.extras = [column for column in table.columns if column not in taken]
        missing = [wanted for wanted in target if wanted.name not in self.sources]
        self.sought = {w.label for w in missing if w.label and w.label != labels.STRING}
        for extra in self.extras if missing else ():
            self._measure_extra(extra)

    def report(self, found: Measured) -> list[ColumnMatch]:
        matches = [self._match(wanted, found) for wanted in self.target]
        return with_renames(matches, self.target, [self._extra(c, found) for c in self.extras])

    def _column(self, wanted: TargetColumn) -> Column:
        source, label = self.sources.get(wanted.name), wanted.label
        if source is None:
            empty = self.scope.slot(f"CAST(NULL AS {wanted.kind.sql})", wanted.name)
            return Column(wanted.name, empty, wanted.kind, label)
        if label is None or (source.kind != kinds.TEXT and source.type == label):
            return replace(source, name=wanted.name)
        label = refined(label, Value.of(source))
        text = replace(as_text(self.scope, Value.of(source)), label=label, name=wanted.name)
        if label.is_number:
            plain, odd = self._respelt(text, label)
            self._measure(wanted.name, text, odd)
            return self.scope.column(wanted.name, plain)
        if label != labels.STRING:
            self._measure(
                wanted.name, text, f"IF({is_valid(self.scope, text, label)}, NULL, {text})"
            )
        elif wanted.categories:
            # Not `IN`, of which DuckDB makes a join.
            known = " ".join(f"WHEN {literal(v)} THEN NULL" for v in sorted(wanted.categories))
            self._measure(wanted.name, text, f"CASE {text} {known} ELSE {text} END")
        return self.scope.column(wanted.name, text)

    def _respelt(self, text: Value, label: Label) -> tuple[Value, str]:
        """Numbers in plain spelling, and SQL for the values that are no such number."""
        scope = self.scope
        if label.name != labels.INTEGER.name:
            number, label = plain_number(scope, text), replace(label, decimal_mark=".")
            respelt = Value(f"IFNULL({number}, {text})", kinds.TEXT, label)
            return respelt, f"IF({number} IS NULL, {text}, NULL)"
        # Nearly every value is plain digits, and so is spared the checked cast.
        unusual = scope.let(replace(text, sql=f"IF({is_short_digits(text)}, NULL, {text})"))
        number = scope.slot(f"CAST({try_number(scope, unusual, kinds.INTEGER)} AS STRING)")
        respelt = Value(f"IFNULL({number}, {text})", kinds.TEXT, label)
        return respelt, f"IF({number} IS NULL, {unusual}, NULL)"

    def _measure(self, name: str, text: Value, odd: str) -> None:
        slot = self.scope.slot(f"NULLIF({self.scope.slot(odd, 'odd')}, '')", "odd")
        is_present = self.scope.slot(f"{text} != ''", "present")
        self.measures |= {
            f"present {name}": f"COUNTIF({is_present})",
            f"odd {name}": f"COUNT({slot})",
            f"values {name}": some_values(slot, MOST_VALUES_LISTED),
        }

    def _measure_extra(self, extra: Column) -> None:
        text = as_text(self.scope, Value.of(extra))
        self._measure(extra.name, text, text.sql)
        for label in self.sought:
            # A column that is dropped must raise no question about day and month.
            is_date = label.name == labels.DATETIME.name
            fits = looks_like_date(text) if is_date else is_valid(self.scope, text, label)
            self.measures[f"valid {label.name} {extra.name}"] = f"COUNTIF({fits})"

    def _match(self, wanted: TargetColumn, found: Measured) -> ColumnMatch:
        name, source = wanted.name, self.sources.get(wanted.name)
        type_ = wanted.label.name if wanted.label else None
        if source is None:
            return ColumnMatch(name, "missing", type_)
        present, odd = found.get(f"present {name}", 0), found.get(f"odd {name}", 0)
        values = sorted(v[:LONGEST_EXAMPLE] for v in found.get(f"values {name}") or () if v)
        mismatched, new = (0, odd) if wanted.label == labels.STRING else (odd, 0)
        declared_otherwise = type_ and source.type and source.type.name != type_
        fits = not declared_otherwise and is_mostly(present - mismatched, present)
        counts = (present, mismatched, new, tuple(values))
        return ColumnMatch(name, "matches" if fits else "other type", type_, None, *counts)

    def _extra(self, column: Column, found: Measured) -> Extra:
        present = found.get(f"present {column.name}", 0)
        types = {
            label.name
            for label in self.sought
            if is_mostly(found[f"valid {label.name} {column.name}"], present)
        }
        values = frozenset(found.get(f"values {column.name}") or ())
        return Extra(column.name, values, frozenset({*types, labels.STRING.name}))
