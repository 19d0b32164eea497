"""Telling a label from notation. Words that may have been meant to change a roll are refused."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from core.i18n import _
from core.notation.tokens import END, OPERATORS, Kind, Token
from core.refusal import Refusal
from core.text import short

EXAMPLES = "2d6+1, d20+4 adv, 4d6kh3, 3d6!, d%, 4dF"

_NOTATION = (Kind.DICE, Kind.STRAY, Kind.REPEAT, Kind.LEAN, Kind.NAME)
_LETTER = re.compile(r"[^\W\d]")
_LEAD_IN = re.compile(r"^(?:[ ,:;.]|- |! ?(?=[^\W\d]))+")
# Next to the dice, these are more likely another bot's rules or switches than a label.
_AFTER_DICE = re.compile(
    r"""[(\[]?[ ]?(?: [-!%^±] | [*×/÷](?:[ ]|$) | (?!dc|ac|vs)[a-z]{1,2}\d | e$ | explod(?:e|ing)\b
    | (?:keep|drop|min|max|r[or]?|[et])[ ]\d | (?:plus|minus|times)\b | twice\b )""",
    re.I | re.X,
)
_BEFORE_DICE = re.compile(r"(?:[ps]|nr|ul|wng)$|explod(?:e|ing)$|.*\b(?:plus|minus|times|x)$", re.I)
# After one of these, a signed number is likely part of the sentence: "with my +1 sword".
_LEADS_ON = re.compile(r"\b(?:with|using|of|for|at|to|an?|the|my|his|her|their|its)$", re.I)


def spelled(tokens: Sequence[Token]) -> str:
    """As typed, on one line."""
    return " ".join("".join([" " * token.spaced + token.typed for token in tokens]).split())


def words_at(tokens: Sequence[Token], start: int) -> list[Token]:
    """The plain words from there on, up to anything else."""
    return [*takewhile(lambda t: t.kind is Kind.WORD and t.text[0].isalpha(), tokens[start:])]


def unreadable(tokens: Sequence[Token]) -> Refusal:
    return Refusal(
        _(
            'I can\'t roll the part "{part}". Join dice and numbers with + - * or /, put a comma '
            "between rolls, and write a rule straight after its dice, as in 4d6kh3. "
            "If that part is a label, put # before it.",
            part=short(spelled(tokens), 40),
        )
    )


def no_number(name: Sequence[Token]) -> Refusal:
    return Refusal(
        _(
            'I have no number for "{name}". Write it out, as in d20+3 {name}. '
            "If that part is a label, put # before it.",
            name=short(spelled(name), 40),
        )
    )


def opening_name(tokens: Sequence[Token]) -> list[Token]:
    """The words that dice are added to, as in Stealth+d20. They are no label."""
    words = words_at(tokens, 0)
    sign, dice = [*tokens[len(words) :], END, END][:2]
    return words if sign.text == "+" and not sign.spaced and dice.kind is Kind.DICE else []


def opening_label(tokens: Sequence[Token]) -> str:
    """The words before the dice."""
    label = _label(tokens)
    if _BEFORE_DICE.match(label) or (tokens and tokens[-1].kind is Kind.NUMBER):
        raise unreadable(tokens)
    return label


def closing_label(tokens: Sequence[Token]) -> str:
    """The words after a term."""
    if not tokens:
        return ""
    label, first = _label(tokens), tokens[0]
    joined_on = not first.spaced and first.text[0] not in ",:;.([\n"
    if joined_on or (_AFTER_DICE.match(label) and not label.startswith("->")):
        raise unreadable(tokens)
    if tokens[-1].kind is Kind.SIGN or re.match(r"[.,:]\d", spelled(tokens)):
        raise unreadable(tokens)
    return label


def names_a_term(label: str) -> bool:
    """Whether it is like the "fire" of `2d6 fire + 3`, rather than part of a sentence."""
    balanced = label.count("(") == label.count(")")
    brief = len(label.split()) <= 3 and not re.search(r"[\d\[\]]", label)
    return balanced and brief and not _LEADS_ON.search(label)


def tag_label(tag: Token) -> str:
    """What is in square brackets, unless it is only notation."""
    label = " ".join(tag.typed[1:-1].split())
    if re.fullmatch(r"(?:[\d\s()*/+-]|d[\d%])*", label, re.I):
        raise unreadable([tag])
    return label


def _label(tokens: Sequence[Token]) -> str:
    for at, (token, following) in enumerate(pairwise([*tokens, END])):
        if token.text == "+" and following.text.isalpha():
            raise no_number(words_at(tokens, at + 1) or [following])
        if token.kind in _NOTATION or (token.kind in OPERATORS and _operates(token, following)):
            raise unreadable(tokens[at:])
        if token.kind is Kind.TAG:
            tag_label(token)
    label = _LEAD_IN.sub("", spelled(tokens)).removesuffix(" -").rstrip(" ,:;")
    if re.search(r"(?<!<)\d", label) and not _LETTER.search(label):
        raise unreadable(tokens)
    return label


def _operates(sign: Token, following: Token) -> bool:
    """As in "*2" or " -str". Other stars, slashes and dashes are punctuation."""
    minus = sign.text == "-" and sign.spaced and not following.spaced and following.text != ">"
    return minus or sign.text.startswith("+") or following.text[:1].isdecimal()
