"""The text of `--params`, with each value kept as it was typed."""

import re
from collections.abc import Iterable, Iterator

import click

_PARAMETER = re.compile(r"""\s*([^\s=,]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^,]*?))\s*(?:,\s*|$)""")


def parse_params(texts: Iterable[str]) -> dict[str, str]:
    """The values of every `--params` on a command line. A later one wins."""
    return dict(pair for text in texts for pair in _pairs(text))


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    while text:
        if not (item := _PARAMETER.match(text)):
            raise click.BadParameter(
                f"{text!r} is not NAME=VALUE. Put quotes around a value that holds a comma."
            )
        yield item[1], item[2] or item[3] or item[4] or ""
        text = text[item.end() :]
