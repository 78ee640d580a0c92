"""Stream a source into DuckDB."""

from collections.abc import Iterator, Mapping

import pyarrow as pa

from kedro_dataprep.table.arrow import arrow_type, conformed
from kedro_dataprep.table.source import Source


class Feed:
    """One pass over some of a source's fields, renamed and in the types that their kinds promise.

    Attributes:
        rows: How many rows have passed.
        finished: Whether that is all of them.
        error: What the source raised. DuckDB would pass on only its text.
    """

    def __init__(
        self, source: Source, batches: pa.RecordBatchReader, aliases: Mapping[str, str]
    ) -> None:
        self.source = source
        self.rows = 0
        self.finished = False
        self.error: BaseException | None = None
        self._batches = batches
        kinds = dict((*source.fields, *source.lineage))
        self._schema = pa.schema(
            (alias, arrow_type(kinds[name]) if name in kinds else own)
            for (name, alias), own in zip(aliases.items(), self._batches.schema.types, strict=True)
        )

    def stream(self) -> object:
        # A bare capsule, because DuckDB imports pandas to scan a pyarrow object.
        return pa.RecordBatchReader.from_batches(self._schema, self._pass()).__arrow_c_stream__()

    def _pass(self) -> Iterator[pa.RecordBatch]:
        try:
            for batch in self._batches:
                self.rows += batch.num_rows
                columns = map(conformed, batch.columns, self._schema.types, strict=True)
                yield pa.RecordBatch.from_arrays(list(columns), schema=self._schema)
            self.finished = True
        except (Exception, KeyboardInterrupt) as error:
            self.error = error
            raise
