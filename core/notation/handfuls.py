"""Reading one dice token, such as `6d10e10t8`, with the spellings of other bots."""

import re

from msgspec.structs import replace

from core.i18n import _
from core.notation.limits import NUMBER_LIMIT, check_size
from core.notation.tokens import DICE, RULE
from core.notation.tree import Handful, Span
from core.refusal import Refusal
from core.text import short

_PARTS = re.compile(r"([a-z!]*)([<>=≤≥]*)(\d*)")
# What a rule's number means when no comparison is typed. For the other rules it is that face.
_IMPLIED = {"t": ">=", "ie": ">=", "f": "<=", "ir": "<="}


def read_number(digits: str) -> int:
    """A very long number is over every limit, and is not worth converting."""
    return int(digits.replace(",", "")) if len(digits) < 20 else NUMBER_LIMIT + 1


def read_handful(text: str) -> Handful:
    found = DICE.match(text)
    assert found
    fudge = found["sides"] in "fF"
    sides = 3 if fudge else 100 if found["sides"] == "%" else read_number(found["sides"])
    dice = Handful(read_number(found["count"] or "1"), sides, fudge)
    check_size(dice)
    for rule in RULE.findall(found["rules"]):
        dice = _with_rule(dice, rule.strip())
    if dice.failure and (not dice.success or dice.success & dice.failure):
        raise Refusal(_("Failures need successes on other faces to count against: 6d10t8f1."))
    return dice


def _with_rule(dice: Handful, rule: str) -> Handful:
    found = _PARTS.fullmatch(rule.casefold().replace(" ", ""))
    name, comparison, digits = found.groups() if found else ("?", "", "")
    if name in ("k", "kh", "kl", "d", "dh", "dl") and not dice.keep:
        return _keeping(dice, name, read_number(digits or "1"))
    if dice.fudge:
        raise Refusal(_("Fudge dice can only be kept or dropped. Leave out {rule}.", rule=rule))

    number = read_number(digits) if digits else dice.sides
    faces = _faces(comparison or _IMPLIED.get(name, "="), number, dice.sides)
    if not faces:
        raise Refusal(
            _(
                "No face of a d{sides} fits {rule}, which is for each die and not for the total. "
                "If it is a label, put # before it.",
                sides=dice.sides,
                rule=short(rule, 40),
            )
        )
    once = name in ("r", "ro")
    match name:
        case "r" | "ro" | "rr" | "ir" if not dice.reroll:
            return replace(dice, reroll=faces, reroll_once=once)
        case "r" | "ro" | "rr" | "ir" if (
            dice.reroll == Span(1, faces.first - 1) and dice.reroll_once == once
        ):
            return replace(dice, reroll=Span(1, faces.last))  # as in r1r2
        case "!" | "e" | "ie" if not dice.explode:
            return replace(dice, explode=faces, bang=rule == "!")
        case "mi" | "min" if not dice.least and number <= (dice.most or number):
            return replace(dice, least=number)
        case "ma" | "max" if not dice.most and number >= (dice.least or number):
            return replace(dice, most=number)
        case "" | "t" if len(faces) == dice.sides:
            raise Refusal(
                _(
                    "Every face of a d{sides} fits {rule}, which is for each die and not for the "
                    "total. If it is a label, put # before it.",
                    sides=dice.sides,
                    rule=short(rule, 40),
                )
            )
        case "" | "t" if not dice.success:
            return replace(dice, success=faces)
        case "f" if not dice.failure:
            return replace(dice, failure=faces)
    raise Refusal(
        _(
            "{rule} clashes with another rule for the same dice. Give one of each kind.",
            rule=short(rule, 40),
        )
    )


def _keeping(dice: Handful, name: str, many: int) -> Handful:
    keep = dice.count - many if name.startswith("d") else many
    if not 1 <= keep <= dice.count:
        raise Refusal(
            _(
                "Keep at least 1 die and no more than the {count} rolled. "
                "4d6kh3 rolls four and keeps the highest three.",
                count=dice.count,
            )
        )
    return replace(dice, keep=keep, keep_lowest=name in ("kl", "dh"))


def _faces(comparison: str, number: int, sides: int) -> Span:
    first = {">": number + 1, "<": 1, "<=": 1, "≤": 1}.get(comparison, number)
    last = {"<": number - 1, ">": sides, ">=": sides, "≥": sides}.get(comparison, number)
    return Span(first, last) & Span(1, sides)
