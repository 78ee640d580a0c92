"""Put a parameterized path, table name or query together again, with variables in it."""

import re
from collections.abc import Sequence

from kedro_dataprep.errors import DataprepError
from kedro_dataprep.importer.draft import EMAIL, Draft
from kedro_dataprep.importer.export import Parameter, Parameterized
from kedro_dataprep.plans.config import literal

Piece = str | Parameter

_SQL_PART = re.compile(
    r"""(?P<prose>--[^\n]*|\#[^\n]*|/\*.*?\*/)|(?P<text>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
    r"|(?P<name>`[^`]*`|[\w.\-\ue000-\uf8ff]+)",
    re.DOTALL,
)
_FIRST_MARK = 0xE000
_MARK = re.compile("([\ue000-\uf8ff])")


def pieces(template: str, owner: Parameterized) -> list[Piece]:
    """The export has the text with its parameters cut out, and where each goes back in."""
    places = {
        (insertion.index, insertion.order, each.parameter.override_key): each.parameter
        for each in owner.run_parameters
        for insertion in each.parameter.insertion_indices
    }
    found: list[Piece] = []
    start = 0
    for place in sorted(places):
        found += [template[start : place[0]], places[place]]
        start = place[0]
    return [*found, template[start:]]


def last_name(parts: Sequence[Piece]) -> list[Piece]:
    """The pieces of a path after its last slash."""
    parts = [*parts[:-1], str(parts[-1]).rstrip("/")]
    for place, part in reversed(list(enumerate(parts))):
        if isinstance(part, str) and "/" in part:
            return [part.rpartition("/")[2], *parts[place + 1 :]]
    return parts


def filled(parts: Sequence[Piece], draft: Draft) -> str:
    """For the catalog. The export's own text can be no pattern, variable or way out of a folder."""
    texts = []
    for part in parts:
        if isinstance(part, Parameter):
            texts.append(_parameter(part, draft))
        else:
            plain = re.sub(r"[*?<>\\$\x00-\x1f]", "_", part).replace("..", "_")
            texts.append(EMAIL.sub(lambda found: _reference(draft.withheld(found[0])), plain))
    return re.sub(r"(?<![^/])\.\.(?![^/])", "_", "".join(texts))


def query(parts: Sequence[Piece], draft: Draft, prefix: str) -> tuple[str, dict[str, str]]:
    """SQL and its variables. A value is bound, as `prefix` and a name; a name is spliced."""
    parameters = [part for part in parts if isinstance(part, Parameter)]
    if any(each.value.variable is None for each in parameters):
        raise DataprepError("Its query has a parameter that is not a variable.")
    # A private-use character marks each parameter's place while the SQL is cut into its parts.
    names = {
        chr(code): draft.parameter(each.override_key, each)
        for code, each in enumerate(parameters, _FIRST_MARK)
    }
    marks = iter(names)
    sql = "".join(next(marks) if isinstance(p, Parameter) else _MARK.sub("", p) for p in parts)
    bound: dict[str, str] = {}

    def bind(name: str) -> str:
        bound[name] = _reference(name)
        return f"{prefix}{name}"

    def operand(text: str, quote: str) -> str:
        if text in names:
            return bind(names[text])
        return bind(draft.withheld(text)) if EMAIL.search(text) else f"{quote}{text}{quote}"

    def respelt(found: re.Match[str]) -> str:
        if found["prose"]:
            return _MARK.sub("", EMAIL.sub("[e-mail]", found[0]))
        is_name = found["name"] or (prefix == ":" and found[0].startswith('"'))
        if is_name and _MARK.fullmatch(found[0]) and not _follows_from(sql, found.start()):
            return bind(_typed_by_default(names[found[0]], draft))
        if is_name:
            return _MARK.sub(lambda m: _spliced(names[m[0]], draft), found[0])
        quote, inside = found[0][0], found[0][1:-1]
        if not _MARK.search(inside):
            return operand(inside, quote)
        operands = [operand(each, quote) for each in _MARK.split(inside) if each]
        return f"CONCAT({', '.join(operands)})" if operands[1:] else operands[0]

    sql = literal(sql)
    return _SQL_PART.sub(respelt, sql), bound


def _follows_from(sql: str, place: int) -> bool:
    return bool(re.search(r"\b(from|join)\s+$", sql[max(0, place - 40) : place], re.IGNORECASE))


def _typed_by_default(name: str, draft: Draft) -> str:
    """Outside quotes, a parameter that holds a number was a number to the query."""
    variable = draft.variables[name]
    default = variable.get("default", "")
    if re.fullmatch(r"-?\d+(\.\d+)?", default):
        variable["type"] = "decimal" if "." in default else "integer"
    else:
        draft.notes.append(f"The variable {name} is now a value in its query, and not SQL text.")
    return name


def _spliced(name: str, draft: Draft) -> str:
    """SQL cannot bind a name, so the variable may hold nothing else."""
    draft.variables[name]["type"] = "name"
    return _reference(name)


def _parameter(parameter: Parameter, draft: Draft) -> str:
    value = parameter.value
    if value.variable:
        return _reference(draft.parameter(parameter.override_key, parameter))
    if value.pattern and "wildcard" in value.pattern:
        return "**" if value.pattern.get("recursive") else "*"
    kind = next(iter(value.pattern or value.model_extra or {}), "unknown")
    raise DataprepError(
        f"Its path has a parameter of the kind {kind!r}. Write it with <regex:...>, <date:...>"
        " or <timestamp>."
    )


def _reference(variable: str) -> str:
    return f"${{var:{variable}}}"
