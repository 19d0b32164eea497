"""The typed form of /action."""

import re
from collections.abc import Callable
from typing import ClassVar, cast

from core.i18n import N_, _
from core.refusal import Refusal
from core.systems.clarification import Reading
from core.systems.negotiation import ClockLink
from core.systems.options import DICE, GAP, Option, OptionReader, clock_option
from core.systems.outcomes.terms import (
    FAILURE,
    GREAT,
    LIMITED,
    MOST_HARM,
    OUTCOME_LIMIT,
    PARTIAL,
    STANDARD,
    SUCCESS,
    Sign,
)
from core.systems.outcomes.wording import WEIGHTS, say_kind
from core.systems.words import any_of, keyword_of, regex, spelt
from core.typed import PHRASE_LIMIT, leading, limited
lazy from core.systems.outcomes.roll import ActionRoll

MOST_LINES = 60
_WEIGHTS = {"limited": LIMITED, "standard": STANDARD, "great": GREAT}
_WEIGHED = "(?:<<effect>>|<<consequence>>)"
_GRADES = {"6": SUCCESS, "success": SUCCESS, "4-5": PARTIAL, "partial": PARTIAL}
_GRADES |= {"1-3": FAILURE, "failure": FAILURE, "fail": FAILURE}
_TEXT = (
    "(?:on (?:an? )?)?(6|4-5|1-3|<<success>>|<<partial>>|<<failure>>|fail)(?: success)? ?: ?(.+)"
)
_NUMBERED = re.compile(r"([+-][0-9]{1,2})(?: (.{1,64}))?")
_NEXT_OUTCOME = re.compile(r"[,;] (?=[+-] )(?![^(]*\))")
_SIGNS = re.compile("^(?:[ =]|[+-](?!d?[0-9]))+")  # but not that of a number
_HARM = r"(?:<<harm>>:? ?[0-9]|(?:<<level>> )?[0-9] <<harm>>)(?: ?[:-][^()]*[^() ])?"
_SET_APART = rf"(.+?)[,;·:-] ({_HARM}|<<clock>> ?:.+)"
_NAME = rf"(?![^\W\d]){GAP}(?P<text>.*)"
_FOR_OUTCOMES = ("auto", "optional", "harm", "clock", "weighted clock")

BONUS = Option(
    "bonus",
    [rf"(?P<number>[+-] ?[0-9]{{1,6}}){DICE}{GAP}(?P<text>.*)"],
    lambda reading: _("Bonus dice"),
    once=False,
    in_prose=f"[+-][0-9]{{1,6}}{DICE}",
)
_WEIGHT = Option(
    "weight",
    [f"(?:{_WEIGHED}:? )?(?P<number>{any_of(_WEIGHTS)})(?: {_WEIGHED})?"],
    lambda reading: _(WEIGHTS[reading.number]),
    keywords=list(_WEIGHTS),
    numbers=_WEIGHTS,
)
_FORCED = Option("forced", ["<<forced>>"], keywords=["forced"])


