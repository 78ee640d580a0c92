"""Work done on threads a little before it is needed."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice


def ahead[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result]:
    """Like `map`, but with up to `threads` results in the making, and never more."""
    rest = iter(items)
    # The first is often all that is wanted, or all that there is.
    yield from map(work, islice(rest, 1) if threads > 1 else rest)
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[Result]] = deque()
        for item in rest:
            pending.append(pool.submit(work, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def one_ahead[Item](items: Iterable[Item]) -> Iterator[Item]:
    """The same items, each fetched on another thread while the one before it is in use."""
    rest = iter(items)
    with ThreadPoolExecutor(1) as pool:
        coming: Future[list[Item]] = pool.submit(list, islice(rest, 1))
        while fetched := coming.result():
            coming = pool.submit(list, islice(rest, 1))
            yield fetched.pop()
