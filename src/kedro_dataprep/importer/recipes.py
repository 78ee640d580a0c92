"""Write a recipe, and try each step on a table of no rows that has the recorded columns."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from kedro_dataprep.errors import DataprepError, listed, unknown_name
from kedro_dataprep.functions.registry import find_function
from kedro_dataprep.functions.types import label_named
from kedro_dataprep.importer.draft import Draft, redacted
from kedro_dataprep.importer.export import Export, RecordedStep, Replacement, Script
from kedro_dataprep.importer.steps import Parameters, rule_of, step_of
from kedro_dataprep.importer.trees import Trees
from kedro_dataprep.steps.recipe import apply_step, nodes_in
from kedro_dataprep.steps.registry import find_verb
from kedro_dataprep.table import Table
from kedro_dataprep.wrangle import Call, Constant, Name, Recipe, Step, parse_step, print_step

Sides = Mapping[int, tuple[str, Table | None]]
"""For each port, its dataset's name, and its table if its columns are known."""

_MAKING_TEXT = ("split", "extract", "unnest", "header", "convertpattern")
_NAMED_BY_DATA = ("header", "rename")


class RecipeWriter:
    """Writes one recipe.

    Attributes:
        table: The result so far. None once its columns are unknown.
    """

    def __init__(
        self, draft: Draft, export: Export, file: str, table: Table | None, sides: Sides
    ) -> None:
        self.table = table
        self._draft = draft
        self._export = export
        self._file = file
        self._sides = sides
        self._datasets: dict[str, str] = {}
        self._trees = Trees(draft, self._datasets)
        self._mappings: dict[str, Sequence[Replacement]] = {}
        self._steps: list[Step] = []
        self._comments: list[str] = []

    def recipe(self, script: Script, steps: Sequence[RecordedStep]) -> Recipe:
        self._comments += redacted(script.description).splitlines()
        for recorded in steps:
            task = recorded.task
            if task.type == "Load":
                self._load(recorded)
            elif task.type == "Comment":
                text = task.parameters.get("comment", {}).get("value", "")
                self._comments += redacted(str(text)).splitlines()
            else:
                self._add_task(recorded)
        for rule in script.dq_script_rules:
            self._comments += redacted(rule.comment).splitlines()
            try:
                self._add(rule_of(rule, self._trees), ())
            except DataprepError as error:
                self._refuse(f"A rule of type {rule.dq_metric.uid}", error)
        return Recipe(tuple(self._steps), tuple(self._comments))

    def _load(self, recorded: RecordedStep) -> None:
        name, location = recorded.task.output_name, recorded.task.parameters.get("location", {})
        scheme, _, number = str(location.get("value")).partition("://")
        if scheme == "portId" and number.isdecimal() and int(number) in self._sides:
            self._datasets[name] = self._sides[int(number)][0]
        elif scheme == "artifactId" and number.isdecimal() and int(number) in self._export.mappings:
            self._mappings[name] = self._export.mappings[int(number)]

    def _add_task(self, recorded: RecordedStep) -> None:
        task = recorded.task
        notes = task.annotations.output_column_annotations
        try:
            step = step_of(recorded, self._trees, self._mappings)
        except DataprepError as error:
            self._refuse(f"A step of type {task.type}", error)
            return
        if not recorded.active:
            self._comments.append(f"Disabled: {print_step(step)}")
            return
        self._add(step, list(notes))
        if step.verb.startswith(_MAKING_TEXT):
            for name, note in notes.items():
                self._add_date_format(name, note.type)

    def _add_date_format(self, name: str, type_: Sequence[str]) -> None:
        """Only the export knows whether the day or the month comes first in a new column."""
        if type_[1:] and self.table and (column := self.table.find(name)) and not column.type:
            with suppress(DataprepError):
                label_named(*type_)
                stated: Parameters = {"col": (Name(name),), "type": tuple(map(Constant, type_))}
                self._add(Step("settype", stated), ())

    def _add(self, step: Step, recorded_names: Sequence[str]) -> None:
        try:
            _check_words(step)
            step = self._tried(step)
        except DataprepError as error:
            self._comments.append(print_step(step))
            self._refuse(f"A step `{step.verb}`", error.__cause__ or error)
            return
        if self.table and (absent := [n for n in recorded_names if n not in self.table.names]):
            gone = f"Dataprep recorded a column {listed(map(repr, absent))}, which this lacks."
            self._comments.append(f"Check: {gone}")
            self._draft.notes.append(f"{self._file}, after `{step.verb}`: {gone}")
        self._append(step)

    def _tried(self, step: Step) -> Step:
        """The step, without `as` where it would only say what happens anyway."""
        sides = dict(self._sides.values())
        if self.table is None or None in sides.values():
            self.table = None
            return step
        before = self.table
        if step.verb in _NAMED_BY_DATA and "as" in step.parameters:  # there is no header row here
            names = [str(getattr(name, "value", "")) for name in step.parameters["as"]]
            renamed = zip(before.columns, names, strict=False)
            self.table = before.with_columns(replace(column, name=n) for column, n in renamed)
            return step
        self.table = self._applied(before, step)
        if "as" in step.parameters and step.verb not in ("derive", "case", "merge", "nest"):
            plain = replace(
                step, parameters={k: v for k, v in step.parameters.items() if k != "as"}
            )
            with suppress(DataprepError):
                if self._applied(before, plain).names == self.table.names:
                    return plain
        return step

    def _applied(self, table: Table, step: Step) -> Table:
        datasets = {name: side for name, side in self._sides.values() if side}
        values = {name: each.get("default", "1") for name, each in self._draft.variables.items()}
        return apply_step(table, step, self._file, datasets, values)

    def _refuse(self, what: str, error: BaseException) -> None:
        self._append(self._draft.unsupported(self._file, what, error))
        self.table = None

    def _append(self, step: Step) -> None:
        self._steps.append(replace(step, comments=tuple(self._comments)))
        self._comments = []


def _check_words(step: Step) -> None:
    """What can be checked without columns."""
    verb = find_verb(step.verb)
    known = {name.casefold() for name in verb.parameters}
    for name in (name for name in step.parameters if name.casefold() not in known):
        raise DataprepError(unknown_name("parameter", name, verb.parameters))
    for call in _calls(step):
        find_function(call.function).check_count(call)
    # Whatever an export names, the line must come back as the one step that it was.
    parse_step(print_step(step))


def _calls(step: Step) -> Iterator[Call]:
    return (node for node in nodes_in(step) if isinstance(node, Call))
