"""The typed form of /check: options in any order, then what the check is for."""

import re
from collections.abc import Callable
from itertools import islice
from typing import cast

from msgspec.structs import replace

from core.i18n import N_, _, listing
from core.refusal import Refusal
from core.systems.checks import wording
from core.systems.checks.check import CHART, HIGHEST, NPC, STATS, BonusKind, Kind, difficulty_of
from core.systems.checks.moves import Moves
from core.systems.clarification import Reading
from core.systems.options import Option, OptionReader
from core.systems.solo import DESCRIPTION_LIMIT
from core.systems.words import any_of, keyword_of, regex, spelt
from core.typed import PHRASE_LIMIT, alike, leading, limited, named, same

_KINDS: dict[str, Kind] = {"group": "", "contest": "contest", "half": "share", "share": "share"}
_KINDS |= {"each": "each", "separately": "each", "sum": "sum", "summed": "sum"}
_SECRECY = {"secret": 1, "hidden": 1, "known": 0}
_CHARTED = any_of(CHART.values())
_NUMBER = "(?P<number>[0-9]{1,9})"
_VERSUS = r"(?:<<vs>>\.?|versus) "
_DC = "(?:<<dc>>|difficulty)"


def _bonus(id: str, pattern: str, in_prose: str = "") -> Option:
    reasoned = [rf"(?:<<with>> |at )?{pattern}(?:[ :,]+(?P<text>.+))?"]
    return Option(id, reasoned, longest=PHRASE_LIMIT, once=False, in_prose=in_prose)


BONUSES = (
    _bonus("advantage", "(?:adv|<<advantage>>)", "adv$"),
    _bonus("disadvantage", "(?:dis|disadv|<<disadvantage>>)", "dis(?:adv)?$"),
    _bonus("die", rf"\+ ?1?<<d>>{_NUMBER}"),
    _bonus(
        "proficiency",
        "(?:proficient|<<proficiency>>)",
        "(?:<<with>> )?(?:proficient|<<proficiency>>)$",
    ),
    _bonus("modifier", "(?P<number>[+-] ?[0-9]{1,9})", "[+-] [0-9]+"),
)
DIFFICULTY = Option(
    "difficulty",
    [
        rf"(?:(?:{_DC}|<<vs>>\.?|versus|against):? ?)?{_NUMBER}",
        rf"(?:{_DC}:? )?(?P<number>{_CHARTED})",
    ],
    lambda reading: _("Difficulty {number}", number=reading.number),
    keywords=["difficulty", "dc"],
    numbers={word: number for number, word in CHART.items()},
    in_prose=f"{_DC}:? ?[0-9]+",
)
OPTIONS = (
    *BONUSES,
    DIFFICULTY,
    Option("sides", [f"1?<<d>>{_NUMBER}"]),
    Option("secrecy", [f"(?P<number>{any_of(_SECRECY)})"], numbers=_SECRECY),
    Option("kind", [f"(?:<<check>> )?(?P<text>{any_of(_KINDS)})(?: <<check>>)?"], once=False),
    Option("need", [f"<<need>>s? {_NUMBER}"]),
    Option("versus", [f"{_VERSUS}(?P<text>.+)"], once=False, in_prose=rf"{_VERSUS}@\w+"),
)

_APART = re.compile(r"(?:[ ,;:.]|- (?![0-9]))*")
_END = re.compile(r"(?<=[^ ,;:.])(?=$|[ ;+]|[,.:!](?![0-9])|-[0-9])")  # of an option
_QUOTED = re.compile(r'(?<!\S)(?<!vs )".*"$', re.S)
_FILLER = re.compile(r"(?:(?:please|roll|rolls|make|give me|an?|for|with|your) )+", re.I)
_NPC = r"((?:[^ 0-9+-]\S* ){0,4}?)\(?(1?<<d>>[0-9]{1,9})([+-][0-9]{1,9})?\b\)?"
# What can't be prose, and so is taken from the end of the description too.
_LAST = (
    rf" ((?:<<with>>|at) (?:<<advantage>>|<<disadvantage>>)|"
    rf"[+-][0-9]+|\+1?<<d>>[0-9]+|{_DC}:? ?[0-9]+"
    rf"|<<secret>> [0-9]+|[0-9]+ <<secret>>|{_VERSUS}(?:\S+ ){{1,4}}<<d>>[0-9]+(?:[+-][0-9]+)?)\.?$"
)
_PRIVATE_DOUBT = N_(
    "Is “{words}” about the difficulty? If so, send it again with one, such as “secret 12”, after "
    "the stat. If not, put the description in quotes."
)


