"""Read a case, and build the table that it describes."""

import json
import re
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, time
from decimal import Decimal
from functools import cache
from pathlib import Path

import pyarrow as pa
import yaml
from sqlglot import exp

from kedro_dataprep.engines.memory import ArrowSource
from kedro_dataprep.steps import apply_recipe, derive, drop
from kedro_dataprep.table import Table, kinds, labels
from kedro_dataprep.table.arrow import arrow_type

FOLDER = Path(__file__).parents[2] / "cases"
RUN_TIME = datetime(2025, 6, 15, 12, 30, 45, tzinfo=UTC)


class Loader(yaml.CSafeLoader):
    """Scalars as JSON spells them, with exact decimals, and ISO dates and times."""

    yaml_implicit_resolvers = {}  # noqa: RUF012


for tag, pattern in {
    "null": "null",
    "bool": "true|false",
    "int": "-?(0|[1-9][0-9]*)",
    "float": r"-?(0|[1-9][0-9]*)\.[0-9]+",
    "timestamp": r"\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d(\.\d+)?Z?)?",
}.items():
    Loader.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"({pattern})$"), None)
Loader.add_constructor("tag:yaml.org,2002:float", lambda _, node: Decimal(node.value))
Loader.add_constructor("!time", lambda _, node: time.fromisoformat(node.value))


@dataclass(frozen=True)
class Case:
    family: str
    title: str
    input: dict = field(default_factory=lambda: {"row": [1]})
    types: dict = field(default_factory=dict)
    datasets: dict = field(default_factory=dict)
    variables: dict = field(default_factory=dict)
    steps: str = ""
    formulas: dict = field(default_factory=dict)
    output: dict | None = None
    error: str = ""
    findings: list | None = None
    digits: int | None = None

    @property
    def expected(self):
        return self.formulas or self.output

    def table(self, engine):
        """The steps applied to the input, or else one column for each formula after them."""
        datasets = {n: table_of(rows, engine, self.types) for n, rows in self.datasets.items()}
        table = table_of(self.input, engine, self.types)
        table = apply_recipe(table, self.steps, datasets, self.variables)
        for text in self.formulas:
            table = derive(table, text, text)
        return drop(table, list(self.formulas), action="Keep") if self.formulas else table


@cache
def all_cases():
    return [
        Case(family=path.stem, **entry)
        for path in sorted(FOLDER.glob("*.yml"))
        for entry in yaml.load(path.read_bytes(), Loader)
    ]


def table_of(columns, engine, types=()):
    """Lists of values as a table: untyped text, as from a file, except where `types` says."""
    arrays = {
        name: _stored(values, _kind(exp.DataType.build(types[name], dialect="bigquery")))
        if name in types
        else pa.array([_as_written(value) for value in values], pa.string())
        for name, values in columns.items()
    }
    table = Table.scan(ArrowSource(pa.table(arrays), "input", untyped=True), engine)
    stored = (c for c in table.columns if c.name in types and c.kind == kinds.TEXT)
    return table.replacing({c.name: replace(c, label=labels.STRING) for c in stored})


def _as_written(value):
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=float)
    return None if value is None else str(value)


def _stored(values, kind):
    return pa.array([_of_kind(value, kind) for value in values], arrow_type(kind))


def _of_kind(value, kind):
    if value is None:
        return None
    if kind.element:
        return [_of_kind(item, kind.element) for item in value]
    if kind.fields:
        return {name: _of_kind(value.get(name), member) for name, member in kind.fields}
    return {kinds.FLOAT: float, kinds.JSON: _as_written}.get(kind, lambda same: same)(value)


def _kind(type_):
    if type_.is_type("array"):
        return kinds.array(_kind(type_.expressions[0]))
    if type_.is_type("struct"):
        return kinds.struct(
            *(kinds.Field(part.name, _kind(part.kind)) for part in type_.expressions)
        )
    if type_.is_type("decimal"):
        return kinds.decimal(*([int(part.name) for part in type_.expressions] or [38, 9]))
    return kinds.Kind(type_.sql("bigquery"))
