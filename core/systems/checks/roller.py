"""One character's side of a check: its bonuses, its consent and its dice."""

from functools import partial

from core.cards import Choice
from core.i18n import N_, _
from core.refusal import Refusal
from core.systems.base import Table
from core.systems.checks import rules, wording
from core.systems.checks.check import (
    HELP_SIDES,
    MOST_BONUSES,
    NPC,
    PROFICIENCY_SIDES,
    STATS,
    Bonus,
    BonusKind,
    Check,
    CheckTerms,
    Conditions,
    Part,
    Source,
)
from core.systems.negotiation import Request, numbered
from core.systems.roller import Roller
from core.text import plain, short


class CheckRoller(Roller[CheckTerms]):
    traits = STATS

    def __init__(self, table: Table, check: Check, part: Part) -> None:
        super().__init__(table, part.negotiation)
        self.check, self.part = check, part
        self.awaits_backing = check.backing

    @property
    def rating(self) -> int | None:
        return rules.sides(self.table, self.part) or None

    @property
    def held_up(self) -> bool:
        return self.awaits_backing or not (self.check.drafted and self.check.opposed)

    @property
    def conditions(self) -> Conditions:
        check = self.check
        others = [part for part in check.parts if part is not self.part and check.kind == "contest"]
        return Conditions(
            (check.kind, check.need, [part.seat for part in check.parts]),
            rules.background(self.table, self.part),
            None if check.secret else check.difficulty,
            others[0].terms if others and check.opposed else None,
        )

    @property
    def approval_rolls(self) -> bool:
        seen = self.part.seen
        return bool(seen and super().approval_rolls and self.conditions.no_worse_than(seen))

    def authorise(self) -> None:
        self.part.seen = self.conditions
        super().authorise()

    def roll_label(self) -> str:
        alone = len(self.check.players) == 1
        return _("🎲 Roll d{sides}", sides=self.rating or 0) if alone else _("🎲 Roll")

    def request_label(self, request: Request) -> str:
        return wording.say_bonus(numbered(self.terms.bonuses)[request.number])

    def pick_trait(self, trait: str) -> None:
        if not self.terms.trait and self.terms.sides:
            self.change(die=(trait, self.terms.sides))
        self.change(trait=trait)

    def set_die(self, sides: int) -> None:
        self.change(die=(self.terms.trait, sides))

    def asked(self, bonus: Bonus) -> bool:
        agreed = self.negotiation.agreed
        return not agreed or bonus not in agreed.bonuses

    def add_bonus(
        self, kind: BonusKind, amount: int = 0, reason: str = "", source: Source = ""
    ) -> None:
        """What the sheet itself adds needs no approval. Advantage given twice is given once."""
        had = self.terms.having(kind) if kind in ("advantage", "disadvantage") else []
        if had and not source:
            if reason and (self.table.actor.is_gm or self.asked(had[0])):
                self.edit("bonuses", had[0].number, reason=reason)
            if self.table.actor.is_gm:
                self.negotiation.grant(Request("bonuses", had[0].number))
            return
        if len(self.terms.bonuses) >= MOST_BONUSES:
            message = _("A roll takes up to {most} bonuses. Add some together.", most=MOST_BONUSES)
            raise Refusal(message)
        free = bool(source and reason and amount)
        self.add("bonuses", lambda number: Bonus(number, kind, amount, reason, source), free)

    def add_proficiency(self, reason: str = "") -> None:
        """One that is claimed, not taken from the sheet."""
        self.add_bonus("die", PROFICIENCY_SIDES, reason, "" if reason else "proficiency")

    def remove(self, *bonuses: Bonus) -> None:
        for bonus in bonuses:
            self.drop("bonuses", bonus.number, free=True)

    def removal(self, bonus: Bonus, label: str) -> Choice:
        label = short(_(label, request=wording.say_bonus(bonus)), 30)
        return Choice(label, f"drop.{bonus.number}", partial(self.remove, bonus))

    def refusals(self) -> list[Choice]:
        """A proposal's bonuses can be refused one by one too."""
        proposed = () if self.negotiation.agreed else self.terms.bonuses
        removals = [self.removal(bonus, N_("Refuse: {request}")) for bonus in proposed]
        return super().refusals() + removals

    def follow_sheet(self) -> None:
        """What has left the sheet no longer counts, though the player authorised it."""
        notes = {(note.kind, note.name) for note in self.table.seats.sheet(self.seat).notes}
        for bonus in self.terms.bonuses:
            if bonus.source and bonus.reason and (bonus.source, bonus.reason) not in notes:
                consent = self.negotiation.consent
                self.remove(bonus)
                self.negotiation.consent = consent

    def roll_now(self) -> str:
        """Without waiting to hear what a request or a friend's backing is worth."""
        self.awaits_backing = False
        return self.roll() or _("Request withdrawn. Choose your stat's die, then roll.")

    def cast(self) -> str:
        table, check, part = self.table, self.check, self.part
        part.sides, part.background = rules.sides(table, part), rules.background(table, part)
        part.chains = [table.dice.chain(part.sides) for _n in range(1 + abs(self.terms.lean))]
        part.faces = [table.dice.roll(sides) for sides in self.terms.dice]
        self.cast_help()
        part.seen, check.reopened = None, False
        if self.seat != NPC and (npc := check.part(NPC)):
            CheckRoller(table, check, npc).roll_now()
        return plain(wording.dice_line(part))

    def cast_help(self) -> None:
        for helper in self.part.helpers:
            if helper not in self.part.help_faces:
                self.part.help_faces[helper] = self.table.dice.roll(HELP_SIDES)
