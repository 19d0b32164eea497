"""What people do to a check, and the steps that follow without a tap."""

from dataclasses import dataclass

import msgspec

from core.cards import Answer
from core.effects import Count
from core.refusal import Refusal
from core.sheets import GM
from core.systems.base import Table
from core.systems.checks import rules, wording
from core.systems.checks.check import HELP_DICE, BonusKind, Check, Part, difficulty_of
from core.text import plain


@dataclass
class Moves:
    table: Table
    check: Check

    @property
    def judges(self) -> set[int]:
        """Who may set a known difficulty."""
        check = self.check
        trusted = self.table.trust and check.author != GM and not (check.secret or check.rolled)
        return {GM, check.author} if trusted else {GM}

    @property
    def proposing(self) -> bool:
        return not (self.table.actor.is_gm or self.table.trust)

    @property
    def owes_rating(self) -> bool:
        """A proposer gives their own die first, so that the GM's approval can roll it."""
        check = self.check
        part = None if check.approved or check.author == GM else check.part(check.author)
        return bool(part and part.stat and not rules.sides(self.table, part))

    @property
    def mine(self) -> Part:
        if part := self.check.part(self.table.actor.number):
            return part
        raise Refusal("That is for those who roll. You can Help, or Back them up.")

    def terms(self, part: Part) -> str:
        """What a player agrees to by rolling, apart from the difficulty."""
        check = self.check
        bonuses = [(bonus.kind, bonus.amount) for bonus in rules.bonuses(self.table, part)]
        terms = check.kind, check.need, [each.seat for each in check.parts], part.stat, bonuses
        return msgspec.json.encode(terms).decode()

    def can_roll(self, part: Part) -> bool:
        check = self.check
        free = check.drafted and check.opposed and not (check.held_up(part) or check.over)
        return free and not part.chains and bool(rules.sides(self.table, part))

    def advance(self) -> None:
        """Take every step that needs nobody's tap."""
        check = self.check
        if check.over or not (check.drafted and check.opposed):
            return
        if check.author == GM or self.table.trust:
            check.approved = True
        for part in check.unrolled:
            if part.roll_if_approved and not check.held_up(part):
                if part.roll_if_approved == self.terms(part) and self.can_roll(part):
                    self._cast(part)
                part.roll_if_approved = ""
        if check.unrolled:
            return
        hopeful = check.players if check.reopened else rules.hopeful(self.table, check)
        check.waiting = [part.seat for part in hopeful]
        if not hopeful:
            self.finish()

    def finish(self) -> None:
        check = self.check
        check.ending, check.waiting, check.reopened = "done", [], False
        for part in check.players:
            if earned := rules.earned(check, part):
                self.table.apply(Count(part.seat, HELP_DICE, earned))

    def set_difficulty(self, number: int, secret: bool) -> Answer:
        check = self.check
        known = 0 if check.secret else check.difficulty
        if known and (secret or number > known):
            # Whoever would roll on the old number hasn't agreed to a worse one.
            for part in check.parts:
                part.roll_if_approved = ""
        was = check.was or known
        check.difficulty, check.secret = difficulty_of(number), secret
        check.was = 0 if secret or was == number else was
        check.revised += 1
        check.keyed = check.exposed = 0
        if not check.approved or check.backing:
            self.approve()
        self.advance()
        return self.peek() if secret else Answer(f"Difficulty {number}.")

    def peek(self) -> Answer:
        said = wording.say_difficulty(self.check.difficulty)
        return Answer(f"The secret difficulty is {said}. Only you see this.", alert=True)

    def add_bonus(self, part: Part, kind: BonusKind, amount: int = 0, reason: str = "") -> None:
        self.check.add_bonus(part, kind, amount, reason, self.proposing)
        self.advance()

    def change_stat(self, part: Part, stat: str) -> None:
        agreed = part.former_stat or part.stat
        asks = self.proposing and self.check.approved and stat != agreed
        part.stat, part.sides, part.former_stat = stat, 0, agreed if asks else ""
        self.advance()

    def approve(self) -> str:
        check = self.check
        check.approved, check.backing = True, False
        for part in check.parts:
            part.former_stat = ""
            for bonus in part.bonuses:
                bonus.proposed = False
        self.advance()
        return "Approved."

    def roll_if_approved(self) -> str:
        self.mine.roll_if_approved = self.terms(self.mine)
        return "The GM's approval will roll your dice."

    def roll(self, part: Part, accept: bool = False) -> str:
        """Whatever the player has asked for and not been granted is given up."""
        part.withdraw()
        if not rules.sides(self.table, part):
            return "Request withdrawn. Choose your stat's die, then roll."
        part.accepted = accept
        self._cast(part)
        self.advance()
        return plain(wording.dice_line(part))

    def _cast(self, part: Part) -> None:
        check = self.check
        rules.cast(self.table, part)
        part.roll_if_approved, check.reopened = "", False
        if not check.unrolled:
            check.backing = False
            for opponent in check.parts:
                if not opponent.chains:
                    rules.cast(self.table, opponent)

    def accept(self, parts: list[Part]) -> None:
        for part in parts:
            part.accepted = True
        if self.check.reopened:
            self.finish()
        self.advance()

    def help(self, part: Part) -> str:
        table, check, helper = self.table, self.check, self.table.actor.number
        if rules.has_helped(check, part, helper):
            raise Refusal("You have helped this roll already. Each helper gives it one die.")
        table.apply(Count(helper, HELP_DICE, -1))
        part.helpers.append(helper)
        if not part.chains:
            return "Your help die will be rolled with theirs. Until then, More takes it back."
        rules.cast_help(table, part)
        check.reopened, check.answered = False, check.told
        self.advance()
        check.closing_help = (helper, part.seat) if check.over else None
        return f"Your help die shows {part.help_faces[helper]}."

    def take_back(self, part: Part, helper: int) -> str:
        part.helpers.remove(helper)
        self.table.apply(Count(helper, HELP_DICE, 1))
        return "The help die is back on your sheet."

    def back_up(self) -> str:
        check, backer = self.check, self.table.actor.number
        if backer in check.backers:
            return "You are backing this up already."
        check.backers.append(backer)
        check.backing = True
        return "The GM will say what that is worth. Tell the table how you help."

    def make_group(self) -> None:
        """The backers roll too."""
        check = self.check
        backers = [seat for seat in check.backers if seat in self.table.seats.players]
        check.seat(backers, check.parts[0].stat)
        check.backers = []
        if len(check.parts) > 1 and not check.teamwork:
            check.make("")

    def _refund(self, part: Part) -> None:
        for helper in part.helpers:
            self.table.apply(Count(helper, HELP_DICE, 1))

    def back_out(self, part: Part) -> None:
        if len(self.check.players) > 1 and self.check.kind != "contest":
            self.skip(part)
            return
        self.check.ending = "backed out"
        for each in self.check.parts:
            self._refund(each)

    def skip(self, part: Part) -> None:
        check = self.check
        check.parts.remove(part)
        self._refund(part)
        if len(check.parts) == 1 and not check.kind:
            check.make("each")
        if not check.unrolled:
            check.backing = False
        self.advance()
        check.closing_skip = part if check.over else None
