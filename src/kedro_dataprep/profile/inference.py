"""Tell an untyped column's type from the forms that its values have."""

from collections.abc import Mapping
from dataclasses import replace

from kedro_dataprep.functions.convert import TYPE_THRESHOLD
from kedro_dataprep.profile.groups import Group
from kedro_dataprep.table import labels
from kedro_dataprep.table.labels import Label

Groups = Mapping[str, Group]

FEWEST_CODES = 0.01
"""The share of values that mix letters and digits from which they are codes, and not typos."""
VALID_FORMS = {
    labels.INTEGER: ("bit", "integer"),
    labels.FLOAT: ("bit", "integer", "float"),
    labels.BOOL: ("bit", "bool"),
    labels.DATETIME: ("iso date",),
    labels.ARRAY: ("array",),
    labels.MAP: ("map",),
}
EITHER_ORDER = [replace(labels.DATETIME, day_first=first) for first in (False, True)]
EITHER_MARK = [replace(labels.FLOAT, decimal_mark=mark) for mark in ".,"]
COMPACT_DATE = replace(labels.DATETIME, formats=("yyyyMMdd",))
_COMPACT_DATES = range(1900_01_01, 2100_01_01)


def plain_type(groups: Groups) -> Label:
    """The type that the forms show by themselves."""
    if _are_codes(groups):
        return labels.STRING
    if _are_all(groups, "iso date"):
        return labels.DATETIME
    if "bool" in groups and _are_most(groups, "bit", "bool"):
        return labels.BOOL
    if _are_most(groups, *VALID_FORMS[labels.FLOAT]):
        return labels.FLOAT if "float" in groups else labels.INTEGER
    nested = (each for each in (labels.ARRAY, labels.MAP) if _are_most(groups, *VALID_FORMS[each]))
    return next(nested, labels.STRING)


def candidates(groups: Groups, label: Label | None) -> list[Label]:
    """Types to try on the values, where the forms cannot say which are valid or what they mean."""
    if _are_all(groups, "iso date"):
        return []
    if label:
        return EITHER_ORDER if label == labels.DATETIME else []
    if _are_most(groups, "date", "iso date"):
        return EITHER_ORDER
    numbers = (*VALID_FORMS[labels.FLOAT], "marked number")
    if "marked number" in groups and _are_most(groups, *numbers) and not _are_codes(groups):
        return EITHER_MARK
    if _are_all(groups, "integer"):
        ends = (groups["integer"].low, groups["integer"].high)
        return [COMPACT_DATE] if all(int(end or 0) in _COMPACT_DATES for end in ends) else []
    return []


def size_of(groups: Groups, *forms: str) -> int:
    return sum(groups[form].size for form in forms if form in groups)


def present_in(groups: Groups) -> int:
    return size_of(groups, *groups.keys() - {"missing"})


def _are_all(groups: Groups, form: str) -> bool:
    return groups.keys() - {"missing"} == {form}


def _are_most(groups: Groups, *forms: str) -> bool:
    return size_of(groups, *forms) >= max(1, TYPE_THRESHOLD * present_in(groups))


def _are_codes(groups: Groups) -> bool:
    mixed = groups.get("mixed code")
    lettered = mixed and mixed.spellings > 1 and mixed.size >= FEWEST_CODES * present_in(groups)
    return "code" in groups or bool(lettered)
