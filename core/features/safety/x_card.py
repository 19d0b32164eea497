"""The X. Who asked is never stored."""

from functools import partial

from msgspec import Struct

from core.cards import Card, Choice, Page, done, grid
from core.engine.events import Said
from core.engine.prompts import (
    Blank,
    Menu,
    SharedPrompt,
    load,
    numbered,
    open_of,
    open_prompts,
    prompt_of,
)
from core.engine.table import Table
from core.features.scenes.answers import replied_to
from core.features.scenes.scenes import Scene
from core.sheets import GM
from core.store.models import PromptRow
from core.tasks import Task
from core.text import Text, bold

RECENT_SCENES = 30


def anonymously(table: Table, thanks: str) -> None:
    """Thank them if that is private, and go on as if nobody had spoken."""
    uow = table.uow
    if uow.private:
        uow.mail.enqueue(uow.chat, 0, thanks).cause = 0
    else:
        uow.mail.delete(uow.mail.enqueue(uow.chat, uow.topic, sent_id=uow.message or None))
    uow.person, uow.message = None, 0
    uow.chat, uow.topic = table.game.chat, table.topic


def x(table: Table, said: Said) -> None:
    card = prompt_of(table.uow, replied_to(table.uow, said))
    about = numbered(table, card.row.scene) if card and card.row.scene else card
    if isinstance(about, Scene) and about.row.game == table.game.id:
        raise_x(table, about)
    elif table.uow.private and len(_scenes(table)) > len(open_of(table, Scene)[:1]):
        WhichX.offer(table, Blank())
    else:
        raise_x(table)


def _scenes(table: Table) -> list[Scene]:
    rows = table.uow.session.find(PromptRow, game=table.game.id, kind=Scene.kind)
    found = (load(table.uow, row) for row in reversed(rows[-RECENT_SCENES:]))
    return [scene for scene in found if isinstance(scene, Scene)]


def raise_x(table: Table, about: Scene | None = None) -> None:
    """An X about a scene that is over pauses what is being played now."""
    anonymously(table, "Done. Play is paused, and nobody is told who asked.")
    playing = {n for each in open_prompts(table) for n in (each.row.scene, each.number)}
    scenes = [about.number] if about and about.is_open() else sorted({0, *playing})
    state = Halt(scenes, about.state.title if about else "")
    if not any(card.state == state for card in open_of(table, XCard)):
        card = XCard.create(table, state)
        card.row.topic = about.row.topic if about else card.row.topic
        table.journal.record("table", "✋ Play was paused by an X.")
    _halt(table)


def _halt(table: Table) -> None:
    cards = [each for each in table.uow.prompts.values() if isinstance(each, XCard)]
    cards = [each for each in (*open_of(table, XCard), *cards) if not each.state.lifted]
    table.game.halts = sorted({scene for card in cards for scene in card.state.scenes})
    table.timers.follow_game()
    table.clocks.moved.update(table.clocks.all)


class WhichX(Menu[Blank]):
    kind = "which x"
    State = Blank

    def card(self, page: Page) -> Card:
        now = Choice("Pause play now", "now", partial(self._raise, None), style="danger")
        scenes = [
            Choice(s.title(), str(s.number), partial(self._raise, s)) for s in _scenes(self.table)
        ]
        lines: list[Text] = [
            "Pause play now, or name the scene that it is about. Nobody is told who asked."
        ]
        return Card(lines, [[now], *grid(scenes, 1), [done("Cancel")]], self.table.seats.everyone)

    def _raise(self, about: Scene | None) -> None:
        self.erase()
        raise_x(self.table, about)


class Halt(Struct):
    scenes: list[int]
    about: str
    lifted: bool = False


class XCard(SharedPrompt[Halt]):
    kind = "x"
    State = Halt

    def title(self) -> str:
        return "✋ An X"

    def awaited(self) -> dict[int, Task]:
        return {} if self.state.lifted else {GM: Task.CHECK_IN}

    def card(self, page: Page) -> Card:
        if self.state.lifted:
            return Card(["✋ The X has been heard. Play goes on."])
        about = f" It is about “{self.state.about}”." * bool(self.state.about)
        lines: list[Text] = [
            ["✋ ", bold("Someone has paused the scene."), about],
            "Nobody needs to explain. Skip, rewind or change what is happening, then carry on.",
        ]
        carry_on = Choice("Carry on", "carry on", self.cancel, who={GM})
        return Card(lines, [[carry_on, Choice("Lines and veils", start="lines")]])

    def cancel(self) -> None:
        self.state.lifted = True
        _halt(self.table)
