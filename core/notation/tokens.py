"""The tokenizer. Every character but a space ends up in exactly one token."""

import re
from collections.abc import Collection
from enum import Enum, auto

from msgspec import Struct

from core.keyword_patterns import pattern
from core.keywords import vocabulary
from core.notation.limits import check_tokens
from core.typed import leading


class Kind(Enum):
    COMMENT = auto()  # from # to the end
    REPEAT = auto()  # 6x
    DICE = auto()  # 4d6kh3, with its rules
    LEAN = auto()  # advantage or disadvantage
    STRAY = auto()  # notation that belongs to no dice, or that we don't roll
    NUMBER = auto()
    NAME = auto()  # of a value that the caller knows
    SIGN = auto()
    TIMES = auto()  # multiplies or divides
    OPEN = auto()
    CLOSE = auto()
    TAG = auto()  # [fire]
    SEPARATOR = auto()
    WORD = auto()  # or any other character


class Token(Struct, frozen=True):
    kind: Kind
    text: str  # in plain characters
    typed: str
    spaced: bool  # a space comes before it


OPERATORS = (Kind.SIGN, Kind.TIMES)
END = Token(Kind.COMMENT, "", "", spaced=True)  # stands for whatever is past the last token

_NUMBER = r"(?>\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d+)"
_COMPARE = r"(?:[<>]=?|[=≤≥])"
_LEAN = r"(?:(?:dis)?adv(?:antage)?|dis)"
_ANY_LEAN = rf"(?:{_LEAN}|<<adv|dis>>)"  # in the table's language too
# A term ends where a word would. It isn't cut short to make it fit, as 1.5 might be.
_BOUNDARY = rf"(?:(?![\w%]|[.:]\d|'\w)|(?={_LEAN}\b))"
_RULE = rf"""(?>
    [ ]?(?:k[hl]?|d[hl])(?:[ ]?\d+)?
    | [ ]?(?:r[or]?|i[er]|[etf]){_COMPARE}?\d+ | [ ]?(?:min?|max?)\d+ | [ ]?ie | e | d\d+
    | (?:[ ](?!![ ]?(?!{_LEAN}\b)[^\W\d]))?!(?:{_COMPARE}?\d+)?
    | (?![ ]<3\b)[ ]?{_COMPARE}[ ]?\d+
)"""
RULE = re.compile(_RULE, re.I | re.X)
DICE = re.compile(
    rf"""(?:(?P<count>{_NUMBER})(?P<gap>[ ](?=d))?)?(?:d[ ]?|[wкд](?!f))(?P<sides>{_NUMBER}|%|f)
    (?P<rules>{_RULE}{{0,12}}){_BOUNDARY}""",
    re.I | re.X,
)
_PATTERNS = {
    Kind.COMMENT: r"(?!(?<=[^\W\d][ ])\#\d+\b)\#(?s:.*)",  # but "guard #2" is only words
    Kind.REPEAT: r"\d++[ ]?(?:[xх](?![^\W\ddwкд])|\#(?=[ ]?(?:\(|\d*[dwкд][\d%f])))",
    Kind.DICE: DICE.pattern,
    Kind.LEAN: rf"""[(\[](?:with[ ])?{_ANY_LEAN}[)\]]
        | (?:(?:with|at|w/)[ ])?{_ANY_LEAN}(?!\w|['-][^\W\d]{{2}}|[ ]of\b)""",
    Kind.STRAY: rf"""(?:\w*\d)?[dкд]\d\w* | (?:k[hl]|d[hl])\d*\b
        | (?:r[or]?|i[er]|[etfk]|min?|max?){_COMPARE}?\d+\b | (?!<3\b){_COMPARE}[ ]?\d+
        | [xх][ ]?\d+\b | \d+[ ]times\b | <<times|plus|minus|divided[ ]by|reroll>>[ ]\d+
        | (?:keep|drop|reroll)[ ](?:the[ ])?(?:(?:high|low)(?:est)?|best|worst|ones)\b""",
    Kind.NUMBER: _NUMBER + _BOUNDARY,
    Kind.SIGN: r"\+[ ]?-|[+-]",
    Kind.TIMES: r"[*×/÷]",
    Kind.OPEN: r"\(",
    Kind.CLOSE: r"\)",
    Kind.TAG: r"\[[^\[\]\n]*\]",
    Kind.SEPARATOR: r"[,;\n]",
    Kind.WORD: r"""<<the|an?|no|without|my|his|her|their|our|take|gain|create>>
        [ ](?!dis\b)(?:(?:dis)?advantage|disadv|<<adv|dis>>)\b
        | \d+[.:]\d+ | \w+(?:['./-](?!d\d)[^\W\d]\w*)* | \S""",
}
_TOKEN = r"(?x)[^\S\n]*+(?:{})".format(
    "|".join(f"(?P<{kind.name}>{each})" for kind, each in _PATTERNS.items())
)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def in_english(words: str) -> str:
    """The same roll, with "adv" and "dis" for this language's words."""
    spelt = ((t.spaced, t.text if t.kind is Kind.LEAN else t.typed) for t in tokenize(words))
    return "".join(" " * spaced + text for spaced, text in spelt)


def tokenize(words: str, names: Collection[str] = ()) -> list[Token]:
    text, token = words.translate(_FULL_WIDTH), pattern(_TOKEN, "dice")
    tokens: list[Token] = []
    at = 0
    while found := token.match(text, at):
        kind = Kind[found.lastgroup or ""]
        start, end = found.span(kind.name)
        if names and kind is not Kind.DICE and (name := _name(text[start:], names, tokens)):
            kind, end = Kind.NAME, start + len(name)
            tokens.append(Token(kind, name, words[start:end], start > at))
        else:
            plain = vocabulary("dice").to_english(found[kind.name]) if kind is Kind.LEAN else ""
            tokens.append(Token(kind, plain or text[start:end], words[start:end], start > at))
        at = end
        check_tokens(len(tokens))
    return tokens


def _name(text: str, names: Collection[str], before: list[Token]) -> str | None:
    """A name stands for its value only in a calculation. Anywhere else it is a word of a label."""
    last = before[-1].kind if before else Kind.SEPARATOR
    if last in OPERATORS:
        return leading(text, names)[0]
    if last in (Kind.SEPARATOR, Kind.OPEN, Kind.REPEAT):
        name, rest = leading(text, names)
        return name if rest.startswith(tuple("+-*×/÷")) else None
    return None
