"""Put the rows of several tables one after another."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from kedro_dataprep.errors import DataprepError, listed, unknown_name
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.arguments import read_word
from kedro_dataprep.functions.convert import common_kind, widened
from kedro_dataprep.functions.keys import meaning, total_order
from kedro_dataprep.steps.parameters import NULLS, Nodes, new_name, only, unquoted
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Column, SortKey, Table, kinds
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.labels import Label
from kedro_dataprep.table.relations import Union
from kedro_dataprep.table.sql import new_slot
from kedro_dataprep.wrangle import Constant, Map, Name, Node, print_node
from kedro_dataprep.wrangle.tree import CURRENT_DATASET

Source = str | Name | None


def _read_sources(nodes: Nodes) -> dict[str, list[Source]]:
    mapping: dict[str, list[Source]] = {}
    for node in nodes:
        entries = dict(node.entries) if isinstance(node, Map) else {}
        if entries.keys() != {"as", "sources"}:
            wanted = "{'as': 'x', 'sources': current_dataset.x,other.y}"
            raise DataprepError(f"{wanted} is needed here, not {print_node(node)}.")
        if (name := read_word(only(entries["as"]))) in mapping:
            raise DataprepError(f"{name!r} is mapped twice.")
        mapping[name] = [_source(each) for each in entries["sources"]]
    return mapping


def _source(node: Node) -> Source:
    if node in (*NULLS, Constant("")):
        return None
    if not isinstance(name := unquoted(node), Name):
        raise DataprepError(
            f"A source is a column or null, not {print_node(node)}. Derive it first."
        )
    return name


Sources = Annotated[Mapping[str, Sequence[Source]], _read_sources]
"""In Python, for each new column its name in each table in turn, or `None` where it is absent."""


@step("union")
def union(
    table: Table,
    with_: Table | Sequence[Table] | Mapping[str, Table],
    mapping: Sources | None = None,
) -> Table:
    """Add the rows of other tables after this one's. Repeated rows stay.

    Columns are matched by name, and one that a table lacks is missing in its rows. With `mapping`
    the result has only the columns listed there. Columns of unlike types meet as text.
    """
    if not isinstance(with_, Mapping):
        others = [with_] if isinstance(with_, Table) else with_
        with_ = {f"table {n}": other for n, other in enumerate(others, 2)}
    named = {CURRENT_DATASET: table, **with_}
    tables = list(named.values())
    if mapping:
        sources = {new_name(n, "mapping"): _mapped(named, n, each) for n, each in mapping.items()}
        return stacked(tables, sources)
    sources = _by_name(tables)
    result = stacked(tables, sources)
    if partial := [name for name, columns in sources.items() if None in columns]:
        message = f"Some tables lack these columns, so they are missing there: {listed(partial)}."
        return result.noting(Finding("step", "noted", table.step, message, columns=tuple(partial)))
    return result


def stacked(tables: Sequence[Table], sources: Mapping[str, Sequence[Column | None]]) -> Table:
    """The tables' rows in turn. `sources` gives each new column's source in each table."""
    scopes = [Scope(table) for table in tables]
    selects: list[dict[str, str]] = [{} for _ in tables]

    def add(hint: str, parts: Sequence[object]) -> str:
        slot = new_slot(hint)
        for select, part in zip(selects, parts, strict=True):
            select[slot] = str(part)
        return slot

    def column(name: str, parts: Sequence[Column | None]) -> Column:
        values = alike(scopes, [Value.of(part) if part else Value.fixed(None) for part in parts])
        return Column(name, add(name, values), values[0].kind, values[0].label)

    columns = [column(name, parts) for name, parts in sources.items()]
    origins = [{own.name: own for own in table.lineage} for table in tables]
    known = dict.fromkeys(name for origin in origins for name in origin)
    lineage = [column(name, [origin.get(name) for origin in origins]) for name in known]
    order = []
    if tables[0].order:
        places = range(len(tables))
        order.append(SortKey(add("part", places)))
        for place, table in enumerate(tables):
            for slot, descending in total_order(table):
                parts = [slot if other == place else "NULL" for other in places]
                order.append(SortKey(add("ordinal", parts), descending))
    relation = Union(tuple(zip((scope.relation for scope in scopes), selects, strict=True)))
    return replace(tables[0].reshaped(relation, columns, order), lineage=tuple(lineage))


def alike(scopes: Sequence[Scope], values: Sequence[Value]) -> list[Value]:
    """Values, each of its own scope, in one kind and under one label, to share a column."""
    kind = common_kind(values)
    found = {value.label for value in values if not value.is_null}
    label = next(iter(found)) if len(found) == 1 and kind == kinds.TEXT else None
    results = []
    for scope, value in zip(scopes, values, strict=True):
        # A stated date format or decimal mark is lost with its label, so it is applied first.
        if value.label and value.label not in (label, Label(value.label.name)):
            value = meaning(scope, value)
        results.append(replace(widened(scope, value, kind), label=label))
    return results


def _by_name(tables: Sequence[Table]) -> dict[str, list[Column | None]]:
    sources: dict[str, list[Column | None]] = {}
    for place, table in enumerate(tables):
        left_over = {name.strip().casefold(): name for name in sources if name not in table.names}
        for column in table.columns:
            name = column.name
            if name not in sources:
                name = left_over.pop(name.strip().casefold(), name)
            sources.setdefault(name, [None] * len(tables))[place] = column
    return sources


def _mapped(tables: Mapping[str, Table], name: str, given: Sequence[Source]) -> list[Column | None]:
    if len(given) > len(tables):
        raise DataprepError(f"{name!r} has more sources than there are tables.")
    found: dict[str, Column | None] = dict.fromkeys(tables)
    for in_turn, source in zip(tables, given, strict=False):
        if source is None:
            continue
        dataset = source.dataset or in_turn if isinstance(source, Name) else in_turn
        if dataset not in tables:
            raise DataprepError(unknown_name("dataset", dataset, tables))
        if found[dataset]:
            raise DataprepError(f"{name!r} has two sources in {dataset}.")
        found[dataset] = tables[dataset].column(getattr(source, "text", str(source)))
    return list(found.values())