class ActionReader(OptionReader):
    options = (
        BONUS,
        _WEIGHT,
        _FORCED,
        Option("auto", ["<<auto>>|automatic"], keywords=["auto", "automatic"]),
        Option("optional", ["<<optional>>"], keywords=["optional"]),
        Option(
            "harm",
            [
                f"<<harm>>:? ?(?:<<level>> ?|lvl ?)?(?P<number>[0-9]{{1,6}})?{_NAME}",
                f"(?:<<level>>|lvl)? ?(?P<number>[0-9]{{1,6}}) ?<<harm>>{_NAME}",
            ],
            lambda reading: _("Harm {level}", level=reading.number),
            keywords=["harm"],
            allowed=range(1, MOST_HARM + 1),
            in_prose=_HARM,
        ),
        clock_option("clock"),
        # These have no typed form of their own. They are answers to questions.
        Option("weighted clock", []),
        Option("+", [], lambda reading: say_kind("+"), longest=PHRASE_LIMIT, once=False),
        Option("-", [], lambda reading: say_kind("-"), longest=PHRASE_LIMIT, once=False),
    )
    questions: ClassVar = {
        "harm": N_("Harm runs from 1 to 4. Which is “{words}”?"),
        "line": N_("Is “{words}” an outcome? Each one adds a die."),
        "number": N_("Is “{words}” bonus dice, or an outcome?"),
        "misplaced": N_(
            "“{words}” goes on an outcome's line, so here it does nothing. What of it?"
        ),
    }

    def __init__(self, roll: ActionRoll) -> None:
        super().__init__(roll.table, roll.state.unclear)
        self.roll = roll
        self.latest = 0  # the outcome that a line of result text would be for

    def command(self, words: str) -> None:
        roll = self.roll
        first, *lines = words.split("\n")
        if not lines and re.search(r"(^| )\+( |[^\W\d])", first):
            first, *lines = regex(r" (?=[+=-] |[+-][^\W\d]|[+-][0-9]+<<d>>\b)").split(f" {first}")
        if first[:1] in ("+", "-", "="):
            first, lines = "", [first, *lines]
        actions = self.table.traits.typed(roll.traits.id)
        action, rest = leading(self.brackets(first), actions)
        roll.change(trait=actions[action] if action else "")
        if reading := BONUS.read(rest) or _WEIGHT.read(rest) or _FORCED.read(rest):
            self.take(reading)
        elif rest.startswith("- ") and not lines:  # a consequence, or only a dash
            self.line(_SIGNS.sub("", rest) or "-")
        else:
            self._describe(rest := re.sub(r"^(?:-(?![0-9]) ?)+", "", rest))
            self.prose(rest)
        self.lines(lines)

    def lines(self, lines: list[str], unsigned: Sign | None = None) -> None:
        """`unsigned` is the kind of a line with no sign, which is otherwise asked about."""
        if len(lines) > MOST_LINES:
            raise Refusal(
                _("That has over {limit} lines. Keep one for each outcome.", limit=MOST_LINES)
            )
        for line in lines:
            for part in filter(None, _NEXT_OUTCOME.split(line)):
                self.line(part, unsigned)

    def line(self, line: str, unsigned: Sign | None = None) -> None:
        if bonus := BONUS.read(line):
            self.take(bonus)
        elif self.latest and (text := regex(_TEXT).fullmatch(line)):
            grade = _GRADES[keyword_of(text[1], _GRADES)]
            earlier = self.roll.outcome(self.latest).texts[grade]
            self.roll.write_text(self.latest, grade, f"{earlier} {text[2]}")
        elif not unsigned and (dice := self._dice(line)):
            self._ask_of_line("number", line, [dice, Reading(line[0], text=line[1:])])
        elif line[0] in "+-=":
            self.outcome(cast(Sign, line[0]), _SIGNS.sub("", line[1:]))
        elif unsigned:
            self.outcome(unsigned, line)
        else:
            self._ask_of_line("line", line, [Reading(sign, text=line) for sign in "+-"])

    def outcome(self, sign: Sign, words: str) -> None:
        self.latest = number = self.roll.add_outcome(sign)
        name = self.brackets(words, number)
        if (
            sign != "+"
            and len(name) <= PHRASE_LIMIT
            and (apart := regex(_SET_APART).fullmatch(name))
        ):
            name = apart[1] if self.note(apart[2], number) else name
        self.rewrite(number, lambda blank: name or self.roll.outcome(number).harm_name)
        self.prose(name, number)

    def guess(self, words: str) -> Reading | None:
        """Also a signed number, as dice, and a clock's name with a weight, as in “Alarm +3”."""
        name, rest = leading(words, self.table.clocks.names().values())
        for word, weight in _WEIGHTS.items():
            if name and rest == f"+{weight}":
                typed = f"{spelt('clock')[0]}: {name}, {spelt(word)[0]}"
                return Reading("weighted clock", weight, name, typed)
        return self._dice(words) or super().guess(words)

    def looks_for(self, option: Option, target: int) -> bool:
        """In a benefit or a description, “2 harm” is what someone else takes."""
        threat = bool(target) and self.roll.outcome(target).sign != "+"
        return super().looks_for(option, target) and (threat or option.id != "harm")

    def take(self, reading: Reading, target: int = 0) -> None:
        if not target and reading.option in _FOR_OUTCOMES:
            self.ask("misplaced", reading.words)
        else:
            super().take(reading, target)

    def apply(self, reading: Reading, target: int) -> None:
        roll, number, text = self.roll, reading.number, reading.text
        match reading.option:
            case "+" | "-" as sign:
                self.outcome(sign, text)
            case "bonus":
                roll.add_bonus(number, text)
            case "forced":
                roll.change(forced=True)
            case "weight" if not target:
                roll.change(effect=number)
            case "weight":
                roll.edit_outcome(target, roll.outcome(target).weighing(number))
            case "weighted clock":
                self.take(Reading("clock", text=text, words=reading.words), target)
                self.apply(Reading("weight", number), target)
            case "harm":
                roll.edit_outcome(target, {"harm": number, "harm_name": text})
            case "auto" if roll.outcome(target).sign != "+":
                raise Refusal(
                    _("Only a benefit can be automatic. Start that line with +, or drop “auto”.")
                )
            case flag:
                roll.edit_outcome(target, {flag: True})

    def link(self, clock: ClockLink, target: int) -> None:
        self.roll.edit_outcome(target, self.roll.outcome(target).linking(self.roll.firm(clock)))

    def rewrite(self, target: int, edit: Callable[[str], str]) -> None:
        if not target:
            self.roll.describe(edit)
            return
        name = self.roll.outcome(target).name
        name = limited(edit(name) or name, _("Outcome"), OUTCOME_LIMIT)
        self.roll.edit_outcome(target, {"name": name})

    def _dice(self, words: str) -> Reading | None:
        found = _NUMBERED.fullmatch(words)
        return BONUS.read(f"{found[1]}d {found[2] or ''}".strip()) if found else None

    def _describe(self, words: str) -> None:
        self.roll.describe(lambda text: f"{text} {words}")

    def _ask_of_line(self, question: str, line: str, readings: list[Reading]) -> None:
        self.ask(question, line, readings, in_prose=True)
        self._describe(line)
        self.latest = 0
