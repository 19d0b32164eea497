"""A scene: the GM's prose, and a card under it that runs for many rounds."""

from functools import partial
from typing import Any

from msgspec import Struct

from core.cards import CLOSE, MAIN, Card, Choice, Keyboard, Page, done, opens
from core.engine.addressing import addressed
from core.engine.commands import run, shortcut
from core.engine.events import Said
from core.engine.prompts import SharedPrompt, make_room, open_cards, open_of
from core.engine.table import Table
from core.features.scenes.prose import Prose
from core.features.scenes.queries import ask_gm
from core.features.waiting import deadlines
from core.media import Media
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Message
from core.systems import SYSTEMS
from core.systems.base import Roll
from core.tasks import Task
from core.text import Mark, Text, bold, plain

CAPTION = 1000  # characters that fit under a picture


class Staging(Struct, omit_defaults=True):
    title: str
    cast: list[int] = []  # none is everyone, including those who join later
    called: list[int] = []  # this round's part of the cast
    round: int = 1
    moves: dict[int, str] = {}  # Posted, Passed or Skipped, by seat
    media: Media | None = None
    ended: bool = False


class Scene(SharedPrompt[Staging]):
    kind = "scene"
    skips_at_deadline = True
    State = Staging

    @property
    def halted(self) -> bool:
        return self.number in self.table.game.halts and not self.state.ended

    @property
    def cast(self) -> list[int]:
        return [seat for seat in self.table.seats.players if seat in (self.state.cast or [seat])]

    @property
    def yet_to_post(self) -> list[int]:
        state = self.state
        called = (seat for seat in self.cast if seat in (state.called or [seat]))
        return [
            seat for seat in called if seat not in state.moves and not self.table.seats.away(seat)
        ]

    def title(self) -> str:
        return f"🎬 {self.state.title}"

    def is_open(self) -> bool:
        return not self.state.ended

    def awaited(self) -> dict[int, Task]:
        if self.state.ended:
            return {}
        return dict.fromkeys(self.yet_to_post, Task.POST) or {GM: Task.GO_ON}

    def settle(self) -> None:
        if not self.yet_to_post:
            self.table.timers.clear("deadline", self.number)
        self.table.board_stale |= self.moved

    def post(self, chat: int = 0, **details: object) -> Message:
        under = [copy.sent_id for copy in self.copies.all if copy.status == "anchor"]
        if not chat and under and not self.state.moves:
            details["reply_to"] = under[-1]
        return super().post(chat, **details)

    def tell(self, prose: Prose, kind: str) -> None:
        """Journal the prose. It stays where the GM wrote it, or is posted for them."""
        table, topic = self.table, self.row.topic
        link = f"{self.copies.home}/{topic}/{prose.message}" * bool(prose.message)
        table.journal.record(kind, prose.text, prompt=self.number, media=prose.media, link=link)
        words = plain(prose.text)
        if prose.message:
            anchor = self.copies.enqueue(
                self.copies.home, topic, sent_id=prose.message, status="anchor"
            )
            anchor.due = None
            return
        self.state.media = prose.media
        together = prose.media and len(words.encode("utf-16-le")) // 2 <= CAPTION
        if prose.media:
            self.copies.enqueue(
                self.copies.home,
                topic,
                ("photo",),
                text=prose.text if together else "",
                delivery_mode="prose",
            )
        if words.strip() and not together:
            self.copies.enqueue(
                self.copies.home, topic, ("prose",), text=prose.text, delivery_mode="prose"
            )

    def next_round(self, called: list[int], prose: Prose | None = None) -> str:
        state = self.state
        state.round, state.called, state.moves = state.round + 1, called, {}
        if state.cast:
            state.cast += [seat for seat in called if seat not in state.cast]
        self.table.timers.clear("deadline", self.number)
        self.tell(prose or Prose(Mark("", [])), "round")
        mark_narrated(self.table, {0, self.number})
        self.news = True
        return f"Round {state.round}."

    def mark(self, seat: int, move: str) -> str:
        if self.state.moves.get(seat) == move:
            raise Refusal(f"You are marked {move} already. Take back undoes that.")
        self.state.moves[seat] = move
        return f"{move}."

    def take_back(self) -> str:
        if not self.state.moves.pop(self.table.actor.number, None):
            raise Refusal("You have nothing to take back in this round. Reply to the card to post.")
        return "The scene waits on you again."

    def count_post(self) -> None:
        if self.table.actor.number in self.cast and self.is_open() and not self.halted:
            self.move(partial(self.state.moves.update, {self.table.actor.number: "Posted"}))

    def shortcut(self, seat: int) -> Choice | None:
        if seat == GM:
            return self._next()
        return Choice(
            "I've posted", f"posted.{self.state.round}", partial(self.mark, seat, "Posted")
        )

    def skip(self, seat: int) -> None:
        if seat in self.yet_to_post:
            self.state.moves[seat] = "Skipped"

    def cancel(self) -> None:
        self.state.ended = True

    def replied(self, said: Said) -> None:
        self.count_post()
        if self.table.actor.is_gm:
            mark_narrated(self.table, {self.number})

    def edited(self, said: Said) -> None:
        named = addressed(self.table, said.text, bare_names=False)
        if (
            said.command == "scene"
            and self.table.actor.is_gm
            and named.words
            and not self.state.ended
        ):
            named.require_known()
            self.state.title, self.state.cast = Prose(named.rest).title, named.seats
            for entry in self.table.journal.of(self.number)[:1]:
                entry.text = named.rest
            self.table.board_stale = True
            self.touch()

    def card(self, page: Page) -> Card | None:
        table, state = self.table, self.state
        if page in (("prose",), ("photo",)):
            return Card([], media=state.media if page == ("photo",) else None)
        if page == MAIN:
            return Card(self._lines(), [] if state.ended else self._rows(), self.cast)
        if state.ended:
            return None
        match page:
            case ("act",):
                return Card(["What do you try to do?"], who=self.cast, on_reply=self._act)
            case ("ask",):
                question = "What do you want to ask the GM?"
                return Card([question], who=self.cast, on_reply=partial(ask_gm, table))
            case ("more",):
                gm_only = [self._next(CLOSE), Choice("End scene", "end", self.cancel, CLOSE)]
                rows = [gm_only, *deadlines.gm_rows(self), [done("Close")]]
                return Card([self.title()], rows, {GM})
            case ("table", _):
                return deadlines.page(self, page)
        return None

    def _lines(self) -> list[Text]:
        table, state = self.table, self.state
        lines: list[Text] = [
            ["🎬 ", bold(state.title), f" · round {state.round}" * (state.round > 1)]
        ]
        if state.ended:
            return [*lines, "This scene has ended."]
        groups = {
            move: [seat for seat in self.cast if state.moves.get(seat) == move]
            for move in ("Posted", "Passed", "Skipped")
        }
        groups["Away"] = [
            seat for seat in self.cast if seat not in state.moves and table.seats.away(seat)
        ]
        lines += [f"{move}: {table.seats.names(seats)}" for move, seats in groups.items() if seats]
        if not self.cast:
            lines.append("Nobody has joined yet: send /join to play.")
        elif not self.yet_to_post and groups["Skipped"]:
            lines.append("The round is over.")
        elif not self.yet_to_post:
            lines.append("Everyone has posted." if state.moves else "Everyone is away.")
        elif not state.moves:
            lines.append("Reply to this card to post.")
        return lines

    def _rows(self) -> Keyboard:
        table, round_ = self.table, self.state.round

        def own(label: str, move: str) -> Choice:
            return Choice(label, f"{move}.{round_}", lambda: self.mark(table.actor.number, move))

        act, ask = opens("Act", "act"), opens("Ask GM", "ask")
        undo = [Choice("Take back", f"back.{round_}", self.take_back)] * bool(self.state.moves)
        more = opens("More", "more", who={GM})
        if self.yet_to_post:
            return [[act, own("Posted", "Posted")], [own("Pass", "Passed"), ask], [*undo, more]]
        call = shortcut("Call a roll", table, first_roll(table).command, who={GM})
        return [[self._next(), call], [act, ask], [*undo, more]]

    def _next(self, to: Page | None = None) -> Choice:
        advance = partial(self.next_round, [])
        return Choice("Next round", f"next.{self.state.round}", advance, to, {GM}, "primary")

    def _act(self, words: str) -> None:
        table, roll = self.table, first_roll(self.table)
        run(
            table,
            roll.command,
            f"{table.seats.name(table.actor.number)} {roll.attempt(table, words)}",
        )
        self.count_post()


def first_roll(table: Table) -> type[Roll[Any]]:
    return SYSTEMS[table.game.system].rolls[0]


def start(table: Table, cast: list[int], prose: Prose, title: str = "") -> Scene:
    """A new scene ends any that its players have finished with."""
    make_room(table)
    for old in open_of(table, Scene):
        if not old.yet_to_post and set(old.cast) <= set(cast or table.seats.players):
            old.move(old.cancel)
            mark_narrated(table, {old.number})
    mark_narrated(table, {0})
    scene = Scene.create(table, Staging(title or prose.title, cast))
    scene.tell(prose, "scene")
    return scene


def mark_narrated(table: Table, scenes: set[int]) -> None:
    for prompt in open_cards(table):
        if prompt.row.scene in scenes:
            prompt.narrated()


def scene_of(table: Table, seat: int) -> int:
    """The number of the newest open scene that this player is in, by preference in this topic."""
    theirs = [scene for scene in open_of(table, Scene) if seat in scene.cast]
    here = [scene for scene in theirs if scene.row.topic == table.topic]
    return (here or theirs)[-1].number if theirs else 0
