"""Catalog entries for a flow's sources and outputs."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from kedro_dataprep.engines.declared import declared_label
from kedro_dataprep.engines.files.options import format_of
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.importer.draft import Draft, slug
from kedro_dataprep.importer.export import DataSource, FileOutput, Relation, TableOutput
from kedro_dataprep.importer.templates import filled, last_name, pieces, query

Entry = dict[str, Any]

FILES = {"type": "kedro_dataprep.datasets.FileDataset"}
_TABLES = {
    "type": "kedro_dataprep.datasets.WarehouseDataset",
    "root": "${var:root}",
    "project": "${var:gcp_project}",
}
_FILE_ACTIONS = {"create": "create", "overwrite": "replace", "append": "append"}
_FILE_FORMATS = {"csv": ".csv", "json": ".jsonl", "parquet": ".parquet"}
_TABLE_ACTIONS = {
    "create": "create",
    "load": "append",
    "createAndLoad": "append",
    "truncateAndLoad": "truncate",
    "dropAndLoad": "drop",
    "upsert": "merge",
    "merge": "merge",
}


def table_source(source: DataSource, relation: Relation, name: str, draft: Draft) -> Entry:
    is_bigquery = source.type == "bigquery"
    if len(relation.raw) > 1:
        raise DataprepError("It runs several SQL statements, and a dataset is one query.")
    if relation.raw:
        sql, variables = query(pieces(relation.raw[0], source), draft, "@" if is_bigquery else ":")
        rows: Entry = {"sql": sql} | ({"variables": variables} if variables else {})
    else:
        table = filled(pieces(relation.table_name, source), draft)
        rows = {
            "table": ".".join(
                [*(filled([each], draft) for each in relation.relational_path), table]
            )
        }
    if is_bigquery:
        draft.to_supply.append(f"{name}: gcp_project, if it reads BigQuery, or else --input.")
        return _TABLES | rows
    connection = f"{draft.name}_database"
    draft.to_supply.append(f"{name}: the database's URL, as `con` in the credential {connection}.")
    return {
        "type": "kedro_dataprep.datasets.DatabaseDataset",
        "credential_name": connection,
        "credentials": f"${{credentials:{connection}}}",
    } | {"parameters" if key == "variables" else key: value for key, value in rows.items()}


def file_source(source: DataSource, title: str, name: str, draft: Draft) -> Entry:
    """A file that the team keeps in a bucket is read there. Any other has to be supplied."""
    parts = pieces(source.dynamic_path or source.path, source)
    if source.type == "gs" and source.bucket and "/upload/" not in source.path:
        bucket = f"gs://{re.sub(r'[^a-z0-9_.-]', '_', source.bucket)}"
        variable = draft.variable(bucket, f"{draft.name}_bucket", bucket, "path")
        path = f"${{var:{variable}}}/{filled(parts, draft).strip('/')}"
        draft.notes.append(f"A run reads from {bucket}, unless you set {variable} to a folder.")
    else:
        file = f"{slug(title) or 'sheet'}.csv"
        if source.type != "gsheets":
            file = filled(last_name(parts), draft) or file
        path = f"${{var:root}}/{draft.name}/input/{file}"
    draft.to_supply.append(f"{name}: {path}")
    return FILES | {"path": path}


def reading(path: str, source: DataSource, options: Mapping[str, Any]) -> Entry:
    """Dataprep parses a sheet as if it were CSV."""
    if format_of(path) != "xlsx":
        is_named_otherwise = "delimiter" in options and format_of(path) not in ("csv", "tsv")
        return dict(options) | ({"format": "csv"} if is_named_otherwise else {})
    sheets = source.converted_source.selection if source.converted_source else []
    own = {key: value for key, value in options.items() if key not in ("delimiter", "format")}
    return own | ({"sheet": sheets[0]} if sheets else {})


def declared_columns(types: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, Any]]:
    """The recorded types that can be stated, as a dataset's `columns`."""
    for name, type_ in types.items():
        with suppress(DataprepError, IndexError):
            entry = {"type": type_[0], "format": list(type_[1:])} if type_[1:] else type_[0]
            declared_label(name, entry)
            yield name, entry


def output_entry(output: FileOutput | TableOutput, draft: Draft) -> Entry:
    if isinstance(output, FileOutput):
        return _file_output(output, draft)
    return _table_output(output, draft)


def _file_output(output: FileOutput, draft: Draft) -> Entry:
    """It goes under `root`, so that Dataprep's own file is still there to compare it with."""
    for what, value, known in (
        ("format", output.format, _FILE_FORMATS),
        ("action", output.action, _FILE_ACTIONS),
        ("compression", output.compression, ("none", "gzip")),
    ):
        if value not in known:
            raise DataprepError(f"Its {what}, {value!r}, is not supported.")
    if not output.header and output.format == "csv":
        draft.notes.append("A file that Dataprep writes without a header now has one.")
    path = urlsplit(output.path).path if "://" in output.path else output.path
    file = filled(last_name(pieces(path, output)), draft) or "output"
    stem = file.removesuffix(".gz").removesuffix(PurePosixPath(file.removesuffix(".gz")).suffix)
    variables = re.findall(r"\$\{var:(\w+)\}$", stem)
    entry = FILES | {"path": f"${{var:root}}/{draft.name}/output/{stem}"}
    extension = _FILE_FORMATS[output.format]
    if any("." in draft.variables[each].get("default", "") for each in variables):
        entry["format"] = extension[1:]  # the variable brings an extension of its own
    else:
        entry["path"] += extension + (".gz" if output.compression == "gzip" else "")
    entry |= {"delimiter": output.delim} if output.delim != "," and output.format == "csv" else {}
    return entry | {"action": _FILE_ACTIONS[output.action]}


def _table_output(output: TableOutput, draft: Draft) -> Entry:
    if output.target_type != "bigquery":
        raise DataprepError(f"It publishes to {output.target_type!r}, and tables go to BigQuery.")
    if output.action not in _TABLE_ACTIONS:
        raise DataprepError(f"Its action, {output.action!r}, is not supported.")
    names = [
        *(filled([each], draft) for each in output.path),
        filled(pieces(output.table_name, output), draft),
    ]
    entry: Entry = _TABLES | {"table": ".".join(names), "action": _TABLE_ACTIONS[output.action]}
    return entry | ({"keys": _merge_keys(output.parameters)} if entry["action"] == "merge" else {})


def _merge_keys(settings: Mapping[str, Any]) -> list[str]:
    usual = {
        "matchedRowsAction": "update",
        "insertChecked": "true",
        "deleteUnmatchedRowsInTarget": "false",
    }
    if any(str(settings.get(key, value)).lower() != value for key, value in usual.items()):
        raise DataprepError("Its merge does something other than update and insert.")
    with suppress(ValueError, TypeError):
        keys = json.loads(settings.get("mergeJoinKeys") or "[]")
        if keys and all(isinstance(key, str) for key in keys):
            return list(keys)
    raise DataprepError("Its merge keys could not be read.")
