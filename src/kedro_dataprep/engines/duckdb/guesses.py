"""Let large sources' first rows choose the guesses, since a wrong one costs a second run."""

from collections.abc import Callable, Iterator

import pyarrow.compute as pc

from kedro_dataprep.engines.compiler import Request
from kedro_dataprep.table import kinds
from kedro_dataprep.table.relations import Assume, Compute, Join, Scan, upstream
from kedro_dataprep.table.source import Source
from kedro_dataprep.table.sql import slots_in


def likely_true(request: Request, is_large: Callable[[Source], bool]) -> Iterator[str]:
    """The slots of the assumptions whose sign shows in a field that their text is made from.

    Each is the same in every request, so a guess does not change while a run relies on it.
    """
    made_from: dict[str, set[tuple[Source, str]]] = {}
    for node in upstream(request.relation):
        match node:
            case Scan(source=source, fields=fields) if is_large(source):
                texts = {name for name, kind in source.fields if kind == kinds.TEXT}
                made_from |= {s: {(source, name)} for s, name in fields.items() if name in texts}
            case Compute(slot=slot, sql=sql) if made_from:
                made_from[slot] = {n for used in slots_in(sql) for n in made_from.get(used, ())}
            case Join():
                made_from |= {n: made_from[o] for n, o in node.carried(0).items() if o in made_from}
            case Assume(slot=slot, text=text, sign=sign) if slot not in request.settled:
                origins = made_from.get(text, ())
                seen = (v for source, name in origins for v in source.first_values([name]).values())
                if any(pc.any(pc.match_substring_regex(each, sign)).as_py() for each in seen):
                    yield slot
