"""Wrangle's three kinds of matcher as RE2, the regular expressions of DuckDB and BigQuery."""

import re

import re2

from kedro_dataprep.errors import DataprepError, unknown_name
from kedro_dataprep.wrangle.pattern_tokens import CLASSES, TOKENS
from kedro_dataprep.wrangle.printer import print_node
from kedro_dataprep.wrangle.syntax import unescape
from kedro_dataprep.wrangle.tree import Pattern, Regex

MOST_GROUPS_REPLACED = 9

_ESCAPE = r"(?:\\u[0-9a-fA-F]{4})+|\\."
_PATTERN_PART = re.compile(
    rf"""
      (?P<escape>{_ESCAPE})
    | (?P<operator>[()|?*+]|\{{[0-9]+(?:,[0-9]*)?\}})
    | \{{(?P<negated>!?)\[(?P<members>(?:\\.|[^\\\]])++)\]\}}
    | \{{(?P<token>[A-Za-z][\w-]*+)\}}
    | .
    """,
    re.VERBOSE | re.DOTALL,
)
_CLASS_PART = re.compile(rf"\{{({'|'.join(CLASSES)})\}}|({_ESCAPE})|.", re.DOTALL)
_SHORTHANDS = {"%": "any", "#": "digit"}
# Escapes and classes are matched so that a parenthesis inside one is passed over.
_GROUP_OPENING = re.compile(
    r"\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*+\]"
    r"|(?P<opening>\((?!\?)|\(\?P?<\w+>)",
    re.DOTALL,
)
_REFERENCE = re.compile(r"\\\$|\\|\$([0-9]{1,2})")
_LOOK_AROUND = ("(?=", "(?!", "(?<=", "(?<!")


def to_regex(matcher: Pattern | Regex | str) -> str:
    """Give the RE2 form of a pattern, a regular expression or literal text.

    Only the groups that the user wrote capture. Wrap the result in `(?:...)` to combine it.
    """
    if isinstance(matcher, str):
        return _literal(matcher)
    try:
        if isinstance(matcher, Pattern):
            regex = _PATTERN_PART.sub(_pattern_part, matcher.text)
        else:
            regex = re.sub(_ESCAPE, lambda e: _escape(e[0]), matcher.text, flags=re.DOTALL)
        group_count(regex)
    except (DataprepError, UnicodeError) as error:
        raise DataprepError(f"The pattern {print_node(matcher)} cannot be used. {error}") from None
    return regex


def group_count(regex: str) -> int:
    """Count the capturing groups of an RE2 expression."""
    options = re2.Options()
    options.log_errors = False
    try:
        return int(re2.compile(regex, options).groups)
    except re2.error as error:
        raise DataprepError(_explained(error.args[0].decode(errors="replace"))) from None


def without_groups(regex: str) -> str:
    """Make every group of an RE2 expression non-capturing."""
    return _GROUP_OPENING.sub(lambda part: "(?:" if part["opening"] else part[0], regex)


def to_replacement(text: str, groups: int) -> str:
    r"""Give the RE2 form of replacement text, for an expression with so many groups.

    `$1` is a group, `$0` the whole match and `\$` a dollar. A group that is not there is text.
    """

    def rewrite(part: re.Match[str]) -> str:
        digits = part[1]
        if digits is None:
            return "$" if part[0] == r"\$" else r"\\"
        if MOST_GROUPS_REPLACED < int(digits) <= groups:
            raise DataprepError(f"A replacement can use $0 to $9, but not ${digits}.")
        return f"\\{digits}" if int(digits[0]) <= groups else part[0]

    return _REFERENCE.sub(rewrite, text)


def _literal(text: str) -> str:
    def escaped(character: str) -> str:
        if character in r"\.+*?()|[]{}^$":
            return f"\\{character}"
        return character if character.isprintable() else f"\\x{{{ord(character):x}}}"

    return "".join(map(escaped, text))


def _pattern_part(part: re.Match[str]) -> str:
    if part["operator"]:
        return part[0]
    if part["escape"]:
        return _escape(part[0])
    if part["members"]:
        return f"[{'^' if part['negated'] else ''}{_CLASS_PART.sub(_class_part, part['members'])}]"
    token = part["token"] or _SHORTHANDS.get(part[0])
    if token is None:
        return _literal(part[0])
    if token not in TOKENS:
        raise DataprepError(unknown_name("token", f"{{{token}}}", (f"{{{t}}}" for t in TOKENS)))
    return TOKENS[token] if token in (*CLASSES, "any", "start", "end") else f"(?:{TOKENS[token]})"


def _class_part(part: re.Match[str]) -> str:
    if part[1]:
        return CLASSES[part[1]]
    return _escape(part[0]) if part[2] else _literal(part[0])


def _escape(escape: str) -> str:
    """Leave to RE2 an escape that it has a meaning for, or refuses: `\\s`, `\\-`, `\\1`."""
    if escape[1] == "u" and len(escape) > 2:
        return _literal(unescape(escape))
    return escape if escape[1].isascii() else escape[1]


def _explained(problem: str) -> str:
    culprit = problem.partition(": ")[2]
    if culprit.startswith(_LOOK_AROUND):
        return (
            "DuckDB and BigQuery have no look-ahead or look-behind. Put the context in a group "
            "and write it back with $1, or use the step's `after:` and `before:`."
        )
    if re.fullmatch(r"\\[1-9k]", culprit):
        return "DuckDB and BigQuery have no back-references."
    return f"RE2 says: {problem}. A backslash before a symbol matches the symbol itself."
