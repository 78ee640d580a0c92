"""Check that every way wrote as many rows and columns."""

import json
import shutil

import click
import duckdb


def clear(folder):
    """Leave nothing that could pass for the next way's work."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    (folder / "out").mkdir()


def shape(path):
    """The rows and columns of a file or, if it is a profile, of what it describes."""
    if path.name == "profile.json":
        profile = json.loads(path.read_text())
        return profile["rows"], len(profile["columns"])
    if {".csv", ".tsv"} & set(path.suffixes):
        separator = "\t" if ".tsv" in path.suffixes else ","
        return duckdb.read_csv(
            str(path), all_varchar=True, header=True, sep=separator, quotechar='"'
        ).shape
    return duckdb.sql(f"FROM '{path}'").shape


def check_agreement(shapes):
    if len(set(shapes.values())) > 1:
        raise click.ClickException(f"The counts of rows and columns differ: {shapes}")
