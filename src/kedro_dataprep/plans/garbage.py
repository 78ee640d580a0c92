"""Python's search for cycles, which would take a sixth of a short command."""

import atexit
import gc

NEW_OBJECTS_A_SEARCH = 700_000
"""More than the imports make."""


def collect_seldom() -> None:
    """For a process that is one command, and so need not tidy up as it ends."""
    gc.set_threshold(NEW_OBJECTS_A_SEARCH)
    atexit.register(gc.freeze)
