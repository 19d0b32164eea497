"""Names that a roll uses as numbers, and that the caller has no number for."""

import re
from collections.abc import Collection, Mapping
from itertools import groupby
from zlib import crc32

from core.notation.labels import opening_name, spelled, words_at
from core.notation.tokens import END, OPERATORS, Kind, Token, tokenize

MOST_WORDS = 4  # in a name that is guessed at
_OPERANDS = (Kind.DICE, Kind.NUMBER, Kind.NAME, Kind.CLOSE, Kind.TAG)


def lacking(formula: str, known: Collection[str]) -> list[str]:
    """In a roll's standard spelling, where every label is in square brackets."""
    return _lacking(tokenize(formula, known))


def _lacking(tokens: list[Token]) -> list[str]:
    marks = (*OPERATORS, Kind.OPEN, Kind.CLOSE, Kind.TAG)
    pieces = groupby(tokens, lambda token: token.kind in marks)
    operands = ([*piece] for is_mark, piece in pieces if not is_mark)
    return [spelled(each) for each in operands if each[1:] or each[0].kind not in _OPERANDS]


def fingerprint(formula: str, values: Mapping[str, int]) -> int | None:
    """Of the values that it takes, if none is lacking. `hash` can't tell -1 from -2."""
    tokens = tokenize(formula, values)
    taken = [values[token.text] for token in tokens if token.kind is Kind.NAME]
    return crc32(repr(taken).encode()) if tokens and not _lacking(tokens) else None


def lengthened(formula: str, name: str) -> str:
    """The standard spelling, with this name where its first word stood alone."""
    first = re.escape(name.split()[0])
    return re.sub(rf"(?<=[-+×/] ){first}(?! ?\w)", lambda _found: name, formula)


def guesses(words: str, known: Collection[str]) -> list[list[str]]:
    """In a roll as typed: for each such name, what it could be, shortest first.

    A label may follow a name with nothing between them, as in d20+Stealth Slip by.
    """
    tokens = [*tokenize(words, known), END, END]
    found = [[spelled(name)]] if (name := opening_name(tokens)) else []
    ended = -1  # where the latest operand did
    for at, token in enumerate(tokens):
        if token.kind in _OPERANDS:
            ended = at + 1
        elif at == ended and _joins(*tokens[at : at + 2]) and (run := words_at(tokens, at + 1)):
            ended = at + 1 + len(run)
            names = [spelled(run[: n + 1]) for n in range(min(len(run), MOST_WORDS))]
            found.append(names[-1:] if _joins(*tokens[ended : ended + 2]) else names)
    return found


def _joins(sign: Token, following: Token) -> bool:
    """Before a word, a dash or a star with a space beside it is punctuation."""
    loose = following.spaced or (sign.spaced and sign.kind is Kind.TIMES)
    return sign.kind in OPERATORS and (sign.text == "+" or following.kind in _OPERANDS or not loose)
