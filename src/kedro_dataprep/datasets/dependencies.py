"""Edges that Kedro cannot see: one catalog entry reads a table that another writes."""

from collections.abc import Mapping, Sequence
from functools import wraps
from inspect import Parameter, Signature
from typing import Any

from kedro.pipeline import Node, Pipeline

from kedro_dataprep.datasets.signatures import table_inputs
from kedro_dataprep.datasets.warehouse import WarehouseDataset
from kedro_dataprep.errors import DataprepError, unknown_name


def reading_after(pipeline: Pipeline, reads: Mapping[str, Sequence[str]]) -> Pipeline:
    """The same pipeline, with each query's nodes waiting for the tables that it reads.

    Args:
        reads: For the catalog name of a query, the catalog names of those tables.
    """
    for query in reads.keys() - pipeline.all_inputs():
        raise DataprepError(unknown_name("input", query, sorted(pipeline.inputs())))
    nodes = []
    for node in pipeline.nodes:
        tables = dict.fromkeys(table for name in node.inputs for table in reads.get(name, ()))
        awaited = [table for table in tables if table not in node.inputs]
        nodes.append(_waiting(node, awaited) if awaited else node)
    return Pipeline(nodes)


def _waiting(node: Node, awaited: list[str]) -> Node:
    declared = node._inputs
    keywords = list(declared) if isinstance(declared, dict) else None
    own = list(declared.values()) if isinstance(declared, dict) else node.inputs

    @wraps(node.func)
    def call(*loaded: Any) -> Any:
        used = loaded[: len(own)]
        return node.func(**dict(zip(keywords, used, strict=True))) if keywords else node.func(*used)

    # Kedro checks the inputs against the signature, which also says which of them stay tables.
    tables = table_inputs(node).union(awaited)
    hints = ("Table" if name in tables else "" for name in [*own, *awaited])
    vars(call)["__signature__"] = Signature(
        [
            Parameter(f"input_{n}", Parameter.POSITIONAL_ONLY, annotation=hint)
            for n, hint in enumerate(hints)
        ]
    )
    return node._copy(func=call, inputs=[*own, *awaited])


def refuse_unstated_edges(pipeline: Pipeline, datasets: Mapping[str, object]) -> None:
    """Stop a run in which a table might be read either before or after it is written."""
    tables = {name: each for name, each in datasets.items() if isinstance(each, WarehouseDataset)}
    written = sorted(tables.keys() & pipeline.all_outputs())
    for reader in sorted(tables.keys() & pipeline.inputs()) if written else ():
        reads = tables[reader].reads()
        for writer in (name for name in written if tables[name].location in reads):
            ordered = set(pipeline.to_outputs(writer).nodes)
            if writer in pipeline.all_inputs():
                ordered.update(pipeline.from_inputs(writer).nodes)
            if not ordered.issuperset(pipeline.only_nodes_with_inputs(reader).nodes):
                raise DataprepError(
                    f"{reader!r} reads the table that this run writes as {writer!r}, and Kedro "
                    "cannot see that, so it might read the old rows. State it: "
                    f"reading_after(pipeline, {{{reader!r}: [{writer!r}]}})."
                )
