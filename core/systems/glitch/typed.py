"""The typed form of /encounter, /organize and /downtime."""

import re
from collections.abc import Callable
from typing import ClassVar

from msgspec.structs import replace

from core.i18n import N_, _
from core.systems.clarification import Reading
from core.systems.glitch.rules import HIGH, LOW, MOST_ASSETS, STANDARD
from core.systems.glitch.terms import COST_LIMIT, Boon, Variables
from core.systems.glitch.wording import RISKS, say_assets
from core.systems.negotiation import ClockLink
from core.systems.options import DICE, GAP, Option, OptionReader, clock_option
from core.systems.words import any_of, regex, spelt
from core.typed import leading, named, same
lazy from core.systems.glitch.roll import GlitchRoll

_RISKS = {"low": LOW, "standard": STANDARD, "high": HIGH, "normal": STANDARD, "medium": STANDARD}
_COUNTS = {"no": 0, "an": 1, "one": 1, "two": 2}
_COUNT = f"(?P<number>[0-9]{{1,6}}|{any_of(_COUNTS)})"
_COST = "(?:<<consequence>>|<<trouble>>)s?"
_WAIVER = f"<<waive>>|waived|waive it|<<none>>|nothing|no|<<no>> {_COST}"
_ASSET_WORD = "(?:asset|<<assets>>)"
_LEVEL = "(?:<<low>>|<<standard>>|<<high>>)"
_LOOSE_DICE = r"(?<!\S)([+-][0-9]{1,6}<<d>>6?)(?![\w+-]),?"

_ASSETS = Option(
    "assets",
    [rf"{_ASSET_WORD}(?: ?[:=]? ?\+?{_COUNT}<<d>>?)?", rf"\+?{_COUNT} ?{_ASSET_WORD}"],
    lambda reading: say_assets(reading.number),
    keywords=["assets"],
    numbers=_COUNTS,
    default=1,
    allowed=range(MOST_ASSETS + 1),
    in_prose=f"<<assets>>:? [0-9]|[0-9] {_ASSET_WORD}",
)
_ASSET = Option("asset", [f"{_ASSET_WORD} ?: ?(?P<text>.+)"], once=False)
_VARIABLES = Option(
    "variables",
    [
        "(?:(?:variable|<<variables>>):? ?)?(?P<number>[+-] ?[0-9]{1,6})"
        rf"(?:{DICE}{GAP}(?P<text>.*))?"
    ],
    lambda reading: f"{reading.number:+}d {reading.text}".strip(),
    once=False,
    in_prose="[+-][0-9] (?:die|<<dice>>)",
)
_EDGE = Option(
    "edge",
    ["(?:<<with>> |has )?<<edge>>(?: ?: ?(?P<text>.+))?"],
    keywords=["edge"],
    in_prose="<<with>> <<edge>>|(?<!the )<<edge>>$",
)
COST = Option(
    "cost",
    [f"{_COST} ?: ?(?P<text>.+)", f"<<no>> {_COST}"],
    keywords=["consequence", "trouble"],
    longest=COST_LIMIT,
    in_prose="(?:<<consequence>>|<<trouble>>): [^,;]*[^,; ]",
)


def unless_waived(name: str) -> str:
    """The name of a cost, or "" for words that mean that there is none."""
    return "" if regex(_WAIVER).fullmatch(name.strip('".! ')) else name


