"""From typed words to terms and a label. What only looks like dice is refused, never guessed."""

import re

from msgspec.structs import replace

from core.notation.terms import NUMBER_LIMIT, TERM_LIMIT, Handful, Number, Term, check
from core.refusal import Refusal
from core.text import short
from core.typed import limited

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)"
# A term ends where a word would. It isn't cut short to make it fit, as 1.5 might be.
_END = r"(?![\w%!]|[.,:]\d)"
_TERM = re.compile(
    rf"""\s*+(?P<sign>\+\s?-|[+-])?\s*+(?:
        (?>(?P<count>{_NUMBER})?\s?d\s?(?P<sides>{_NUMBER}|%|f)
            (?P<bang>\s?!)?
            (?:\s?(?P<rule>k[hl]?|d[hl])(?:\s?(?P<many>\d+)|\b)(?P<late_bang>!)?)?
        )(?:{_END}|(?=adv|dis))
        | (?>(?P<number>{_NUMBER}))(?!\s?d\s?[\d%])(?:{_END}|(?=adv|dis))
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_LEAN = re.compile(
    r"\s*(?:with )?(?P<lean>dis|(?:dis)?adv(?:antage)?)\b(?!['-][^\W\d]{2})", re.IGNORECASE
)
_BEFORE_LABEL = re.compile(r"\s*[,:;.]?\s*(?:- (?=[^\W\d]))?")
_DIE = r"\d*d(?:\d+|%|f\b)"
# A label like one of these was meant to change the roll.
_MORE_NOTATION = re.compile(
    rf"""^[(\[]?\s?(?:
        [-+!%] | (?!<3\b)[*/×÷^<>=≤≥]+\s?(?:[\d(]|d\d|$)
        | [\d\s.,]+[)\]]?$ | \d*\s?d\s?(?:\d|%|f\b) | (?:adv|dis)\b(?!['-])
        | (?:x|х|times|plus|minus|k[hl]?|d[hl]|r[or]?|e|min|max)\s?[<>=]?\d | \d+\s?x\b
        | (?:k[hl]|d[hl]|explode|exploding)\b
        | (?:keep|drop|reroll)\s(?:the\s)?(?:\d|(?:high|low)(?:est)?\b|best|worst)
    )
    | (?:[+&]|\s-|\band|\bplus)\s?{_DIE}
    | (?:\+\s?|\s-)\d+[)\].]?$
    | (?:\b(?:adv|dis|disadv)|(?:\bwith\s|\()(?:dis)?advantage)[)\].]?$""",
    re.IGNORECASE | re.VERBOSE,
)
_EXAMPLES = "2d6+1, d20+4 adv, 4d6kh3, 3d6!, d% or 4dF"
_LABEL_FIRST = re.compile(r"((?:[^\W\d]+[:,]? ){1,6})(\d*d[\d%][\w!]*+(?: ?[+-] ?\w++)*)", re.I)


def read(words: str) -> tuple[list[Term], str]:
    if not (_TERM.match(words) or _LEAN.match(words)) and (turned := _LABEL_FIRST.fullmatch(words)):
        words = f"{turned[2]} {turned[1].rstrip(':, ')}"
    terms: list[Term] = []
    lean, implied, at = "", False, 0
    while at < len(words) and len(terms) <= TERM_LIMIT:
        found = _TERM.match(words, at)
        # Only the first term needs no sign, and after "adv" it must then be dice.
        if found and (found["sign"] or not (terms or (lean and found["number"]))):
            # In adv+d4, the d4 is added to a d20.
            implied = implied or bool(lean and not terms and found["sign"])
            terms.append(_term(found))
        elif not lean and (found := _LEAN.match(words, at)):
            lean = found["lean"].lower()
        else:
            break
        at = found.end()
    check(terms)
    has_dice = any(isinstance(term, Handful) for term in terms)
    if not (has_dice or lean):
        problem = f'I can\'t read "{short(words, 40)}" as dice' if words else "Say what to roll"
        raise Refusal(f"{problem}. Try {_EXAMPLES}, with any label after it.")
    label = _label(words[at:]) if at < len(words) else ""
    if lean:
        terms = _with_lean([Handful(1, 1, 20), *terms] if implied or not has_dice else terms, lean)
        check(terms)
    return terms, label


def _term(found: re.Match[str]) -> Term:
    sign = -1 if "-" in (found["sign"] or "") else 1
    if found["number"]:
        return Number(sign, _number(found["number"]))
    count = _number(found["count"] or "1")
    fudge = found["sides"] in "fF"
    sides = 3 if fudge else 100 if found["sides"] == "%" else _number(found["sides"])
    explodes = bool(found["bang"] or found["late_bang"])
    if not found["rule"]:
        return Handful(sign, count, sides, fudge, explodes)
    rule, many = found["rule"].lower(), _number(found["many"] or "1")
    keep = count - many if rule in ("dh", "dl") else many
    return Handful(sign, count, sides, fudge, explodes, keep, lowest=rule in ("kl", "dh"))


def _number(digits: str) -> int:
    """A very long number is over every limit, and is not worth converting."""
    return int(digits.replace(",", "")) if len(digits) < 20 else NUMBER_LIMIT + 1


def _with_lean(terms: list[Term], lean: str) -> list[Term]:
    """Advantage and disadvantage roll one die twice: the d20, or else the only die there is."""
    handfuls = [term for term in terms if isinstance(term, Handful)]
    die, *others = [dice for dice in handfuls if dice.sides == 20] or handfuls
    if others or die.count > 1 or die.keep:
        raise Refusal(
            f"I can't tell which die {lean} is for. Use it with one die, as in d20+4 {lean}, "
            "or say which to keep: 3d6kh2 keeps the highest two, and 3d6kl2 the lowest."
        )
    twice = replace(die, count=2, keep=1, lowest=not lean.startswith("a"))
    return [twice if term is die else term for term in terms]


def _label(rest: str) -> str:
    if rest.lstrip().startswith("#"):
        label = rest.lstrip("# \n")
        return label and limited(label, "label")
    label = _BEFORE_LABEL.sub("", rest, count=1)
    label = label and limited(label, "label")
    if _MORE_NOTATION.search(label) or (label and rest[0] not in " \n,:;.(["):
        raise Refusal(
            f'I can\'t roll the part "{short(label, 40)}". Put all the dice and numbers first, '
            f"joined by + or -, as in {_EXAMPLES}. If that part is a label, put # before it."
        )
    return label
