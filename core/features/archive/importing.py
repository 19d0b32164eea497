"""/import: a file taken in private becomes a hidden game, which its GM then starts in a group."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from msgspec import Struct, json

from core.cards import Card, Choice, Page, done
from core.engine.events import Said
from core.engine.private_chat import link_to_private_chat
from core.engine.prompts import MOST_OPEN, Blank, Menu, load
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.admin.games import require_free_place, settle_in
from core.features.archive import filling, format
from core.features.archive.checking import require_few, require_light
from core.features.archive.claims import Claims
from core.features.archive.reading import GameFile, require_size
from core.features.archive.slices import slices
from core.features.rolls.undo import LOOK_BACK
from core.features.scenes.scenes import KINDS as SCENES
from core.features.seats import chats, seating
from core.features.seats.board import BOARD
from core.i18n import _
from core.refusal import Refusal
from core.sheets import Sheet
from core.store.models import Person, PromptRow
from core.text import Text, bold, sentences
from core.timing.durations import WEEK, say_duration
from core.typed import NAME_LIMIT

KEPT = WEEK  # for which an imported game waits for its group
STORED_AT_ONCE = 0.008  # seconds; each slice also costs a commit
MOST_OPENED = 2 * MOST_OPEN  # an undo or an X may take a table past its limit

type Stage = Literal["reading", "ready", "refused"]


def import_(uow: UnitOfWork, said: Said) -> None:
    upload = said.upload or (said.reply and said.reply.upload)
    waiting = _imports(uow, "ready")
    if not uow.private:
        if waiting and not upload:
            require_free_place(uow)
            Starting.offer(uow, Blank())
        else:
            exposed = _("A game file holds every secret, so delete that one here.")
            way = _("I take a game file only in our private chat.")
            link_to_private_chat(uow, f"{exposed} {way}" if upload else way, "import")
    elif upload:
        require_size(upload.size)
        if _imports(uow, "reading"):
            raise Refusal(
                _("I'm still reading your last file. Send this one when I have answered.")
            )
        uow.job("import", uow.chat, upload.id, Import.offer(uow, Progress()).row.id)
    elif waiting:
        uow.reply(waiting[0].next_step())
    else:
        uow.reply(
            _(
                "Send me the game's file here, of up to {most} MB. "
                "Its GM gets one with /export json.",
                most=format.MOST_DOWNLOADED // format.MB,
            )
        )


def _imports(uow: UnitOfWork, stage: Stage) -> list[Import]:
    rows = uow.session.find(PromptRow, chat=uow.me.id, kind=Import.kind)
    found = (load(uow, row) for row in rows)
    return [each for each in found if isinstance(each, Import) and each.state.stage == stage]


class Progress(Struct):
    stage: Stage = "reading"
    filled: int = 0  # rows, so that it goes on from there after a restart
    opened: int = 0  # prompts
    opened_size: int = 0  # bytes
    exporter: int = 0
    status: str = ""
    why: str = ""


class Import(Menu[Progress]):
    """Its game is the hidden one, once there is one."""

    kind = "import"
    State = Progress

    def card(self, page: Page) -> Card:
        if self.state.stage == "ready":
            return Card([self.next_step()], [[Choice(_("Discard it"), "discard", self._discard)]])
        return Card([self.state.why or _("Reading the file…")])

    def next_step(self) -> Text:
        return _(
            "{title} is ready. To start it, add me to a group that has no game, and send /import "
            "there. I keep it for {duration}.",
            title=bold(self.table.game.title),
            duration=say_duration(KEPT),
        )

    def fill(self, file: GameFile) -> bool:
        """Store a slice of a file that has passed its checks. False once none is left."""
        state = self.state
        if not self.row.game:
            self.row.game = filling.hide(self.uow, file.game)
            state.exporter, state.status = file.game.exporter, file.game.status
        taken = next(slices(self._rows(file, self.row.game), STORED_AT_ONCE))
        filling.fill_journal(self.row.game, [row for row in taken if row])
        self.row.state = json.encode(state).decode()  # untouched, for its card hasn't changed
        return bool(taken)

    def _rows(self, file: GameFile, game: int) -> Iterator[format.SavedEntry | None]:
        """Stores each row but the journal's, which are given back to be stored together."""
        state = self.state
        for place, written, saved in file.rows(state.filled):
            state.filled += 1
            if isinstance(saved, format.SavedEntry):
                yield saved
                continue
            with place:
                if filling.fill(self.uow, game, self.row.chat, saved):
                    state.opened += 1
                    state.opened_size += len(written)
                    require_few("prompts", state.opened, MOST_OPENED)
                    require_light(state.opened_size)
            yield None

    def reported(self, answer: object) -> None:
        """The answer is True, or why not."""
        uow = self.uow
        if answer is True:
            uow.person = uow.session.get(Person, self.row.chat)
            for earlier in _imports(uow, "ready"):
                earlier.erase()
            self.state.stage, self.row.expires = "ready", uow.now + KEPT
        else:
            why = answer or _("I couldn't download that file. Please send it again.")
            self.state.stage, self.state.why = (
                "refused",
                sentences(str(why), _("Nothing was changed.")),
            )
            self.row.game = None
        uow.job("sweep", 0)

    def _discard(self) -> str:
        self.erase()
        self.uow.job("sweep", 0)
        return _("Discarded.")


