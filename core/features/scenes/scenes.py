"""A scene: the GM's prose, and a card under it that runs for many rounds."""

from collections.abc import Collection
from functools import partial
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from core.cards import CLOSE, Card, Choice, Keyboard, Page, done, opens
from core.engine.bulk import Bulk
from core.engine.buttons import write_page
from core.engine.commands import run_command, shortcut
from core.engine.copies import is_main
from core.engine.events import Said
from core.engine.prompts import Prompt, SharedPrompt, make_room, numbered, open_cards, open_of
from core.engine.table import Table
from core.features.scenes.prose import EDITABLE, Prose, Split, pieces, read_prose, scene_name
from core.features.scenes.queries import ask_gm
from core.features.waiting import deadlines
from core.i18n import N_, _
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Entry, Message
from core.systems import SYSTEMS
from core.systems.base import Roll
from core.tasks import Task
from core.text import Mark, Text, bold, mark, plain
from core.typed import covered, spoilers

CAPTION = 1000  # characters that fit under a picture

KINDS = ("scene", "fight")  # of the prompts that are scenes
PROSE = ("scene", "round", "prose")  # the kinds of its journal entries

type Move = Literal["posted", "passed", "skipped", "late"]
_WHO_MOVED: dict[Move, str] = {
    "posted": N_("Posted: {names}"),
    "passed": N_("Passed: {names}"),
    "skipped": N_("Skipped: {names}"),
    "late": N_("Posted late: {names}"),
}


class SceneState(Struct, omit_defaults=True):
    title: str
    cast: list[int] = []  # none is everyone, including those who join later
    called: list[int] = []  # this round's part of the cast
    round: int = 1
    moves: dict[int, Move] = {}  # this round's, by seat
    closed: bool = False  # this round waits on no more players, whoever returns or joins
    ended: bool = False
    split: Split | None = None  # of the latest prose

    @property
    def name(self) -> str:
        return scene_name(self.title)


