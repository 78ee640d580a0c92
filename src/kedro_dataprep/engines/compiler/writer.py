"""Write a request's chains and layers as blocks of SQL in one dialect."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kedro_dataprep.engines.compiler.chains import Chain, chains_of, expressions_of, used
from kedro_dataprep.engines.compiler.layers import Layer, Tap, layers_of, opening_conditions
from kedro_dataprep.engines.compiler.program import Block, Leaf, Program, Request
from kedro_dataprep.engines.dialect import Dialect
from kedro_dataprep.table.column import SortKey
from kedro_dataprep.table.relations import (
    Compute,
    Filter,
    Flatten,
    Keep,
    Operation,
    Query,
    Reject,
    Relation,
    Scan,
    Union,
    Watch,
)
from kedro_dataprep.table.source import ORDINAL
from kedro_dataprep.table.sql import (
    is_row_by_row,
    keeps_order,
    replace_slots,
    slots_in,
)

_DIRECTIONS = {False: "NULLS FIRST", True: "DESC NULLS LAST"}


def compile_program(request: Request, dialect: Dialect) -> Program:
    free = dialect.keeps_order and _already_ordered(request)
    order = () if free else request.order
    writer = _Writer(dialect)
    for chain in chains_of(request, order):
        writer.write(chain)
    if request.select:
        writer.write_rows(request, order)
    return writer.program


def _already_ordered(request: Request) -> bool:
    """Whether the rows are wanted in source order, and nothing on the way shuffles them."""
    relation, order = request.relation, request.order
    while isinstance(relation, (Operation, Flatten)):
        if relation in request.stand_ins:
            relation = request.stand_ins[relation]
            continue
        is_settled = isinstance(relation, Compute) and relation.slot in request.settled
        if isinstance(relation, (Compute, Filter)) and not (
            is_settled or keeps_order(*expressions_of(relation))
        ):
            return False
        if isinstance(relation, Flatten):
            if list(order[-1:]) != [SortKey(relation.place)]:
                return False
            order = order[:-1]
        relation = relation.inputs[0]
    if not isinstance(relation, Scan):
        return False
    keys = [(relation.fields.get(key.slot), key.descending) for key in order]
    return keys[:1] == [(ORDINAL.name, False)]


def _select(items: Iterable[str], *clauses: str) -> str:
    listed = ",\n  ".join(items) or "1 AS one"
    return "\n".join([f"SELECT\n  {listed}", *filter(None, clauses)])


class _Writer:
    def __init__(self, dialect: Dialect) -> None:
        self.program = Program()
        self._dialect = dialect
        self._names: dict[str, str] = {}
        self._taken: Counter[str] = Counter()
        self._block_of: dict[Relation, str] = {}
        self._slots_of: dict[Relation, list[str]] = {}
        self._comments: list[str] = []

    def write(self, chain: Chain) -> None:
        base, *layers = layers_of(chain)
        if chain.continues:
            block, slots = self._block_of[chain.base], self._slots_of[chain.base]
        else:
            block, slots = self._write_base(chain)
            if isinstance(chain.base, Scan):
                leaves = self.program.leaves
                leaves[-1] = replace(leaves[-1], conditions=opening_conditions([base, *layers]))
        self._comments += base.comments
        self._write_taps(base.taps, block)
        for layer in layers:
            block, slots = self._write_layer(layer, block, slots)
            self._write_taps(layer.taps, block)
        self._block_of[chain.tip], self._slots_of[chain.tip] = block, slots

    def write_rows(self, request: Request, order: Sequence[SortKey]) -> None:
        source = self._block_of[request.relation]
        quote = self._dialect.quote
        items = [f"{self._sql(sql)} AS {quote(name)}" for name, sql in request.select.items()]
        # Qualified, because a bare key could be taken for a user's column of the same name.
        keys = [f"{source}.{self._name(slot)} {_DIRECTIONS[falls]}" for slot, falls in order]
        ordering = f"ORDER BY {', '.join(keys)}" if keys else ""
        limit = "" if request.limit is None else f"LIMIT {request.limit}"
        sql = _select(items, f"FROM {source}", ordering, limit)
        self.program.rows = Block("output", sql, (source,), tuple(self._comments))

    def _write_base(self, chain: Chain) -> tuple[str, list[str]]:
        match chain.base:
            case Scan():
                return self._write_scan(chain.base, chain.wanted_from_base)
            case Keep():
                slots = list(used(dict.fromkeys(chain.base.slots, ""), chain))
                return self._write_leaf(chain.base, slots), slots
            case Query(tables=tables, select=select, body=body):
                items = used(select, chain)
                return self._add("reshaped", self._query(items, body, tables), tables), [*items]
            case Union(branches=branches):
                parts = [
                    self._query(used(select, chain), "FROM input_0", [table])
                    for table, select in branches
                ]
                name = self._add("stacked", "\nUNION ALL\n".join(parts), chain.base.inputs)
                return name, list(used(branches[0][1], chain))
        raise TypeError(f"A chain cannot start at {chain.base}.")

    def _write_scan(self, scan: Scan, wanted: set[str]) -> tuple[str, list[str]]:
        slots = [slot for slot in scan.fields if slot in wanted]
        if not slots:
            # A scan needs a column, and the ordinal is the one that costs nothing to read.
            slots = [min(scan.fields, key=lambda slot: scan.fields[slot] != ORDINAL.name)]
        return self._write_leaf(scan, slots), slots

    def _write_leaf(self, relation: Scan | Keep, slots: list[str]) -> str:
        leaf = Leaf(self._fresh("source"), relation, {slot: self._name(slot) for slot in slots})
        self.program.leaves.append(leaf)
        block = Block(
            self._fresh("loaded"), f"SELECT * FROM {leaf.name}", (leaf.name,), row_by_row=True
        )
        self.program.blocks.append(block)
        return block.name

    def _write_layer(self, layer: Layer, source: str, slots: list[str]) -> tuple[str, list[str]]:
        self._comments += layer.comments
        carried = [slot for slot in slots if slot in layer.wanted]
        items = [", ".join(map(self._name, carried))] if carried else []
        items += [f"{self._sql(sql)} AS {self._name(s)}" for s, sql in layer.computed.items()]
        condition = self._sql(" AND ".join(f"({sql})" for sql in layer.conditions))
        sql = _select(items, f"FROM {source}", f"WHERE {condition}" if condition else "")
        row_by_row = all(map(is_row_by_row, [*layer.conditions, *layer.computed.values()]))
        return self._add("step", sql, [source], row_by_row), [*carried, *layer.computed]

    def _write_taps(self, taps: list[Tap], source: str) -> None:
        items, columns = [], dict[str, tuple[Watch, str]]()
        for tap in taps:
            for measure, sql in tap.measures.items():
                alias = self._fresh("measure")
                items.append(f"{self._sql(sql)} AS {alias}")
                columns[alias] = (tap.watch, measure)
            if isinstance(tap.watch, Reject):
                cells = [f"{self._sql(sql)} AS c{n}" for n, sql in enumerate(tap.record.values())]
                rejected = f"WHERE {self._sql(f'{tap.reason} IS NOT NULL')}"
                sql = _select(cells, f"FROM {source}", rejected, self._ordering(tap))
                block = Block(self._fresh("rejected"), sql, (source,))
                self.program.rejections.append((block, tap.watch))
        if items:
            block = Block(self._fresh("measured"), _select(items, f"FROM {source}"), (source,))
            self.program.measurements.append((block, columns))

    def _ordering(self, tap: Tap) -> str:
        """Constants are left out, which SQL would take for places in the select list."""
        keys = [
            f"{self._sql(sql)} {_DIRECTIONS[falls]}" for sql, falls in tap.order if slots_in(sql)
        ]
        return f"ORDER BY {', '.join(keys)}" if keys and self._dialect.keeps_order else ""

    def _query(self, select: dict[str, str], body: str, tables: Sequence[Relation]) -> str:
        items = ", ".join(f"{sql} AS {slot}" for slot, sql in select.items())
        inputs = {f"input_{n}": self._block_of[table] for n, table in enumerate(tables)}
        return self._dialect.query(replace_slots(f"SELECT {items} {body}", self._name), inputs)

    def _add(
        self, stem: str, sql: str, reads: Iterable[Relation | str], row_by_row: bool = False
    ) -> str:
        names = tuple(read if isinstance(read, str) else self._block_of[read] for read in reads)
        block = Block(self._fresh(stem), sql, names, tuple(self._comments), row_by_row)
        self.program.blocks.append(block)
        self._comments = []
        return block.name

    def _sql(self, sql: str) -> str:
        return self._dialect.expression(sql, self._name) if sql else ""

    def _name(self, slot: str) -> str:
        if slot not in self._names:
            self._names[slot] = self._fresh(slot.strip("`").partition("#")[0])
        return self._names[slot]

    def _fresh(self, stem: str) -> str:
        """A name that ends in a number, so that it is no keyword."""
        self._taken[stem] += 1
        return f"{stem}_{self._taken[stem]}"