class Starting(Menu[Blank]):
    """In a group, for whoever has a game waiting."""

    kind = "starting"
    State = Blank

    def card(self, page: Page) -> Card | None:
        for waiting in _imports(self.uow, "ready"):
            game = waiting.table.game
            start = Choice(_("Start it here"), f"start.{game.id}", partial(self._start, waiting))
            question = _("Start {title} here, with you as its GM?", title=bold(game.title))
            return Card([question], [[start, done(_("Cancel"))]])
        return None

    def _start(self, waiting: Import) -> str:
        uow, table, state = self.uow, waiting.table, waiting.state
        require_free_place(uow)
        waiting.erase()
        self.erase()
        game = table.game
        game.chat, game.topic, game.status = uow.chat, uow.topic, state.status
        _move_to_topic(table)  # before any prompt is loaded
        _seat_the_importer(table, state.exporter)
        if game.status != "ended":
            settle_in(table)
        table.timers.follow_game()
        for seat in table.seats.seated:
            seat.benched_until = table.timers.due("unbench", seat.number) or seat.benched_until
        table.note_activity()
        chats.post_again(table)
        Claims.put_up(table)
        return _("The game is restored.")


def _seat_the_importer(table: Table, exporter: int) -> None:
    """As the only GM, with no character. The exporter's, if any, waits to be claimed."""
    person, chair = table.uow.me, table.seats.all[exporter]
    for seat in table.seats.all.values():
        seat.gm = False
    for seat in table.seats.seated:
        seat.gone = "" if seat.playing else "left"
    if not chair.playing and chair.sheet == Sheet():
        chair.user, chair.name = person.id, person.name[:NAME_LIMIT]
    seating.seat_for(table, person).gm = True


def _move_to_topic(table: Table) -> None:
    """Of the prompts, only those that may yet show a card: a long game has thousands of others."""
    game = table.game
    for clock in table.clocks.all.values():
        clock.topic = game.topic
    recent = (PromptRow.number <= BOARD) | (PromptRow.number > game.numbered - LOOK_BACK)
    if game.topic:
        PromptRow.update(topic=game.topic).where(
            PromptRow.game == game.id, recent | PromptRow.open | PromptRow.kind.in_(SCENES)
        ).execute()


def fill_next(uow: UnitOfWork, id: int, file: GameFile) -> bool:
    """For the job. Its card may have gone meanwhile."""
    row = uow.session.get(PromptRow, id)
    card = load(uow, row) if row else None
    return isinstance(card, Import) and card.fill(file)
