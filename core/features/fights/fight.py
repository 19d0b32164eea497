"""A fight: a scene with foes, and perhaps a fixed turn order."""

from collections.abc import Collection

from msgspec import Struct

from core.cards import CLOSE, Answer, Card, Choice, Keyboard, Page, opens
from core.engine.buttons import digest
from core.engine.events import Said
from core.engine.prompts import make_room
from core.engine.table import Table
from core.features.fights import attacks, editor, reading, roster, turns
from core.features.fights.reading import Lineup
from core.features.fights.turns import Turns
from core.features.scenes import scenes
from core.features.scenes.prose import TITLE_LIMIT, Prose, read_fight
from core.features.scenes.scenes import Scene, SceneState
from core.features.waiting import deadlines
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Foe
from core.text import Text, mark, plain, short


class FightState(SceneState, Struct, omit_defaults=True):
    hidden: bool = False  # players are told words instead of numbers
    turns: Turns | None = None
    picked: list[int] = []  # an order that the GM is still setting
    edits: int = 0  # by hand, so that a second tap on a stale button is harmless
    attacks: dict[int, tuple[int, int]] = {}  # each seat's latest: its round, and its roll
    typed: str = ""  # a digest of the foes and cast in its command


class Fight(Scene):
    kind = "fight"
    icon = "⚔"
    State = FightState
    state: FightState

    @property
    def foes(self) -> list[Foe]:
        return self.table.foes.of(self.number)

    @property
    def yet_to_post(self) -> list[int]:
        order = self.state.turns
        return [seat for seat in super().yet_to_post if not order or seat == order.current]

    @property
    def is_foes_turn(self) -> bool:
        """In a fixed order."""
        return bool(self.state.turns and self.state.turns.current == GM)

    @property
    def under_way(self) -> bool:
        state = self.state
        return bool(state.moves or state.edits or state.round > 1 or state.ended)

    @property
    def _holds_prose(self) -> bool:
        """Whether its command does, which makes that message part of the story."""
        return any(c.status == "anchor" and c.sent_id == self.row.source for c in self.copies.all)

    @property
    def spent(self) -> bool:
        return self.under_way and not self._holds_prose

    def gives_way_to(self, new: Scene) -> bool:
        """A second /fight may be meant as reinforcements, so it takes no foe away."""
        standing = any(foe.health for foe in self.foes)
        return super().gives_way_to(new) and not (standing and isinstance(new, Fight))

    def validate(self) -> None:
        state, order = self.state, self.state.turns
        seats = [*state.picked, *(order.seats if order else [])]
        if not set(seats) <= self.table.seats.all.keys():
            raise ValueError("its order has a seat that the game doesn't")
        if order and not (GM in order.seats and 0 <= order.at < len(order.seats)):
            raise ValueError("its order has no turn for the GM, or it is nobody's turn")

    def settle(self) -> None:
        state, table = self.state, self.table
        for foe in self.foes:
            table.cards_stale |= foe.hidden != state.hidden
            foe.against, foe.hidden = list(state.cast), state.hidden
            if state.ended:
                table.foes.remove(foe)
        if state.turns and not state.ended:
            state.turns.seats += [seat for seat in self.cast if seat not in state.turns.seats]
            while not (self.yet_to_post or self.is_foes_turn):
                self._pass_turn(state.turns)
            table.board_stale |= self.moved
        else:
            super().settle()

    def _pass_turn(self, order: Turns) -> None:
        """Each turn has a deadline of its own, and the next round follows the last."""
        if order.at + 1 == len(order.seats):
            self.begin_round([])
        else:
            order.at, self.news = order.at + 1, True
            deadlines.start_round(self)

    def begin_round(self, called: list[int], prose: Prose | None = None) -> None:
        if self.state.turns:
            self.state.turns.at = 0
        super().begin_round(called, prose)

    def next_round(self, called: list[int], prose: Prose | None = None) -> str:
        """On the foes' turn, those who come after them have still to move."""
        order = self.state.turns
        if called or not (order and self._others_follow()):
            return super().next_round(called, prose)
        if prose:
            self.tell(prose, "prose")
        scenes.mark_narrated(self.table, 0, self.number)
        self._pass_turn(order)
        return _("The turn passes on.")

    def _others_follow(self) -> bool:
        order = self.state.turns
        later = order.seats[order.at + 1 :] if order and self.is_foes_turn else []
        return not set(later).isdisjoint(super().yet_to_post)

    def set_order(self, order: Turns | None) -> None:
        """Whoever has moved in this round isn't asked again."""
        self.state.turns, self.state.closed = order, False
        deadlines.start_round(self)
        if order:
            self.table.journal.record("table", order.say(self.table, self.cast), prompt=self.number)

    def take_back(self) -> str:
        if self.state.turns:
            raise Refusal(_("The turn has passed on, so that stands."))
        return super().take_back()

    def count_post(self) -> None:
        """A post out of turn is part of the story, but takes nobody's turn."""
        if not self.state.turns or self.table.actor.number in (*self.yet_to_post, *self.skipped):
            super().count_post()

    def count_roll(self, seats: Collection[int]) -> None:
        if self.table.actor.number in seats:
            self.count_post()

    def replied(self, said: Said) -> None:
        if self.table.actor.is_gm and self.is_foes_turn and self.is_open() and not self.halted:
            self.next_round([])
        else:
            super().replied(said)

    def muster(self, lineup: Lineup) -> None:
        """Take the foes and the options that it starts with."""
        state = self.state
        state.title = short(", ".join(foe.label for foe in lineup.foes), TITLE_LIMIT)
        state.hidden = bool(lineup.hidden)
        self._enlist(lineup)
        if lineup.order == "rolled" and not (state.turns and state.turns.rolls):
            self.set_order(turns.rolled(self.table, self.cast))
        elif lineup.order != "rolled":
            self.set_order(turns.starting_with([], self.cast) if lineup.order == "set" else None)

    def _enlist(self, lineup: Lineup) -> list[Foe]:
        return roster.enlist(self.table, lineup.foes, fight=self.number, hidden=self.state.hidden)

    def _reinforce(self, lineup: Lineup) -> Answer:
        if lineup.order or not lineup.foes:
            raise Refusal(reading.example())
        if lineup.hidden is not None:
            self.state.hidden = lineup.hidden
        names = short(", ".join(foe.name for foe in self._enlist(lineup)), 200)
        news = _("⚔ Into the fight: {names}", names=names)
        self.table.journal.record("prose", news, prompt=self.number)
        return Answer(to=("foes",))

    def edited(self, said: Said) -> None:
        table, state = self.table, self.state
        if said.command != "fight" or state.ended or not table.actor.is_gm:
            return
        cast, foes, prose = read_fight(table, said)
        if prose.message and not self._holds_prose:
            self.tell(prose, "prose")
        if state.typed == digest((cast, foes)):
            return
        lineup = roster.with_npcs(table, reading.read(foes))
        if self.under_way or not lineup.foes:
            raise Refusal(_("The fight is under way. Change its foes under More."))
        for foe in self.foes:
            table.foes.remove(foe)
        state.cast, state.typed = cast, digest((cast, foes))
        self.move(lambda: self.muster(lineup))

    def card(self, page: Page) -> Card | None:
        table, state = self.table, self.state
        match page:
            case _ if state.ended:
                pass
            case ("attack", *_rest):
                return attacks.page(self, page)
            case ("foes",):
                return editor.listing(self)
            case ("foe", int(number), *rest) if number in table.foes.all:
                return editor.page(self, table.foes.all[number], tuple(rest))
            case ("add", *_rest):
                return roster.page(table, page, self._reinforce, "foes")
            case ("order", *_rest):
                return turns.page(table, page, self.cast, state.picked, self.set_order)
        return super().card(page)

    def lines(self) -> list[Text]:
        state = self.state
        if state.ended:
            return [self.heading(), _("This fight has ended.")]
        if not state.turns:
            return [self.heading(), *roster.summary(self.foes), *self.progress()]
        order = [state.turns.say(self.table, self.cast), *self.who_moved("skipped")]
        return [
            self.heading(),
            *roster.summary(self.foes),
            *order,
            _("Reply to this card to post."),
        ]

    def rows(self) -> Keyboard:
        everyone = self.table.seats.everyone
        attack, more = attacks.button(self), opens(_("More"), "more", who=everyone)
        if self.yet_to_post:
            own = self.own_moves(self.yet_to_post if self.state.turns else None)
            return [[*attack, opens(_("Act"), "act")], own, [more]]
        won = not any(foe.health for foe in self.foes)
        foes = opens(_("Foes"), "foes", who=everyone)
        last = [self.end()] if won else attack
        return [[self.go_on(), *last], [self.call_a_roll(), foes], [more]]

    def more(self) -> Keyboard:
        actor = self.table.actor
        rows = [[opens(_("Foes"), "foes"), *[turns.button()] * actor.is_gm]]
        if actor.number in self.cast:
            rows.append([opens(_("Act"), "act"), opens(_("Ask GM"), "ask")])
        return [*rows, [self.call_a_roll(CLOSE)] * actor.is_gm, *super().more()]

    def go_on(self, to: Page | None = None) -> Choice:
        choice = super().go_on(to)
        if self._others_follow():
            choice.label, choice.move = _("Next turn"), f"turn.{self.state.round}"
        return choice

    def end(self, to: Page | None = None) -> Choice:
        return Choice(_("End fight"), "end", self.cancel, to, {GM})


def start(table: Table, cast: list[int], lineup: Lineup, prose: Prose) -> Fight:
    """Its opening entry holds no numbers, since the players may not be meant to know them."""
    make_room(table)
    fight = Fight.create(table, FightState("", cast))
    entry = scenes.begin(fight, prose)
    fight.muster(lineup)
    if not plain(prose.text).strip():
        entry.text = mark("", fight.title())
    return fight