class Scene(SharedPrompt[SceneState]):
    kind = "scene"
    icon = "🎬"
    skips_at_deadline = True
    State = SceneState

    @property
    def halted(self) -> bool:
        return self.number in self.table.game.halts and not self.state.ended

    @property
    def split(self) -> Split | None:
        return self.state.split

    @property
    def cast(self) -> list[int]:
        return [seat for seat in self.table.seats.players if seat in (self.state.cast or [seat])]

    def includes(self, seats: Collection[int]) -> bool:
        """Whether these players are all in its cast."""
        return not self.state.cast or set(seats) <= set(self.state.cast)

    @property
    def yet_to_post(self) -> list[int]:
        state = self.state
        if state.closed:
            return []
        called = (seat for seat in self.cast if seat in (state.called or [seat]))
        return [
            seat for seat in called if seat not in state.moves and not self.table.seats.away(seat)
        ]

    @property
    def is_finished(self) -> bool:
        """Whether its round waited on no player when it was last settled."""
        return self.state.closed or GM in self.row.waits

    def gives_way_to(self, new: Scene) -> bool:
        return self.is_finished and new.includes(self.cast)

    def title(self) -> str:
        return f"{self.icon} {self.state.name}"

    def is_open(self) -> bool:
        return not self.state.ended

    def awaited(self) -> dict[int, Task]:
        if self.state.ended:
            return {}
        return dict.fromkeys(self.yet_to_post, Task.POST) or {GM: Task.GO_ON}

    def settle(self) -> None:
        if not self.yet_to_post:
            self.state.closed = bool(self.state.moves)
            self.table.timers.clear("deadline", self.number)
        elif GM in self.row.waits and not self.table.timers.due("deadline", self.number):
            deadlines.start_round(self)  # it waits on players again
        self.table.board_stale |= self.moved

    def post(self, chat: int = 0, **details: object) -> Message:
        """Only the first card after the GM's prose replies to it, since a reply rings them."""
        above = [
            copy for copy in self.copies.all if is_main(copy) and copy.chat == self.copies.home
        ]
        if not chat and above and above[-1].status == "anchor" and not self.state.moves:
            details["reply_to"] = above[-1].sent_id
        return super().post(chat, **details)

    def tell(self, prose: Prose, kind: Literal["scene", "round", "prose"]) -> Entry:
        """Journal the prose. It stays where the GM wrote it, or is posted for them."""
        journal, media = self.table.journal, prose.media
        link = f"{self.copies.home}/{self.row.topic}/{prose.message}" if prose.message else ""
        for post in journal.latest(EDITABLE) if link else ():
            if post.link == link and post.kind == "post":
                self.uow.session.drop(post)
        entry = journal.record(kind, prose.text, prompt=self.number, media=media, link=link)
        self.state.split = prose.split
        send = partial(self.copies.enqueue, self.copies.home, self.row.topic)
        if prose.message:
            send(sent_id=prose.message, status="anchor").due = None
            return entry
        words = plain(prose.text)
        caption = media and media.takes_caption and len(words.encode("utf-16-le")) // 2 <= CAPTION
        if media:
            send(("media", entry.id), text=prose.text if caption else "", delivery_mode="prose")
        for piece in () if caption else pieces(prose.text):
            send(("prose",), text=piece, delivery_mode="prose")
        return entry

    def latest_prose(self) -> list[Entry]:
        """The entries with the GM's latest words for it."""
        told = [each for each in self.table.journal.of(self.number) if each.kind in PROSE]
        told = [each for each in told if plain(each.text).strip() or each.media]
        return told[max((at for at, e in enumerate(told) if e.kind != "prose"), default=0) :]

    def add_part(self, prose: Prose) -> None:
        self.tell(prose, "prose")
        self.news |= self.uow.private  # so that the card stays below what is posted for the GM

    def next_round(self, called: list[int], prose: Prose | None = None) -> str:
        """The GM goes on."""
        self.begin_round(called, prose)
        mark_narrated(self.table, 0, self.number)
        return _("Round {number}.", number=self.state.round)

    def begin_round(self, called: list[int], prose: Prose | None = None) -> None:
        state = self.state
        state.round, state.called, state.moves = state.round + 1, called, {}
        state.closed = False
        if state.cast:
            state.cast += [seat for seat in called if seat not in state.cast]
        deadlines.start_round(self)
        self.tell(prose or Prose(Mark("", [])), "round")
        self.news = True

    @property
    def skipped(self) -> list[int]:
        return [seat for seat in self.cast if self.state.moves.get(seat) in ("skipped", "late")]

    def mark(self, seat: int, move: Move) -> str:
        if seat in self.skipped and (move == "passed" or self.state.moves[seat] == "late"):
            raise Refusal(_("This round has gone on without you. You can still reply to the card."))
        if self.state.moves.get(seat) == move:
            raise Refusal(_("You have done that already. Take back, under More, undoes it."))
        self._record(seat, move)
        return _("Posted.") if move == "posted" else _("Passed.")

    def _record(self, seat: int, move: Move) -> None:
        """Whoever answers a round has read up to it, unless they have been absent."""
        table, read_to = self.table, self.table.seats[seat].read_to
        skips = (each for each in table.journal.recent(50, kinds=["skip"]) if each.id > read_to)
        if not table.seats.away(seat) and all(each.seat != seat for each in skips):
            mark_read(table)
        self.state.moves[seat] = "late" if seat in self.skipped else move

    def take_back(self) -> str:
        state, seat, skipped = self.state, self.table.actor.number, self.skipped
        if seat in skipped or (skipped and state.closed):
            raise Refusal(
                _("The round has gone on, so that stands. You can still reply to the card.")
            )
        if not state.moves.pop(seat, None):
            raise Refusal(
                _("You have nothing to take back in this round. Reply to the card to post.")
            )
        state.closed = False
        return _("The scene waits on you again.")

    def count_roll(self, seats: Collection[int]) -> None:
        """A roll has been opened in it, for these players."""

    def count_post(self) -> None:
        if self.table.actor.number in self.cast and self.is_open() and not self.halted:
            self.move(partial(self._record, self.table.actor.number, "posted"))

    def ask_if_post(self) -> None:
        """Ask an awaited player, in private if possible, whether a plain message was their post."""
        me, page = self.uow.me, ("yours", self.state.round)
        asked = any(c.owner == me.id and c.page == write_page(page) for c in self.copies.live)
        if self.table.actor.number in self.yet_to_post and not (asked or self.halted):
            chat, topic = (me.id, 0) if me.reachable else (self.uow.chat, self.uow.topic)
            reply_to = 0 if me.reachable else self.uow.message
            how = {"owner": me.id, "reply_to": reply_to, "delivery_mode": "silent"}
            self.copies.enqueue(chat, topic, page, personal=not me.reachable, **how)

    def shortcut(self, seat: int) -> Choice | None:
        if seat == GM:
            return self.go_on()
        return Choice(
            _("I've posted"), f"posted.{self.state.round}", partial(self.mark, seat, "posted")
        )

    def skip(self, seat: int) -> None:
        if seat in self.yet_to_post:
            self.state.moves[seat] = "skipped"

    def cancel(self) -> None:
        self.state.ended = True

    def replied(self, said: Said) -> None:
        self.count_post()
        if self.table.actor.is_gm:
            mark_narrated(self.table, self.number)

    def edited(self, said: Said) -> None:
        if said.command != "scene" or self.state.ended or not self.table.actor.is_gm:
            return
        cast, prose, title = read_prose(self.table, said)
        if prose:
            self.state.title, self.state.cast = title or prose.title, cast
            self.table.board_stale = True
            self.touch()

    def card(self, page: Page) -> Card | None:
        match page:
            case ():
                return Card(self.lines(), [] if self.state.ended else self.rows(), self.cast)
            case ("prose",):
                return Card([])
            case ("media", int(id)):
                entry = self.uow.session.get(Entry, id)
                return Card([], media=entry.media) if entry else None
            case _ if self.state.ended:
                return None
            case ("yours", self.state.round) if self.table.actor.number in self.yet_to_post:
                posted = partial(self.mark, self.table.actor.number, "posted")
                answers = [Choice(_("Yes, count it"), "count", posted, CLOSE), done(_("No"))]
                return Card([self.title(), _("Was that your post?")], [answers], self.cast)
            case ("act",):
                return Card([_("What do you try to do?")], who=self.cast, on_reply=self._act)
            case ("ask",):
                question = _("What do you want to ask the GM?")
                return Card([question], who=self.cast, on_reply=partial(ask_gm, self.table))
            case ("more",):
                rows = [*self.more(), [done(_("Close"))]]
                return Card([self.title()], rows, self.table.seats.everyone)
            case ("table", _step):
                return deadlines.page(self, page)
        return None

    def heading(self) -> Text:
        state = self.state
        round_ = " · " + _("round {number}", number=state.round) if state.round > 1 else ""
        return [f"{self.icon} ", bold(state.name), round_]

    def lines(self) -> list[Text]:
        rest = [_("This scene has ended.")] if self.state.ended else self.progress()
        return [self.heading(), *rest]

    def who_moved(self, *moves: Move) -> list[Text]:
        """Who has made each of these moves in this round, and who is away."""
        seats, state, cast = self.table.seats, self.state, self.cast
        lines: list[Text] = []
        for move in moves:
            if moved := [seat for seat in cast if state.moves.get(seat) == move]:
                lines.append(_(_WHO_MOVED[move], names=seats.names(moved)))
        if away := [seat for seat in cast if seat not in state.moves and seats.away(seat)]:
            lines.append(_("Away: {names}", names=seats.names(away)))
        return lines

    def progress(self) -> list[Text]:
        seats, state, cast = self.table.seats, self.state, self.cast
        lines = self.who_moved(*_WHO_MOVED)
        if not cast:
            left = state.cast or any(seat.playing and seat.gone for seat in seats.all.values())
            lines.append(
                _("Its players have left. /scene sets a new one.")
                if left
                else _("Nobody has joined yet: send /join to play.")
            )
        elif self.yet_to_post:
            lines.append("" if state.moves else _("Reply to this card to post."))
        elif not state.moves:
            lines.append(_("Everyone is away."))
        else:
            moves = {state.moves.get(seat) for seat in cast if seat in (state.called or cast)}
            if moves == {"passed"}:
                lines.append(_("Everyone has passed."))
            elif moves <= {"posted", "passed"}:
                lines.append(_("Everyone has posted."))
            else:
                lines.append(_("The round is over."))
        return lines

    def rows(self) -> Keyboard:
        act, ask = opens(_("Act"), "act"), opens(_("Ask GM"), "ask")
        more = opens(_("More"), "more", who=self.table.seats.everyone)
        if self.yet_to_post:
            posted, passed = self.own_moves()
            return [[act, posted], [passed, ask], [more]]
        return [[self.go_on(), self.call_a_roll()], [act, ask], [more]]

    def own_moves(self, who: Collection[int] | None = None) -> list[Choice]:
        def own(move: Move) -> str:
            return self.mark(self.table.actor.number, move)

        moves: dict[Move, str] = {"posted": _("Posted"), "passed": _("Pass")}
        return [
            Choice(label, f"{move}.{self.state.round}", partial(own, move), who=who)
            for move, label in moves.items()
        ]

    def more(self) -> Keyboard:
        """The actor's own rarer choices."""
        table, rows = self.table, []
        if table.actor.number in self.state.moves:
            rows.append([Choice(_("Take back"), f"back.{self.state.round}", self.take_back, CLOSE)])
        if table.actor.is_gm:
            rows += [[self.go_on(CLOSE), self.end(CLOSE)], *deadlines.gm_rows(self)]
        fight = shortcut(_("Start a fight"), table, "fight", to=CLOSE)
        recap = shortcut(_("Recap"), table, "recap", to=CLOSE)
        return [*rows, [*[fight] * (table.actor.is_gm and self.kind == Scene.kind), recap]]

    def go_on(self, to: Page | None = None) -> Choice:
        advance = partial(self.next_round, [])
        return Choice(_("Next round"), f"next.{self.state.round}", advance, to, {GM}, "primary")

    def end(self, to: Page | None = None) -> Choice:
        return Choice(_("End scene"), "end", self.cancel, to, {GM})

    def call_a_roll(self, to: Page | None = None) -> Choice:
        command = first_roll(self.table).command
        return shortcut(_("Call a roll"), self.table, command, who={GM}, to=to)

    def _act(self, words: str) -> None:
        table, roll, said = self.table, first_roll(self.table), self.uow.said
        assert said
        attempt = covered(roll.attempt(table, words), spoilers(said.text))
        text = mark("", [f"{table.seats.name(table.actor.number)}: ", attempt])
        run_command(
            self.uow, replace(said, command=roll.command, text=text, reply=None, message=0), table
        )
        self.count_post()


