"""Sort a tally's values by their form, and sum up each column's values of each form, in SQL."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from kedro_dataprep.functions import Scope, Value, json_text
from kedro_dataprep.functions.read_dates import iso_moment, looks_like_date, try_moment
from kedro_dataprep.functions.read_numbers import MOST_INTEGER_DIGITS, try_number
from kedro_dataprep.functions.types import is_valid
from kedro_dataprep.table import Table, casts, kinds, labels
from kedro_dataprep.table.kinds import Kind
from kedro_dataprep.table.labels import Label
from kedro_dataprep.table.relations import Measured, Measures, Relation, by_group
from kedro_dataprep.table.sql import Primitive, literal

MOST_TOP_VALUES = 10
LONGEST_VALUE = 100
LONGEST_JSON = 2000
_LARGEST_NUMBER = literal(1e290)
_NUMBERS = {
    "code": casts.whole_text(f"[+-]?0[0-9]+|[+-]?[0-9]{{{MOST_INTEGER_DIGITS + 1},}}"),
    "integer": casts.whole_text("[+-]?[0-9]+"),
    "float": casts.whole_text(casts.PLAIN_NUMBER.strip("^$")),
}
_MIXED_CODE = r"^[\w-]*([A-Za-z][\w-]*[0-9]|[0-9][\w-]*[A-Za-z])[\w-]*$"

_highest = Primitive(
    "highest",
    googlesql=lambda row, key, most: f"ARRAY_AGG({row} ORDER BY {key} DESC LIMIT {most})",
    duckdb=lambda row, key, most: f"max_by({row}, {key}, {most})",
)
_hash_bits = Primitive(
    "hash_bits",
    googlesql=lambda text: f"FARM_FINGERPRINT({text}) & {2**52 - 1}",
    duckdb=lambda text: f"CAST(hash({text}) >> 12 AS BIGINT)",
)


class Reading(NamedTuple):
    """How a column is stored, and its type if that is known."""

    kind: Kind
    label: Label | None


class Sampled(NamedTuple):
    """A value that occurs `times`, and stands for `weight` values in all."""

    text: str
    times: int
    number: float | None
    weight: float


@dataclass(frozen=True)
class Group:
    """One column's values of one form. Dates have numbers too: seconds since 1970.

    Attributes:
        sample: All the values or, past a limit, a priority sample, which favours frequent ones.
    """

    place: int
    form: str
    size: int
    spellings: int
    numbers: int | None
    total: float | None
    low: float | None
    high: float | None
    low_whole: int | None
    high_whole: int | None
    shortest: int
    longest: int
    characters: int
    top: Sequence[Mapping[str, Any]]
    sample: Sequence[Sampled]

    @property
    def is_complete(self) -> bool:
        return len(self.sample) == self.spellings


def grouped(
    tally: Table, readings: Mapping[int, Reading], sample_size: int
) -> tuple[Relation, Measures]:
    """What to measure, and on which rows, for `groups_in` to read."""
    scope = Scope(tally)
    place, cell, count = (column.slot for column in tally.columns)
    text = scope.slot(f"IFNULL({cell}, '')", "text")
    places = defaultdict(list)
    for n, reading in readings.items():
        places[reading].append(str(n))
    forms, numbers = [f"WHEN {text} = '' THEN 'missing'"], []
    for reading, alike in places.items():
        is_one = f"{place} IN ({', '.join(alike)})"
        own = Value(scope.slot(f"IF({is_one}, {cell}, NULL)", "text"), kinds.TEXT, reading.label)
        if reading.kind == kinds.TEXT and reading.label in (None, labels.DATETIME):
            moment = scope.slot(iso_moment(own), "moment")
            forms.append(f"WHEN {moment} IS NOT NULL THEN 'iso date'")
            numbers.append(_seconds(f"CAST({moment} AS TIMESTAMP)"))
            own = scope.let(replace(own, sql=f"IF({moment} IS NULL, {own}, NULL)"))
        form, number = _read(scope, own, reading.kind) if reading.label else _guessed(scope, own)
        forms.append(f"WHEN {is_one} THEN {form}")
        numbers += [number] if number else []
    form = scope.slot(f"CASE {' '.join(forms)} END", "form")
    any_number = scope.slot(f"COALESCE({', '.join([*numbers, 'CAST(NULL AS FLOAT64)'])})", "number")
    number = scope.slot(f"IF(ABS({any_number}) < {_LARGEST_NUMBER}, {any_number}, NULL)", "number")
    whole = scope.slot(f"IF(ABS({number}) > {2**52}, SAFE_CAST({text} AS INT64), NULL)", "whole")
    length = scope.slot(f"LENGTH({text})", "length")
    chance = scope.slot(f"({_hash_bits(text)} + 1) / {literal(2.0**52 + 1)}", "chance")
    longest = f"IF(LEFT({text}, 1) IN ('[', '{{'), {LONGEST_JSON}, {LONGEST_VALUE})"
    shown = scope.slot(f"IF({length} > {LONGEST_VALUE}, LEFT({text}, {longest}), {text})", "shown")
    row = f"STRUCT({shown} AS text, {count} AS times, {number} AS number, {chance} AS chance)"
    row = scope.slot(row, "row")
    select = {
        "place": place,
        "form": form,
        "size": f"CAST(SUM({count}) AS INT64)",
        "spellings": "COUNT(*)",
        "numbers": f"CAST(SUM(IF({number} IS NULL, 0, {count})) AS INT64)",
        "total": f"SUM({number} * {count})",
        "low": f"MIN({number})",
        "high": f"MAX({number})",
        "low_whole": f"MIN({whole})",
        "high_whole": f"MAX({whole})",
        "shortest": f"MIN({length})",
        "longest": f"MAX({length})",
        "characters": f"CAST(SUM({length} * {count}) AS INT64)",
        "top": _highest(row, f"{count} + {chance}", MOST_TOP_VALUES),
        "sample": _highest(row, f"{count} / {chance}", sample_size + 1),
    }
    return by_group(scope.relation, f"{place}, {form}", select)


def groups_in(found: Measured) -> dict[int, dict[str, Group]]:
    """By the column's place, then by form."""
    groups: dict[int, dict[str, Group]] = defaultdict(dict)
    for row in found["groups"] or ():
        sample, threshold = row["sample"], 0.0
        if len(sample) < row["spellings"]:
            *sample, last = sample
            threshold = last["times"] / last["chance"]
        weighted = [
            Sampled(each["text"], each["times"], each["number"], max(each["times"], threshold))
            for each in sample
        ]
        groups[row["place"]][row["form"]] = Group(**{**row, "sample": weighted})
    return groups


