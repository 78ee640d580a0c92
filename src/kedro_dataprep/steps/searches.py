"""The parameters with which `replace` and `extract` say what to look for."""

from kedro_dataprep.functions.regexes import Search, Sought
from kedro_dataprep.steps.parameters import Span, check_one_of, refuse_unused


def search_of(
    on: Sought | None,
    after: Sought | None,
    before: Sought | None,
    start: Sought | None,
    end: Sought | None,
    from_: Sought | None,
    to: Sought | None,
    at: Span | None,
    *,
    ignore_case: bool,
) -> Search:
    if at:
        refuse_unused(
            "at:", on=on, after=after, before=before, start=start, end=end, from_=from_, to=to
        )
        return Search.at(*at)
    check_one_of(after=after, start=start)
    check_one_of(before=before, end=end)
    return Search.of(on, after or start, before or end, from_, to, ignore_case=ignore_case)
