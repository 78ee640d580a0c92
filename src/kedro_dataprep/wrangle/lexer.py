"""Cut a recipe into steps, and each step into tokens.

Wrangle's tokens depend on their surroundings: a word is a verb, a parameter, a function or a
column by its place, and the name of a dataset is whatever the step's `with:` says it is.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from lark import Token

from kedro_dataprep.wrangle import syntax
from kedro_dataprep.wrangle.syntax import WORD, WrangleSyntaxError
from kedro_dataprep.wrangle.tree import CURRENT_DATASET, Constant, Name, Pattern, Regex, Variable

_STRING = r"""(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
_BRACED = r"\{(?:[^}\\\n]|\\.)++\}"
_TOKEN = re.compile(
    rf"""
      (?P<parameter>{WORD})[ \t]*:
    | (?P<function>{WORD})(?=[ \t]*\()
    | (?P<word>{WORD}(?:\.\w+)*+)
    | (?P<number>(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]{{1,3}})?+(?![\w.]))
    | (?P<key>{_STRING})[ \t]*:
    | (?P<string>{_STRING})
    | (?P<map>\{{(?=\s*{_STRING}[ \t]*:|\}}))
    | (?P<braced>{_BRACED})
    | \$(?P<variable>\w+|{_BRACED})
    | `(?P<pattern>(?:[^`\\\n]|\\.)*+)`
    | (?P<symbol>\|\||&&|[=!<>]=|<>|[-+*/%<>!~=,()\[\]}}])
    """,
    re.VERBOSE,
)
_REGEX = re.compile(r"/((?:[^/\\\n]|\\.)++)/")
_BARE_DATE = re.compile(r"(\d{4}([-/])\d\d?\2\d\d?|\d\d?([-/])\d\d?\3\d{4})(?![\w.])")
_SPACE = re.compile(r"\s*")
_COMMENT = re.compile(r"(?://|(?<!\S)--(?![0-9]))(.*)")
_VERB = re.compile(rf"{WORD}(?=\s|//|$)(?![ \t]*:)")
_LIKE_A_STEP = re.compile(rf"({WORD})(?:[ \t]+{WORD}[ \t]*:|[ \t]*$)", re.MULTILINE)
_SIDE_COLUMN = re.compile(rf"\.({_BRACED}|\w+(?:\.\w+)*+)")
_WITH = re.compile(
    rf"(?<![\w\\]){_STRING}|\b(?P<found>with)[ \t]*:"
    rf"|(?P<too_far>\n[ \t]*(?i:{'|'.join(syntax.VERBS_WITH_DATASETS)})\s)"
)
_DATASET = re.compile(
    rf"[ \t]*+\n?+[ \t]*+"
    rf"({_STRING}|{_BRACED}|(?:(?!(?<=\s)(?:{WORD}:|//|--\s))[^,\n])+)[ \t]*(,)?"
)
_SYMBOLS = {
    "||": "OR", "&&": "AND", "==": "EQUALITY", "!=": "EQUALITY", "<>": "EQUALITY",
    "<": "ORDER", "<=": "ORDER", ">": "ORDER", ">=": "ORDER",
    "+": "PLUS", "-": "MINUS", "*": "STAR", "/": "DIVISION", "%": "DIVISION", "!": "_NOT",
    "~": "_TILDE", "=": "_ASSIGN", ",": "_COMMA", "(": "_OPEN", ")": "_CLOSE",
    "[": "_OPEN_ARRAY", "]": "_CLOSE_ARRAY", "{": "_OPEN_MAP", "}": "_CLOSE_MAP",
}  # fmt: skip
_ENDS_A_VALUE = {"NAME", "LITERAL", "_CLOSE", "_CLOSE_ARRAY", "_CLOSE_MAP"}
_CLOSERS = {"'": "'", '"': '"', "`": "`", "{": "}"}
# After an empty `group:` the next line's first word could be a column or a verb. These are verbs.
_FAMILIAR_VERB = re.compile(
    r"(?:extract|replace|split)\w*|aggregate|align|bin|case|columnbyexample|convertpattern"
    r"|countpattern|dateformat|deduplicate|delete|derive|drop|filter|flatten|groupby|header|join"
    r"|keep|lookup|merge|move|nest|pivot|rename|rule|select|set|settype|sort|standardize"
    r"|textformat|union|unnest|unpivot|valuestocols|window"
)


@dataclass
class StepTokens:
    """One step's tokens, and the comments above and within it. The last may have no tokens."""

    tokens: list[Token] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


class Lexer:
    """Reads one text, once."""

    def __init__(self, text: str, origin: str) -> None:
        self.text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self.origin = origin
        self._position = 0
        self._line = 1
        self._step = StepTokens()
        self._parameter = ""
        self._sides = {CURRENT_DATASET}
        if len(self.text) > syntax.MOST_CHARACTERS:
            limit = syntax.MOST_CHARACTERS
            raise self.error(f"A recipe may hold {limit:,} characters. Split this one.", limit)

    def error(self, problem: str, position: int) -> WrangleSyntaxError:
        """Make the error for a problem at an offset into the text."""
        line = self.text.count("\n", 0, position) + 1
        column = position - self.text.rfind("\n", 0, position)
        return WrangleSyntaxError(problem, self.origin, line, column)

    def formula(self) -> list[Token]:
        """Read the whole text as one formula."""
        self._skip()
        while self._position < len(self.text):
            self._read_token()
            self._skip()
        return self._step.tokens

    def steps(self) -> Iterator[StepTokens]:
        """Read the text as a recipe. The closing comments come last, as a step with no tokens."""
        while True:
            before = self._position
            comments = self._skip()
            if self._position == len(self.text):
                break
            if not self._step.tokens or self._starts_step(self.text[before : self._position]):
                if self._step.tokens:
                    yield self._step
                self._step = StepTokens(comments=comments)
                self._read_verb()
            else:
                self._step.comments += comments
                self._read_token()
        if self._step.tokens:
            yield self._step
        yield StepTokens(comments=comments)

    def _skip(self) -> list[str]:
        """Pass over space and comments, and return those comments that have a line of their own."""
        comments: list[str] = []
        while True:
            space = _SPACE.match(self.text, self._position)
            assert space
            self._move_to(space.end())
            comment = _COMMENT.match(self.text, self._position)
            if not comment:
                return comments
            trailing = self._step.tokens and "\n" not in space[0]
            (self._step.comments if trailing else comments).append(comment[1].strip())
            self._position = comment.end()

    def _move_to(self, position: int) -> None:
        self._line += self.text.count("\n", self._position, position)
        self._position = position

    def _add(self, kind: str, value: Any, end: int) -> None:
        self._step.tokens.append(Token(kind, value, self._position, self._line, end_pos=end))
        self._move_to(end)

    def _starts_step(self, gap: str) -> bool:
        if "\n" not in gap or not _VERB.match(self.text, self._position):
            return False
        kinds = [token.type for token in self._step.tokens[-2:]]
        if kinds[-1] == "PARAMETER":
            step = _LIKE_A_STEP.match(self.text, self._position)
            if not step or not gap.endswith("\n"):
                return False
            return "\n\n" in gap or bool(_FAMILIAR_VERB.fullmatch(step[1]))
        is_wildcard = kinds[-1] == "STAR" and kinds[0] not in _ENDS_A_VALUE
        return is_wildcard or kinds[-1] in _ENDS_A_VALUE or kinds[-1] == "VERB"

    def _read_verb(self) -> None:
        match = _VERB.match(self.text, self._position)
        if not match:
            raise self.error("A step starts with a verb, as in `drop col: a`.", self._position)
        verb = match[0].lower()
        self._add("VERB", verb, match.end())
        self._parameter = ""
        self._sides = {CURRENT_DATASET}
        if verb in syntax.VERBS_WITH_DATASETS:
            # `with:` may come after the columns that name its datasets.
            marks = (mark for mark in _WITH.finditer(self.text, self._position) if mark.lastgroup)
            if (mark := next(marks, None)) and mark["found"]:
                self._sides.update(self._unquoted(m[1], m.start(1)) for m in self._with(mark.end()))

    def _with(self, position: int) -> Iterator[re.Match[str]]:
        """Match each name in the `with:` list that starts here."""
        for _ in range(syntax.MOST_DATASETS):
            if not (match := _DATASET.match(self.text, position)):
                return
            yield match
            if not match[2]:
                return
            position = match.end()
        raise self.error(f"A step may name {syntax.MOST_DATASETS} datasets.", position)

    def _read_datasets(self) -> None:
        for match in self._with(self._position):
            self._move_to(match.start(1))
            self._refuse_broken_reference(match[1].strip())
            name = Name(self._unquoted(match[1], self._position))
            self._add("NAME", name, self._position + len(match[1].rstrip()))
            if match[2]:
                self._add("_COMMA", ",", match.end())

    def _read_token(self) -> None:
        text, start, tokens = self.text, self._position, self._step.tokens
        if not (tokens and tokens[-1].type in _ENDS_A_VALUE):
            if regex := _REGEX.match(text, start):
                return self._add("LITERAL", Regex(regex[1]), regex.end())
            sides = [side for side in self._sides if side and text.startswith(side, start)]
            for side in sorted(sides, key=len, reverse=True):
                if self._read_side_column(side, start + len(side)):
                    return None
        match = _TOKEN.match(text, start)
        if not match:
            raise self.error(self._unreadable(), start)
        kind = str(match.lastgroup)
        if kind in ("string", "braced") and self._read_side_column(
            self._unquoted(match[0], start), match.end()
        ):
            return None
        self._add(*self._meaning(kind, match[kind]), match.end())
        if kind == "parameter":
            self._parameter = match[kind]
            if self._parameter == "with" and tokens[0].value in syntax.VERBS_WITH_DATASETS:
                self._read_datasets()
        elif kind == "word" and self._parameter == "with":
            self._sides = {CURRENT_DATASET, match[kind]}
        return None

    def _read_side_column(self, side: str, dot: int) -> bool:
        if column := _SIDE_COLUMN.match(self.text, dot):
            self._add("NAME", Name(self._unquoted(column[1], dot), side), column.end())
        return bool(column)

    def _meaning(self, kind: str, text: str) -> tuple[str, Any]:
        start = self._position
        match kind:
            case "parameter":
                return "PARAMETER", text
            case "function":
                return "FUNCTION", text.upper()
            case "word" if text.lower() in syntax.KEYWORDS:
                return "LITERAL", Constant(syntax.KEYWORDS[text.lower()])
            case "word" | "braced":
                self._refuse_broken_reference(text)
                return "NAME", Name(self._unquoted(text, start))
            case "number" if len(text) > syntax.MOST_DIGITS:
                raise self.error(f"A number may have {syntax.MOST_DIGITS} digits.", start)
            case "number" if date := _BARE_DATE.match(self.text, start):
                problem = f"A date goes in quotes: '{date[0]}'. For arithmetic, add spaces."
                raise self.error(problem, start)
            case "number":
                return "LITERAL", Constant(int(text) if text.isdigit() else Decimal(text), text)
            case "key":
                return "KEY", self._unquoted(text, start)
            case "string":
                return "LITERAL", Constant(self._unquoted(text, start))
            case "variable":
                return "LITERAL", Variable(self._unquoted(text, start))
            case "pattern":
                return "LITERAL", Pattern(text)
        if text == "=" and self._parameter != "col":
            raise self.error("`=` does not compare. Write `==`, `<=` or `>=`.", start)
        return _SYMBOLS[text], text

    def _unquoted(self, text: str, position: int) -> str:
        if len(text) < 2 or _CLOSERS.get(text[0]) != text[-1]:
            return text.strip()
        try:
            return syntax.unescape(text[1:-1])
        except UnicodeError:
            raise self.error("A `\\u` escape here is half of a character.", position) from None

    def _refuse_broken_reference(self, text: str) -> None:
        if text == syntax.BROKEN_REFERENCE:
            raise self.error(
                "Dataprep writes MISSING for something that it left out of the downloaded text. "
                "Write what belongs here, or export the flow and run `dataprep import`. "
                "A column of that name is written {MISSING}.",
                self._position,
            )

    def _unreadable(self) -> str:
        character = self.text[self._position]
        if character in _CLOSERS:
            return f"This {character} has no closing {_CLOSERS[character]} on its line."
        if character.isdigit():
            return "This is not a number. A column that starts with a digit goes in braces: {1st}."
        return (
            f"{character!r} has no meaning here. Text goes in 'quotes', "
            "and a column with spaces or symbols in {braces}."
        )
