"""/import: a file taken in private becomes a hidden game, which its GM then starts in a group."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct, json

from core.cards import Card, Choice, Page, done
from core.engine.events import Said
from core.engine.private_chat import link_to_private_chat
from core.engine.prompts import MOST_OPEN, Blank, Menu, load
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.admin.games import require_free_place, settle_in
from core.features.archive import filling, format
from core.features.archive.checking import require
from core.features.archive.claims import Claims
from core.features.archive.reading import GameFile, blaming, require_size
from core.features.archive.slices import slices
from core.features.rolls.undo import LOOK_BACK
from core.features.scenes.scenes import Scene
from core.features.seats import chats, seating
from core.features.seats.board import BOARD
from core.refusal import Refusal
from core.store.models import Person, PromptRow
from core.text import Text, bold
from core.timing.durations import WEEK, say_duration
from core.typed import NAME_LIMIT

KEPT = WEEK  # for which an imported game waits for its group
MOST_OPENED = 2 * MOST_OPEN  # an undo or an X may take a table past its limit


def import_(uow: UnitOfWork, said: Said) -> None:
    upload = said.upload or (said.reply and said.reply.upload)
    waiting = _imports(uow, "ready")
    if not uow.private:
        if waiting and not upload:
            require_free_place(uow)
            Starting.offer(uow, Blank())
        else:
            exposed = "A game file holds every secret, so delete that one here. " * bool(upload)
            link_to_private_chat(
                uow, f"{exposed}I take a game file only in our private chat.", "import"
            )
    elif upload:
        require_size(upload.size)
        if _imports(uow, "reading"):
            raise Refusal("I'm still reading your last file. Send this one when I have answered.")
        uow.job("import", uow.chat, upload.id, Import.offer(uow, Progress()).row.id)
    elif waiting:
        uow.reply(waiting[0].next_step())
    else:
        uow.reply(
            "Send me the game's .json file here, of up to "
            f"{format.MOST_DOWNLOADED // format.MB} MB. Its GM gets one with /export json."
        )


def _imports(uow: UnitOfWork, stage: str) -> list["Import"]:
    rows = uow.session.find(PromptRow, chat=uow.me.id, kind=Import.kind)
    found = (load(uow, row) for row in rows)
    return [each for each in found if isinstance(each, Import) and each.state.stage == stage]


class Progress(Struct):
    stage: str = "reading"  # then ready, or refused
    filled: int = 0  # rows, so that it goes on from there after a restart
    opened: int = 0
    exporter: int = 0
    status: str = ""
    why: str = ""


class Import(Menu[Progress]):
    """Its game is the hidden one, once there is one."""

    kind = "import"
    State = Progress

    def card(self, page: Page) -> Card:
        if self.state.stage == "ready":
            return Card([self.next_step()], [[Choice("Discard it", "discard", self._discard)]])
        return Card([self.state.why or "Reading the file…"])

    def next_step(self) -> Text:
        return [
            bold(self.table.game.title),
            " is ready. To start it, add me to a group that has no game, and send /import there. "
            f"I keep it for {say_duration(KEPT)}.",
        ]

    def fill(self, file: GameFile) -> bool:
        """Store a slice of a file that has passed its checks. False once none is left."""
        state = self.state
        if not self.row.game:
            self.row.game = filling.hide(self.uow, file.game)
            state.exporter, state.status = file.game.exporter, file.game.status
        more = bool(next(slices(self._rows(file, self.row.game))))
        self.row.state = json.encode(state).decode()  # untouched, for its card hasn't changed
        return more

    def _rows(self, file: GameFile, game: int) -> Iterator[None]:
        state = self.state
        for where, _, saved in file.rows(state.filled):
            with blaming(where):
                state.opened += filling.fill(self.uow, game, saved)
                require(state.opened <= MOST_OPENED, "too many prompts are open")
            state.filled += 1
            yield

    def reported(self, answer: object) -> None:
        """The answer is True, or why not."""
        uow = self.uow
        if answer is True:
            uow.person = uow.session.get(Person, self.row.chat)
            for earlier in _imports(uow, "ready"):
                earlier.erase()
            self.state.stage, self.row.expires = "ready", uow.now + KEPT
        else:
            why = answer or "I couldn't download that file. Please send it again."
            self.state.stage, self.state.why = "refused", f"{why} Nothing was changed."
            self.row.game = None
        uow.job("sweep", 0)

    def _discard(self) -> str:
        self.erase()
        self.uow.job("sweep", 0)
        return "Discarded."


class Starting(Menu[Blank]):
    """In a group, for whoever has a game waiting."""

    kind = "starting"
    State = Blank

    def card(self, page: Page) -> Card | None:
        for waiting in _imports(self.uow, "ready"):
            game = waiting.table.game
            start = Choice("Start it here", f"start.{game.id}", partial(self._start, waiting))
            question: Text = ["Start ", bold(game.title), " here, with you as its GM?"]
            return Card([question], [[start, done("Cancel")]])
        return None

    def _start(self, waiting: Import) -> str:
        uow, table, state = self.uow, waiting.table, waiting.state
        require_free_place(uow)
        waiting.erase()
        self.erase()
        game = table.game
        game.chat, game.topic, game.status = uow.chat, uow.topic, state.status
        _take_the_chair(table, state.exporter)
        _move_to_topic(table)
        if game.status != "ended":
            settle_in(table)
        table.timers.follow_game()
        table.note_activity()
        chats.post_again(table)
        Claims.put_up(table)
        return "The game is restored."


def _take_the_chair(table: Table, chair: int) -> None:
    """Nobody else gets a GM's secrets by claiming a seat."""
    person = table.uow.me
    for seat in table.seats.seated:
        if seat.number == chair:
            seat.user, seat.name = (
                person.id,
                seat.name if seat.playing else person.name[:NAME_LIMIT],
            )
            seating.expect_back(table, seat, person)
        elif not seat.playing:
            seat.gone = "left"
    for seat in table.seats.all.values():
        seat.gm = seat.number == chair


def _move_to_topic(table: Table) -> None:
    """Of the prompts, only those that may yet show a card: a long game has thousands of others."""
    game = table.game
    for clock in table.clocks.all.values():
        clock.topic = game.topic
    recent = (PromptRow.number <= BOARD) | (PromptRow.number > game.numbered - LOOK_BACK)
    if game.topic:
        PromptRow.update(topic=game.topic).where(
            PromptRow.game == game.id, recent | PromptRow.open | (PromptRow.kind == Scene.kind)
        ).execute()


def fill_next(uow: UnitOfWork, id: int, file: GameFile) -> bool:
    """For the job. Its card may have gone meanwhile."""
    row = uow.session.get(PromptRow, id)
    card = load(uow, row) if row else None
    return isinstance(card, Import) and card.fill(file)
