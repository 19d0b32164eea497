"""The typed form of /sheet. It is cut into pieces, and each is a change or a question."""

import re
from dataclasses import dataclass

from core.effects import Count, NoteChange, Rate, SetValue
from core.engine.changes import counter_name
from core.engine.table import Table
from core.engine.traits import group_of
from core.features.sheets.details import name_and_text, paragraph, unquoted
from core.features.sheets.wording import is_hidden, note_kinds, visible_sheet
from core.i18n import _
from core.keyword_patterns import pattern
from core.keywords import spelt, vocabulary
from core.refusal import Refusal
from core.sheets import GM, PARTY, USUAL_COUNTERS, VALUE_DIGITS, Note, Sheet
from core.systems import CONTENT, COUNTERS, NOTES, TRAITS, count_of
from core.text import short
from core.typed import alike, leading, named, same

MOST_PIECES = 60
NUMBER = r"(?P<number>[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,10})"
_AMOUNT = rf"(?P<sign>[+-]?) ?{NUMBER}"
_NAMING = ("name", "rename")
_VERBS = ("add", "set", "counter", "heal", "remove", "drop", "lose", "clear", *_NAMING)
# Quotes, brackets and a number's thousands keep their commas.
_PIECE = re.compile(r'(?:(?<![^\s:])"[^"\n]*"|\([^()\n]*\)|(?<=\d),(?=\d{3}\b)|[^,;\n])+')
_QUOTED_LIST = re.compile(r'"[^"]+"(?:, "[^"]+")+')
_COUNT = re.compile(rf"(?P<name>.*?[^ :=])(?:[ :=]++|(?=[+-])){_AMOUNT}")
_COUNT_FIRST = re.compile(rf"(?P<sign>[+-]?){NUMBER} (?P<name>.+)")
# "Stealth +3 STR 14", where a sheet takes any values.
_VALUE = re.compile(r"([^\W\d][^\d]*?[ :=+-]\d+)(?: |$)")
_DICE_OR_NUMBER = re.compile(r"(?:^| )[+-]?[0-9]*d?[0-9]", re.I)

# These hold keywords, for `_typed`.
_ADD, _ABOUT = "(?:<<add>> )?", "(?:<<description>>|about(?=:))"
_LEVEL_WORD, _DOTS = "(?:<<level>> )?", "(?: <<dots|dot>>)?"
_RATING = rf"=? ?([dкд]?)([0-9]{{1,6}}){_DOTS}(?: (.+))?"
_ORDER = rf"(?:(<<{'|'.join(_VERBS)}>>)(?:: ?| )|(-) ?)(.+)"
_DESCRIPTION = rf"{_ABOUT}(?:: ?| )(.+)"
_LEVEL = rf"{_LEVEL_WORD}([0-9]{{1,6}})(?:[ :]+|$)(.*)"
_LEVEL_FIRST = rf"^{_LEVEL_WORD}([0-9]) (\w+):?"


def _typed(template: str) -> re.Pattern[str]:
    return pattern(template, "sheet")


@dataclass
class Question:
    text: str
    answers: dict[str, list[str]]  # button labels, and the pieces that each puts in its place
    missing: bool = False  # the sheet lacks what was to come off it


@dataclass(frozen=True)
class Rename:
    name: str


@dataclass(frozen=True)
class Describe:
    text: str


@dataclass(frozen=True)
class Write:
    seat: int
    note: Note
    text: str


type Edit = Count | Rate | SetValue | NoteChange | Write | Rename | Describe
type Meaning = Edit | Question


def _without_kind(level: str, kind: str) -> tuple[str, str]:
    """The “minor” of “minor trouble”, and its translation."""
    local = " ".join(word for word in _(level).split() if not same(word, [_(kind)]))
    return level.removesuffix(f" {kind}"), local or level


def is_renaming(piece: str) -> bool:
    return bool(leading(piece, spelt("sheet", *_NAMING))[0])


