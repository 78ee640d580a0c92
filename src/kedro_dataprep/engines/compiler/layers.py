"""Fuse a chain's operations into as few SELECTs as their dependencies allow."""

from dataclasses import dataclass, field
from itertools import pairwise

from kedro_dataprep.engines.compiler.chains import Chain
from kedro_dataprep.table.column import SortKey
from kedro_dataprep.table.relations import Comment, Compute, Filter, Reject, Watch
from kedro_dataprep.table.sql import is_atom, is_movable, replace_slots, slots_in

# Deeper expressions are hard to read, and SQLGlot parses them by recursion.
MOST_NESTED_SLOTS = 3


@dataclass
class Tap:
    """A watch, with its SQL as it stands after fusing."""

    watch: Watch
    measures: dict[str, str]
    reason: str = ""
    record: dict[str, str] = field(default_factory=dict)
    order: list[SortKey] = field(default_factory=list)


@dataclass
class Layer:
    """One SELECT: filter the layer before, add slots, and let `taps` see the result."""

    conditions: list[str] = field(default_factory=list)
    computed: dict[str, str] = field(default_factory=dict)
    taps: list[Tap] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    wanted: set[str] = field(default_factory=set)


def layers_of(chain: Chain) -> list[Layer]:
    """The chain's layers. The first computes nothing: it stands for the base."""
    fuser = _Fuser(chain)
    for operation in chain.operations:
        match operation:
            case Comment():
                fuser.comments.append(operation.text)
            case Compute():
                fuser.compute(operation.slot, operation.sql)
            case Filter():
                fuser.filter(operation.condition)
            case Watch():
                fuser.watch(operation)
    fuser.finish()
    _mark_wanted(fuser.layers, chain.wanted)
    return fuser.layers


def opening_conditions(layers: list[Layer]) -> list[str]:
    """The conditions that come before anything counts the rows or looks across them."""
    conditions: list[str] = []
    for before, layer in pairwise(layers):
        if before.taps or not all(map(is_movable, before.computed.values())):
            break
        conditions += layer.conditions
    return conditions


class _Fuser:
    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.layers = [Layer()]
        self.comments: list[str] = []
        self._taps: list[Tap] = []
        self._inlined: dict[str, str] = {}
        self._nesting: dict[str, int] = {}
        self._home: dict[str, int] = {}
        self._lowest = 1  # the first layer in which a slot may still be computed

    def compute(self, slot: str, sql: str) -> None:
        nesting = 1 + max((self._nesting.get(used, 0) for used in slots_in(sql)), default=0)
        sql = self._expand(sql)
        used_once = self.chain.uses[slot] == 1 and nesting <= MOST_NESTED_SLOTS
        if is_atom(sql) or (used_once and is_movable(sql) and slot not in self.chain.wanted):
            self._inlined[slot] = sql if is_atom(sql) else f"({sql})"
            self._nesting[slot] = 0 if is_atom(sql) else nesting
            if slot not in self.chain.wanted:
                return
        if self._taps and sql.startswith("ROW_NUMBER") and slot not in self.chain.wanted:
            # If only a filter sees the numbers, an engine need not sort the rows to give them.
            self._place_taps()
            self._lowest = len(self.layers)
        index = max(self._first_layer_for(sql), self._lowest)
        self._home[slot] = index
        self._layer(index).computed[slot] = sql

    def filter(self, condition: str) -> None:
        condition = self._expand(condition)
        last = self.layers[-1]
        joins_last = last.conditions and not last.computed and not self._taps
        self._place_taps()
        self._lowest = len(self.layers) - 1 if joins_last else len(self.layers)
        self._layer(self._lowest).conditions.append(condition)

    def watch(self, watch: Watch) -> None:
        tap = Tap(watch, {name: self._expand(sql) for name, sql in watch.measures.items()})
        if isinstance(watch, Reject):
            tap.reason = self._expand(watch.reason)
            tap.record = {name: self._expand(sql) for name, sql in watch.record.items()}
            tap.order = [key._replace(slot=self._expand(key.slot)) for key in watch.order]
        self._taps.append(tap)

    def finish(self) -> None:
        self._place_taps()
        self._layer(len(self.layers) - 1)

    def _place_taps(self) -> None:
        # Taps wait for the last layer with the same rows, so that they share one fork.
        self.layers[-1].taps += self._taps
        self._taps = []

    def _expand(self, sql: str) -> str:
        return replace_slots(sql, lambda slot: self._inlined.get(slot, slot))

    def _first_layer_for(self, sql: str) -> int:
        return 1 + max((self._home.get(slot, 0) for slot in slots_in(sql)), default=0)

    def _layer(self, index: int) -> Layer:
        if index == len(self.layers):
            self.layers.append(Layer())
        self.layers[index].comments += self.comments
        self.comments = []
        return self.layers[index]


def _mark_wanted(layers: list[Layer], wanted: set[str]) -> None:
    for layer in reversed(layers):
        tapped = [sql for tap in layer.taps for sql in _expressions(tap)]
        layer.wanted = wanted | set(slots_in(" ".join(tapped)))
        own = " ".join([*layer.conditions, *layer.computed.values()])
        wanted = (layer.wanted - layer.computed.keys()) | set(slots_in(own))


def _expressions(tap: Tap) -> list[str]:
    return [
        tap.reason,
        *tap.measures.values(),
        *tap.record.values(),
        *(key.slot for key in tap.order),
    ]
