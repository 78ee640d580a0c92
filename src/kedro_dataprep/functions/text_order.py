"""Warn when numbers that are stored as strings are put in order as text."""

from collections.abc import Iterator
from functools import partial

from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import kinds, labels
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.relations import Measured

LEAST_SHARE_OF_NUMBERS = 0.25


def is_meant_as_text(text: Value) -> bool:
    """Whether the recipe quoted it, or said that it is a String."""
    return text.is_constant or bool(text.label and text.label.is_stated)


def audit_text_order(scope: Scope, text: Value) -> None:
    """A typed source's strings are Strings, but may be numbers that passed through as text.

    This is measured in the output's own scan, since a look at the column could be billed.
    """
    if text.kind != kinds.TEXT or text.label != labels.STRING or is_meant_as_text(text):
        return
    # No regular expression, which would have the engine buffer the rows to share its result.
    plain = scope.slot(f"IF({text} < ':', REPLACE({text}, ',', '.'), NULL)", "plain")
    number = scope.slot(f"SAFE_CAST({plain} AS FLOAT64)", "number")
    whole = f"IFNULL(NULLIF(STRPOS({plain}, '.'), 0) - 1, LENGTH({plain}))"
    width = scope.slot(f"IF({number} IS NULL, NULL, {whole})", "width")
    measures = {
        "present": f"COUNTIF({text} != '')",
        "numbers": f"COUNT({number})",
        # Unsigned numbers with equally many digits before the point have one order either way.
        "widths": f"MAX({width}) - MIN({width})",
        "signed": f"COUNTIF({number} < 0)",
    }
    scope.audit_once(f"text order of {text}", measures, partial(_told, scope.table.step, text.name))


def _told(step: str, name: str, found: Measured) -> Iterator[Finding]:
    numbers = found["numbers"] or 0
    are_many = numbers > max(1, LEAST_SHARE_OF_NUMBERS * (found["present"] or 0))
    if are_many and (found["widths"] or found["signed"]):
        yield compared_as_text(step, name, "holds numbers as strings")


def compared_as_text(step: str, name: str, why: str) -> Finding:
    message = (
        f"{name} {why}, so it was compared as text."
        f" To say which it is, use settype col: {{{name}}} type: Float (or String)."
    )
    return Finding("cast", "warned", step, message)