class CheckReader(OptionReader):
    """A target is a part's place in the check, from 1. 0 is every player."""

    options = OPTIONS
    questions = {"number": N_("Is “{words}” the difficulty, or part of the text?")}  # noqa: RUF012

    def __init__(self, moves: Moves, private: bool = False) -> None:
        super().__init__(moves.table, moves.check.unclear)
        self.moves, self.check = moves, moves.check
        self.stats = self.table.traits.typed(STATS.id)
        self.private = private  # the GM's words, where the group can't read them
        self.known = False

    def read(self, words: str, challenger: str = "") -> None:
        check = self.check
        limited(f"{challenger} {words}".strip() or "-", _("Check"), DESCRIPTION_LIMIT)
        if challenger:
            words = f"{words} ; {self.opponent(challenger, whole=True)}".rstrip(" ;")
            check.parts.reverse()
        quoted = found[0] if (found := _QUOTED.search(words)) else ""
        # The mark keeps a number before a line break from running into the text.
        words = self._front(self.brackets(words.removesuffix(quoted).replace("\n", " ; ")))
        if (filler := _FILLER.match(words)) and leading(words[filler.end() :], self.stats)[0]:
            words = self._front(words[filler.end() :])
        first, _space, rest = words.partition(" ")
        if not check.players[0].terms.trait and first.isalpha() and alike(first, self.stats):
            words = f"{first} {self._front(rest)}"
        while last := regex(_LAST).search(words):
            rest = self._front(last[1])
            if rest:
                words = f"{words[: last.start()]} {rest}"
                break
            words = words[: last.start()].rstrip(" ,;")
        text = f"{words.replace(' ; ', ' ')} {quoted}" if words else quoted[1:-1]
        check.description = " ".join(text.split())
        if words:
            self.prose(check.description)
        check.secret |= self.private and bool(check.difficulty) and not self.known
        for asked in self.unclear if self.private else []:
            if any(each.option in ("difficulty", "secrecy") for each in asked.readings):
                # Asking on the card would show it to the group.
                raise Refusal(_(_PRIVATE_DOUBT, words=asked.words))

    def parse(self, words: str) -> Reading | None:
        reading = super().parse(words)
        for_several = reading and reading.option in ("kind", "need")
        return None if for_several and len(self.check.parts) == 1 else reading

    def note(self, words: str, target: int = 0) -> bool:
        """A note may be several options, such as “secret 15”. It is taken whole or not at all."""
        readings, rest = [], words
        while found := self._next(rest):
            readings.append(found[0])
            rest = _trimmed(found[1])
        if regex("<<clock>> ?:").match(words) or same(words, self.table.clocks.names().values()):
            self.ask("stray", words)  # a check ticks no clock
            return True
        if rest or not readings:
            return super().note(words, target)
        for reading in readings:
            self.take(reading, target)
        return True

    def _next(self, words: str) -> tuple[Reading, str] | None:
        """The longest option that the words start with, and what follows it."""
        for end in reversed([end.start() for end in islice(_END.finditer(words), 4)]):
            reading = self.parse(words[:end])
            if reading and (reading.option == "kind" or not reading.text):
                return reading, words[end:]
        return None

    def _front(self, words: str) -> str:
        """Take options off the front, and return what is left."""
        while words := _trimmed(words):
            stat, rest = leading(words, self.stats)
            if stat and not all(part.terms.trait for part in self.check.players):
                self.pick_stat(self.stats[stat])
            elif (found := self._next(words)) and not self._runs_on(*found):
                self.take(found[0])
                rest = found[1]
            elif not found and (versus := regex(_VERSUS).match(words)):
                rest = self.opponent(words[versus.end() :])
            else:
                break
            words = rest
        return words

    def _runs_on(self, reading: Reading, rest: str) -> bool:
        """Whether it may be the start of the description: “3 old ledgers”, “secret door”."""
        check, after = self.check, rest.lstrip()
        typed = keyword_of(reading.words, [*CHART.values(), "secret"])
        option = self._next(after) or regex(_VERSUS).match(after)
        if not after[:1].isalnum() or option or leading(after, self.stats)[0]:
            return False
        match reading.option:
            case "difficulty" if typed.isdigit() or typed in CHART.values():
                if check.difficulty or check.exposed:
                    return True
                sure = reading.number in CHART or check.secret or self.known
                return not sure if typed.isdigit() else after[0].islower()
            case "secrecy":
                return typed == "secret" and after[0].islower() and not self.private
            case "kind":
                return after.lower().startswith(("of ", "the ", "up "))
        return typed.startswith("- ")

    def prose(self, words: str, target: int = 0) -> None:
        check, doubts = self.check, []
        super().prose(words)
        hiding, unset = self.private and not self.known, not (check.difficulty or check.exposed)
        if check.kind != "contest" and (unset or hiding):
            pattern = r"(?<!\S)[1-9][0-9]{0,2}(?![^ ,;])"
            if hiding:  # whatever might be, or give away, the secret
                digits = "[0-9]+" if unset else rf"^[0-9]+|\b{check.difficulty}\b"
                pattern = rf"{digits}|\b(?:{_CHARTED})\W*$|\(<<secret>>\b|\b<<secret>>:"
            numbers = regex(pattern).findall(words)
            for number in dict.fromkeys([*numbers[:1], *numbers[-1:]]):
                reading = DIFFICULTY.read(number) or Reading("difficulty")
                self.ask("number", number, [reading], in_prose=True)
        leans = [word for lean in wording.LEANS for word in spelt(lean)]
        for found in regex(r"\b(?:<<with>> )?([^\W\d]{7,})\b(?! of)").finditer(words):
            doubts += [(found[0], lean) for lean in alike(found[1], leans, 0.85)[:1]]
        if not (self.private or check.secret or check.kind == "contest"):
            doubts += [
                (word, word.lower())
                for word in regex(r"^<<secret>>\b|\b<<secret>>$").findall(words)
            ]
        for typed, meant in doubts[:2]:
            self.ask("prose", typed, [*filter(None, [self.parse(meant)])], in_prose=True)

    def rewrite(self, target: int, edit: Callable[[str], str]) -> None:
        words = edit(self.check.description)
        self.check.description = words and limited(words, _("Description"), DESCRIPTION_LIMIT)

    def apply(self, reading: Reading, target: int) -> None:
        check, number = self.check, reading.number
        match reading.option:
            case "difficulty":
                check.difficulty = difficulty_of(number)
                self.unclear[:] = [each for each in self.unclear if each.question != "number"]
            case "secrecy":
                check.secret, self.known = bool(number), not number
            case "kind" | "need":
                self._kind(reading)
            case "versus":
                rest = self.opponent(reading.text, whole=True)
                self.rewrite(0, lambda text: f"{text} {rest}".strip())
            case _:
                self._add(reading, target)
        self._require_no_difficulty()
        in_the_open = reading.option in ("difficulty", "secrecy") and not self.private
        if in_the_open and check.secret and check.difficulty:
            check.exposed, check.difficulty = check.difficulty, 0

    def _add(self, reading: Reading, target: int) -> None:
        option, number = reading.option, reading.number
        if option in ("sides", "die") and number not in STATS.values:
            dice = listing(map(STATS.say, STATS.values), either=True)
            raise Refusal(_("Checks have no d{sides}. Use {dice}.", sides=number, dice=dice))
        if abs(number) > HIGHEST:
            raise Refusal(_("A modifier goes up to {most} either way. Lower it.", most=HIGHEST))
        for part in [self.check.parts[target - 1]] if target else self.check.players:
            roller = self.moves.roller(part)
            if option == "sides":
                roller.set_die(number)
            elif option == "proficiency":
                roller.add_proficiency(reading.text)
            else:
                roller.add_bonus(cast(BonusKind, option), number, reading.text)

    def _kind(self, reading: Reading) -> None:
        check, size = self.check, len(self.check.parts)
        kind, need = _KINDS.get(keyword_of(reading.text, _KINDS), "share"), reading.number
        if reading.option == "need" and not 1 <= need <= size:
            raise Refusal(_("{size} are rolling, so need a number from 1 to {size}.", size=size))
        if kind == "contest" and size != 2:
            raise Refusal(_("A contest has two sides. Name one player, then vs and the other."))
        if kind and check.kind not in ("", kind):
            raise Refusal(_("That names two kinds of check. Send it again with one."))
        check.kind, check.need = kind or check.kind, need or check.need

    def _require_no_difficulty(self) -> None:
        check = self.check
        if check.kind == "contest" and (check.difficulty or check.secret):
            raise Refusal(_("A contest has no difficulty: the higher total wins. Leave it out."))

    def pick_stat(self, trait: str) -> None:
        for part in self.check.players:
            if not part.terms.trait:
                self.moves.roller(part).pick_trait(trait)

    def opponent(self, words: str, whole: bool = False) -> str:
        """Take a contest's other side off the front: a player, or a name and a die.

        A name with no die is one word, unless the words are `whole`ly about the other side.
        """
        seats, check = self.table.seats, self.check
        others = {seats.name(seat): seat for seat in seats.players if seat not in check.seats}
        player, rest = leading(words.removeprefix("@"), others)
        if player:
            stat, rest = leading(rest, self.stats)
            first = check.parts[0].terms.trait
            check.oppose(others[player], self.stats.get(stat or "", first))
            self.pick_stat(check.parts[1].terms.trait)
        else:
            nameless = r"(.*)()()" if whole else r"((?:the |an? )?[^ ,;:]*)()()"
            found = regex(_NPC).match(words) or re.match(nameless, words, re.I | re.S)
            assert found
            name, rest = found[1].strip(" ,;:."), words[found.end() :]
            if regex(r"(?<![\w-])(?:[+-] ?<<d>>?|[0-9]*<<d>>)[0-9]").search(name):
                raise Refusal(_("Give the other side as a name, then a die, such as: Bouncer d8+2"))
            check.oppose(NPC).name = name and named(name, _("Opponent's name"))
            self.note(found[2] + (found[3] or ""), target=2)
            rest = "" if whole and self.bonus(_trimmed(rest), target=2) else rest
        self._require_no_difficulty()
        return _trimmed(rest)

    def bonus(self, words: str, target: int) -> bool:
        """Take words that are one bonus and its reason, or several bonuses."""
        found = self._next(words)
        ids = [option.id for option in BONUSES]
        if not (found and found[0].option in ids):
            return False
        reading, rest = found[0], _trimmed(found[1])
        more = (after := self._next(rest)) and after[0].option in ids
        self.take(reading if more else replace(reading, text=rest), target)
        return not more or self.bonus(rest, target)


def _trimmed(words: str) -> str:
    return _APART.sub("", words, count=1)
