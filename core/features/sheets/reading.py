"""The typed form of /sheet. It is cut into pieces, and each is a change or a question."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from core.effects import Count, NoteChange, Rate
from core.engine.changes import counter_name
from core.engine.table import Table
from core.engine.traits import group_of
from core.features.sheets.wording import note_kinds, visible_sheet
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM, PARTY, Note
from core.systems import CONTENT, COUNTERS, NOTES, TRAITS
from core.text import short
from core.typed import alike, leading, named, same

USUAL_COUNTERS = ("stress", "xp", "hp", "coin")
MOST_PIECES = 60
_NUMBER = r"(?P<number>[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,10})"
_AMOUNT = rf"(?P<sign>[+-]?) ?{_NUMBER}"
_VERBS = "heal|remove|drop|lose|clear"
# Quotes, brackets and a number's thousands keep their commas.
_PIECE = re.compile(r'(?:(?<![^\s:])"[^"\n]*"|\([^()\n]*\)|(?<=\d),(?=\d{3}\b)|[^,;\n])+')
_QUOTED_LIST = re.compile(r'"[^"]+"(?:, "[^"]+")+')
_RATING = re.compile(r"=? ?(d?)([0-9]{1,6})(?: dots?)?(?: (.+))?", re.I)
_COUNT = re.compile(rf"(?P<name>.*?[^ :=])(?:[ :=]++|(?=[+-])){_AMOUNT}")
_COUNT_FIRST = re.compile(rf"(?P<sign>[+-]?){_NUMBER} (?P<name>.+)")
_ORDER = re.compile(rf"(?:(add|set|(?:re)?name|counter|{_VERBS})(?:: ?| )|(-) ?)(.+)", re.I)
_LEVEL = re.compile(r"(?:level )?([0-9]{1,6})(?:[ :]+|$)(.*)", re.I)
_LEVEL_FIRST = re.compile(r"^(?:level )?([0-9]) (\w+):?", re.I)


@dataclass
class Question:
    text: str
    answers: dict[str, list[str]]  # button labels, and the pieces that each puts in its place


@dataclass
class Rename:
    name: str


Meaning: TypeAlias = Count | Rate | NoteChange | Rename | Question


class SheetReader:
    """Reads changes to one sheet, in the words that its table knows."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table, self.seat, self.sheet = table, seat, table.seats.sheet(seat)
        own = CONTENT[table.game.system]  # whose word wins, where two systems have the same
        self.traits = {
            name: trait
            for group in (*TRAITS, *own.traits)
            for trait, name in table.traits.of(group).items()
        }
        self.kinds = {
            word: kind
            for kind, each in (*NOTES.items(), *own.notes.items())
            for word in (each.one, each.heading, _(each.one), _(each.heading))
        }
        self.counters = {name: name for name in USUAL_COUNTERS} | {
            word: name
            for name, each in (*COUNTERS.items(), *own.counters.items())
            for word in (each.one, each.many or name, counter_name(name))
        }
        rated = "|".join(map(re.escape, [*self.traits, *self.counters, *self.sheet.counters]))
        kinds = "|".join(map(re.escape, self.kinds))
        value = rf"(?:{rated})\b[ :=]*+[+-]? ?d?[0-9]+(?: dots?)?"
        self.word = re.compile(rf"(?:(?:level )?[+-]?[0-9]+ )?(?:{rated}|{kinds})\b", re.I)
        self.change = re.compile(rf"(?<= )(?:{value}\b|(?:{kinds}|name)(?: \w+)?:)", re.I)
        self.chain = re.compile(rf"({value}) (?={self.word.pattern})", re.I)

    def split(self, words: str) -> list[str]:
        pieces: list[str] = []
        for found in _PIECE.finditer(words):
            piece = found[0].strip(" .")
            if (
                piece
                and pieces
                and words[found.start() - 1] == ","
                and self._goes_on(pieces[-1], piece)
            ):
                pieces[-1] += f", {piece}"
                continue
            while first := self.chain.match(piece):
                pieces.append(first[1])
                piece = piece[first.end() :]
            pieces += [piece] * bool(piece)
        if len(pieces) > MOST_PIECES:
            raise Refusal(
                _("That is over {most} changes at once. Send them in parts.", most=MOST_PIECES)
            )
        return pieces

    def _goes_on(self, before: str, piece: str) -> bool:
        """Whether a piece could be the rest of the name before it."""
        before = _LEVEL_FIRST.sub(r"\2", re.sub("(?i)^add ", "", before))
        alone = self.word.match(piece) or _ORDER.match(piece) or _COUNT.fullmatch(piece)
        return bool(leading(before, [*self.kinds, "name", "rename"])[0]) and not alone

    def read(self, piece: str) -> Meaning:
        order = None if leading(piece, self.traits)[0] else _ORDER.fullmatch(piece)
        verb, words = ((order[1] or order[2]).lower(), order[3]) if order else ("", piece)
        if verb in ("name", "rename"):
            if self.seat <= GM:
                raise Refusal(
                    _("Only a character can be renamed. Send /sheet with their name first.")
                )
            return self._unclear("name:", words) or Rename(words)
        if verb == "counter":
            return self._new_counter(words)
        if verb not in ("", "add", "set"):
            return self._erase(piece, words, verb)
        if counted := self._known_count(words, "+" * (verb == "add")):
            return counted
        if (trait := leading(words, self.traits))[0]:
            return self._rating(trait[0], trait[1])
        word, rest = leading(_LEVEL_FIRST.sub(r"\2 \1", words), self.kinds)
        if word and rest:
            return self._note(word, rest)
        if typed := _COUNT.fullmatch(words):
            return self._unknown_count(typed, typed["sign"] or "+" * (verb == "add"))
        answers = {
            _(NOTES[kind].heading): [f"{NOTES[kind].one}: {re.sub(r'^[+] ', '', words)}"]
            for kind in note_kinds(self.table, self.seat)
        }
        return Question(_("Where does “{words}” go?", words=short(piece, 40)), answers)

    def _owner(self, shared: bool) -> int:
        """What the GM writes on their own sheet stays there."""
        return PARTY if shared and self.seat != GM else self.seat

    def _rating(self, name: str, words: str) -> Rate | Question:
        trait, typed = self.traits[name], _RATING.fullmatch(words)
        group, rest = TRAITS[group_of(trait)], [typed[3]] if typed and typed[3] else []
        fits = typed and typed[1].lower() in ("", group.prefix) and int(typed[2]) in group.values
        if typed and fits and not rest:
            return Rate(self._owner(group.shared), trait, int(typed[2]))
        quoted = short(f"{name} {words}".strip(), 40)
        return Question(
            _("“{words}” isn't a rating. What is {trait}?", words=quoted, trait=name),
            {group.say(n): [f"{name} {n}", *rest] for n in group.values},
        )

    def _note(self, word: str, words: str) -> NoteChange | Question:
        notes, level = NOTES[self.kinds[word]], 0
        if notes.levels:
            spellings = {
                spelling: n
                for n, label in enumerate(notes.levels, 1)
                for spelling in (label, _(label), label.removesuffix(f" {notes.one}"))
            }
            if given := _LEVEL.fullmatch(words):
                level, words = int(given[1]), given[2] or word
            elif (spelt := leading(words, spellings))[0] and spelt[1]:
                level, words = spellings[spelt[0]], spelt[1]
            if not 1 <= level <= len(notes.levels):
                answers = {_(x): [f"{word} {n}: {words}"] for n, x in enumerate(notes.levels, 1)}
                return Question(_("How bad is “{words}”?", words=short(words, 40)), answers)
        return self._unclear(f"{word} {level}:" if level else f"{word}:", words) or NoteChange(
            self._owner(notes.shared), Note(notes.id, named(words), level)
        )

    def _unclear(self, start: str, name: str) -> Question | None:
        """A name that may be a list, or may run on into another change. Quotes settle it."""
        parts = [part.strip() for part in _PIECE.findall(name)]
        answers = {_("One name"): [f'{start} "{name}"']}
        if name[0] == name[-1] == '"' and not _QUOTED_LIST.fullmatch(name):
            return None
        if len(parts) > 1:
            if start != "name:":
                answers[_("One for each")] = [f"{start} {part}" for part in parts]
        elif found := self.change.search(name):
            parts = [name[: found.start() - 1], *self.split(name[found.start() :])]
        else:
            return None
        answers[_("Separate changes")] = [f"{start} {parts[0]}", *parts[1:]]
        return Question(_("Is “{words}” all one name?", words=short(name, 80)), answers)

    def _counter(self, words: str) -> str | None:
        """One that this sheet has, or else that is known at the table."""
        seats, word = self.table.seats, same(words, self.counters)
        others = (name for seat in (PARTY, *seats.players) for name in seats.sheet(seat).counters)
        return (
            same(words, self.sheet.counters) or self.counters.get(word or "") or same(words, others)
        )

    def _count(self, name: str, typed: re.Match[str], sign: str = "") -> Count:
        sign, number = typed["sign"] or sign, int(typed["number"].replace(",", ""))
        by = int(f"{sign}{number}") if sign else number - self.sheet.counters.get(name, 0)
        return Count(self.seat, name, by)

    def _known_count(self, words: str, sign: str) -> Count | None:
        """“stress 2”, “xp +1” or “+1 xp”. A verb may give the sign."""
        first = _COUNT_FIRST.fullmatch(words)
        for typed in (
            _COUNT.fullmatch(words),
            first if first and (sign or first["sign"]) else None,
        ):
            name = typed and not same(typed["name"], self.traits) and self._counter(typed["name"])
            if typed and name:
                return self._count(name, typed, sign)
        return None

    def _new_counter(self, words: str) -> Count | Question:
        typed = _COUNT.fullmatch(words)
        name, amount = (typed["name"], typed["sign"] + typed["number"]) if typed else (words, "+0")
        known = self._counter(name)
        if not known and name[0] != '"' and re.search(r"(?i)(?:^| )[+-]?[0-9]*d?[0-9]", name):
            question = _("Is the counter called “{words}”?", words=short(name, 80))
            return Question(question, {_("Yes"): [f'counter "{name}" {amount}']})
        name = known or named(name)
        return self._count(name, typed) if typed else Count(self.seat, name, 0)

    def _unknown_count(self, typed: re.Match[str], sign: str) -> Question:
        words, amount = typed["name"], sign + typed["number"]
        counters = map(counter_name, [*self.counters.values(), *self._visible_counters()])
        answers = {name: [f"{name} {amount}"] for name in alike(words, [*self.traits, *counters])}
        answers[_("New counter")] = [f'counter "{words}" {amount}']
        answers[_("An item")] = [f"item: {typed[0]}"]
        question = _(
            "The sheet has no “{words}”. (The GM adds traits in /settings.)", words=short(words, 40)
        )
        return Question(question, answers)

    def _visible_counters(self) -> dict[str, int]:
        return visible_sheet(self.table, self.seat).counters

    def _erase(self, piece: str, words: str, verb: str) -> Meaning:
        seat, sheet = self.seat, self.sheet
        ways: dict[str, Meaning] = {
            self.table.traits.name(trait): Rate(seat, trait, None) for trait in sheet.ratings
        }
        ways |= {counter_name(c): Count(seat, c, -n, -1) for c, n in sheet.counters.items()}
        ways |= {note.name: NoteChange(seat, note, erase=True) for note in sheet.notes}
        if name := same(words, ways):
            return ways[name]
        if (
            counted := self._known_count(piece, "")
            if verb == "-"
            else self._known_count(words, "-")
        ):
            return counted
        shown = [note.name for note in visible_sheet(self.table, seat).notes]
        near = alike(words, [*shown, *(ways.keys() & map(counter_name, self._visible_counters()))])
        answers = {name: [f"remove {name}"] for name in near}
        return Question(_("“{words}” isn't on the sheet.", words=short(words, 40)), answers)
