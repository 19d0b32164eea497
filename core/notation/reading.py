"""The grammar, by recursive descent. Every token ends up in the tree or a label, or is refused.

rolls   = roll {separator roll} [comment]
roll    = [words] [repeat] sum [words]
sum     = [sign] product {sign product}
product = factor {times factor}
factor  = (dice | number | name | "(" sum ")") [tag | words]

"adv" or "dis" may stand at either end of any of a roll's words.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from core.i18n import Language, _, language
from core.notation import labels, limits
from core.notation.handfuls import read_handful, read_number
from core.notation.tokens import DICE, END, OPERATORS, Kind, Token, tokenize
from core.notation.tree import Handful, Number, Operand, Operator, Roll, Series, Term, leaves
from core.refusal import Refusal
from core.text import sentences, short

Lean = Callable[[Roll, str], Roll]


def read(
    words: str, values: Mapping[str, int] | None = None, lean: Lean | None = None
) -> tuple[Roll, ...]:
    """The rolls that these words spell. `values` are numbers that can be named, as in d20+Str.

    `lean` deals with an "adv" or a "dis" in place of `leaning`.
    """
    if values or lean:
        return _read(words, values or {}, lean or leaning)
    return _read_plain(words, language())


@lru_cache(256)  # tables roll the same few formulas again and again
def _read_plain(words: str, _chosen: Language) -> tuple[Roll, ...]:
    return _read(words, {}, leaning)


def _read(words: str, values: Mapping[str, int], lean: Lean) -> tuple[Roll, ...]:
    tokens = tokenize(words, values)
    comment = tokens.pop().typed if tokens and tokens[-1].kind is Kind.COMMENT else ""
    if not any(token.kind in (Kind.DICE, Kind.LEAN) for token in tokens):
        problem = _('I can\'t read "{words}" as dice.', words=short(words, 40))
        hint = _("Try one of these, with any label after it: {dice}.", dice=labels.EXAMPLES)
        raise Refusal(sentences(problem if words else _("Say what to roll."), hint))
    limits.check_parts(sum(token.kind is Kind.DICE for token in tokens))
    _check_gaps(tokens)
    rolls = [_Parser(each, values).roll(lean) for each in _split(tokens)]
    if comment := " ".join(comment.lstrip("#＃").split()):
        rolls[-1] = replace(rolls[-1], labels=(*rolls[-1].labels, comment))
    limits.check(rolls)
    return tuple(rolls)


def _check_gaps(tokens: list[Token]) -> None:
    """`2 d6` is two dice if the roll starts that way. In `d20+2 d6` it may be anything."""
    gapped = [t for t in tokens if t.kind is Kind.DICE and (m := DICE.match(t.text)) and m["gap"]]
    if gapped and gapped[0] is not tokens[0]:
        raise labels.unreadable(gapped[:1])


def _split(tokens: list[Token]) -> list[list[Token]]:
    """A separator parts two rolls if each side has dice. Any other is punctuation in a label."""
    rolls: list[list[Token]] = [[]]
    cuts = [at for at, token in enumerate(tokens) if token.kind is Kind.SEPARATOR]
    begun = False
    for before, after in pairwise([-1, *cuts, len(tokens)]):
        piece = tokens[before + 1 : after]
        kinds = {token.kind for token in piece}
        has_dice = Kind.DICE in kinds or {Kind.LEAN, Kind.SIGN} <= kinds
        if begun and has_dice and piece[0].kind not in OPERATORS:
            rolls.append(piece)
        else:
            rolls[-1] += tokens[max(before, 0) : after]
        begun = begun or has_dice
    return rolls


class _Parser:
    """Reads the tokens of one roll."""

    def __init__(self, tokens: list[Token], values: Mapping[str, int]) -> None:
        self.tokens, self.values = tokens, values
        self.at = self.depth = self.parts = 0
        self.lean = self._take_lean()
        self.named_terms = False  # by bare words, as in 2d6 fire + 3
        self.labels: list[str] = []
        self.bang_label = False

    def roll(self, lean: Lean) -> Roll:
        if name := labels.opening_name(self.tokens):
            raise labels.no_number(name)
        self.labels.append(labels.opening_label(self._take_opening()))
        repeats = 1
        if self._peek().kind is Kind.REPEAT:
            repeats = read_number(self._take().text[:-1].strip())
        series = self._sum()
        if self.at < len(self.tokens):
            raise labels.unreadable(self.tokens[self.at :])
        if not any(isinstance(leaf, Handful) for leaf in leaves(series)):
            raise labels.unreadable(self.tokens)
        roll = Roll(series, tuple(filter(None, self.labels)), repeats, self.bang_label)
        return lean(roll, self.lean) if self.lean else roll

    def _sum(self) -> Series:
        terms = [self._product(self._sign() if self._peek().kind is Kind.SIGN else "+")]
        while self._peek().kind is Kind.SIGN:
            terms.append(self._product(self._sign()))
        return Series(tuple(terms))

    def _product(self, sign: Operator) -> Term:
        factors = [self._factor("+")]
        while self._peek().kind is Kind.TIMES:
            factors.append(self._factor("×" if self._take().text in "*×" else "/"))
        if len(factors) == 1:
            return replace(factors[0], operator=sign)
        return Term(sign, Series(tuple(factors)))

    def _factor(self, operator: Operator) -> Term:
        operand = self._operand()
        tag = labels.tag_label(self._take()) if self._peek().kind is Kind.TAG else ""
        return Term(operator, operand, self._term_label(tag))

    def _operand(self) -> Operand:
        start, token = self.at, self._take()
        if token.kind is Kind.OPEN:
            self.depth += 1
            limits.check_depth(self.depth)
            inner = self._sum()
            self.depth -= 1
            if self._take().kind is not Kind.CLOSE:
                raise labels.unreadable(self.tokens[start:])
            return replace(inner, bracketed=True)
        self.parts += 1
        limits.check_parts(self.parts)
        if token.kind is Kind.DICE:
            return read_handful(token.text)
        if token.kind is Kind.NAME:
            return Number(self.values[token.text], token.text)
        if token.kind is Kind.NUMBER:
            limits.check_number(number := read_number(token.text))
            return Number(number)
        raise labels.unreadable(self.tokens[max(start - 1, 0) :])

    def _term_label(self, tag: str) -> str:
        """Words that the calculation goes on after are the term's. The last are the roll's."""
        start = self.at
        while not (self._peek() is END or self._calculation_goes_on()):
            self.at += 1
        words = self.tokens[start : self.at]
        label = labels.closing_label(words)
        if not label:
            return tag
        if words[0].text == "!" and self.tokens[start - 1].kind is Kind.DICE:
            self.bang_label = True
        fits = not tag and labels.names_a_term(label)
        if self._peek() is END and not (fits and self.named_terms):
            self.labels.append(label)
            return tag
        hyphen = self._peek().text == "-" and not self._peek().spaced  # AK-47, or str-1
        if not fits or hyphen:
            raise labels.unreadable(self.tokens[start:])
        self.named_terms = True
        return label

    def _calculation_goes_on(self) -> bool:
        if self._peek().kind is Kind.CLOSE:
            return self.depth > 0
        return self._peek().kind in OPERATORS and self._operand_at(1)

    def _operand_at(self, ahead: int) -> bool:
        """Also true of what is meant as one and can't be read, such as 1.5."""
        limit = ahead + limits.DEPTH_LIMIT + 1
        while ahead < limit and self._peek(ahead).kind in (Kind.OPEN, Kind.SIGN):
            ahead += 1
        token = self._peek(ahead)
        return token.kind in (Kind.DICE, Kind.NAME, Kind.OPEN) or token.text[:1].isdecimal()

    def _take_opening(self) -> list[Token]:
        while self._peek() is not END and not self._starts_roll():
            self.at += 1
        return self.tokens[: self.at]

    def _starts_roll(self) -> bool:
        kind = self._peek().kind
        if kind is Kind.NUMBER:
            return self._peek(1).kind in (*OPERATORS, Kind.TAG) or not self.at
        if kind is Kind.SIGN:
            return not (self.at and self._peek(1).spaced)  # or it is a dash: "stealth - d20"
        if kind is Kind.OPEN:
            return self._operand_at(1)
        return kind in (Kind.DICE, Kind.NAME, Kind.REPEAT)

    def _take_lean(self) -> str:
        """Take "adv" or "dis" out of the tokens, and put in the d20 that it may imply."""
        kinds = [token.kind for token in self.tokens]
        if Kind.LEAN not in kinds:
            return ""
        self.at = at = kinds.index(Kind.LEAN)
        neighbours = self.tokens[at - 1 : at + 2 : 2] if at else []
        if sum(t.kind is Kind.WORD and t.text[0].isalpha() for t in neighbours) == 2:
            raise labels.unreadable(self.tokens[at - 1 :])  # in the middle of a sentence
        lean = self.tokens.pop(at)
        # In adv+d4, the d4 is added to a d20.
        added_to = self._calculation_goes_on() and Kind.DICE not in kinds[:at]
        if added_to or Kind.DICE not in kinds:
            self.at = 0
            while self.at < at and not self._calculation_goes_on():
                self.at += 1
            self.tokens.insert(self.at, Token(Kind.DICE, "d20", "", lean.spaced))
        self.at = 0
        return lean.text.strip("()[]").lower().split()[-1]

    def _sign(self) -> Operator:
        return "-" if "-" in self._take().text else "+"

    def _peek(self, ahead: int = 0) -> Token:
        at = self.at + ahead
        return self.tokens[at] if at < len(self.tokens) else END

    def _take(self) -> Token:
        self.at += 1
        return self._peek(-1)


def leaning(roll: Roll, lean: str) -> Roll:
    """With "adv" or "dis", one die is rolled twice: the d20, or else the only die there is."""
    handfuls = [leaf for leaf in leaves(roll.series) if isinstance(leaf, Handful)]
    die, *others = [dice for dice in handfuls if dice.sides == 20] or handfuls
    if others or die.count > 1 or die.keep:
        raise Refusal(
            _(
                "I can't tell which die {lean} is for. Use it with one die, as in d20+4 {lean}, "
                "or say which to keep: 3d6kh2 keeps the highest two, and 3d6kl2 the lowest. "
                "If it is a label, put # before it.",
                lean=lean,
            )
        )
    twice = replace(die, count=2, keep=1, keep_lowest=lean[0] != "a")
    return replace(roll, series=_swapped(roll.series, die, twice))


def _swapped(series: Series, old: Handful, new: Handful) -> Series:
    def swap(operand: Operand) -> Operand:
        if isinstance(operand, Series):
            return _swapped(operand, old, new)
        return new if operand is old else operand

    return replace(series, terms=tuple(replace(t, operand=swap(t.operand)) for t in series.terms))
