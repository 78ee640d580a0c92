"""Ctrl-C and SIGTERM as one kind of error, whatever a library makes of it on the way up."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from kedro_dataprep.errors import causes


class Terminated(KeyboardInterrupt):
    """SIGTERM, which unwinds a run just as Ctrl-C does."""


_unclaimed: list[type[KeyboardInterrupt]] = []
"""The signals that no error has been put down to yet."""


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """Within this, SIGTERM unwinds the stack too, so that temporary files are removed."""

    def stop(number: int, _: object) -> None:
        _unclaimed.append(Terminated if number == signal.SIGTERM else KeyboardInterrupt)
        raise _unclaimed[-1]

    numbers = [signal.SIGTERM]
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        numbers.append(signal.SIGINT)
    with ExitStack() as stack:
        stack.callback(_unclaimed.clear)
        if threading.current_thread() is threading.main_thread():  # no other may set a handler
            for number in numbers:
                stack.callback(signal.signal, number, signal.signal(number, stop))
        yield


def interruption_behind(error: BaseException) -> KeyboardInterrupt | None:
    """The signal that caused `error`, if one did.

    DuckDB reports one as an error of its own, and keeps only the text of one that struck in a
    stream that it was reading. So the first error after a signal is given that as its cause.
    """
    chain = list(causes(error))
    found = next((cause for cause in chain if isinstance(cause, KeyboardInterrupt)), None)
    if _unclaimed and not found:
        found = chain[-1].__cause__ = _unclaimed[0]()
    _unclaimed.clear()
    return found
