"""The typed form of /check: options in any order, then what the check is for."""

import re
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import cast

from core.refusal import Refusal
from core.systems.base import Table
from core.systems.checks.check import (
    CHART,
    HIGHEST,
    LEANS,
    NO_DIFFICULTY,
    NPC,
    PROFICIENCY_SIDES,
    STATS,
    BonusKind,
    Check,
    Kind,
    Part,
    difficulty_of,
)
from core.typed import alike, leading, limited, named, take_notes

DESCRIPTION_LIMIT = 1000
_KINDS: dict[str, Kind] = {"group": "", "contest": "contest", "half": "share", "share": "share"}
_KINDS |= {"each": "each", "separately": "each", "sum": "sum", "summed": "sum"}
_APART = " ,;:."
_NUMBER = "([0-9]{1,9})"


def _option(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})(?=$|[ ;:+]|[,.!](?![0-9])|-[0-9])", re.I)


_LEAN = _option(r"(?:with |at )?(dis(?:adv(?:antage)?)?|adv(?:antage)?)")
_MODIFIER = _option(rf"([+-]) ?{_NUMBER}")
_BONUS_DIE = _option(rf"\+ ?1?d{_NUMBER}|(?:with )?proficien(?:t|cy)")
_DIE = _option(rf"1?d{_NUMBER}")
_SECRECY = _option("(secret|hidden)|known")
_DIFFICULTY = _option(rf"((?:dc|difficulty|vs\.?|versus|against):? ?)?{_NUMBER}")
_CHARTED = _option(rf"(?:(?:dc|difficulty):? )?({'|'.join(CHART.values())})(?! (?-i:[a-z]))")
_KIND = _option(rf"(?:({'|'.join(_KINDS)})(?: check)?(?! (?:of|the|up)\b)|needs? {_NUMBER})")
_VERSUS = re.compile(r"(?:vs\.?|versus) ", re.I)
_FILLER = re.compile(r"(?:(?:please|roll|rolls|make|give me|an?|for|with|your) )+", re.I)
_NPC = re.compile(rf"((?:\S+ ){{0,4}}?)\(?1?d{_NUMBER}([+-][0-9]{{1,9}})?\b\)?", re.I)
# What can't be prose, and so is taken from the end of the description too.
_LAST = re.compile(
    r" ((?:with|at) (?:dis)?advantage|[+-][0-9]+|\+1?d[0-9]+|(?:dc|difficulty):? ?[0-9]+"
    r"|secret [0-9]+|[0-9]+ secret|(?:vs\.?|versus) (?:\S+ ){1,4}d[0-9]+(?:[+-][0-9]+)?)\.?$",
    re.I,
)


