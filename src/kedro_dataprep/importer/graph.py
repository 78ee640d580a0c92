"""Walk a flow from its sources to its outputs, making a dataset or a recipe of each node."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

import pyarrow as pa

from kedro_dataprep.engines.declared import declared
from kedro_dataprep.engines.memory import ArrowSource
from kedro_dataprep.errors import DataprepError, unknown_name
from kedro_dataprep.importer import entries
from kedro_dataprep.importer.draft import Draft
from kedro_dataprep.importer.export import (
    DataSource,
    Export,
    FileOutput,
    FlowNode,
    RecordedStep,
    Script,
    TableOutput,
)
from kedro_dataprep.importer.parsing import Parsing, parsing_of
from kedro_dataprep.importer.recipes import RecipeWriter, Sides
from kedro_dataprep.table import Table
from kedro_dataprep.table.arrow import arrow_type
from kedro_dataprep.table.engine import Engine
from kedro_dataprep.table.source import FILE_PATH, ORDINAL, ROW_NUMBER
from kedro_dataprep.wrangle import Recipe

_LAYERS = {layer: {"metadata": {"kedro-viz": {"layer": layer}}} for layer in ("input", "output")}


@dataclass
class Link:
    """A recipe between two datasets. One with no steps only passes its table on."""

    name: str
    recipe: Recipe
    inputs: str
    outputs: str


@dataclass
class Graph:
    """A flow's datasets and recipes.

    Attributes:
        overrides: The files to read in place of some sources, by their datasets' names.
        tables: Each node's dataset, and its table of no rows if its columns are known.
    """

    draft: Draft
    export: Export
    engine: Engine
    overrides: Mapping[str, str]
    links: list[Link] = field(default_factory=list)
    tables: dict[int, tuple[str, Table | None]] = field(default_factory=dict)
    _parsed_away: list[RecordedStep] = field(default_factory=list)

    def walk(self) -> None:
        flow = self.draft.flow
        self._nodes = {node.id: node for node in flow.flownodes}
        self._edges = [e for e in flow.flowedges if {e.upstream, e.downstream} <= set(self._nodes)]
        reads = {n: [e.upstream for e in self._edges if e.downstream == n] for n in self._nodes}
        try:
            order = list(TopologicalSorter(reads).static_order())
        except CycleError:
            raise DataprepError("The export is damaged: its recipes read one another.") from None
        for node in map(self._nodes.__getitem__, order):
            (self._recipe if node.wrangled else self._source)(node)
        sources = list(self.draft.catalog)
        unnamed = [""] if len(sources) == 1 else []  # `--input FILE` means the only source
        for name in self.overrides.keys() - {*sources, *unnamed}:
            raise DataprepError(f"--input: {unknown_name('source', name, sources)}")
        for node in map(self._nodes.__getitem__, order):
            self._outputs(node)

    def _script(self, node: FlowNode) -> Script:
        scripts = (script for script in self.draft.flow.recipes if script.id == node.script_id)
        return next(scripts, Script(id=0))

    def _source(self, node: FlowNode) -> None:
        script, draft = self._script(node), self.draft
        name = draft.dataset(script.name, "input")
        steps = [step for step in script.steps if step.task.type != "Load"]
        sources = (s for s in draft.flow.datasources if s.parsing_script_id == node.script_id)
        try:
            if not (source := next(sources, None)):
                raise DataprepError("It refers to another flow, which the export does not hold.")
            parsing = self._parsing(node, source, script, steps)
            entry = self._entry(name, script, source, parsing)
        except DataprepError as error:
            draft.catalog[name] = {"type": "kedro.io.MemoryDataset", "data": "not imported"}
            self.tables[node.id] = (self._stop(name, f"The source {name}", error), None)
            return
        draft.catalog[name] = entry | _LAYERS["input"]
        table = self._no_rows(parsing.columns) if parsing.columns else None
        self.tables[node.id] = (name, table)
        if left := steps[parsing.used :]:
            self._link(node, script, left, draft.dataset(f"{script.name} parsed", "parsed"), {})

    def _parsing(
        self, node: FlowNode, source: DataSource, script: Script, steps: Sequence[RecordedStep]
    ) -> Parsing:
        if source.relationalsource:
            return Parsing(columns=_recorded_columns(script))
        # The user's own recipe may finish the parsing, if no other reads the same file.
        edges = [edge for edge in self._edges if edge.upstream == node.id]
        is_alone = len(edges) == 1 and edges[0].port is None
        reader = self._script(self._nodes[edges[0].downstream]).steps[1:] if is_alone else []
        working = [step for step in reader if step.task.type != "Comment" and step.active]
        parsing = parsing_of([*steps, *working])
        self._parsed_away += working[: max(0, parsing.used - len(steps))]
        if not parsing.used:
            if steps or source.path.lower().rpartition(".")[2] not in ("parquet", "json"):
                raise DataprepError("Its file is not cut into rows at its line ends.")
            parsing.columns = _recorded_columns(script)
        return parsing

    def _entry(
        self, name: str, script: Script, source: DataSource, parsing: Parsing
    ) -> entries.Entry:
        types = {"columns": dict(entries.declared_columns(parsing.columns))}
        if path := self.overrides.get(name) or self.overrides.get(""):
            entry = entries.FILES | {"path": path}
        elif source.relationalsource:
            return entries.table_source(source, source.relationalsource, name, self.draft)
        else:
            entry = entries.file_source(source, script.name, name, self.draft)
        options = entries.reading(entry["path"], source, parsing.options)
        return entry | options | (types if types["columns"] else {})

    def _no_rows(self, columns: Mapping[str, Sequence[str]]) -> Table:
        rows = pa.Table.from_arrays([pa.nulls(0, pa.string())] * len(columns), list(columns))
        table = Table.scan(_NoRows(rows, untyped=True), self.engine)
        return declared(table, dict(entries.declared_columns(columns)), "the export")

    def _recipe(self, node: FlowNode) -> None:
        script = self._script(node)
        name = self.draft.dataset(script.name, "recipe")
        edges = [edge for edge in self._edges if edge.downstream == node.id]
        ports = {edge.port: self.tables[edge.upstream] for edge in edges}
        if None not in ports:
            raise DataprepError(f"The export is damaged: the recipe {name} has no input.")
        self.tables[node.id] = ports.pop(None)
        sides = {port: side for port, side in ports.items() if port is not None}
        steps = [s for s in script.steps[1:] if not any(s is gone for gone in self._parsed_away)]
        self._link(node, script, steps, name, sides)

    def _link(
        self, node: FlowNode, script: Script, steps: Sequence[RecordedStep], name: str, sides: Sides
    ) -> None:
        inputs, table = self.tables[node.id]
        short = self.draft.short_name(name)
        writer = RecipeWriter(self.draft, self.export, f"{short}.wrangle", table, sides)
        self.links.append(Link(short, writer.recipe(script, steps), inputs, name))
        self.tables[node.id] = (name, writer.table)

    def _outputs(self, node: FlowNode) -> None:
        draft, (name, _) = self.draft, self.tables[node.id]
        wanted = [each for each in draft.flow.outputobjects if each.flow_node_id == node.id]
        made: dict[str, entries.Entry] = {}
        for output in wanted:
            if output.sqlscripts:
                draft.notes.append(f"The SQL that runs around the job of {name} was not imported.")
            places: list[FileOutput | TableOutput] = [*output.writesettings, *output.publications]
            for each in places:
                try:
                    entry = entries.output_entry(each, draft)
                except DataprepError as error:
                    self._stop(name, f"An output of {name}", error)
                    continue
                place = entry.get("path") or entry["table"]
                if made.setdefault(place, entry) != entry:
                    draft.notes.append(f"{place} has two sets of settings. The first is used.")
        is_read = any(edge.upstream == node.id for edge in self._edges)
        if not made and not is_read and node.wrangled:
            path = f"${{var:root}}/{draft.name}/output/{draft.short_name(name)}.csv"
            made[path] = entries.FILES | {"path": path}
        if len(made) == 1 and not is_read and name not in draft.catalog:
            draft.catalog[name] = made.popitem()[1] | _LAYERS["output"]
        for entry in made.values():
            output_name = draft.dataset(f"{draft.short_name(name)[:40]} output", "output")
            draft.catalog[output_name] = entry | _LAYERS["output"]
            self.links.append(Link(output_name, Recipe(()), name, output_name))

    def _stop(self, inputs: str, what: str, error: DataprepError) -> str:
        """Put a recipe after a dataset whose one line stops the run, and give its result's name."""
        name = self.draft.dataset("unsupported", "")
        short = self.draft.short_name(name)
        recipe = Recipe((self.draft.unsupported(f"{short}.wrangle", what, error),))
        self.links.append(Link(short, recipe, inputs, name))
        return name


class _NoRows(ArrowSource):
    """It has all that a file has, so that steps can use `$sourcerownumber` and `$filepath`."""

    lineage = (ORDINAL, ROW_NUMBER, FILE_PATH)

    def read(self, names: Sequence[str]) -> pa.RecordBatchReader:
        kinds = dict((*self.fields, *self.lineage))
        schema = pa.schema([(name, arrow_type(kinds[name])) for name in names])
        return pa.RecordBatchReader.from_batches(schema, [])


def _recorded_columns(script: Script) -> dict[str, list[str]]:
    """Those of a table, which its Load step lists."""
    load = script.steps[0].task.parameters if script.steps else {}
    given = load.get("format", {}).get("parameters") or {}
    names, types = (given.get(key, {}).get("value") or [] for key in ("columnNames", "columnTypes"))
    return {
        str(name["value"]): [str(part["value"]) for part in type_["value"]]
        for name, type_ in zip(names, types, strict=False)
    }
