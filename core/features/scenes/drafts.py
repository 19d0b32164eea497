"""Scenes that the GM prepares in private, to post now or later."""

from functools import partial

from msgspec import Struct

from core.cards import Card, Choice, Page, done, opens
from core.engine.events import Said
from core.engine.prompts import Menu
from core.engine.when import one_moment, say_when
from core.features.dice import inline
from core.features.scenes import scenes
from core.features.scenes.prose import Prose, Split, read_prose, scene_name
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.text import Text, bold, excerpt, joined, plain
from core.timing.durations import DAY, HOUR, say_duration

PREVIEW = 600  # characters
MOST_PARTS = 10


class DraftState(Struct, omit_defaults=True):
    cast: list[int]
    prose: Prose
    title: str
    parts: list[Prose] = []  # the rest of a long text or an album


class Draft(Menu[DraftState]):
    """A scene that only the GM has seen."""

    kind = "draft"
    lasting = True
    State = DraftState

    def title(self) -> str:
        return scene_name(self.state.title or self.state.prose.title)

    def is_open(self) -> bool:
        return True

    @property
    def all_prose(self) -> list[Prose]:
        return [self.state.prose, *self.state.parts]

    @property
    def split(self) -> Split | None:
        return self.all_prose[-1].split

    def add_part(self, prose: Prose) -> None:
        if len(self.all_prose) >= MOST_PARTS:
            why = _(
                "A scene takes up to {most} messages. Send the rest with /next.", most=MOST_PARTS
            )
            raise Refusal(why)
        self.state.parts.append(prose)

    def card(self, page: Page) -> Card | None:
        table, now, game = self.table, self.uow.now, self.table.game.title
        if not (self.uow.private and table.actor.is_gm):
            return None
        if page == ("when",):
            question = _("When shall I post it? Such as: tomorrow 9am, in 36h")
            return Card(
                [question], who={GM}, on_reply=lambda w: self._schedule(one_moment(table, w))
            )
        due, names = table.timers.due("post", self.number), table.seats.names(self.state.cast)
        text = joined("\n", (prose.text for prose in self.all_prose))
        size = len(plain(text).rstrip())
        lines: list[Text] = [
            bold(
                _("For {names} in {game}", names=names, game=game)
                if names
                else _("For everyone in {game}", game=game)
            ),
            [excerpt(text, 0, PREVIEW - 100), "…", excerpt(text, size - 100, size)]
            if size > PREVIEW
            else excerpt(text, 0, size).parts,
            " · ".join(prose.media.label for prose in self.all_prose if prose.media),
            _("Scheduled for {when}", when=say_when(table, due))
            if due
            else _("Kept until you post it. /scene lists it."),
        ]
        spans = [
            Choice(
                _("In {duration}", duration=say_duration(span)),
                f"in.{span:.0f}",
                partial(self._schedule, now + span),
            )
            for span in (12 * HOUR, DAY)
        ]
        hold = Choice(_("Unschedule"), "hold", partial(table.timers.clear, "post", self.number))
        rows = [
            [Choice(_("Post now"), "post", self.on_timeout, style="primary")],
            [*spans, opens(_("Schedule…"), "when")],
            [*[hold] * bool(due), Choice(_("Discard"), "discard", self.cancel), done(_("Keep"))],
        ]
        return Card(lines, rows, {GM})

    def _schedule(self, at: float) -> str:
        self.table.timers.set("post", self.number, at)
        return _("I'll post it on {when}.", when=say_when(self.table, at))

    def cancel(self) -> None:
        self.table.timers.clear("post", self.number)
        self.erase()

    def on_timeout(self) -> None:
        state, posted = self.state, _("Posted: {title}", title=self.title())
        for copy in self.copies.live:
            self.uow.mail.enqueue(copy.chat, 0, posted, delivery_mode="silent")
        self.cancel()
        scene = scenes.start(self.table, state.cast, state.prose, state.title)
        for part in state.parts:
            scene.add_part(part)
        scene.state.split = None

    def edited(self, said: Said) -> None:
        cast, prose, title = read_prose(self.table, said)
        if prose:
            prose.text = inline.edited(self.table, self.state.prose.text, prose.text)
            cast = cast if said.command else cast or self.state.cast
            self.state = DraftState(cast, prose, title, self.state.parts)
            self.touch()
