"""What people do to a check as a whole, and the steps that follow without a tap."""

from dataclasses import dataclass

from core.cards import Answer
from core.effects import Count
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.systems.base import Table
from core.systems.checks import attacks, rules, wording
from core.systems.checks.check import HELP_DICE, Check, Part, difficulty_of
from core.systems.checks.roller import CheckRoller


@dataclass
class Moves:
    table: Table
    check: Check

    def roller(self, part: Part) -> CheckRoller:
        return CheckRoller(self.table, self.check, part)

    @property
    def to_roll(self) -> list[CheckRoller]:
        """A non-player character included."""
        return [self.roller(part) for part in self.check.parts if not part.chains]

    @property
    def mine(self) -> Part:
        if part := self.check.part(self.table.actor.number):
            return part
        raise Refusal(_("That is for those who roll. You can Help, or Back them up."))

    @property
    def judges(self) -> set[int]:
        """Who may set a known difficulty."""
        check = self.check
        trusted = self.table.trust and not (check.secret or check.rolled)
        return {GM, check.author} if trusted else {GM}

    @property
    def owes_rating(self) -> bool:
        """A proposer gives their own die first, so that the GM's approval can roll it."""
        check = self.check
        part = None if check.approved or check.author == GM else check.part(check.author)
        return bool(part and not rules.sides(self.table, part))

    def advance(self) -> None:
        """Take every step that needs nobody's tap."""
        check = self.check
        if check.ending:
            return
        if not attacks.follow(self.table, check):
            check.ending = "foe out"
            self._refund(check.parts)
            return
        for roller in self.to_roll:
            roller.follow_sheet()
            roller.send()
            roller.settle_terms()
        if not check.unrolled:
            hopeful = check.players if check.reopened else rules.hopeful(self.table, check)
            check.waiting, check.backing = [part.seat for part in hopeful], False
            if not hopeful:
                self.finish()

    def finish(self) -> None:
        check = self.check
        check.ending, check.waiting, check.reopened = "done", [], False
        attacks.strike(self.table, check)
        for part in check.players:
            if earned := rules.earned(check, part):
                self.table.apply(Count(part.seat, HELP_DICE, earned))

    def approve(self) -> str:
        # A non-player character goes first, as the player's dice bring its own.
        for roller in sorted(self.to_roll, key=lambda roller: roller.seat):
            roller.approve()
        return _("Approved.")

    def weigh(self) -> None:
        """The GM has said what the roll is against. That grants no request."""
        self.check.backing = False
        for roller in self.to_roll:
            roller.roll_if_authorised()

    def answer(self) -> None:
        """A difficulty or an opponent's die is also the answer to a proposal."""
        self.weigh()
        if not self.check.approved:
            self.approve()

    def set_difficulty(self, number: int, secret: bool) -> Answer:
        check = self.check
        was = check.was or (0 if check.secret else check.difficulty)
        check.difficulty, check.secret = difficulty_of(number), secret
        check.was = 0 if secret or was == number else was
        check.revised += 1
        check.keyed = check.exposed = 0
        self.answer()
        return self.peek() if secret else Answer(_("Difficulty {number}.", number=number))

    def peek(self) -> Answer:
        number = self.check.difficulty
        said = wording.charted(_("The secret difficulty is {number}", number=number), number)
        return Answer(said + "\n" + _("Only you see this."), alert=True)

    def roll_alone(self) -> str:
        """Roll, and wait for no late help."""
        self.mine.accepted = True
        return self.roller(self.mine).roll()

    def accept(self, parts: list[Part]) -> None:
        for part in parts:
            part.accepted = True
        if self.check.reopened:
            self.finish()

    def help(self, part: Part) -> str:
        table, check, helper = self.table, self.check, self.table.actor.number
        if helper in rules.helped(check, part):
            raise Refusal(_("You have helped this roll already. Each helper gives it one die."))
        table.apply(Count(helper, HELP_DICE, -1))
        part.helpers.append(helper)
        if not part.chains:
            return _("Your help die will be rolled with theirs. Until then, More takes it back.")
        self.roller(part).cast_help()
        check.reopened, check.answered = False, check.told
        self.advance()
        check.closing_help = (helper, part.seat) if check.ending else None
        return _("Your help die shows {face}.", face=part.help_faces[helper])

    def take_back(self, part: Part, helper: int) -> str:
        part.helpers.remove(helper)
        self.table.apply(Count(helper, HELP_DICE, 1))
        return _("The help die is back on your sheet.")

    def _refund(self, parts: list[Part]) -> None:
        for helper in (helper for part in parts for helper in part.helpers):
            self.table.apply(Count(helper, HELP_DICE, 1))

    def back_up(self) -> str:
        check, backer = self.check, self.table.actor.number
        if backer in check.backers:
            return _("You are backing this up already.")
        check.backers.append(backer)
        check.backing = True
        return _("The GM will say what that is worth. Tell the table how you help.")

    def make_group(self) -> None:
        """The backers roll too."""
        check = self.check
        for seat in check.backers:
            if seat in self.table.seats.players:
                check.join(seat, check.parts[0].terms.trait)
        check.backers = []
        if len(check.parts) > 1 and not check.teamwork:
            check.make("")

    @property
    def goes_on_without_one(self) -> bool:
        check = self.check
        return len(check.players) > 1 and (check.kind != "contest" or check.rolled)

    def leave(self, part: Part) -> None:
        """Back out, or be skipped. The others go on, and are no better off for it."""
        check, goes_on = self.check, self.goes_on_without_one
        self._refund([part] if goes_on else check.parts)
        if not goes_on:
            check.ending = "backed out"
            return
        place = check.parts.index(part)
        part.negotiation.withdraw()
        check.left.append(check.parts.pop(place))
        if not check.kind:
            check.make("each" if len(check.parts) == 1 else "")
        self.advance()
        check.closing_skip = place if check.ending else None
