"""Write the reference pages from the definitions and their cases: `make docs`."""

import inspect
import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Literal, get_args, get_origin

import kedro_dataprep.quality  # noqa: F401 - registers `align` and `rule`
from kedro_dataprep.functions.registry import FUNCTIONS, LEFT_OUT
from kedro_dataprep.steps.registry import VERBS
from kedro_dataprep.wrangle import parse_recipe
from tests.support.cases import all_cases

DOCS = Path(__file__).parents[2] / "docs"
GENERATED = "<!-- Generated from the definitions and tests/cases by `make docs`. -->"
FAMILIES = {
    "Logic and comparison": ("logic", "comparison"),
    "Types": ("types",),
    "Numbers": ("arithmetic", "rounding", "real", "chance", "number_formats"),
    "Text": ("text", "searching", "addresses"),
    "Dates": ("dates", "write_dates", "time_zones", "workdays"),
    "Aggregates": ("aggregates", "gathering"),
    "Windows": ("windows",),
    "Arrays and maps": ("arrays", "array_statistics", "maps"),
}
OPERATORS = {
    "ADD": " + ", "SUBTRACT": " - ", "MULTIPLY": " * ", "DIVIDE": " / ", "MOD": " % ",
    "EQUAL": " == ", "NOTEQUAL": " != ", "LESSTHAN": " < ", "LESSTHANEQUAL": " <= ",
    "GREATERTHAN": " > ", "GREATERTHANEQUAL": " >= ", "AND": " && ", "OR": " || ", "NOT": "!",
    "NEGATE": "-x",
}  # fmt: skip


def pages():
    return {"steps.md": _steps_page(), "functions.md": _functions_page()}


def step_case(verbs):
    """The shortest passing case that uses one of these verbs, of those that come first."""
    cases = (c for c in all_cases() if c.output or c.steps.startswith("unsupported"))
    using = [c for c in cases if any(s.verb in verbs for s in parse_recipe(c.steps).steps)]
    return min(using, key=lambda case: len(parse_recipe(case.steps).steps), default=None)


def function_example(name):
    """A formula that uses the function, and the case that it is in."""
    call = rf"\b{name}\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
    for case in all_cases():
        for formula in case.formulas:
            if re.match(call, formula):
                return formula, case
    for case in (case for case in all_cases() if not case.error):
        for formula in case.formulas:
            if re.search(call, formula) or OPERATORS.get(name, "\0") in formula:
                return formula, case
        if found := re.search(call, case.steps):
            return found[0], case
    return None


def _steps_page():
    names = defaultdict(list)
    for name, verb in VERBS.items():
        names[verb.define].append(name)
    entries = sorted(names.values())
    index = ", ".join(f"[{verbs[0]}](#{verbs[0]})" for verbs in entries)
    intro = (
        "Each step is a line of a [recipe](language.md) and a [Python function](python.md) in\n"
        "`kedro_dataprep.steps`; `align` and `rule` are in `kedro_dataprep.quality`. A parameter\n"
        "in bold is required. A test runs every example. `macro` is not supported: a downloaded\n"
        "recipe does not hold a macro's steps, so write them out."
    )
    return "\n\n".join([GENERATED, "# Steps", intro, index, *map(_step, entries)]) + "\n"


def _step(verbs):
    verb, case = VERBS[verbs[0]], step_case(verbs)
    parameters = ", ".join(_parameter(verb, *each) for each in verb.parameters.items()) or "none"
    also = f" Also spelt {', '.join(f'`{name}`' for name in verbs[1:])}." if verbs[1:] else ""
    parts = [
        f"## {verbs[0]}",
        inspect.getdoc(verb.define),
        f"Parameters: {parameters}.{also} In Python: `{verb.define.__name__}`.",
        f"```\n{case.steps.strip()}\n```",
        _table(case.input),
        *(f"with `{name}`\n\n{_table(rows)}" for name, rows in case.datasets.items()),
        f"gives\n\n{_table(case.output)}" if case.output else f"stops with: {case.error}",
    ]
    return "\n\n".join(parts)


def _parameter(verb, name, parameter):
    hint = verb.hints[parameter.name]
    literals = [option for option in (hint, *get_args(hint)) if get_origin(option) is Literal]
    shown = f"**`{name}`**" if parameter.default is parameter.empty else f"`{name}`"
    return f"{shown} ({', '.join(get_args(literals[0]))})" if literals else shown


def _functions_page():
    intro = (
        "Names are in any letter case, and an argument in brackets is optional. A missing value\n"
        "gives a missing result unless the entry says otherwise. Text that cannot be read as the\n"
        "number or date that a function needs is missing too, and the run counts it. A test runs\n"
        "every example."
    )
    parts = [GENERATED, "# Functions", intro]
    for title, modules in FAMILIES.items():
        members = [f for f in FUNCTIONS.values() if _family(f) in modules]
        rows = map(_function, sorted(members, key=lambda function: function.name))
        parts.append(
            "\n".join([f"## {title}\n", "| Call | Result | Example |\n|---|---|---|", *rows])
        )
    refusals = (f"- `{name}`. {advice}" for name, advice in LEFT_OUT.items())
    parts.append(
        "## Left out\n\nUsing one of these is an error before the run.\n\n" + "\n".join(refusals)
    )
    return "\n\n".join(parts) + "\n"


def _family(function):
    is_rolling = function.name.startswith("ROLLING")
    return "windows" if is_rolling else function.build.__module__.rpartition(".")[2]


def _function(function):
    formula, case = function_example(function.name)
    example = f"`{formula}`"
    if formula in case.formulas and _family(function) not in ("windows", "aggregates"):
        row = next((n for n, v in enumerate(case.formulas[formula]) if v is not None), 0)
        used = [name for name in case.input if re.search(rf"\b{re.escape(name)}\b", formula)]
        given = ", ".join(f"{name} `{_cell(case.input[name][row])}`" for name in used)
        if not case.steps:
            example += (
                f"{' of ' + given if given else ''} is `{_cell(case.formulas[formula][row])}`"
            )
    cells = (f"`{function.signature}`", " ".join(function.summary.split()), example)
    return f"| {' | '.join(cell.replace('|', chr(92) + '|') for cell in cells)} |"


def _cell(value):
    if isinstance(value, bool | list | dict | None):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value).replace("\n", r"\n").replace("\t", r"\t") or "''"


def _table(columns):
    rows = zip(*columns.values(), strict=True)
    lines = [columns, *(["" if v is None else f"`{_cell(v)}`" for v in row] for row in rows)]
    drawn = [
        f"| {' | '.join(str(c).replace('|', chr(92) + '|') for c in line)} |" for line in lines
    ]
    return "\n".join([drawn[0], "|" + "---|" * len(columns), *drawn[1:]])


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text, encoding="utf-8")
