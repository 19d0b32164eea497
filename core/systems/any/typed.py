"""The typed form of /call: dice, a target, and what the roll is for."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from core import notation
from core.i18n import _
from core.refusal import Refusal
from core.systems.any.terms import TARGET, Target
from core.systems.clarification import Reading
from core.systems.options import Option, OptionReader
from core.systems.words import regex
from core.text import plain

if TYPE_CHECKING:
    from core.systems.any.roll import TargetRoll

_DICE = re.compile(r"(?<![^\W\d])[dдкw](?:\d|%|f\b)", re.I)
_LEAN = "(?:<with> )?(?P<number>adv|dis|disadv|<advantage>|<disadvantage>)"
_LEANS = {"adv": 1, "advantage": 1, "dis": -1, "disadv": -1, "disadvantage": -1}
NAME = re.compile(r"(?<=[+-])(?![dдкw](?:\d|%|f\b))[^\W\d]\w*", re.I)  # as in d20+Stealth


class TargetReader(OptionReader):
    options = (Option("lean", [_LEAN], numbers=_LEANS, keywords=["advantage"]),)

    def __init__(self, roll: TargetRoll) -> None:
        super().__init__(roll.table, roll.state.unclear)
        self.roll = roll

    def apply(self, reading: Reading, target: int) -> None:
        self.roll.change(lean=reading.number)

    def rewrite(self, target: int, edit: Callable[[str], str]) -> None:
        self.roll.describe(edit)

    def command(self, words: str) -> None:
        """The GM's target is secret if it was typed in private."""
        words = self.brackets(" ".join(words.split()))
        if found := regex(TARGET).search(words):
            self.roll.change(
                target=Target.read(found, self.roll.private and self.table.actor.is_gm)
            )
            words = f"{words[: found.start()]} {words[found.end() :]}".strip(" ,")
        if regex(TARGET).search(words):
            raise Refusal(_("That has two targets. For a partial success, write: vs 7/10"))
        if _DICE.search(words):
            words = self._dice(words)
        self.roll.describe(lambda said: f"{said} {words}")
        self.prose(words)

    def _dice(self, words: str) -> str:
        """Returns the roll's labels. A name that the sheet lacks is asked about on the card."""
        unknown = dict.fromkeys(NAME.findall(words.partition(" ")[0]), 1)
        roll, *others = notation.read(words, unknown | self.roll.values)
        if others or roll.repeats > 1:
            raise Refusal(_("A call is one roll. Send each as a /call of its own."))
        self.roll.change(formula=plain(roll.formula()))
        return " ".join(roll.labels)