def first_roll(table: Table) -> type[Roll[Any]]:
    return SYSTEMS[table.game.system].rolls[0]


def start(table: Table, cast: list[int], prose: Prose, title: str = "") -> Scene:
    make_room(table)
    scene = Scene.create(table, SceneState(title or prose.title, cast))
    begin(scene, prose)
    return scene


def begin(scene: Scene, prose: Prose) -> Entry:
    """A new scene ends any that its players have finished with."""
    table = scene.table
    mark_narrated(table, 0)
    entry = scene.tell(prose, "scene")
    deadlines.start_round(scene)
    for old in [each for each in open_of(table, Scene) if each.is_finished][:1]:
        SUPERSEDE.start(table, scene.number, old.row.id)
    return entry


def _supersede(old: Prompt[Any], number: int) -> None:
    table = old.table
    new = numbered(table, number)
    if isinstance(old, Scene) and isinstance(new, Scene):
        if old.number < number and old.gives_way_to(new):
            old.move(old.cancel)
    elif isinstance(old, SharedPrompt) and old.row.scene:
        scene = numbered(table, old.row.scene)
        if isinstance(scene, Scene) and scene.state.ended:
            old.narrated()


def _narrate(prompt: Prompt[Any], scene: int) -> None:
    if isinstance(prompt, SharedPrompt) and prompt.row.scene == scene:
        prompt.narrated()


