"""Steps that put another table's columns beside a table's own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Annotated, Literal, NamedTuple

from kedro_dataprep.errors import DataprepError, counted
from kedro_dataprep.functions import Scope, Value
from kedro_dataprep.functions.arguments import read_word
from kedro_dataprep.functions.convert import unified
from kedro_dataprep.functions.keys import total_order
from kedro_dataprep.functions.scope import LONGEST_EXAMPLE
from kedro_dataprep.steps.join_conditions import LEFT, OTHER_DATASET, RIGHT, Sides
from kedro_dataprep.steps.parameters import (
    Columns,
    Formula,
    Nodes,
    columns_of,
    formula_of,
    named_as,
    names_of,
    unquoted,
)
from kedro_dataprep.steps.registry import step
from kedro_dataprep.table import Column, SortKey, Table
from kedro_dataprep.table.casts import text_of
from kedro_dataprep.table.findings import Finding
from kedro_dataprep.table.relations import Audit, Join, Measured, Query
from kedro_dataprep.table.sql import new_slot
from kedro_dataprep.table.table import unused_names
from kedro_dataprep.wrangle import Alias, Array, Call, Name, Node, print_node
from kedro_dataprep.wrangle.tree import CURRENT_DATASET

JoinType = Literal["inner", "left", "right", "outer", "cross"]
# Rows that a join drops are joined too, so that they are counted on the way, and filtered after.
_SQL_JOINS = {"inner": "LEFT", "left": "LEFT", "right": "FULL", "outer": "FULL"}


def _key_pairs(nodes: Nodes) -> dict[str, str]:
    pairs = (n.items if isinstance(n, Array) and len(n.items) == 2 else (n, n) for n in nodes)
    keys: dict[str, str] = {}
    for left, right in (map(read_word, pair) for pair in pairs):
        if keys.setdefault(left, right) != right:
            raise DataprepError(f"{left!r} is matched twice. Put its second test in `row:`.")
    return keys


Keys = Annotated[str | Sequence[str] | Mapping[str, str], _key_pairs]
"""In Python, the names that both tables use, or the right table's name for each of the left's."""


class _Output(NamedTuple):
    side: int
    column: Column
    name: str


@step("join")
def join(
    table: Table,
    with_: Table,
    on: Keys = (),
    *,
    row: Formula | None = None,
    type: JoinType = "inner",
    col: Columns = (),
    ignore_case: bool = False,
) -> Table:
    """Pair each row with the rows of another table that match it.

    `on` names equal keys: `id` if both tables call it that, else `[employee,id]`, or in Python
    `{"employee": "id"}`. `row` is any condition that compares the two sides, ranges included. With
    neither, every row meets every row. Missing keys match nothing, and text is read as the number
    or date that it is matched with. `col` lists the result's columns; the default is all of them.

    The run reports this table's rows that found no match, and warns if any were multiplied.
    """
    if not isinstance(on, Mapping):
        on = {name: name for name in ([on] if isinstance(on, str) else on)}
    pairs = [(table.column(left), with_.column(right)) for left, right in on.items()]
    tests = [*_equalities(pairs), *([] if row is None else [formula_of(row)])]
    if type == "cross" and tests:
        raise DataprepError("A cross join pairs all rows, so it takes neither `on:` nor `row:`.")
    if not tests and type not in {"inner", "cross"}:
        raise DataprepError(f"A join of type {type} needs `on:` or `row:`.")
    sides = Sides(table, with_, ignore_case=ignore_case)
    if col:
        return _joined(sides, tests, type, [_output(sides, node) for node in names_of(table, col)])
    outputs = [_Output(LEFT, column, column.name) for column in table.columns]
    shared = [(left, right) for left, right in pairs if left.name == right.name]
    if type in {"inner", "left"}:
        return _joined(sides, tests, type, outputs + _all_but(with_, [r for _, r in shared]))
    result = _joined(sides, tests, type, outputs + _all_but(with_, []))
    seconds = dict(zip(with_.names, result.names[len(outputs) :], strict=True))
    return _merged(result, {left.name: seconds[right.name] for left, right in shared})


@step("lookup")
def lookup(
    table: Table,
    with_: Table,
    col: Columns,
    key: Columns = (),
    *,
    ignore_case: bool = False,
    as_: Sequence[str] = (),
) -> Table:
    """Add another table's columns after `col`, from the row whose `key` equals it.

    The key has the same name unless it is given, and is not added. A row with no match stays, with
    missing values. A key that repeats multiplies rows, and the run warns of that.
    """
    own, keys = columns_of(table, col), columns_of(with_, key or col)
    if len(own) != len(keys):
        raise DataprepError(f"`col:` names {counted(len(own), 'column')} and `key:` {len(keys)}.")
    outputs = [_Output(LEFT, column, column.name) for column in table.columns]
    sides = Sides(table, with_, ignore_case=ignore_case)
    tests = _equalities(list(zip(own, keys, strict=True)))
    result = _joined(sides, tests, "left", outputs + _all_but(with_, keys))
    kept, added = result.columns[: len(outputs)], result.columns[len(outputs) :]
    names = named_as([column.name for column in added], as_)
    renamed = (replace(column, name=name) for column, name in zip(added, names, strict=True))
    return result.with_columns(kept).inserting(renamed, after=own)


def _equalities(pairs: Sequence[tuple[Column, Column]]) -> list[Node]:
    return [
        Call("EQUAL", (Name(left.name, CURRENT_DATASET), Name(right.name, OTHER_DATASET)))
        for left, right in pairs
    ]


def _all_but(right: Table, keys: Sequence[Column]) -> list[_Output]:
    return [_Output(RIGHT, column, column.name) for column in right.columns if column not in keys]


def _output(sides: Sides, node: Node) -> _Output:
    source = unquoted(node.value if isinstance(node, Alias) else node)
    if not isinstance(source, Name):
        raise DataprepError(f"`col:` lists columns, and {print_node(source)} is not one.")
    side, column = sides.column(source)
    return _Output(side, column, node.name if isinstance(node, Alias) else column.name)


def _joined(sides: Sides, tests: Sequence[Node], type: str, outputs: Sequence[_Output]) -> Table:
    select: dict[str, str] = {}

    def carried(side: int, sql: str, hint: str) -> str:
        select[slot := new_slot(hint)] = f"input_{side}.{sides.scopes[side].slot(sql, hint)}"
        return slot

    conditions = " AND ".join(map(sides.condition, tests))
    how = f"{_SQL_JOINS[type]} JOIN input_1 ON {conditions}" if tests else "CROSS JOIN input_1"
    names = unused_names([output.name for output in outputs], [])
    columns = [
        replace(column, name=name, slot=carried(side, column.slot, name))
        for (side, column, _), name in zip(outputs, names, strict=True)
    ]
    has_left, has_right = (carried(side, "TRUE", "present") for side in (LEFT, RIGHT))
    keys = [replace(key, sql=carried(LEFT, key.sql, key.name)) for key in sides.left_keys]
    left, right = (scope.table for scope in sides.scopes)
    origin = [replace(c, slot=carried(LEFT, c.slot, c.name)) for c in left.lineage]
    order = [
        SortKey(carried(side, key.slot, "ordinal"), key.descending)
        for side, own in enumerate([left.order, total_order(right)] if left.order else [])
        for key in own
    ]
    if order and type in {"right", "outer"}:
        order.insert(0, SortKey(has_left, descending=True))
    given = Audit(left.relation, {"given": "COUNT(*)"}, lambda _: ())
    shape = Join if tests and type in {"inner", "left"} else Query
    tables = (given if tests else left.relation, right.relation)
    query = shape(tables, select, f"FROM input_0 {how}")
    result = replace(left.reshaped(query, columns, order), lineage=tuple(origin))
    if not tests:
        return result
    drops = type in {"inner", "right"}
    result = _audited(result, given, list(dict.fromkeys(keys)), has_left, has_right, drops)
    return result.where(has_right) if drops else result


def _audited(
    joined: Table, given: Audit, keys: Sequence[Value], has_left: str, has_right: str, drops: bool
) -> Table:
    """Have the run count the left rows that found no match, and those that found several."""
    texts = [f"IFNULL({text_of(key, key.kind)}, '')" for key in keys] or ["''"]
    written = reduce(lambda so_far, text: f"CONCAT({so_far}, ', ', {text})", texts)
    example = f"IF({has_right} IS NULL AND {has_left}, NULLIF({written}, ''), NULL)"
    measures = {
        "made": f"COUNT({has_left})",
        "unmatched": f"COUNTIF({has_right} IS NULL)",
        "lowest": f"MIN({example})",
        "highest": f"MAX({example})",
    }
    judge = partial(_findings, joined.step, tuple(dict.fromkeys(k.name for k in keys)), drops)
    return replace(joined, relation=Audit(joined.relation, measures, judge, earlier=given))


def _findings(step: str, keys: tuple[str, ...], drops: bool, found: Measured) -> Iterator[Finding]:
    given, unmatched, extra = found["given"], found["unmatched"], found["made"] - found["given"]
    if unmatched:
        ends = (found[end] for end in ("lowest", "highest"))
        verb = "was" if unmatched == 1 else "were"
        yield Finding(
            "join",
            "warned" if unmatched == given else "noted",
            step,
            f"{counted(unmatched, 'row')} of {given:,} matched nothing in the other table"
            f" and {verb} {'dropped' if drops else 'kept'}.",
            count=unmatched,
            total=given,
            examples=tuple(dict.fromkeys(end[:LONGEST_EXAMPLE] for end in ends if end)),
            columns=keys,
        )
    if extra:
        matched = given - unmatched
        message = (
            f"Keys repeat in the other table, so {counted(matched, 'matching row')}"
            f" became {matched + extra:,}."
        )
        yield Finding("join", "warned", step, message, count=extra, total=given, columns=keys)


def _merged(table: Table, seconds: Mapping[str, str]) -> Table:
    """Fold the right side's copy of each key into the left's, for rows that only it has."""
    scope = Scope(table)
    changed = {}
    for name, second in seconds.items():
        left, right = unified(scope, [Value.of(table.column(each)) for each in (name, second)])
        changed[name] = scope.column(name, replace(left, sql=f"IFNULL({left}, {right})"))
    folded = scope.table.replacing(changed)
    return folded.with_columns(c for c in folded.columns if c.name not in seconds.values())
