"""Building the file that appending gives: the old rows, then the new ones matched by name."""

import gzip
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import IO, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from kedro_dataprep.engines.files.columns import folded
from kedro_dataprep.engines.files.delimited import DelimitedReader
from kedro_dataprep.engines.files.destination import Destination
from kedro_dataprep.engines.files.options import MEGABYTE
from kedro_dataprep.engines.files.reader import File, Reader
from kedro_dataprep.engines.files.source import reader_for
from kedro_dataprep.engines.files.storage import Disk, Entry, Storage
from kedro_dataprep.engines.files.widening import exactly, holds, wider
from kedro_dataprep.errors import listed
from kedro_dataprep.table import arrays

_REMEDY = "Make the columns alike, or write another file."


def appended(storage: Storage, entry: Entry, staged: Path, destination: Destination) -> Path:
    """Write the rows of `entry` and then those of `staged` to a new file beside that."""
    options, layout = destination.read_options, destination.layout
    written = replace(options, delimiter=layout.delimiter, header_line=1)
    new = reader_for(File(Disk(), Entry(staged.as_posix(), staged.stat().st_size), written))
    known = written if len(new.fields) == 1 else options  # one column shows no separator
    if not entry.size or not (old := reader_for(File(storage, entry, known))).fields:
        return staged
    places = _matched(old, new) if new.fields else []
    result = staged.with_name(f"{staged.name}.whole")
    if layout.format == "parquet":
        _join_parquet(old, new, places, result)
        return result
    # Reading the old rows proves that they are UTF-8, and leave no quote open.
    for part in old.parts([]):
        for bad in part.bad_rows:
            raise old.file.error(f"cannot append, because {bad.reason}. {bad.remedy}.", bad.line)
    with ExitStack() as stack:
        output: IO[bytes] = stack.enter_context(result.open("wb"))
        if layout.gzip:
            packed = gzip.GzipFile("", "wb", compresslevel=6, fileobj=output, mtime=0)
            output = cast(IO[bytes], stack.enter_context(packed))
        line_end = _copy(old.file, output)
        if isinstance(old, DelimitedReader):
            output.writelines(_lines(old, new, places, line_end))
        else:
            _copy(new.file, output)
    return result


def _matched(old: Reader, new: Reader) -> list[int]:
    """Where each of the old columns is among the new ones."""
    olds, news = ([field.name for field in reader.fields] for reader in (old, new))
    places = {key: place for place, key in enumerate(folded(news))}
    names = dict(zip(folded(olds), olds, strict=True))
    if names.keys() == places.keys():
        return [places[key] for key in names]
    lacks = listed(repr(name) for key, name in names.items() if key not in places)
    adds = listed(repr(news[place]) for key, place in places.items() if key not in names)
    differences = " and ".join(filter(None, (lacks and f"lack {lacks}", adds and f"add {adds}")))
    raise old.file.error(f"cannot append rows that {differences}. {_REMEDY}")


def _copy(file: File, output: IO[bytes]) -> str:
    """Copy a text file, see that it ends with a whole line, and return its line end."""
    with file.open() as stream:
        last = stream.read(MEGABYTE)
        line_end = "\r\n" if last.partition(b"\n")[0].endswith(b"\r") else "\n"
        while block := stream.read(MEGABYTE):
            output.write(last)
            last = block
    output.write(last)
    if last and not last.endswith((b"\n", b"\r")):
        output.write(line_end.encode())
    return line_end


def _lines(old: DelimitedReader, new: Reader, places: list[int], line_end: str) -> Iterator[bytes]:
    """The new rows, laid out as the old ones are."""
    delimiter = old.dialect.delimiter
    (nothing,) = arrays.texts([""])
    # What a fresh write quotes, and a first space, which the old layout may have a reader drop.
    special = f"^ |{arrays.special_in_csv(delimiter)}" + ("|^$" if len(places) == 1 else "")

    for columns in _with_blank_rows(new, places):
        texts = (arrays.quoted_where(pc.coalesce(each, nothing), special) for each in columns)
        cells = dict(zip(old.places, texts, strict=True))
        row = [cells.get(place, nothing) for place in range(len(old.dialect.header))]
        lines = arrays.side_by_side(line_end, arrays.side_by_side(delimiter, *row), nothing)
        yield bytes(arrays.content(lines))


def _with_blank_rows(new: Reader, places: list[int]) -> Iterator[Sequence[pa.Array]]:
    """Each part's columns, with the rows of empty cells that reading passes over put back."""
    first = 2  # the header is row 1
    for part in new.parts(places):
        size = len(part.numbers) + part.blank
        if part.blank:
            is_read = np.isin(np.arange(first, first + size), part.numbers)
            rows = arrays.integers(np.cumsum(is_read) - 1, valid=is_read)
            yield [column.take(rows) for column in part.columns]
        else:
            yield part.columns
        first += size


def _join_parquet(old: Reader, new: Reader, places: Sequence[int], result: Path) -> None:
    for (name, kind), place in zip(old.fields, places, strict=True):
        given = new.fields[place].kind
        if given.name != kind.name and not (given.is_number and kind.is_number):
            raise old.file.error(
                f"cannot append {given.sql} to {name!r}, which is {kind.sql}. {_REMEDY}"
            )
    pairs = zip(_schema(old), places, strict=True)
    staged = _schema(new).types
    schema = pa.schema(_fitted(field, staged[place], new, place) for field, place in pairs)
    with pq.ParquetWriter(result, schema) as writer:
        for part in chain(old.parts(range(len(places))), new.parts(places)):
            columns = [_stored(old.file, *pair) for pair in zip(schema, part.columns, strict=True)]
            writer.write_batch(pa.record_batch(columns, schema=schema))


def _schema(reader: Reader) -> pa.Schema:
    with reader.file.open() as stream:
        return pq.read_schema(stream)


def _fitted(field: pa.Field, given: pa.DataType, new: Reader, place: int) -> pa.Field:
    """The old column, widened only if the new values need it: its readers may rely on its type."""
    wide = wider(field.type, given)
    if wide == field.type or holds(field.type, (part.columns[0] for part in new.parts([place]))):
        return field
    return field.with_type(wide)


def _stored(file: File, field: pa.Field, column: pa.Array) -> pa.Array:
    try:
        if column.null_count and not field.nullable:
            raise ValueError("it allows no missing value")
        return exactly(column, field.type)
    except (pa.ArrowException, ValueError) as error:
        raise file.error(
            f"the old and new values of {field.name!r} do not fit one type: {error}. {_REMEDY}"
        ) from error
