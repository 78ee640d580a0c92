"""Let pandas nodes and stock datasets take part in a flow of tables."""

import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kedro.io import DataCatalog
from kedro.pipeline import Node, Pipeline

from kedro_dataprep.datasets.base import TableDataset
from kedro_dataprep.datasets.signatures import table_inputs
from kedro_dataprep.engines.frames import as_table, collected
from kedro_dataprep.engines.run import Run
from kedro_dataprep.plans import graph
from kedro_dataprep.table import Table
from kedro_dataprep.table.findings import Outcome
from kedro_dataprep.table.relations import Beside, Relation


class Bridge:
    """Gives a node a `Table` where its parameter says so, and a DataFrame anywhere else.

    Attributes:
        outcomes: For each stock dataset that was given a table's rows.
    """

    def __init__(self, pipeline: Pipeline, catalog: DataCatalog, run: Run) -> None:
        self.outcomes: dict[str, Outcome] = {}
        self._catalog = catalog
        self._run = run
        self._stored = set(graph.stored_outputs(pipeline, catalog))
        self._shared = _shared(pipeline, self._stored)
        # What went into each frame, so that its findings and rejected rows reach the next output.
        self._behind: dict[str | Node, list[Relation]] = {}

    def inputs_for(self, node: Node, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """Those of a node's inputs that must change."""
        changed: dict[str, Any] = {}
        behind = self._behind[node] = []
        wanted = table_inputs(node)
        for name, value in inputs.items():
            if name in wanted and _is_frame(value):
                changed[name] = self._table(value, name)
            elif name not in wanted and isinstance(value, Table):
                value = value.noting()
                changed[name], _ = collected(value, self._run)
                behind.append(value.relation)
            elif _is_frame(value):
                behind += self._behind.get(name, [])
        return changed

    def outputs_of(self, node: Node, outputs: Mapping[str, Any]) -> dict[str, Any]:
        """Those of a node's outputs that must change."""
        changed: dict[str, Any] = {}
        for name, value in outputs.items():
            is_ours = isinstance(self._catalog.get(name), TableDataset)
            if _is_frame(value):
                self._behind[name] = self._behind.get(node, [])
                if is_ours:
                    changed[name] = self._table(value, name)
            elif not isinstance(value, Table) or is_ours:
                continue
            elif name in self._stored:
                changed[name], outcome = collected(value, self._run)
                place = graph.place_of(self._catalog[name])
                self.outcomes[name] = replace(outcome, location=place)
            elif name in self._shared:
                changed[name] = value.kept()
        return changed

    def _table(self, frame: Any, name: str) -> Table:
        table = as_table(frame, self._run.engine, name)
        table.sources[0].is_input = not self._behind.get(name)
        for relation in self._behind.get(name, ()):
            table = replace(table, relation=Beside(table.relation, relation))
        return table


def _is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame)


def _shared(pipeline: Pipeline, stored: set[str]) -> set[str]:
    """The datasets in memory whose readers lead to different outputs."""
    readers = Counter(name for node in pipeline.nodes for name in node.inputs)
    shared = set()
    for name in pipeline.all_outputs() - stored:
        if readers[name] > 1:
            ends = {
                frozenset(pipeline.from_nodes(node.name).all_outputs() & stored)
                for node in pipeline.only_nodes_with_inputs(name).nodes
            }
            if len(frozenset().union(*ends)) > 1:
                shared.add(name)
    return shared
