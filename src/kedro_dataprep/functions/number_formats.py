"""Write and read numbers in a format such as `$ #,##0.00`."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.functions.arguments import FixedText, Number, Text
from kedro_dataprep.functions.arithmetic import multiply
from kedro_dataprep.functions.read_numbers import as_number
from kedro_dataprep.functions.regexes import first_match, regex_of, replaced
from kedro_dataprep.functions.registry import function
from kedro_dataprep.functions.scope import Scope
from kedro_dataprep.functions.value import Value
from kedro_dataprep.table import casts, kinds, labels
from kedro_dataprep.table.kinds import MOST_DECIMALS
from kedro_dataprep.table.sql import literal

_AFFIX = r"((?:'[^']*'|[^#0,.;'])*)"
_FORMAT = re.compile(rf"{_AFFIX}([#,]*[0,]*)(?:\.(0*#*))?{_AFFIX}")
_SIGN_AND_DIGITS = r"\1\2"
_QUOTED = re.compile(r"'([^']*)'")


@dataclass(frozen=True)
class _Format:
    prefix: str
    whole: str
    fraction: str
    suffix: str
    is_percent: bool

    @property
    def fewest_whole_digits(self) -> int:
        return self.whole.count("0") or int("0" not in self.fraction)

    @property
    def group_size(self) -> int:
        return len(self.whole.rpartition(",")[2]) if "," in self.whole else 0


def _format(text: str) -> _Format:
    match = _FORMAT.fullmatch(text)
    if not match or not (match[2] or match[3]) or len(match[3] or "") > MOST_DECIMALS:
        raise DataprepError(
            f"{text!r} is not a number format that is supported, such as '$ #,##0.00' or '0.#%'."
            f" It has no exponent, no `;`, and at most {MOST_DECIMALS} decimals."
        )
    prefix, suffix = (_QUOTED.sub(lambda part: part[1] or "'", match[n]) for n in (1, 4))
    return _Format(prefix, match[2], match[3] or "", suffix, "%" in _QUOTED.sub("", text))


@function("NUMFORMAT")
def format_number(
    scope: Scope,
    number: Number,
    format: FixedText,
    group_mark: FixedText = ",",
    decimal_mark: FixedText = ".",
) -> Value:
    """The number as text. `0` is a digit, `#` a digit if needed, and `%` multiplies by 100.

    Halves round away from zero. A negative number has `-` in front of everything.
    """
    form = _format(format)
    scaled = f"{number} * 100" if form.is_percent else number
    exact = f"ROUND(CAST({scaled} AS {kinds.DECIMAL.sql}), {len(form.fraction)})"
    rounded = scope.slot(f"CAST({exact} AS {kinds.DECIMAL.sql})", number.name)
    digits = scope.slot(casts.text_of(f"ABS({rounded})", kinds.DECIMAL), "digits")
    whole = scope.slot(f"IFNULL({first_match(digits, '^0?([0-9]*)')}, '')", "whole")
    whole = f"CONCAT({_zeros(whole, form.fewest_whole_digits)}, {whole})"
    if form.group_size:
        groups = replaced(f"REVERSE({whole})", f"([0-9]{{{form.group_size}}})", r"\1,")
        whole = f"REPLACE(REVERSE(RTRIM({groups}, ',')), ',', {literal(group_mark)})"
    fraction = scope.slot(f"IFNULL({first_match(digits, '[.](.*)')}, '')", "fraction")
    fraction = scope.slot(f"CONCAT({fraction}, {_zeros(fraction, form.fraction.count('0'))})")
    parts = [
        f"CASE WHEN {rounded} < 0 THEN '-' WHEN {rounded} >= 0 THEN '' END",
        literal(form.prefix),
        whole,
        f"IF({fraction} = '', '', CONCAT({literal(decimal_mark)}, {fraction}))",
        literal(form.suffix),
    ]
    return Value(f"CONCAT({', '.join(parts)})", kinds.TEXT, labels.STRING)


@function("NUMVALUE")
def parse_number(
    scope: Scope,
    text: Text,
    format: FixedText,
    group_mark: FixedText = ",",
    decimal_mark: FixedText = ".",
) -> Value:
    """The number that text in a `NUMFORMAT` format stands for. Other text is counted."""
    form = _format(format)
    if group_mark == decimal_mark:
        raise DataprepError("The group mark and the decimal mark must differ.")
    prefix, suffix = (regex_of(affix.strip()) for affix in (form.prefix, form.suffix))
    group, point = regex_of(group_mark), regex_of(decimal_mark)
    grouped = f"(?:{group}[0-9]{{{form.group_size or 3}}})*"
    regex = rf"^\s*(-?){prefix}\s*(-?[0-9]*{grouped}(?:{point}[0-9]+)?)\s*{suffix}\s*$"
    bare = f"IF({casts.matches(text, regex)}, {replaced(text, regex, _SIGN_AND_DIGITS)}, NULL)"
    plain = f"REPLACE(REPLACE({bare}, {literal(group_mark)}, ''), {literal(decimal_mark)}, '.')"
    label = replace(labels.FLOAT, decimal_mark=".")
    digits = scope.let(Value(plain, kinds.TEXT, label, text.name))
    scope.count_losses(text, digits, f"a number like {format!r}")
    number = as_number(scope, digits)
    return multiply(scope, number, Value.fixed(Decimal("0.01"))) if form.is_percent else number


def _zeros(digits: str, fewest: int) -> str:
    return f"REPEAT('0', GREATEST({fewest} - LENGTH({digits}), 0))"
