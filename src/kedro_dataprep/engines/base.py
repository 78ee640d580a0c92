"""What every engine does around its SQL: settle assumptions, remember answers, gather findings."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

lazy import pandas as pd
lazy import pyarrow as pa

import kedro_dataprep.quality  # noqa: F401 - registers `align` and `rule` wherever recipes can run
from kedro_dataprep.engines.compiler import Program, Request, compile_program
from kedro_dataprep.engines.dialect import Dialect
from kedro_dataprep.engines.frames import as_frame
from kedro_dataprep.engines.memory import ArrowSource
from kedro_dataprep.engines.tolerance import Tolerance
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.steps.outputs import typed
from kedro_dataprep.table import Table
from kedro_dataprep.table.findings import Input, Outcome
from kedro_dataprep.table.relations import (
    Assume,
    Audit,
    Keep,
    Measured,
    Measures,
    Reject,
    Relation,
    Watch,
    upstream,
)
from kedro_dataprep.table.source import Source
from kedro_dataprep.table.sql import literal

Attempt = tuple[dict[Watch, dict[str, Any]], int]
"""What each watch measured, in the order of the program, and how many rows were put."""


class SqlEngine[Place](ABC):
    """An engine that runs compiled programs. A `Place` is where it can put a result's rows.

    Attributes:
        is_rehearsal: Whether its sources are only samples, whose values must fail nothing.
    """

    name: str
    dialect: Dialect
    is_rehearsal = False

    def __init__(self, run_time: datetime | None = None) -> None:
        self.run_time = run_time or datetime.now(UTC)
        self.kept: dict[Relation, Place] = {}
        self.rejected: dict[Reject, Place] = {}
        self.rows_read: dict[Source, int] = {}
        self._settled: dict[str, str] = {}
        self._likely: set[str] = set()
        self._measured: dict[Relation, Measured] = {}
        self._answers: dict[object, Sequence[Any]] = {}
        self._lock = threading.RLock()

    @abstractmethod
    def execute(self, program: Program, place: Place | None) -> Mapping[str, Any]:
        """Put the program's rows in `place` and its rejections in `self.rejected`.

        Returns:
            The value of each measurement's columns, and under `rows` how many rows were put.
        """

    @abstractmethod
    def scratch(self) -> Place:
        """A new place that lasts until the engine is closed."""

    @abstractmethod
    def read(self, place: Place) -> pa.Table:
        """The rows of a scratch place, in the order in which they were put."""

    def batches(self, place: Place) -> Iterable[pa.RecordBatch]:
        """`read`, for more rows than memory may hold."""
        return list(self.read(place).to_batches())

    def probe(self, relation: Relation, measures: Measures) -> Measured:
        question = Audit(relation, measures, lambda _: ())
        request = Request(question, watches=lambda node: node is question)
        with self._lock:
            self._keep_all(relation)
            key = self._identity(self._compile(request))
            if key not in self._answers:
                self._run(request, None)
                # Running may have settled assumptions, which changes the SQL of the question.
                key = self._identity(self._compile(request))
                answer = self._measured.pop(question)
                self._answers[key] = [answer[name] for name in measures]
            return dict(zip(measures, self._answers[key], strict=True))

    def fetch(self, table: Table) -> pa.Table:
        return self.collect(table)[0]

    def collect(self, table: Table) -> tuple[pa.Table, Outcome]:
        outcome = self.evaluate(table, _stored(table), place := self.scratch())
        if not self.is_rehearsal:
            raise_failures(outcome)
        return self.read(place).rename_columns(table.names), outcome

    def frame(self, table: Table) -> pd.DataFrame:
        return as_frame(self.fetch(typed(table)))

    def hold(self, rows: pa.Table) -> Table:
        source = ArrowSource(rows)
        source.is_input = False
        return Table.scan(source, self)

    def sample(self, table: Table, rows: int) -> pa.Table:
        place = self.scratch()
        with self._lock:
            self._run(Request(table.relation, _stored(table), table.order, limit=rows), place)
        return self.read(place).rename_columns(table.names)

    def evaluate(
        self,
        table: Table,
        select: Mapping[str, str],
        place: Place,
        *,
        tolerance: Tolerance = Tolerance(),  # noqa: B008
    ) -> Outcome:
        """Stage a table's rows in `place`, and judge its audits in the same scan."""
        nodes = list(upstream(table.relation))
        with self._lock:
            self._keep_all(table.relation)
            rows = self._run(Request(table.relation, select, table.order, self._unmeasured), place)
        sources = [source for source in table.sources if source.is_input]
        findings = [finding for source in sources for finding in source.findings()]
        for audit in nodes:
            if isinstance(audit, Audit):
                earlier = self._measured[audit.earlier] if audit.earlier else {}
                findings += audit.judge({**earlier, **self._measured.setdefault(audit, {})})
        profiles = [finding for finding in findings if finding.topic == "profile"]
        rejections = [self._measured[node] for node in nodes if isinstance(node, Reject)]
        return Outcome(
            inputs=tuple(
                Input(s.name, self.rows_read.get(s, s.row_count), tuple(s.files)) for s in sources
            ),
            columns=tuple(table.names),
            rows_out=rows,
            rows_rejected=sum(measured["rejected"] for measured in rejections),
            findings=tuple(tolerance.judge(each) for each in findings if each not in profiles),
            engine=self.name,
            profile=profiles[-1].details["profile"] if profiles else None,
        )

    def _keep_all(self, relation: Relation) -> None:
        for keep in upstream(relation):
            if isinstance(keep, Keep) and keep not in self.kept:
                select = {f"c{n}": slot for n, slot in enumerate(keep.slots)}
                self._run(
                    Request(keep.parent, select, watches=self._unmeasured), place := self.scratch()
                )
                self.kept[keep] = place

    def _unmeasured(self, node: Relation) -> bool:
        return node not in self._measured

    def _compile(self, request: Request) -> Program:
        return compile_program(self._informed(request), self.dialect)

    def _informed(self, request: Request) -> Request:
        return replace(request, settled=self._settled, likely=self._likely, kept=self.kept)

    def _run(self, request: Request, place: Place | None) -> int:
        """Run until every assumption has proved true, and return the number of rows put."""
        while True:
            measured, rows = self._attempt(request, place)
            if self._settle(measured):
                self._measured.update(measured.items())
                return rows

    def _attempt(self, request: Request, place: Place | None) -> Attempt:
        program = self._compile(request)
        values = self.execute(program, place)
        measured: dict[Watch, dict[str, Any]] = {}
        for _, columns in program.measurements:
            for alias, (watch, measure) in columns.items():
                measured.setdefault(watch, {})[measure] = values[alias]
        return measured, int(values.get("rows", 0))

    def _settle(self, measured: Mapping[Watch, Measured]) -> bool:
        """Decide assumptions up to the first wrong guess, which may have spoilt later evidence."""
        for watch, evidence in measured.items():
            if isinstance(watch, Assume) and watch.slot not in self._settled:
                guess = watch.slot in self._likely
                answer = guess if self.is_rehearsal else watch.decide(evidence)
                self._settled[watch.slot] = literal(answer)
                if answer != guess:
                    return False
        return True

    @staticmethod
    def _identity(program: Program) -> object:
        leaves = [(leaf.relation, *leaf.columns) for leaf in program.leaves]
        return (*leaves, *(block.sql for block in (*program.blocks, *program.results)))


def raise_failures(outcome: Outcome) -> None:
    """Stop if any finding forbids using the rows."""
    if outcome.failures:
        raise DataprepError("\n".join(map(str, outcome.failures)))


def _stored(table: Table) -> dict[str, str]:
    """The columns as they are held, under names that every engine accepts."""
    return {f"c{n}": column.stored for n, column in enumerate(table.columns)}