class SheetReader:
    """Reads changes to one sheet, in the words that its table knows."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table, self.seat, self.sheet = table, seat, table.seats.sheet(seat)
        own = CONTENT[table.game.system]  # whose word wins, where two systems have the same
        # A list that is another system's alone leaves its words free.
        foreign = tuple(f"{system}-" for system in CONTENT if system != table.game.system)
        self.free = own.free_values
        self.traits = {
            name: trait
            for group in (*(() if self.free else TRAITS), *own.traits)
            for name, trait in table.traits.typed(group).items()
        }
        self.kinds = {
            word: kind
            for kind, each in (*NOTES.items(), *own.notes.items())
            if not kind.startswith(foreign)
            for word in (each.one, each.heading, _(each.one), _(each.heading))
        }
        self.counters = {name: name for name in USUAL_COUNTERS} | {
            word: name
            for name, each in (*COUNTERS.items(), *own.counters.items())
            if not name.startswith(foreign)
            for english in filter(None, (each.one, each.many or name, *each.aliases))
            for word in (english, _(english))
        }
        for usual in USUAL_COUNTERS:
            for word in (*spelt("sheet", usual), _(usual)):
                self.counters.setdefault(word, self.counters[usual])
        rated = "|".join(map(re.escape, [*self.traits, *self.counters, *self.sheet.counters]))
        kinds = "|".join(map(re.escape, self.kinds))
        level, dots, naming, add, about = (
            _typed(each).pattern for each in (_LEVEL_WORD, _DOTS, "<<name>>", _ADD, _ABOUT)
        )
        value = rf"(?:{rated})\b[ :=]*+[+-]? ?[dкд]?[0-9]+{dots}"
        self.word = re.compile(rf"(?:{level}[+-]?[0-9]+ )?(?:{rated}|{kinds})\b", re.I)
        self.change = re.compile(rf"(?<= )(?:{value}\b|(?:{kinds}|{naming})(?: \w+)?:)", re.I)
        self.chain = re.compile(rf"({value}) (?={self.word.pattern})", re.I)
        name = r'(?:[^,;:"()]|\([^()]*\))++'
        with_text = rf"{add}(?:{kinds})(?: \w+)?: ?{name}: |{about}\b"
        self.prose = re.compile(rf"(?:^|(?<=[,;])) ?(?:{with_text})", re.I)

    def split(self, words: str) -> list[str]:
        """A description, or a note's text, runs to the end of its line."""
        pieces = []
        for line in words.split("\n"):
            at = found.start() if (found := self.prose.search(line)) else len(line)
            pieces += [*self._split(line[:at]), *[line[at:].strip()] * bool(found)]
        if len(pieces) > MOST_PIECES:
            raise Refusal(
                _("That is over {most} changes at once. Send them in parts.", most=MOST_PIECES)
            )
        return pieces

    def _split(self, words: str) -> list[str]:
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
            plain = self.free and not (_typed(_ORDER).match(piece) or leading(piece, self.kinds)[0])
            values = _VALUE.findall(piece[:1000]) if plain else []
            pieces += values if " ".join(values) == piece else [piece]
        return pieces

    def _goes_on(self, before: str, piece: str) -> bool:
        """Whether a piece could be the rest of the name before it."""
        before = _typed(_LEVEL_FIRST).sub(r"\2", _typed(f"^{_ADD}").sub("", before))
        alone = self.word.match(piece) or _typed(_ORDER).match(piece) or _COUNT.fullmatch(piece)
        return bool(leading(before, self.kinds)[0] or is_renaming(before)) and not alone

    def read(self, piece: str) -> Meaning:
        if described := _typed(_DESCRIPTION).fullmatch(piece):
            text = described[1]
            return self._runs_on("description:", text) or Describe(paragraph(unquoted(text)))
        order = None if leading(piece, self.traits)[0] else _typed(_ORDER).fullmatch(piece)
        verb, words = ((order[1] or order[2]).lower(), order[3]) if order else ("", piece)
        verb = verb if verb in _VERBS else vocabulary("sheet").keyword(verb)
        if verb in _NAMING:
            if self.seat <= GM:
                raise Refusal(
                    _("Only a character can be renamed. Send /sheet with their name first.")
                )
            return self._unclear("name:", words) or Rename(words)
        if verb == "counter":
            return self._new_counter(words)
        if verb not in ("", "add", "set"):
            return self._erase(piece, words, verb)
        typed = _COUNT.fullmatch(words)
        if typed and same(typed["name"], self.sheet.values):
            return self._value(typed, verb)
        if counted := self._known_count(words, "+" * (verb == "add")):
            return counted
        if (trait := leading(words, self.traits))[0]:
            return self._rating(trait[0], trait[1])
        word, rest = leading(_typed(_LEVEL_FIRST).sub(r"\2 \1", words), self.kinds)
        if word and rest:
            return self._note(word, rest)
        if typed and self.free and not _DICE_OR_NUMBER.search(typed["name"]):
            return self._value(typed, verb)
        if typed:
            return self._unknown_count(typed, typed["sign"] or "+" * (verb == "add"))
        name, _space, die = words.rpartition(" ")
        answers = self._near_misses(name, die, {}) if _DICE_OR_NUMBER.match(die) else {}
        answers |= {
            _(NOTES[kind].heading): [f"{NOTES[kind].one}: {re.sub(r'^[+] ', '', words)}"]
            for kind in note_kinds(self.table, self.seat)
        }
        return Question(_("Where does “{words}” go?", words=short(piece, 40)), answers)

    def _owner(self, shared: bool) -> int:
        """What the GM writes on their own sheet stays there."""
        return PARTY if shared and self.seat != GM else self.seat

    def _rating(self, name: str, words: str) -> Rate | Question:
        trait, typed = self.traits[name], _typed(_RATING).fullmatch(words)
        group, rest = TRAITS[group_of(trait)], [typed[3]] if typed and typed[3] else []
        fits = typed and (group.prefix or not typed[1]) and int(typed[2]) in group.values
        if typed and fits and not rest:
            return Rate(self._owner(group.shared), trait, int(typed[2]))
        quoted = short(f"{name} {words}".strip(), 40)
        return Question(
            _("“{words}” isn't a rating. What is {trait}?", words=quoted, trait=name),
            {group.say(n): [f"{name} {n}", *rest] for n in group.values},
        )

    def _value(self, typed: re.Match[str], verb: str) -> SetValue | Question:
        """“Stealth +3” is a modifier. Where the sheet has “arrows 20”, “arrows -1” may be a sum."""
        if is_hidden(self.table, self.seat):
            raise Refusal(_("The GM's values are secret. Set them in our private chat."))
        name = same(typed["name"], self.sheet.values) or named(typed["name"])
        value, had = typed["sign"] + typed["number"].replace(",", ""), self.sheet.values.get(name)
        if len(value.lstrip("+-")) > VALUE_DIGITS:
            raise Refusal(_("A value has up to {most} digits. Use a counter.", most=VALUE_DIGITS))
        if had and verb != "set" and (verb == "add" or (typed["sign"] and had.isdigit())):
            total = format(int(had) + int(value), "" if had.isdigit() else "+")
            question = _("{name} is {value}. What is it now?", name=name, value=had)
            return Question(question, {n: [f'set "{name}" {n}'] for n in (total, value)})
        return SetValue(self.seat, name, value)

    def _note(self, word: str, words: str) -> Write | Question:
        notes, level = NOTES[self.kinds[word]], 0
        if notes.levels:
            spellings = {
                spelling: n
                for n, label in enumerate(notes.levels, 1)
                for spelling in (label, _(label), *_without_kind(label, notes.one))
            }
            last = words.rpartition(" ")[2]
            # A weapon's levels are dice, which a bare number doesn't name.
            if (given := _typed(_LEVEL).fullmatch(words)) and not notes.ask_level:
                level, words = int(given[1]), given[2] or word
            elif (spelt := leading(words, spellings))[0] and spelt[1]:
                level, words = spellings[spelt[0]], spelt[1]
            elif notes.ask_level and last != words and (label := same(last.strip("()"), spellings)):
                level, words = spellings[label], words.removesuffix(last).rstrip(" ,")
            if not 1 <= level <= len(notes.levels):
                answers = {_(label): [f"{word} {label}: {words}"] for label in notes.levels}
                question = _("How bad is “{words}”?", words=short(words, 40))
                return Question(_(notes.ask_level) if notes.ask_level else question, answers)
        start = f"{word} {notes.levels[level - 1]}:" if level else f"{word}:"
        head, colon, text = words.partition(": ")
        if text and not (head[:1] == '"' or self.change.search(head + colon)):
            doubt = self._runs_on(f"{start} {head}:", text)
        else:
            doubt = self._unclear(start, words)
        if doubt:
            return doubt
        name, text = name_and_text(words)
        return Write(self._owner(notes.shared), Note(notes.id, name, level), text)

    def _runs_on(self, start: str, text: str) -> Question | None:
        """A text that may end in other changes, as in “…, stress 2”. Quotes settle it."""
        breaks = re.finditer("[,;] ", text) if text == unquoted(text) else ()
        for found in (each for each in breaks if self.change.match(text, each.end())):
            rest = text[found.end() :]
            answers = {
                _("Part of the text"): [f'{start} "{text}"'],
                _("Separate changes"): [f"{start} {text[: found.start()]}", *self.split(rest)],
            }
            return Question(_("Is “{words}” part of the text?", words=short(rest, 80)), answers)
        return None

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
        by = int(f"{sign}{number}") if sign else number - count_of(self.sheet, name)
        return Count(self.seat, name, by, sets=not sign)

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
        if not known and name[0] != '"' and _DICE_OR_NUMBER.search(name):
            question = _("Is the counter called “{words}”?", words=short(name, 80))
            return Question(question, {_("Yes"): [f'counter "{name}" {amount}']})
        name = known or named(name)
        return self._count(name, typed) if typed else Count(self.seat, name, 0)

    def _unknown_count(self, typed: re.Match[str], sign: str) -> Question:
        words, amount = typed["name"], sign + typed["number"]
        counters = {word: counter_name(name) for word, name in self.counters.items()}
        counters |= {name: name for name in map(counter_name, self._visible_counters())}
        answers = self._near_misses(words, amount, counters)
        answers[_("New counter")] = [f'counter "{words}" {amount}']
        answers[_("An item")] = [f"item: {typed[0]}"]
        question = _(
            "The sheet has no “{words}”. (The GM adds traits in /settings.)", words=short(words, 40)
        )
        return Question(question, answers)

    def _near_misses(self, words: str, amount: str, others: dict[str, str]) -> dict[str, list[str]]:
        """Answers for a misspelt trait, or one of the `others`: shown names, by any spelling."""
        shown = others | {word: self.table.traits.name(id) for word, id in self.traits.items()}
        return {shown[word]: [f"{shown[word]} {amount}"] for word in alike(words, shown)}

    def _visible_counters(self) -> dict[str, int]:
        return visible_sheet(self.table, self.seat).counters

    def _erase(self, piece: str, words: str, verb: str) -> Meaning:
        seat, sheet = self.seat, self.sheet
        ways: dict[str, Meaning] = {
            self.table.traits.name(trait): Rate(seat, trait, None) for trait in sheet.ratings
        }
        ways |= {name: SetValue(seat, name, None) for name in sheet.values}
        for counter, count in sheet.counters.items():
            start = count_of(Sheet(), counter)
            ways[counter_name(counter)] = Count(seat, counter, start - count, -1)
        ways |= {note.name: NoteChange(seat, note, erase=True) for note in sheet.notes}
        trait = self.traits.get(same(words, self.traits) or "")
        shown_as = (
            self.table.traits.name(trait) if trait else counter_name(self._counter(words) or "")
        )
        if name := same(words, ways) or same(shown_as, ways):
            return ways[name]
        if (
            counted := self._known_count(piece, "")
            if verb == "-"
            else self._known_count(words, "-")
        ):
            return counted
        visible = visible_sheet(self.table, seat)
        shown = [*visible.values, *(note.name for note in visible.notes)]
        near = alike(words, [*shown, *(ways.keys() & map(counter_name, self._visible_counters()))])
        answers = {name: [f"remove {name}"] for name in near}
        question = _("“{words}” isn't on the sheet.", words=short(words, 40))
        return Question(question, answers, missing=True)
