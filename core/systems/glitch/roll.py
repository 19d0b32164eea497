"""The glitch roll, in its three kinds."""

from typing import ClassVar

from msgspec.structs import replace

from core.cards import Card, Choice, Keyboard, Page, Reaction, opens
from core.effects import Luck
from core.i18n import N_, _
from core.refusal import Refusal
from core.sheets import GM, Note
from core.systems import content
from core.systems.base import require
from core.systems.glitch import editor, results, rules, wording
from core.systems.glitch.rules import HIGH, LOW, MOST_ASSETS, STANDARD
from core.systems.glitch.terms import CONSEQUENCE, TROUBLE, Boon, Cost, GlitchState, GlitchTerms
from core.systems.glitch.typed import GlitchReader
from core.systems.negotiation import ClockLink, Request
from core.systems.roller import started
from core.systems.solo import SoloRoll
from core.tasks import Task
from core.text import Text

TRAITS = content.load("glitch").traits
MOST_DICE = rules.pool(max(TRAITS["functions"].values), MOST_ASSETS, 1)
_APPROVE_AS = {LOW: N_("As low risk"), STANDARD: N_("As standard risk"), HIGH: N_("As high risk")}


class GlitchRoll(SoloRoll[GlitchState, GlitchTerms]):
    State = GlitchState
    blank = GlitchTerms()
    traits = TRAITS["functions"]
    cost: ClassVar[Cost | None] = None  # of a Snag or an Error

    def reader(self) -> GlitchReader:
        return GlitchReader(self)

    def read(self, words: str) -> None:
        self.reader().command(words)
        self.state.typed_whole = bool(words)

    # Its terms

    @property
    def risky(self) -> bool:
        return self.cost is CONSEQUENCE

    @property
    def pool(self) -> int:
        """0 until the rating is known."""
        terms, rating = self.terms, self.rating
        return rules.pool(rating, len(terms.assets), terms.variables.dice) if rating else 0

    @property
    def sets_the_danger(self) -> set[int]:
        """Risk and cost are the GM's, though a player may suggest them in a proposal."""
        negotiation = self.negotiation
        proposing = negotiation.author != GM and (not negotiation.agreed or self.table.trust)
        return self.both if proposing and negotiation.is_open else {GM}

    @property
    def at_hand(self) -> list[str]:
        """Assets. The enclave's resources serve as such when it organizes."""
        sheet = self.table.seats.sheet
        notes = [*sheet(self.owner).noted("resource"), *sheet(self.seat).noted("asset")]
        return [note.name for note in notes]

    @property
    def abilities(self) -> list[str]:
        notes = self.table.seats.sheet(self.seat).noted("ability")
        return list(dict.fromkeys(note.name for note in notes))

    @property
    def ailments(self) -> dict[str, Note]:
        """The consequences that this roll can heal: by name, the worst of each."""
        notes = [] if self.cost else self.table.seats.sheet(self.seat).noted("consequence")
        return {note.name: note for note in sorted(notes, key=lambda note: note.level)}

    def called_on_several(self) -> None:
        if not (self.cost or self.terms.trait or self.held_up):
            self.state.own_choice = True
            self.send()

    def pick_trait(self, trait: str) -> Reaction:
        if not self.state.own_choice:
            return super().pick_trait(trait)
        self.change(free=True, trait=trait)
        return None

    def link(self, clock: ClockLink) -> None:
        own = self.state.own_choice
        self.change(free=own, clock=started(self.table, clock) if own else self.firm(clock))

    def use_asset(self, name: str, used: bool) -> None:
        assets = [each for each in self.terms.assets if each.name != name]
        if used and len(assets) >= MOST_ASSETS:
            if Boon() not in assets:
                raise Refusal(
                    _("A roll takes up to {limit} assets. Untick one first.", limit=MOST_ASSETS)
                )
            assets.remove(Boon())
        self.change(free=True, assets=(*assets, *[Boon(name)] * used))

    def count_assets(self, count: int) -> None:
        named_first = sorted(self.terms.assets, key=lambda each: not each.name)
        self.change(free=True, assets=(*named_first, *[Boon()] * count)[:count])

    def follow_sheet(self, terms: GlitchTerms) -> GlitchTerms:
        def kept(boons: tuple[Boon, ...], held: list[str]) -> tuple[Boon, ...]:
            return tuple(Boon(name, name in held) for name, was in boons if name in held or not was)

        edge = kept((terms.edge,) if terms.edge else (), self.abilities)
        return replace(
            terms,
            assets=kept(terms.assets, self.at_hand),
            recovery=terms.recovery * (terms.recovery in self.ailments),
            edge=edge[0] if edge else None,
        )

    def validate(self) -> None:
        super().validate()
        for terms in self.versions:
            require(terms.risk in wording.RISKS and abs(terms.variables.dice) <= 1)
            require(len(terms.assets) <= MOST_ASSETS)
        dice = self.state.dice
        require(len(dice) <= MOST_DICE and all(1 <= face <= 6 for face in dice))
        require(bool(dice) == (self.negotiation.stage == "rolled"))

    # Its card before the dice

    def term_lines(self) -> list[Text]:
        return [*wording.say_terms(self), *wording.say_pool(self)]

    def roll_label(self) -> str:
        return _("🎲 Roll {count}d", count=self.pool)

    def request_label(self, request: Request) -> str:
        return wording.say_request(self, request.field)

    def approvals(self) -> list[Choice]:
        """The GM sets the risk of a proposal."""
        proposed = self.risky and not self.negotiation.agreed
        return self.approvals_as("risk", _APPROVE_AS if proposed else {})

    def draft_rows(self) -> Keyboard:
        return [editor.risks(self), editor.variables(self), [opens(_("Edit stakes"), "edit")]]

    def as_called(self, terms: GlitchTerms) -> GlitchTerms:
        return replace(terms, assets=(), edge=None, recovery="")

    def options(self) -> list[Choice]:
        edit = opens(_("Edit stakes"), "edit")
        if self.negotiation.stage == "asked":
            return [edit, editor.edge(self)]
        project = [opens(_("Project…"), "clock")] * self.state.own_choice
        heal = editor.recoveries(self)
        first = [*project, *heal[:1], *editor.assets(self), editor.edge(self)]
        return [*first, self.trait_change(), edit, *heal[1:]]

    def rare_options(self) -> list[Choice]:
        return [opens(_("Assets…"), "assets"), *[self.full_odds()] * bool(self.pool)]

    def menu(self, page: Page) -> Card | None:
        return editor.menu(self, page)

    def more(self) -> Keyboard:
        if self.cost and self.state.counted and self.level and self.table.actor.is_gm:
            return results.more(self, self.cost)
        return super().more()

    # The dice

    @property
    def grade(self) -> int:
        return rules.read(self.state.dice, bool(self.terms.edge))

    @property
    def level(self) -> int:
        """Of the cost that the dice call for; 0 if there is none."""
        if self.risky:
            return rules.severity(self.terms.risk, self.grade)
        return rules.trouble(self.grade) if self.cost else 0

    @property
    def owed(self) -> Cost | None:
        """The cost that the GM has yet to name."""
        state = self.state
        return self.cost if state.counted and state.paid is None and self.level else None

    def cast(self) -> str:
        self.state.dice = self.table.dice.pool(self.pool)
        return results.land(self)

    def after_dice(self, page: Page) -> Card | None:
        return results.card(self, page)

    def awaited_after_dice(self) -> dict[int, Task]:
        if not self.state.counted:
            return {GM: Task.ACCEPT_RESULT}
        return {GM: self.owed.task} if self.owed else {}

    def result_lines(self) -> list[Text]:
        return results.lines(self) if self.state.counted else []

    def replied(self, words: str, private: bool) -> bool:
        cost = self.owed if self.table.actor.is_gm and words else None
        return cost is not None and results.take_reply(self, cost, words)

    def luck(self) -> list[Luck]:
        if not self.state.dice:
            return []
        odds = rules.odds(len(self.state.dice), bool(self.terms.edge))
        chance = 1 - odds.results[rules.ERROR] / odds.ways
        return [Luck(self.seat, chance, self.grade != rules.ERROR)]

    def reopen(self) -> None:
        state = self.state
        state.counted, state.paid, state.lost, state.narration = False, None, None, ""
        super().reopen()


class Encounter(GlitchRoll):
    command = "encounter"
    about = N_("Call or propose a glitch roll with a risk")
    title = N_("Encounter")
    cost = CONSEQUENCE
    attacks = True

    def aim_at(self, foe: ClockLink, goal: str) -> None:
        self.state.description = goal
        self.change(clock=foe)


class Organize(GlitchRoll):
    command = "organize"
    about = N_("Call or propose a roll for the enclave")
    title = N_("Organizing")
    traits = TRAITS["aspects"]
    cost = TROUBLE


class Downtime(GlitchRoll):
    command = "downtime"
    about = N_("Call or propose a safe roll for progress")
    title = N_("Downtime")
