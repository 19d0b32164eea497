"""The life of a check."""

from collections.abc import Sequence
from functools import partial

from core.cards import MAIN, Card, Keyboard, Page
from core.effects import Luck
from core.sheets import GM
from core.systems.base import Aim, Call, Roll, Table
from core.systems.checks import cards, forecast, menus, results, rules, wording
from core.systems.checks.check import Check, difficulty_of
from core.systems.checks.moves import Moves
from core.systems.checks.typed import Reader, read_difficulty
from core.tasks import Task
from core.text import Text, short
from core.typed import PHRASE_LIMIT


class CheckRoll(Roll[Check]):
    command = "check"
    about = "Call or propose a check"
    together = True
    State = Check

    @classmethod
    def called(cls, table: Table, call: Call) -> Check:
        check = Check(GM if table.actor.is_gm else call.seats[0], [])
        check.seat(call.seats)
        check.kind = "each" if len(call.seats) == 1 else ""
        Reader(table, check, call.private and table.actor.is_gm).call(call.words)
        Moves(table, check).advance()
        return check

    @property
    def moves(self) -> Moves:
        return Moves(self.table, self.state)

    def rollers(self) -> list[int]:
        return self.state.seats

    def subject(self) -> str:
        stats = dict.fromkeys(part.stat for part in self.state.players if part.stat)
        return " / ".join(map(self.table.traits.name, stats)) or "Check"

    def gist(self) -> str:
        return self.state.description

    def reconsider(self) -> None:
        for part in self.state.parts:
            part.roll_if_approved = ""

    def card(self, page: Page) -> Card | None:
        if self.state.over:
            return results.page(self.table, self.state, page, partial(setattr, self, "news", True))
        return cards.card(self.moves) if page == MAIN else menus.page(self.moves, page)

    def more(self) -> Keyboard:
        return [] if self.state.over else menus.more(self.moves)

    def settle(self) -> None:
        table, check = self.table, self.state
        self.moves.advance()
        if check.waiting and not check.told:
            check.told = True
            waiting = [part for part in check.players if part.seat in check.waiting]
            self.news |= bool(set(rules.holders(table, check, waiting)) - {table.actor.number})

    def awaited(self) -> dict[int, Task]:
        check = self.state
        if check.over:
            return {}
        if not check.drafted:
            return {GM if check.approved else check.author: Task.SET_UP_CHECK}
        if self.moves.owes_rating:
            return {check.author: Task.PICK_DIE}
        if not check.opposed:
            what = Task.PICK_OPPONENT_DIE if check.kind == "contest" else Task.SET_DIFFICULTY
            return {max(self.moves.judges): what}
        awaited = dict.fromkeys(check.waiting, Task.ACCEPT_OR_GET_HELP)
        awaited |= {part.seat: Task.ROLL for part in check.unrolled if not check.held_up(part)}
        if check.with_the_gm:
            awaited[GM] = Task.WEIGH_BACKING if check.backing else Task.APPROVE
        return awaited

    def stakes(self) -> object:
        """Others' rolls and anyone's help are left out, so that they outdate nobody's tap."""
        check = self.state
        terms = [
            (part.seat, part.stat, [(b.kind, b.amount) for b in part.bonuses if b.number])
            for part in check.parts
        ]
        known = 0 if check.secret else check.difficulty
        npcs = [part.sides for part in check.parts if part.name]
        return check.kind, check.need, known, check.revised, terms, npcs

    def rolled(self) -> bool:
        return self.state.rolled

    def result(self) -> Sequence[Text]:
        return wording.result(self.table, self.state) if self.state.over else []

    def luck(self) -> list[Luck]:
        check = self.state
        return [forecast.luck(check, part) for part in check.players if check.ending == "done"]

    def roll_for(self, seat: int) -> bool:
        part = self.state.part(seat)
        if seat == GM or part is None or not self.moves.can_roll(part):
            return False
        self.moves.roll(part)
        return True

    def finish_for(self, seat: int, aim: Aim) -> bool:
        part = self.state.part(seat)
        if part is None or seat not in self.state.waiting:
            return False
        self.moves.accept([part])
        return True

    def timeout_hours(self) -> int:
        return cards.TIMEOUT_HOURS if self.state.waiting and not self.state.reopened else 0

    def on_timeout(self) -> None:
        if self.state.waiting:
            self.moves.finish()

    def without(self, seat: int) -> bool:
        check = self.state
        part = check.part(seat)
        check.author = GM if check.author == seat else check.author
        if part is None or seat == GM or check.over:
            return True
        if part.chains:
            self.moves.accept([part])
        elif len(check.players) == 1 or check.kind == "contest":
            return False
        else:
            self.moves.skip(part)
        return True

    def replied(self, words: str, private: bool) -> bool:
        return self._answers_how_difficult(words, private) or self._gives_a_reason(words)

    def _answers_how_difficult(self, words: str, private: bool) -> bool:
        table, check = self.table, self.state
        asked = check.drafted and not (check.opposed or check.over or check.kind == "contest")
        may = table.actor.is_gm or table.actor.number in self.moves.judges
        number = read_difficulty(words) if asked and may else None
        if number is None:
            return False
        if check.secret and not private:
            check.exposed, self.news = difficulty_of(number), True
        else:
            self.moves.set_difficulty(number, check.secret)
        return True

    def _gives_a_reason(self, words: str) -> bool:
        part = self.state.part(self.table.actor.number)
        for bonus in part.bonuses if part and words else []:
            if bonus.proposed and not bonus.reason:
                bonus.reason = short(" ".join(words.split()), PHRASE_LIMIT)
                return True
        return False

    def reopen(self) -> None:
        check = self.state
        if check.closing_help and (helped := check.part(check.closing_help[1])):
            helped.helpers.remove(check.closing_help[0])
        if check.closing_skip:
            check.parts.append(check.closing_skip)
        check.closing_help = check.closing_skip = None
        check.ending, check.told = "", not check.unrolled
        check.reopened = not check.unrolled
        for part in check.parts:
            part.consequence = False
        self.moves.advance()

    def unroll(self) -> None:
        check = self.state
        check.waiting, check.told, check.answered, check.reopened = [], False, False, False
        for part in check.parts:
            part.chains, part.helpers, part.help_faces, part.accepted = [], [], {}, False
            part.cast_sides = 0
            part.drop(*(bonus for bonus in part.bonuses if not bonus.number))
