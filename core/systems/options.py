"""Reading a roll's typed options by a table of them, and asking about whatever is unclear."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from core.cards import Choice, Keyboard, grid
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.systems.base import Table
from core.systems.clarification import QUESTIONS, Clarification, Reading
from core.systems.negotiation import ClockLink
from core.systems.words import any_of, keyword_of, regex, spelt
from core.text import short
from core.typed import NAME_LIMIT, PHRASE_LIMIT, alike, same, take_notes

MOST_UNCLEAR = 16
NEW_CLOCK_SIZES = (4, 6, 8)
ROW_LETTERS = 40  # on a row of buttons, at a phone's width
UNREAD = -1  # the number of an option whose word for it is unknown
GAP = "(?:[ :,]|-(?![0-9]))*"  # between an option and its text
DICE = r" ?(?:<<d>>6?|die|<<dice>>)\b"  # after their number

# A signed number or a die, which in a description would look as though it counted.
_STRAY = r"[+-]?[0-9]*<<d>>[0-9]+(?:[+-][0-9]+)?|[+-][0-9]+<<d>>?"


@dataclass(frozen=True)
class Option:
    id: str
    patterns: Sequence[str]  # for `regex`: each a whole note, with the groups `number` and `text`
    label: Callable[[Reading], str] = lambda reading: reading.words  # for a button
    keywords: Sequence[str] = ()  # near misses of these are asked about
    numbers: Mapping[str, int] = field(default_factory=dict)  # words that stand for a number
    default: int = 0
    allowed: Collection[int] = ()  # any other number is asked about, by the question of this id
    longest: int = NAME_LIMIT  # text
    once: bool = True  # so that a second, different one is asked about
    in_prose: str = ""  # how it looks outside brackets, where it is asked about

    def read(self, words: str) -> Reading | None:
        for pattern in self.patterns:
            if found := regex(pattern).fullmatch(words):
                groups = found.groupdict()
                written = keyword_of(groups.get("number") or "", self.numbers)
                number = self.numbers.get(written, UNREAD if written else self.default)
                if re.fullmatch("[+-]? ?[0-9]{1,9}", written):
                    number = int(written.replace(" ", ""))
                return Reading(self.id, number, _unquoted(groups.get("text") or ""), words)
        return None


def clock_option(*keywords: str) -> Option:
    """The reader finds the clock, or asks about it, and then calls its `link`."""
    word = f"(?:{any_of(keywords)})"
    return Option(
        "clock",
        [f"{word}(?: ?: ?| )(?P<text>.+)", f"(?P<text>.+) {word}"],
        lambda reading: f"⏱ {reading.text}",
        keywords,
        in_prose=f"{word} ?: ?[^,;()]*[^,;() ]",
    )


class OptionReader(ABC):
    """Reads one typed input. No part of it is dropped: each is taken, kept as text or asked about.

    A `target` is the number of the item that the words were typed on, or 0 for the whole roll.
    """

    options: ClassVar[Sequence[Option]]  # the first that matches is taken
    questions: ClassVar[Mapping[str, str]] = {}  # its own, marked with N_, with a place {words}

    def __init__(self, table: Table, unclear: list[Clarification]) -> None:
        self.table = table
        self.unclear = unclear
        self._taken: dict[tuple[str, int], Reading] = {}

    @abstractmethod
    def apply(self, reading: Reading, target: int) -> None:
        """Change the roll by an option that is in range. It may still `ask`."""

    @abstractmethod
    def rewrite(self, target: int, edit: Callable[[str], str]) -> None:
        """Edit the text that the options stand beside: the description, or an item's name."""

    def link(self, clock: ClockLink, target: int) -> None:
        """For a system whose options include `clock_option`. See `Roller.firm`."""
        raise NotImplementedError

    def parse(self, words: str) -> Reading | None:
        return next(filter(None, (option.read(words) for option in self.options)), None)

    def note(self, words: str, target: int = 0) -> bool:
        """Take one note, or ask about a near miss of one. False if it is only text."""
        if reading := self.parse(words):
            self.take(reading, target)
        elif reading := self.guess(words):
            self.ask("meant", words, [reading], target)
        return reading is not None

    def brackets(self, line: str, target: int = 0) -> str:
        """Take the notes in a line's brackets, and return the rest of it."""
        return take_notes(line, partial(self.note, target=target))

    def prose(self, words: str, target: int = 0) -> None:
        """Ask about whatever in this text, which has been kept, looks like an option."""
        looks = [each.in_prose for each in self.options if self.looks_for(each, target)]
        for found in regex(_apart("|".join([*looks, _STRAY]))).findall(words):
            if reading := self.parse(found) or self.guess(found):
                question = "prose" if reading.words == found else "meant"
                self.ask(question, found, [reading], target, in_prose=True)
            else:
                self.ask("stray", found, [], target, in_prose=True)

    def looks_for(self, option: Option, target: int) -> bool:
        """Whether to ask about this option in the target's text."""
        return bool(option.in_prose)

    def take(self, reading: Reading, target: int = 0) -> None:
        option = self._option(reading)
        if len(reading.text) > option.longest:
            raise Refusal(
                _(
                    "“{words}” has {length} characters and the limit is {limit}. Shorten it.",
                    words=short(reading.text, 20),
                    length=len(reading.text),
                    limit=option.longest,
                )
            )
        more = regex(_apart(_STRAY)).search(reading.text)
        if more and reading.number and not option.once:
            # As in “+1d cover -1d fog”: a second bonus is no part of the first one's reason.
            reason, rest = reading.text[: more.start()], reading.text[more.start() :]
            self.take(replace(reading, text=reason.strip(" ,;")), target)
            if not self.note(rest, target):
                self.ask("stray", rest, [], target)
            return
        if option.allowed and reading.number not in option.allowed:
            readings = [replace(reading, number=number) for number in option.allowed]
            self.ask(option.id, reading.words, readings, target)
            return
        first = self._taken.setdefault((option.id, target), reading)
        if option.once and (first.number, first.text) != (reading.number, reading.text):
            self.ask("twice", reading.words, [first, reading], target)
        elif option.id != "clock":
            self.apply(reading, target)
        elif number := self.table.clocks.find(reading.text):
            self.link(ClockLink(number), target)
        else:
            self.ask("clock", reading.text, [], target)

    def guess(self, words: str) -> Reading | None:
        """The option that these words are a near miss of."""
        if clock := same(words, self.table.clocks.names().values()):
            return self.parse(f"{spelt('clock')[0]}: {clock}")
        keywords = [word for each in self.options for key in each.keywords for word in spelt(key)]
        for word in re.findall(r"[^\W\d]+", words)[:2]:
            for keyword in alike(word, keywords):
                if reading := self.parse(words.replace(word, keyword, 1)):
                    # “clok: party” and “harn 2” are near misses; “block party” and “warm” aren't.
                    allowed = self._option(reading).allowed or [reading.number]
                    plain = not reading.text and reading.number in allowed
                    if plain or re.search("[:0-9]", words):
                        return reading
        return None

    def ask(
        self,
        question: str,
        words: str,
        readings: Sequence[Reading] = (),
        target: int = 0,
        in_prose: bool = False,
    ) -> None:
        if len(self.unclear) >= MOST_UNCLEAR:
            raise Refusal(
                _("Over {limit} things in that are unclear. Send fewer.", limit=MOST_UNCLEAR)
            )
        if len(words) > PHRASE_LIMIT:
            raise Refusal(
                _(
                    "A line or a note takes up to {limit} characters. Shorten it.",
                    limit=PHRASE_LIMIT,
                )
            )
        actor = self.table.actor
        seat = GM if actor.is_gm else actor.number
        self.unclear.append(Clarification(question, words, seat, [*readings], target, in_prose))

    def question(self) -> tuple[str, Keyboard]:
        """The question about the first unclear thing, and the buttons that answer it."""
        asked = self.unclear[0]
        words, target = asked.words, asked.target

        def answer(label: str, move: str, *steps: Callable[[], None]) -> Choice:
            def settle() -> None:
                self.unclear.remove(asked)
                for step in steps:
                    step()

            return Choice(short(label, 30), f"{move}.{target}.{words}", settle)

        cut = [partial(self.rewrite, target, partial(_without, words))] * asked.in_prose
        keep = partial(self.rewrite, target, lambda text: f"{text} ({words})".strip())
        readings = (each if each.option else self.parse(each.words) for each in asked.readings)
        answers = [
            answer(self._label(asked, each), f"read.{n}", *cut, partial(self.take, each, target))
            for n, each in enumerate(filter(None, readings))
        ]
        across = 4 if len(answers) == 4 else 3
        fits = sum(len(each.label) for each in answers[:across]) <= ROW_LETTERS
        rows = grid(answers, across if fits else 1)
        if asked.question == "clock":
            clocks = self.table.clocks.names()
            near = alike(words, clocks.values())
            known = [
                answer(name, f"clock.{n}", partial(self.link, ClockLink(n), target))
                for n, name in clocks.items()
                if name in near
            ]
            new = [
                answer(
                    _("New: {size}", size=n),
                    f"new.{n}",
                    partial(self.link, ClockLink(0, words, n), target),
                )
                for n in NEW_CLOCK_SIZES
            ]
            rows = [*grid(known, 2), new]
        if asked.in_prose:
            last = [answer(_("Just description"), "keep")]
        else:
            last = [answer(_("Keep as text"), "keep", keep)]
        if not (asked.in_prose and asked.readings):
            last.append(answer(_("Leave it out"), "omit", *cut))
        meant = asked.readings[0].words if asked.readings else ""
        sentence = {**QUESTIONS, **self.questions}[asked.question]
        return _(sentence, words=words, meant=meant), [*rows, last]

    @classmethod
    def can_ask(cls, unclear: Sequence[Clarification]) -> bool:
        """Whether these, from a game file, are questions that this reader puts."""
        options = {"", *(option.id for option in cls.options)}
        return len(unclear) <= MOST_UNCLEAR and all(
            each.question in {**QUESTIONS, **cls.questions}
            and len(each.readings) <= MOST_UNCLEAR
            and all(reading.option in options for reading in each.readings)
            for each in unclear
        )

    def _option(self, reading: Reading) -> Option:
        return next(option for option in self.options if option.id == reading.option)

    def _label(self, asked: Clarification, reading: Reading) -> str:
        if asked.question in ("meant", "prose"):
            return _("Yes, {note}", note=reading.words)
        return self._option(reading).label(reading)


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] == '"' else text


def _apart(pattern: str) -> str:
    return rf"(?<![^\s(\[,;])(?:{pattern})(?!\w)"


def _without(words: str, text: str) -> str:
    rest = re.sub(_apart(re.escape(words)), "", text, count=1)
    return " ".join(re.sub(r"[(\[] *[)\]]", "", rest).split()).strip(" ,;")