def _read(scope: Scope, text: Value, kind: Kind) -> tuple[str, str]:
    """SQL for the form and the number of a value whose type is known."""
    label = text.label or labels.STRING
    if kind.is_temporal:
        return "'valid'", "" if kind == kinds.TIME else _seconds(f"SAFE_CAST({text} AS TIMESTAMP)")
    if kind != kinds.TEXT or label == labels.STRING:
        return "'valid'", f"SAFE_CAST({text} AS FLOAT64)" if kind.is_number else ""
    valid, number = is_valid(scope, text, label), ""
    if label.is_number and label.decimal_mark:
        number = try_number(scope, text, kinds.FLOAT).sql
    elif label.is_number:
        number = _float(text)
    elif label.name == labels.DATETIME.name and (label.formats or label.day_first is not None):
        number = _seconds(f"CAST({try_moment(scope, text, kinds.DATETIME)} AS TIMESTAMP)")
    return f"IF({valid}, 'valid', 'mismatched')", number and f"IF({valid}, {number}, NULL)"


def _guessed(scope: Scope, text: Value) -> tuple[str, str]:
    """SQL for the form and the number of untyped text. The cheap and common tests come first."""
    is_code = f"STARTS_WITH({text}, '0') OR LENGTH({text}) > {MOST_INTEGER_DIGITS}"
    digits = scope.slot(casts.is_digits(text), "digits")
    numeric = scope.slot(f"IF({digits}, TRUE, {casts.matches(text, casts.NUMBER_LIKE)})", "numeric")
    numbers = {
        form: f"{numeric} AND {casts.matches(text, each)}" for form, each in _NUMBERS.items()
    }
    tests = {
        **numbers,
        "date": looks_like_date(text),
        "marked number": numeric,
        "bool": f"LENGTH({text}) < 10 AND ({casts.bool_of(text)}) IS NOT NULL",
        "array": json_text.is_json(text, "["),
        "map": json_text.is_json(text, "{"),
        "mixed code": casts.matches(text, _MIXED_CODE),
    }
    whens = " ".join(f"WHEN {test} THEN '{form}'" for form, test in tests.items())
    form = scope.slot(
        f"CASE WHEN {text} IS NULL THEN NULL WHEN {text} = '0' OR {text} = '1' THEN 'bit'"
        f" WHEN {digits} THEN IF({is_code}, 'code', 'integer')"
        f" {whens} ELSE 'text' END",
        "form",
    )
    is_number = f"{form} = 'integer' OR {form} = 'float' OR {form} = 'bit'"
    return form, f"IF({is_number}, {_float(text)}, NULL)"


def _float(text: Value) -> str:
    """Trimming is slow, and seldom needed."""
    return f"COALESCE(SAFE_CAST({text} AS FLOAT64), SAFE_CAST({casts.trimmed(text)} AS FLOAT64))"


def _seconds(timestamp: str) -> str:
    return f"UNIX_MICROS({timestamp}) / 1000000"