# Each is given a scene's number.
SUPERSEDE, NARRATE = Bulk("supersede", _supersede), Bulk("narrate", _narrate)


def mark_read(table: Table) -> None:
    """The actor has read the story up to this move, which may have made an entry of its own."""
    seat = table.actor.require_seat()
    earlier = [entry.id for entry in table.journal.latest(3) if entry.at < table.uow.now]
    seat.read_to = max([seat.read_to, *earlier])


def mark_narrated(table: Table, *scenes: int) -> None:
    """The story has moved past the results of these scenes. Those of no scene go by 0."""
    for scene in scenes:
        theirs = (p for p in open_cards(table) if p.row.scene == scene and not isinstance(p, Scene))
        if first := next(theirs, None):
            NARRATE.start(table, scene, first.row.id)


def count_roll(table: Table, scene: int, seats: Collection[int]) -> None:
    if isinstance(found := scene and numbered(table, scene), Scene):
        found.count_roll(seats)


def scene_of(table: Table, seat: int) -> int:
    """The number of the newest open scene that this player is in, by preference in this topic."""
    theirs = [scene for scene in open_of(table, Scene) if scene.includes([seat])]
    here = [scene for scene in theirs if scene.row.topic == table.topic]
    return (here or theirs)[-1].number if theirs else 0