class GlitchReader(OptionReader):
    options = (
        Option(
            "risk",
            [
                r"<<risk>>(?: ?[:=] ?| )(?P<number>\w+)",
                f"(?P<number>{any_of(_RISKS)}|[1-3])[ -]<<risk>>",
                "<<risk>>|risky",
            ],
            lambda reading: _(RISKS[reading.number]),
            keywords=["risk"],
            numbers=_RISKS,
            allowed=RISKS,
            in_prose=f"<<risk>>:? {_LEVEL}|{_LEVEL}[ -]<<risk>>",
        ),
        _ASSETS,
        _ASSET,
        _VARIABLES,
        _EDGE,
        COST,
        Option(
            "recovery", ["<<recover>>(?:y|ing)?(?: <<from>>|:) ?(?P<text>.+)"], longest=COST_LIMIT
        ),
        clock_option("clock", "project"),
    )
    questions: ClassVar = {
        "risk": N_("Which risk is “{words}”?"),
        "assets": N_("A roll takes up to 2 assets. What of “{words}”?"),
        "variables": N_("Variables run from −1d to +1d in all. What of “{words}”?"),
        "no risk": N_("Only an encounter has a risk. What of “{words}”?"),
        "recovery": N_(
            "Only downtime heals, and only a consequence on the sheet. What of “{words}”?"
        ),
        "no cost": N_("Downtime has no consequences. What of “{words}”?"),
    }

    def __init__(self, roll: GlitchRoll) -> None:
        super().__init__(roll.table, roll.state.unclear)
        self.roll = roll
        self.typed = ""

    def command(self, words: str) -> None:
        self.typed = words
        traits = self.table.traits.typed(self.roll.traits.id)
        first, *lines = map(self.brackets, words.split("\n"))
        name, first = leading(first, traits)
        self.roll.change(trait=traits[name] if name else "")
        self._line(first.removeprefix("- "))
        for line in lines:
            if not (_VARIABLES.read(line) and self.note(line)):
                self._line(line)
        said = self.roll.state.description
        if regex(r"\b(?:<<recover>>|heal|mend)").search(said) and not self.roll.terms.recovery:
            meant = (n for n in self.roll.ailments if re.search(rf"\b{re.escape(n)}\b", said, re.I))
            self.roll.change(free=True, recovery=next(meant, ""))

    def _line(self, line: str) -> None:
        """Outside brackets, only an unmistakable note is taken without a question."""
        whole = any(each.read(line) for each in (_ASSETS, _ASSET, _EDGE)) or any(
            regex(each.in_prose).fullmatch(line) for each in self.options if each.in_prose
        )
        if not (whole and self.note(line)):
            for dice in regex(_LOOSE_DICE).findall(line):
                self.note(dice)
            line = regex(_LOOSE_DICE).sub("", line).strip()
            self.roll.describe(lambda text: f"{text} {line}")
            self.prose(line)

    def parse(self, words: str) -> Reading | None:
        name = same(words, self.roll.at_hand)
        return Reading("asset", text=name, words=words) if name else super().parse(words)

    def note(self, words: str, target: int = 0) -> bool:
        cost = self.roll.terms.cost
        if cost and words and not self.parse(words) and f"{cost}, {words}" in self.typed:
            self._taken.pop(("cost", 0), None)  # that comma was part of the cost's name
            words = f"consequence: {cost}, {words}"
        return super().note(words, target)

    def guess(self, words: str) -> Reading | None:
        if regex(_LEVEL).fullmatch(words):
            return self.parse(f"{spelt('risk')[0]} {words}")
        if unlabelled := regex("(<<consequence>>|<<trouble>>)s? (.+)").fullmatch(words):
            return self.parse(f"{unlabelled[1]}: {unlabelled[2]}")
        return super().guess(words)

    def take(self, reading: Reading, target: int = 0) -> None:
        if reading.option == "risk" and not self.roll.risky:
            self.ask("no risk", reading.words)
        elif reading.option == "cost" and not self.roll.cost:
            self.ask("no cost", reading.words)
        else:
            super().take(reading, target)

    def apply(self, reading: Reading, target: int) -> None:
        roll, number, text = self.roll, reading.number, reading.text
        named_assets = {each.name for each in roll.terms.assets} - {""}
        match reading.option:
            case "risk":
                roll.change(risk=number)
            case "assets" if number < len(named_assets):
                self.ask("twice", reading.words)
            case "assets":
                roll.count_assets(number)
            case "asset" if len({*named_assets, text}) > MOST_ASSETS:
                self.ask("assets", reading.words)
            case "asset":
                roll.use_asset(same(text, roll.at_hand) or text, True)
            case "variables":
                self._vary(reading)
            case "edge":
                roll.change(free=True, edge=Boon(text))
            case "recovery" if name := same(text, roll.ailments):
                roll.change(free=True, recovery=name)
            case "recovery":
                self.ask("recovery", reading.words)
            case "cost":
                roll.change(cost=unless_waived(text))

    def _vary(self, reading: Reading) -> None:
        dice, reason = self.roll.terms.variables
        room = max(-1, min(dice + reading.number, 1)) - dice
        if room == reading.number:
            reason = ", ".join(filter(None, (reason, reading.text)))
            self.roll.change(
                variables=Variables(dice + room, reason and named(reason, _("Reason")))
            )
        else:
            self.ask("variables", reading.words, [replace(reading, number=room)] * bool(room))

    def link(self, clock: ClockLink, target: int) -> None:
        self.roll.link(clock)

    def rewrite(self, target: int, edit: Callable[[str], str]) -> None:
        self.roll.describe(edit)
