"""Take audits, rejections and tallies from what a stream spools, and not from its every row."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from kedro_dataprep.engines.duckdb.per_value.domains import Domain, Domains
from kedro_dataprep.engines.duckdb.per_value.stream import WEIGHT, Stream, Tap
from kedro_dataprep.engines.duckdb.spool import Spool
from kedro_dataprep.table.relations import Audit, Query, Reject, Relation, Scan, Tally, Union, Watch
from kedro_dataprep.table.sql import new_slot, slots_in, without_strings

_CALL = re.compile(r"(\w+)\((.*)\)", re.DOTALL)
_GUARDED = re.compile(r"IF\((`[^`]+`), .*, NULL\)(, \d+)?", re.DOTALL)
_BLIND_TO_REPEATS = {"MIN", "MAX", "LOGICAL_OR", "LOGICAL_AND"}
_BLIND_TO_REPEATS |= {"dp_some_values", "dp_lowest", "dp_lowest_different"}


class Observer:
    """Adds taps to a stream, at the point that its flags have reached."""

    def __init__(
        self,
        stream: Stream,
        domains: Domains,
        spool: Callable[[], Spool],
        originals: dict[Watch, Watch],
    ) -> None:
        self._stream = stream
        self._domains = domains
        self._spool = spool
        self._originals = originals
        self._taps: dict[tuple[tuple[str, ...], Domain | None], Tap] = {}
        self._measures: dict[Tap, dict[Watch, dict[str, str]]] = defaultdict(dict)
        self._rejections: dict[Reject, Tap] = {}

    def flag(self, condition: str) -> str | None:
        """A slot that is 1 where the condition is true, if the stream can give it."""
        if not self._domains.has_room_for(condition):
            return None
        return self._domains.slot_for(f"CAST(IF({condition}, 1, 0) AS INT64)")

    def watch(self, watch: Watch) -> bool:
        """False, with nothing done, if its measures need the rows themselves."""
        weighted = {name: _weighted(sql) for name, sql in watch.measures.items()}
        if not all(weighted.values()):
            return False
        if isinstance(watch, Reject):
            if not (rejected := self.flag(f"{watch.reason} IS NOT NULL")):
                return False
            used = slots_in(" ".join([watch.reason, *watch.record.values()]))
            self._rejections[watch] = self._tap(used, rejected, None)
        for name, sql in weighted.items():
            used = [slot for slot in slots_in(sql) if slot != WEIGHT]
            domain = self._domains.domain_for(used)
            guard = "" if domain else _guard_of(sql)
            tap = self._tap(used, guard and self.flag(guard), domain)
            self._measures[tap].setdefault(watch, {})[name] = sql
        return True

    def tally(self, tally: Tally) -> Relation:
        place, text, count = tally.select
        cell, coded = new_slot("cell"), self._spool()
        fields = {place: "place", cell: cell, WEIGHT: WEIGHT}
        select = {place: place, text: cell, count: f"CAST(SUM({WEIGHT}) AS INT64)"}
        parts = []
        for number, sql in enumerate(tally.texts):
            slot = self._domains.slot_for(sql)
            if domain := self._domains.owners.get(slot):
                self._stream.taps.append(
                    Tap(self._domains.flags, domain, coded, {cell: slot}, number)
                )
            else:
                rows = self.rows([slot])
                own = {place: str(number), text: slot, count: "COUNT(*)"}
                parts.append(Query((rows,), own, f"FROM input_0 GROUP BY {slot}"))
        if len(parts) < len(tally.texts):
            parts.append(
                Query((Scan(coded, fields),), select, f"FROM input_0 GROUP BY {place}, {cell}")
            )
        return Union(tuple((part, {slot: slot for slot in tally.select}) for part in parts))

    def rows(self, slots: Iterable[str]) -> Relation:
        """Every row, with these slots and those that were asked for earlier."""
        return self._rows(self._tap(slots, None, None))

    def relations(self) -> Iterator[Relation]:
        """Those whose watches stand for the ones that were taken."""
        for tap, watches in self._measures.items():
            relation = self._rows(tap)
            for watch, measures in watches.items():
                relation = audit = Audit(relation, measures, lambda _: ())
                self._originals[audit] = watch
            yield relation
        for reject, tap in self._rejections.items():
            copy = Reject(self._rows(tap), {}, reject.reason, reject.record)
            self._originals[copy] = reject
            yield copy

    def _tap(self, used: Iterable[str], flag: str | None, domain: Domain | None) -> Tap:
        flags = (*self._domains.flags, *filter(None, [flag]))
        if (key := (flags, domain)) not in self._taps:
            self._taps[key] = Tap(flags, domain, self._spool())
            self._stream.taps.append(self._taps[key])
        self._taps[key].slots |= {slot: slot for slot in self._domains.carried(used)}
        return self._taps[key]

    def _rows(self, tap: Tap) -> Relation:
        fields = {WEIGHT: WEIGHT} | tap.slots
        return self._domains.with_constants(Scan(tap.spool, fields))


def _weighted(sql: str) -> str:
    """An aggregate for rows that each stand for `WEIGHT` rows. Empty if there is none."""
    if not (call := _CALL.fullmatch(sql)) or not _is_balanced(call[2]):
        return ""
    name, argument = call.groups()
    if name in _BLIND_TO_REPEATS or argument.startswith("DISTINCT "):
        return sql
    tests = {
        "COUNTIF": argument,
        "COUNT": "TRUE" if argument == "*" else f"({argument}) IS NOT NULL",
    }
    if name not in tests:
        return ""
    return f"CAST(IFNULL(SUM(IF({tests[name]}, {WEIGHT}, 0)), 0) AS INT64)"


def _guard_of(sql: str) -> str:
    """The slot that chooses the rows in an aggregate such as `MIN(IF(slot, ..., NULL))`."""
    call = _CALL.fullmatch(sql)
    guarded = call and call[1] in _BLIND_TO_REPEATS and _GUARDED.fullmatch(call[2])
    return guarded[1] if guarded and _is_balanced(guarded[0][3:].rpartition(")")[0]) else ""


def _is_balanced(sql: str) -> bool:
    depths = accumulate({"(": 1, ")": -1}.get(mark, 0) for mark in without_strings(sql))
    return min(depths, default=0) >= 0
