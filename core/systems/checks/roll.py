"""The life of a check."""

from collections.abc import Sequence

from core.cards import MAIN, Card, Keyboard, Page
from core.effects import Luck
from core.i18n import N_, _, pgettext
from core.sheets import GM
from core.systems.base import Aim, Roll, RollCommand, Table
from core.systems.checks import attacks, bonuses, cards, forecast, menus, results, rules, wording
from core.systems.checks.check import NPC, Attack, Check, Part, difficulty_of
from core.systems.checks.moves import Moves
from core.systems.checks.typed import DIFFICULTY, CheckReader
from core.systems.checks.validation import validate
from core.systems.clarification import Clarification
from core.tasks import Task
from core.text import Text
from core.typed import PHRASE_LIMIT


class CheckRoll(Roll[Check]):
    command = "check"
    about = N_("Call or propose a check")
    together = attacks = defends = repeats = True
    State = Check

    @classmethod
    def from_command(cls, table: Table, command: RollCommand) -> Check:
        seats, is_gm = command.seats, table.actor.is_gm
        moves = Moves(table, Check(GM if is_gm else seats[0], kind="" if seats[1:] else "each"))
        for seat in seats:
            moves.check.join(seat)
        CheckReader(moves, command.private and is_gm).read(command.words, command.challenger)
        moves.advance()
        return moves.check

    @classmethod
    def attack(cls, table: Table, seat: int, foe: int, by_foe: bool) -> Check:
        moves, enemy = Moves(table, Check(GM, attack=Attack(foe))), table.foes.get(foe)
        assert enemy
        moves.check.join(seat, attacks.fighting_stat(table))
        npc = moves.check.oppose(NPC)
        npc.name = enemy.name
        moves.roller(npc).set_die(enemy.die)
        if by_foe:
            moves.check.parts.reverse()
        moves.advance()
        return moves.check

    def was_called(self) -> bool:
        return self.state.approved and bool(self.state.difficulty)

    def repeat(self, earlier: Check) -> None:
        check = self.state
        check.description = earlier.description
        check.difficulty, check.secret = earlier.difficulty, earlier.secret
        if check.kind == "contest":
            check.parts, check.kind = check.players, "each"
        first = earlier.players[0]
        for roller in self.moves.to_roll:
            roller.pick_trait((first.negotiation.agreed or first.terms).trait)

    def validate(self) -> None:
        validate(self.state)

    @property
    def moves(self) -> Moves:
        return Moves(self.table, self.state)

    def rollers(self) -> list[int]:
        return self.state.seats

    def subject(self) -> str:
        if self.state.attack:
            return (
                _("Defence")
                if self.state.parts[0].seat == NPC
                else pgettext("a roll's title", "Attack")
            )
        stats = dict.fromkeys(part.terms.trait for part in self.state.players if part.terms.trait)
        return " / ".join(map(self.table.traits.name, stats)) or _("Check")

    def gist(self) -> str:
        return self.state.description

    def unclear(self) -> list[Clarification]:
        return self.state.unclear

    def card(self, page: Page) -> Card | None:
        if self.state.ending:
            return results.page(self, page)
        return cards.card(self.moves) if page == MAIN else menus.page(self.moves, page)

    def more(self) -> Keyboard:
        return [] if self.state.ending else cards.more(self.moves)

    def settle(self) -> None:
        table, check = self.table, self.state
        self.moves.advance()
        if check.waiting and not check.told:
            check.told = True
            holders = rules.holders(table, check, check.helpable)
            self.news |= bool(set(holders) - {table.actor.number})

    def awaited(self) -> dict[int, Task]:
        check = self.state
        if check.ending:
            return {}
        if not check.drafted:
            return {GM if check.approved and check.opposed else check.author: Task.SET_UP_CHECK}
        if self.moves.owes_rating:
            return {check.author: Task.PICK_DIE}
        if not check.opposed:
            what = Task.PICK_OPPONENT_DIE if check.kind == "contest" else Task.SET_DIFFICULTY
            return {max(self.moves.judges): what}
        if check.backing:
            return {GM: Task.WEIGH_BACKING}
        awaited = dict.fromkeys(check.waiting, Task.ACCEPT_OR_GET_HELP)
        awaited |= {p.seat: Task.ROLL for p in check.unrolled if not p.negotiation.needs_approval}
        return awaited | {GM: Task.APPROVE} if check.with_the_gm else awaited

    def stakes(self) -> object:
        """Reasons, others' rolls and anyone's help are left out, so that they outdate no tap."""
        check = self.state
        terms = [
            (p.seat, p.terms.trait, p.terms.sides, [(b.kind, b.amount) for b in p.terms.bonuses])
            for p in check.parts
        ]
        return check.kind, check.need, 0 if check.secret else check.difficulty, check.revised, terms

    def rolled(self) -> bool:
        return self.state.rolled

    def result(self) -> Sequence[Text]:
        return wording.result(self.table, self.state) if self.state.ending else []

    def needs_narration(self) -> bool:
        return not self.state.attack

    def luck(self) -> list[Luck]:
        check = self.state
        contested = check.ending == "done" and not (check.kind == "contest" and check.left)
        return [forecast.luck(check, part) for part in check.players if contested]

    def roll_for(self, seat: int) -> bool:
        rollers = [each for each in self.moves.to_roll if each.seat == seat != GM and each.can_roll]
        return any(roller.roll() for roller in rollers)

    def finish_for(self, seat: int, aim: Aim) -> bool:
        parts = [part for part in self.state.parts if part.seat == seat in self.state.waiting]
        if parts:
            self.moves.accept(parts)
        return bool(parts)

    def timeout_hours(self) -> int:
        return cards.TIMEOUT_HOURS if self.state.waiting and not self.state.reopened else 0

    def on_timeout(self) -> None:
        if self.state.waiting:
            self.moves.finish()

    def without(self, seat: int) -> bool:
        check, part = self.state, self.state.part(seat)
        check.author = GM if check.author == seat else check.author
        if part is None or seat == GM or check.ending:
            return True
        if part.chains:
            self.moves.accept([part])
        elif self.moves.goes_on_without_one:
            self.moves.leave(part)
        else:
            return False
        return True

    def replied(self, words: str, private: bool) -> bool:
        return not self.state.ending and (self._difficulty(words, private) or self._reason(words))

    def _difficulty(self, words: str, private: bool) -> bool:
        actor, check = self.table.actor, self.state
        asked = check.drafted and not (check.opposed or check.kind == "contest")
        reading = DIFFICULTY.read(words.strip(" ,;:."))
        if not (asked and reading and (actor.is_gm or actor.number in self.moves.judges)):
            return False
        if check.secret and not private:
            check.exposed, self.news = difficulty_of(reading.number), True
        else:
            self.moves.set_difficulty(reading.number, private and actor.is_gm)
        return True

    def _reason(self, words: str) -> bool:
        """A reply that is too long for a reason is a post."""
        mine = [each for each in self.moves.to_roll if each.seat == self.table.actor.number]
        for roller in mine if 0 < len(words) <= PHRASE_LIMIT else []:
            for bonus in filter(roller.asked, roller.terms.bonuses):
                if not (bonus.reason or bonus.source):
                    bonuses.give_reason(roller, bonus.number, words)
                    return True
        return False

    def reopen(self) -> None:
        check = self.state
        if check.closing_help and (helped := check.part(check.closing_help[1])):
            helped.helpers = [seat for seat in helped.helpers if seat != check.closing_help[0]]
        if check.closing_skip is not None:
            check.parts.insert(check.closing_skip, check.left.pop())
        check.closing_help = check.closing_skip = None
        check.ending = ""
        check.told = check.reopened = not check.unrolled
        for part in check.parts:
            part.consequence = False
        self.moves.advance()

    def unroll(self) -> None:
        check = self.state
        check.waiting, check.told, check.answered, check.reopened = [], False, False, False
        check.parts = [Part(part.negotiation, part.name) for part in check.parts]
        for part in check.parts:
            part.negotiation.reopen()
        if check.attack:
            check.attack.face = 0
