"""SQL that reads and writes JSON held as text. Text that is not JSON gives NULL."""

from collections.abc import Iterable, Sequence
from json import dumps

from kedro_dataprep.functions.elements import ITEM, each, field, joined
from kedro_dataprep.table import casts, kinds
from kedro_dataprep.table.kinds import Kind
from kedro_dataprep.table.sql import Primitive, literal

_STRING = r'"(?:[^"\\]|\\.)*"'
_TOKEN = rf'{_STRING}|[\[\]{{}},]|[^"\[\]{{}},]+'
_SPACE = literal(" \t\r\n")


def _if_valid(text: str, result: str) -> str:
    # GoogleSQL's functions on JSON text take text that is cut off. Its parser does not.
    return f"IF(SAFE.PARSE_JSON({text}, wide_number_mode => 'round') IS NULL, NULL, {result})"


def _members_in_googlesql(text: str, *paths: str) -> str:
    found = (f"IFNULL(JSON_VALUE({text}, {p}), JSON_QUERY({text}, {p}))" for p in paths[::2])
    return _if_valid(text, f"STRUCT({', '.join(found)})")


def _entries_in_googlesql(text: str) -> str:
    # GoogleSQL lists a map's keys only once they are sorted, so this cuts at the outer commas.
    inside = f"REGEXP_EXTRACT(JSON_QUERY({text}, '$'), r'(?s)^.(.*).$')"
    change = "CASE WHEN token IN ('[', '{') THEN 1 WHEN token IN (']', '}') THEN -1 ELSE 0 END"
    return _if_valid(
        text,
        "ARRAY(SELECT STRING_AGG(token, '' ORDER BY n) FROM ("
        "SELECT token, n, cut, COUNTIF(cut) OVER (ORDER BY n) AS entry FROM ("
        f"SELECT token, n, token = ',' AND SUM({change}) OVER (ORDER BY n) = 0 AS cut"
        f" FROM UNNEST(REGEXP_EXTRACT_ALL({inside}, {literal(_TOKEN)})) AS token WITH OFFSET AS n"
        ")) WHERE NOT cut GROUP BY entry ORDER BY entry)",
    )


json_string = Primitive(
    "json_string",
    googlesql=lambda text: f"NULLIF(TO_JSON_STRING({text}), 'null')",
    duckdb=lambda text: f"CAST(to_json({text}) AS VARCHAR)",
)
_unquoted = Primitive(
    "json_unquoted",
    googlesql=lambda text: f"JSON_VALUE({text}, '$')",
    duckdb=lambda text: f"json_extract_string({text}, '$')",
)
_compact = Primitive(
    "json_compact",
    googlesql=lambda text: _if_valid(text, f"JSON_QUERY({text}, '$')"),
    duckdb=lambda text: f"CAST(TRY(json({text})) AS VARCHAR)",
)
_elements = Primitive(
    "json_elements",
    googlesql=lambda text: _if_valid(text, f"JSON_QUERY_ARRAY({text}, '$')"),
    duckdb=lambda text: f"CAST(TRY(json_extract({text}, '$[*]')) AS VARCHAR[])",
)
_entries = Primitive(
    "json_entries",
    googlesql=_entries_in_googlesql,
    duckdb=lambda text: (
        f"CASE WHEN json_valid({text}) THEN list_transform("
        f"list_zip(json_keys({text}), json_extract({text}, '$.*')),"
        " lambda pair: concat(to_json(pair[1]), ':', pair[2])) END"
    ),
)
_members = Primitive(
    "json_members",
    googlesql=_members_in_googlesql,
    duckdb=lambda text, *paths: f"TRY(json_extract_string({text}, [{', '.join(paths[1::2])}]))",
)
member = Primitive(
    "json_member",
    googlesql=lambda struct, place: f"{struct}[OFFSET({place})]",
    duckdb=lambda members, place: f"{members}[{int(place) + 1}]",
)
"""One of the results of `members`, by its position."""


def compact(text: object, bracket: str) -> str:
    """An array (`[`) or a map (`{`) without its spaces."""
    return _if_opened(text, bracket, _compact(text))


def is_json(text: object, bracket: str) -> str:
    return f"({compact(text, bracket)} IS NOT NULL)"


def elements(text: object) -> str:
    """An array of the JSON text of each element."""
    return _if_opened(text, "[", _elements(text))


def entries(text: object) -> str:
    """An array of a map's entries, in order, each as `"key":value`."""
    return _if_opened(text, "{", _entries(text))


def key_of(entry: object) -> str:
    return _unquoted(f"REGEXP_EXTRACT({entry}, {literal(f'^{_STRING}')})")


def members(text: object, keys: Sequence[str]) -> str:
    """The plain text under each of a map's keys, from one parse. Read them with `member`."""
    paths = []
    for key in keys:
        paths.append('$."{}"'.format(key.replace('"', r"\"")))
        paths.append("/" + key.replace("~", "~0").replace("/", "~1"))
    return _if_opened(text, "{", _members(text, *map(literal, paths)))


def plain(json: object) -> str:
    """One JSON value as a cell holds it: a string loses its quotes, and `null` is NULL."""
    return f"""IF(STARTS_WITH({json}, '"'), {_unquoted(json)}, NULLIF({json}, 'null'))"""


def encoded(value: object, kind: Kind) -> str:
    """A stored value as JSON text, or NULL. Engines' own encoders spell numbers differently."""
    if kind.element:
        return array_of(each(value, or_null(encoded(ITEM, kind.element))))
    if kind.fields:
        parts = {
            name: encoded(field(value, kind, n), part) for n, (name, part) in enumerate(kind.fields)
        }
        return f"IF({value} IS NULL, NULL, {map_of(parts)})"
    text = casts.text_of(value, kind)
    if kind == kinds.FLOAT:
        return f"IF(ABS({value}) < {literal(1e999)}, {text}, NULL)"
    return text if kind.is_number or kind in (kinds.BOOL, kinds.JSON) else json_string(text)


def or_null(json: object) -> str:
    return f"IFNULL({json}, 'null')"


def array_of(jsons: object, brackets: str = "[]") -> str:
    """The text of an array, from an array of JSON texts. Entries and `{}` give a map."""
    return f"CONCAT('{brackets[0]}', {joined(jsons, literal(','))}, '{brackets[1]}')"


def list_of(jsons: Iterable[str]) -> str:
    """The text of an array, from SQL for the JSON text of each element."""
    return _enclosed("[]", map(or_null, jsons))


def map_of(jsons: dict[str, str]) -> str:
    """The text of a map, from SQL for the JSON text under each key."""
    keys = (literal(f"{dumps(key, ensure_ascii=False)}:") for key in jsons)
    return _enclosed("{}", map("{}, {}".format, keys, map(or_null, jsons.values()), strict=True))


def _enclosed(brackets: str, parts: Iterable[str]) -> str:
    inside = ", ',', ".join(parts) or "''"
    return f"CONCAT('{brackets[0]}', {inside}, '{brackets[1]}')"


def _if_opened(text: object, bracket: str, result: str) -> str:
    # Trimming is slow, and white space sorts before `!`.
    start = f"IF({text} < '!', LTRIM({text}, {_SPACE}), {text})"
    return f"IF(STARTS_WITH({start}, '{bracket}'), {result}, NULL)"