@dataclass
class Reader:
    table: Table
    check: Check
    private: bool = False  # the GM's, where the group can't read it
    known: bool = False

    def call(self, words: str) -> None:
        check = self.check
        limited(words or "-", "check", DESCRIPTION_LIMIT)
        # The mark keeps a number before a line break or a note from running into the text.
        words = take_notes(words.replace("\n", " ; "), self._note)
        words = self.options(words)
        if (filler := _FILLER.match(words)) and leading(words[filler.end() :], self._stats)[0]:
            words = self.options(words[filler.end() :])
        first, _, rest = words.partition(" ")
        if not check.parts[0].stat and alike(first, self._stats):
            check.misspelt, words = first, self.options(rest)
        while (last := _LAST.search(words)) and not self.options(last[1]):
            words = words[: last.start()].rstrip(" ,;")
        quoted = len(words) > 1 and words[0] == words[-1] == '"'
        check.description = words[1:-1] if quoted else words.replace(" ; ", " ")
        if not quoted:
            self._doubt(words)
        self.weigh_secrecy()

    def weigh_secrecy(self) -> None:
        check = self.check
        if check.kind == "contest":
            if check.difficulty or check.secret:
                raise Refusal(NO_DIFFICULTY)
        elif self.private:
            check.secret |= bool(check.difficulty) and not self.known
        elif check.secret and check.difficulty:
            check.exposed, check.difficulty = check.difficulty, 0

    def _doubt(self, words: str) -> None:
        check = self.check
        hiding = self.private and not self.known
        numbers = re.findall("[0-9]+" if hiding else r"(?<!\S)[1-9][0-9]{0,2}(?![^ ,;])", words)
        if numbers and not check.difficulty and check.kind != "contest":
            if hiding:
                # Asking on the card would show the number to the group.
                raise Refusal(
                    f"Is {numbers[0]} the difficulty? If so, send it again with “secret "
                    f"{numbers[0]}” after the stat. If not, put the description in quotes."
                )
            check.doubts += dict.fromkeys([numbers[0], numbers[-1]])
        prose = re.findall(r"[^\W\d]+", re.sub("(?i)advantage of", "", words))
        leans = [word for word in prose if alike(word, LEANS, 0.85) and len(word) > 6]
        check.doubts += (leans or [word for word in prose[-1:] if _LEAN.fullmatch(word)])[:1]
        if not (self.private or check.secret or check.kind == "contest"):
            check.doubts += [w for w in (*prose[:1], *prose[-1:]) if w.lower() == "secret"][:1]

    def _note(self, note: str) -> bool:
        """A bracketed note is taken whole or not at all. A bonus may give its reason."""
        if self.bonus(note, self.check.players):
            return True
        if not any(each.match(note) for each in (_SECRECY, _DIFFICULTY, _CHARTED, _KIND, _DIE)):
            return False
        trial = replace(self, check=deepcopy(self.check))
        return not trial.options(note) and not self.options(note)

    @property
    def _stats(self) -> dict[str, str]:
        return {name: trait for trait, name in self.table.traits.of("stats").items()}

    def options(self, words: str) -> str:
        """Take options off the front, and return what is left."""
        while (rest := self._option(words := words.lstrip(_APART).removeprefix("- "))) is not None:
            words = rest
        return words

    def _option(self, words: str) -> str | None:
        check = self.check
        stat, rest = leading(words, self._stats)
        if stat and not all(part.stat for part in check.players):
            for part in check.players:
                part.stat = part.stat or self._stats[stat]
            return rest
        if (left := self._bonus(words, check.players, reasoned=False)) is not None:
            return left
        if found := _SECRECY.match(words):
            if self._is_prose(found):
                return None
            check.secret, self.known = bool(found[1]), not found[1]
        elif found := _DIE.match(words):
            for part in check.players:
                part.sides = _sides(found[1])
        elif len(check.parts) > 1 and (found := _KIND.match(words)):
            self._kind(found)
        elif not check.difficulty and (found := _CHARTED.match(words)):
            check.difficulty = next(n for n, word in CHART.items() if word == found[1].lower())
        elif not check.difficulty and (found := _DIFFICULTY.match(words)):
            if not (found[1] or self._stands_alone(int(found[2]), words[found.end() :])):
                return None
            check.difficulty = difficulty_of(int(found[2]))
        elif found := _VERSUS.match(words):
            return self.opponent(words[found.end() :])
        return words[found.end() :] if found else None

    def _is_prose(self, secrecy: re.Match[str]) -> bool:
        """As in “secret door”."""
        after = secrecy.string[secrecy.end() + 1 :]
        option = any(each.match(after) for each in (_LEAN, _DIFFICULTY, _CHARTED, _KIND, _DIE))
        plain = after[:1].islower() and not (option or leading(after, self._stats)[0])
        return plain and not self.private and secrecy[0].lower() == "secret"

    def _stands_alone(self, number: int, rest: str) -> bool:
        """Whether a number is surely the difficulty, and not the start of "3 old ledgers"."""
        after = rest.lstrip()
        patterns = _LEAN, _MODIFIER, _BONUS_DIE, _SECRECY, _KIND, _DIE, _VERSUS
        apart = not after[:1].isalnum() or any(each.match(after) for each in patterns)
        marked = self.check.secret or self.known
        return number in CHART or apart or marked or bool(leading(after, self._stats)[0])

    def _kind(self, found: re.Match[str]) -> None:
        check, size = self.check, len(self.check.parts)
        check.kind = _KINDS[found[1].lower()] if found[1] else "share"
        check.need = int(found[2] or 0)
        if found[2] and not 1 <= check.need <= size:
            raise Refusal(f"{size} players are rolling, so need a number from 1 to {size}.")
        if check.kind == "contest" and size != 2:
            raise Refusal("A contest has two sides. Name two players, or one and vs the other.")
        if any(part.seat == NPC for part in check.parts):
            check.kind = "contest"

    def bonus(self, words: str, parts: list[Part]) -> bool:
        """Take one bonus, followed by its reason if it has one."""
        return self._bonus(words, parts, reasoned=True) is not None

    def _bonus(self, words: str, parts: list[Part], reasoned: bool) -> str | None:
        kind: BonusKind
        amount, reason = 0, ""
        if found := _LEAN.match(words):
            kind = cast(BonusKind, "dis" * found[1].lower().startswith("dis") + "advantage")
        elif found := _BONUS_DIE.match(words):
            kind, amount = "die", _sides(found[1]) if found[1] else PROFICIENCY_SIDES
            reason = "" if found[1] else "proficiency"
        elif found := _MODIFIER.match(words):
            kind, amount = "modifier", _modifier(found[1] + found[2])
        else:
            return None
        rest = words[found.end() :]
        if reasoned and (given := rest.strip(_APART)):
            reason = limited(given, "reason")
        for part in parts:
            proposed = not (self.table.actor.is_gm or self.table.trust)
            self.check.add_bonus(part, kind, amount, reason, proposed)
        return rest

    def opponent(self, words: str) -> str:
        """Take the other side of a contest off the front: a player, or a name and a die."""
        table, check = self.table, self.check
        others = {
            table.seats.name(seat): seat for seat in table.seats.players if seat not in check.seats
        }
        player, rest = leading(words.removeprefix("@"), others)
        if player:
            stat, rest = leading(rest, self._stats)
            check.oppose(Part(others[player], stat=self._stats.get(stat or "", "")))
            first, second = check.parts
            first.stat, second.stat = first.stat or second.stat, second.stat or first.stat
            return rest
        found = _NPC.match(words) or re.match(r"((?:the |an? )?[^ ,;:]*)()()", words, re.I)
        assert found
        npc = Part(NPC, named(found[1].strip(_APART) or "Opponent", "opponent's name"))
        npc.sides = _sides(found[2]) if found[2] else 0
        check.oppose(npc)
        if found[3]:
            check.add_bonus(npc, "modifier", _modifier(found[3]))
        return words[found.end() :]


def _sides(digits: str) -> int:
    if int(digits) not in STATS.values:
        dice = ", ".join(map(STATS.say, STATS.values))
        raise Refusal(f"Checks have no d{digits}. Use one of {dice}.")
    return int(digits)


def _modifier(signed: str) -> int:
    if abs(int(signed)) > HIGHEST:
        raise Refusal(f"A modifier goes up to {HIGHEST} either way. Give a smaller one.")
    return int(signed)


def read_difficulty(words: str) -> int | None:
    """A reply that is a difficulty and nothing else."""
    words = words.strip(_APART)
    if found := _DIFFICULTY.fullmatch(words):
        return int(found[2])
    return next((number for number, word in CHART.items() if word == words.lower()), None)
