"""Load and save tables by a file dataset's settings, with or without Kedro."""

import codecs
from dataclasses import replace

from kedro_dataprep.engines.declared import declared
from kedro_dataprep.engines.files.destination import Destination
from kedro_dataprep.engines.files.path_dates import stamped
from kedro_dataprep.engines.files.settings import FileSettings, Rejected
from kedro_dataprep.engines.files.source import open_files
from kedro_dataprep.engines.files.spool import shown
from kedro_dataprep.engines.publish import Output, publish
from kedro_dataprep.engines.run import Run
from kedro_dataprep.errors import DataprepError, counted
from kedro_dataprep.table import Table
from kedro_dataprep.table.findings import Outcome


def load_table(settings: FileSettings, run: Run) -> Table:
    """The files as a table. Their rows are not read yet."""
    path = stamped(settings.path, run.time)
    source = open_files(path, settings, credentials=settings.credentials, now=run.time)
    table = run.scan(source)
    if names := settings.names:
        if len(names) != len(table.columns):
            has = counted(len(table.columns), "column")
            raise DataprepError(f"{source.name} has {has}, but `names` lists {len(names)}.")
        table = table.with_columns(
            replace(c, name=n) for c, n in zip(table.columns, names, strict=True)
        )
    return declared(table, settings.columns, shown(settings.path))


def save_table(table: Table, settings: FileSettings, run: Run) -> Outcome:
    def destination(place: FileSettings | Rejected) -> Destination:
        return Destination(
            place.path,
            format=place.format,
            delimiter=place.delimiter,
            action=place.action,
            credentials=settings.credentials,
            now=run.time,
        )

    if codecs.lookup(settings.encoding).name != "utf-8" or not settings.header:
        raise DataprepError(
            f"Cannot write {shown(settings.path)}: outputs are UTF-8 with a header. "
            "`encoding` and `header` are for inputs."
        )
    rejected = destination(settings.rejected) if settings.rejected else None
    output = Output(destination(settings), rejected, settings.tolerance, settings.profile)
    return publish(declared(table, settings.columns, shown(settings.path)), output, run)
