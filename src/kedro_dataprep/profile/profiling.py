"""Profile a table on all its rows, in the engine that holds them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa

from kedro_dataprep.functions.convert import TYPE_THRESHOLD
from kedro_dataprep.profile import inference
from kedro_dataprep.profile.groups import LONGEST_VALUE, Reading, grouped, groups_in
from kedro_dataprep.profile.inference import Groups, present_in, size_of
from kedro_dataprep.profile.statistics import described
from kedro_dataprep.profile.tallies import groupable, tally
from kedro_dataprep.table import Table, arrays, kinds
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.labels import Label
from kedro_dataprep.table.profiles import ColumnProfile, Profile
from kedro_dataprep.table.relations import Measured

MOST_CATEGORIES = 50
LARGEST_SAMPLE = 5000
SMALLEST_SAMPLE = 200
SAMPLED_IN_ALL = 100_000
"""A column with more different values than its share of these has some statistics estimated."""


def profile(table: Table, *, most_categories: int = MOST_CATEGORIES) -> Profile:
    """The table's profile, now."""
    profiler = _Profiler(table, most_categories)
    return profiler.finish(table.engine.probe(profiler.relation, profiler.measures))


def profiled(table: Table) -> Table:
    """The same table, which is profiled in the scan that saves it."""
    profiler = _Profiler(table, MOST_CATEGORIES)

    def judge(found: Measured) -> Iterator[Finding]:
        yield Finding(
            "profile", "noted", "profile", "", details={"profile": profiler.finish(found)}
        )

    audited = profiler.rows.audited(profiler.measures, judge, over=profiler.relation)
    return audited.with_columns(table.columns)


class _Profiler:
    def __init__(self, table: Table, most_categories: int) -> None:
        self._table = table
        self.rows = groupable(table)
        self._most_categories = most_categories
        share = SAMPLED_IN_ALL // len(table.columns)
        self._sample_size = max(SMALLEST_SAMPLE, min(share, LARGEST_SAMPLE))
        readings = {n: Reading(c.kind, c.type) for n, c in enumerate(table.columns)}
        self.relation, self.measures = grouped(tally(self.rows), readings, self._sample_size)

    def finish(self, found: Measured) -> Profile:
        first = groups_in(found)
        columns = self._table.columns
        wanted = {
            n: inference.candidates(first[n], column.label)
            for n, column in enumerate(columns)
            if column.kind == kinds.TEXT
        }
        tried = [self._try(first, wanted, turn) for turn in range(2)]
        profiles = []
        for n, column in enumerate(columns):
            trials = {label: tried[turn][n] for turn, label in enumerate(wanted.get(n, ()))}
            plain = column.type or inference.plain_type(first[n])
            best = self._best(column.name, trials, bool(column.label))
            profiles.append(best or described(column.name, plain, first[n], self._most_categories))
        return Profile(profiles[0].rows, tuple(profiles))

    def _try(
        self, first: Mapping[int, Groups], wanted: Mapping[int, list[Label]], turn: int
    ) -> Mapping[int, Groups]:
        """Each doubtful column's groups under its next candidate type."""
        places = [n for n, labels in wanted.items() if turn < len(labels)]
        if not places:
            return {}
        readings = {k: Reading(kinds.TEXT, wanted[n][turn]) for k, n in enumerate(places)}
        groups = [(k, group) for k, n in enumerate(places) for group in first[n].values()]
        if all(group.is_complete and group.longest <= LONGEST_VALUE for _, group in groups):
            rows = [(k, each.text, each.times) for k, group in groups for each in group.sample]
            values = self._table.engine.hold(_tally_of(rows))
        else:  # too many values to have kept, so these columns are scanned again
            values = tally(self.rows.with_columns(self.rows.columns[n] for n in places))
        found = groups_in(values.engine.probe(*grouped(values, readings, self._sample_size)))
        return {n: found[k] for k, n in enumerate(places)}

    def _best(
        self, name: str, trials: Mapping[Label, Groups], is_stated: bool
    ) -> ColumnProfile | None:
        """The profile under the candidate that reads the most values, if that is enough."""
        if not trials:
            return None
        scores = {label: _read_in(groups) for label, groups in trials.items()}
        label = max(scores, key=scores.__getitem__)
        valid, present = size_of(trials[label], "valid"), present_in(trials[label])
        enough = present if label == inference.COMPACT_DATE else TYPE_THRESHOLD * present
        if valid < enough and not is_stated:
            return None
        result = described(name, label, trials[label], self._most_categories)
        if len(set(scores.values())) == len(scores):
            return replace(result, day_first=label.day_first)
        if len({groups["valid"].total for groups in trials.values() if "valid" in groups}) < 2:
            return result
        doubt = "The decimal mark" if label.is_number else "The order of day and month"
        return replace(
            result.counts_only(),
            mismatched_examples=result.mismatched_examples,
            top=result.top,
            note=f"{doubt} could be either way, so no range is given.",
        )


def _read_in(groups: Groups) -> tuple[int, int]:
    valid = groups.get("valid")
    return (valid.size, valid.numbers or 0) if valid else (0, 0)


def _tally_of(rows: list[tuple[int, str, int]]) -> pa.Table:
    places, texts, counts = zip(*rows, strict=True) if rows else ((), (), ())
    columns = [
        arrays.integers(np.array(places)),
        arrays.texts(texts),
        arrays.integers(np.array(counts)),
    ]
    return pa.Table.from_arrays(columns, ["place", "text", "count"])
