"""The X. Who asked is never stored."""

from functools import partial

from msgspec import Struct

from core.cards import Card, Choice, Page, done, grid
from core.engine.events import Said
from core.engine.mail import URGENT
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
from core.features.safety.anonymity import anonymously
from core.features.scenes.answers import replied_to
from core.features.scenes.scenes import KINDS, Scene
from core.i18n import N_, _
from core.sheets import GM
from core.store.models import Message, PromptRow
from core.store.session import GIVEN, prepared
from core.tasks import Task
from core.text import Text, bold

RECENT_SCENES = 30
UNREAD = N_("What was sent with /x is passed to nobody. /line or /veil names a subject to avoid.")

_latest = prepared(
    PromptRow.select()
    .where(PromptRow.game == GIVEN, PromptRow.kind.in_([GIVEN] * len(KINDS)))
    .order_by(PromptRow.number.desc())
    .limit(GIVEN)
)


def x(table: Table, said: Said) -> None:
    """Words sent with it never hold an X up. They are left out, since they may show who asked."""
    uow = table.uow
    card = prompt_of(uow, replied_to(uow, said))
    about = numbered(table, card.row.scene) if card and card.row.scene else card
    if isinstance(about, Scene) and about.row.game == table.game.id:
        raise_x(table, about)
    elif uow.private and len(_scenes(table)) > len(open_of(table, Scene)[:1]):
        WhichX.offer(table, Blank())
    else:
        raise_x(table)
    if said.words or said.media:
        uow.mail.enqueue(said.chat, said.topic, _(UNREAD), delivery_mode="silent").cause = 0


def _scenes(table: Table) -> list[Scene]:
    rows = table.uow.session.hold(PromptRow, _latest(table.game.id, *KINDS, RECENT_SCENES))
    return [scene for row in rows if isinstance(scene := load(table.uow, row), Scene)]


def raise_x(table: Table, about: Scene | None = None) -> None:
    """An X about a scene that is over pauses what is being played now."""
    anonymously(table, _("Done. Play is paused, and nobody is told who asked."))
    playing = {n for each in open_prompts(table) for n in (each.row.scene, each.number)}
    scenes = [about.number] if about and about.is_open() else sorted({0, *playing})
    state = XState(scenes, about.state.name if about else "")
    if not any(card.state == state for card in open_of(table, XCard)):
        card = XCard.create(table, state)
        card.row.topic = about.row.topic if about else card.row.topic
        table.journal.record("table", _("✋ Play was paused by an X."))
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
        now = Choice(_("Pause play now"), "now", partial(self._raise, None), style="danger")
        scenes = [
            Choice(s.title(), str(s.number), partial(self._raise, s)) for s in _scenes(self.table)
        ]
        lines: list[Text] = [
            _("Pause play now, or name the scene that it is about. Nobody is told who asked.")
        ]
        return Card(
            lines, [[now], *grid(scenes, 1), [done(_("Cancel"))]], self.table.seats.everyone
        )

    def _raise(self, about: Scene | None) -> None:
        self.erase()
        raise_x(self.table, about)


class XState(Struct):
    scenes: list[int]  # the prompts that it pauses
    about: str  # a scene's title
    lifted: bool = False


class XCard(SharedPrompt[XState]):
    kind = "x"
    State = XState

    def title(self) -> str:
        return _("✋ An X")

    def post(self, chat: int = 0, **details: object) -> Message:
        return super().post(chat, **details | {"delivery_mode": URGENT})

    def awaited(self) -> dict[int, Task]:
        return {} if self.state.lifted else {GM: Task.CHECK_IN}

    def card(self, page: Page) -> Card:
        if self.state.lifted:
            return Card([_("✋ The X has been heard. Play goes on.")])
        about = (
            " " + _("It is about “{scene}”.", scene=self.state.about) if self.state.about else ""
        )
        lines: list[Text] = [
            ["✋ ", bold(_("Someone has paused the scene.")), about],
            _("Nobody needs to explain. Skip, rewind or change what is happening, then carry on."),
        ]
        carry_on = Choice(_("Carry on"), "lift", self.cancel, who={GM})
        return Card(lines, [[carry_on, Choice(_("Lines and veils"), start="lines")]])

    def cancel(self) -> None:
        self.state.lifted = True
        _halt(self.table)
