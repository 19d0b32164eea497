"""The typed form of /call: dice, a target, and what the roll is for."""

import re
from collections.abc import Callable

from core import notation
from core.i18n import _
from core.notation import names
from core.refusal import Refusal
from core.systems.any.terms import TARGET, Target
from core.systems.clarification import Reading
from core.systems.options import Option, OptionReader
from core.systems.words import regex, spelt
from core.text import plain
from core.typed import named
lazy from core.systems.any.roll import TargetRoll

_DIE = r"[dдкw](?:\d|%|f\b)"
_LEAN = "(?:<<with>> )?(?P<number>adv|dis|disadv|<<advantage>>|<<disadvantage>>)"
_LEANS = {"adv": 1, "advantage": 1, "dis": -1, "disadv": -1, "disadvantage": -1}


class TargetReader(OptionReader):
    options = (
        Option("lean", [_LEAN], numbers=_LEANS, keywords=["advantage"]),
        Option("secret", ["<<secret>>"]),
        Option("target", []),  # its number is 1 if it was typed where the group can't read it
        Option("value", [], lambda reading: reading.text),  # its words are those after the first
    )

    def __init__(self, roll: TargetRoll) -> None:
        super().__init__(roll.table, roll.state.unclear)
        self.roll = roll
        self.private = roll.private and roll.table.actor.is_gm

    def apply(self, reading: Reading, target: int) -> None:
        if found := regex(TARGET).fullmatch(reading.text):
            self.roll.change(target=Target.read(found, bool(reading.number)))
        elif reading.option == "lean":
            self.roll.change(lean=reading.number)
        elif reading.option == "value":
            self.roll.change(formula=names.lengthened(self.roll.terms.formula, reading.text))
            self.roll.describe(lambda said: " ".join(said.replace(reading.words, "", 1).split()))
        elif not self.private:
            raise Refusal(_("The group can read that. Set a secret target by its buttons instead."))

    def rewrite(self, target: int, edit: Callable[[str], str]) -> None:
        self.roll.describe(edit)

    def command(self, words: str) -> None:
        words, doubts = self.brackets(" ".join(words.split())), {}
        guesses = names.guesses(regex(TARGET).sub(",", words), self.roll.values)
        for count, found in enumerate(regex(TARGET).finditer(words)):
            before, after = found.string[: found.start()], found.string[found.end() :]
            if re.search(r"(?<![+-]) [^\W\d]+ $", before) and after.lstrip()[:1].islower():
                doubts[found[0]] = found[0]  # as in “Do it in under 3 minutes”
            elif count > len(doubts):
                raise Refusal(_("That has two targets. For a partial success, write: vs 7/10"))
            elif re.match(r"[.,/]\d| ?[-+*/] ?\d", after):
                raise Refusal(_("A target is one number, or two for a partial success: vs 7/10"))
            else:
                self.take(Reading("target", self.private, found[0]))
                words = " ".join(words.replace(found[0], " ", 1).split()).strip(" ,")
        if regex(rf"(?<![^\W\d]){_DIE}").search(words):
            words = self._dice(words, guesses)
        if not self.roll.terms.target and (bare := re.match(r"\d{1,7}(?!\S)", words)):
            doubts[bare[0]] = f"{spelt('vs')[0]} {bare[0]}"
        self.roll.describe(lambda said: f"{said} {words}")
        for typed, meant in doubts.items():
            reading = Reading("target", int(self.private), meant, meant)
            self.ask("prose" if typed == meant else "meant", typed, [reading], in_prose=True)
        self.prose(words)

    def _dice(self, words: str, guesses: list[list[str]]) -> str:
        """Returns the roll's labels. A name that the sheet lacks is asked about on the card."""
        unknown = {named(shortest): 1 for shortest, *_longer in guesses}
        for first, *longer in (each for each in guesses if each[1:]):
            readings = [Reading("value", 0, name, name[len(first) + 1 :]) for name in longer[::-1]]
            self.ask("value", longer[-1], readings, in_prose=True)
        roll, *others = notation.read(words, unknown | self.roll.values, self._lean)
        if others or roll.repeats > 1:
            raise Refusal(_("A call is one roll. Send each as a /call of its own."))
        self.roll.change(formula=plain(roll.formula()))
        return " ".join(roll.labels)

    def _lean(self, roll: notation.Roll, lean: str) -> notation.Roll:
        """It stays out of the formula, since which die is the better depends on the target."""
        notation.leaning(roll, lean)  # refuses if no one die can be rolled twice
        self.roll.change(lean=1 if lean.startswith("a") else -1)
        return roll
