"""/scene and /next, in the group or prepared in private."""

from functools import partial

from msgspec import Struct

from core.cards import CLOSE, Card, Choice, Page, done, grid, opens, ticked
from core.refusal import Refusal
from core.sheets import GM
from core.table import scenes
from core.table.addressing import addressed
from core.table.commands import command
from core.table.events import Said
from core.table.hearing import replied_to
from core.table.prompts import Menu, behind, make_room, open_of
from core.table.scenes import Prose, Scene
from core.table.table import Table
from core.table.when import one_moment, say_when
from core.text import Text, bold, plain, short
from core.timing.durations import DAY, HOUR, say_duration


def _read(table: Table, said: Said) -> tuple[list[int], Prose | None, str]:
    """The cast, the prose and its title. A reply to the GM's own post takes that as the prose."""
    named = addressed(table, said.text, bare_names=False)
    named.require_known()
    text, source, title = named.rest, said, ""
    own = said.reply and said.reply.sender and said.reply.sender.id == table.turn.user
    if said.reply and own and not said.photo and len(named.words) <= 48:
        text, source, title = said.reply.text, said.reply, named.words.replace("\n", " ")
    if not plain(text).strip() and not source.photo:
        return named.seats, None, ""
    return named.seats, Prose(text, source.photo, source.message * (said.chat < 0)), title


@command("scene", "Set a scene", "gm")
def scene(table: Table, said: Said) -> None:
    cast, prose, title = _read(table, said)
    if prose is None:
        SceneMenu.offer(table, Casting(cast))
    else:
        _begin(table, cast, prose, title)


def _begin(table: Table, cast: list[int], prose: Prose, title: str) -> None:
    if table.turn.private:
        make_room(table)
        Draft.offer(table, Prepared(cast, prose, title))
    else:
        scenes.start(table, cast, prose, title)


class Casting(Struct):
    cast: list[int]


class SceneMenu(Menu[Casting]):
    kind = "new scene"
    State = Casting

    def card(self, page: Page) -> Card:
        table, cast = self.table, self.state.cast
        if page == ("write",):
            return Card(
                ["Write the scene. A picture is welcome."], who={GM}, on_reply=self._written
            )

        def toggle(seat: int) -> None:
            self.state.cast = sorted(set(cast) ^ {seat})

        players = [
            Choice(
                ticked(table.name(seat), seat in cast),
                f"{seat}.{seat in cast}",
                partial(toggle, seat),
            )
            for seat in table.players
        ]
        private = [Choice("Prepare in private", start="scene")] * (not self.turn.private)
        drafts = [
            Choice(f"📝 {draft.title()}", f"draft.{draft.number}", partial(self._open, draft))
            for draft in (open_of(table, Draft) if self.turn.private and table.is_gm else [])
        ]
        write = Choice("Write the scene", to=("write",), style="primary")
        rows = [[write], *grid(players, 3), *grid(drafts, 1), [*private, done("Cancel")]]
        whom = table.names(cast) or "everyone. Tap names for part of the party"
        return Card([f"A new scene, for {whom}."], rows, {GM})

    def _open(self, draft: "Draft") -> None:
        self.erase()
        draft.show()

    def _written(self, words: str) -> None:
        assert self.turn.said
        cast, prose, title = _read(self.table, self.turn.said)
        if prose is None:
            raise Refusal("A scene needs some words or a photo.")
        self.erase()
        _begin(self.table, cast or self.state.cast, prose, title)


class Prepared(Struct):
    cast: list[int]
    prose: Prose
    title: str


class Draft(Menu[Prepared]):
    """A scene that only the GM has seen."""

    kind = "draft"
    lasting = True
    State = Prepared

    def title(self) -> str:
        return self.state.title or self.state.prose.title

    def is_open(self) -> bool:
        return True

    def card(self, page: Page) -> Card | None:
        table, now = self.table, self.turn.now
        if not (self.turn.private and table.is_gm):
            return None
        if page == ("when",):
            question = "When shall I post it? Such as: tomorrow 9am, in 36h"
            return Card(
                [question], who={GM}, on_reply=lambda w: self._schedule(one_moment(table, w))
            )
        due = table.timers.due("post", self.number)
        lines: list[Text] = [
            bold(f"For {table.names(self.state.cast) or 'everyone'} in {table.game.title}"),
            short(plain(self.state.prose.text), 600),
            "🖼 With its picture" * bool(self.state.prose.photo),
            f"Scheduled for {say_when(table, due)}"
            if due
            else "Kept until you post it. /scene lists it.",
        ]
        spans = [
            Choice(
                f"In {say_duration(span)}", f"in.{span:.0f}", partial(self._schedule, now + span)
            )
            for span in (12 * HOUR, DAY)
        ]
        hold = Choice("Unschedule", "hold", partial(table.timers.clear, "post", self.number))
        rows = [
            [Choice("Post now", "post", self.lapse, style="primary")],
            [*spans, opens("Schedule…", "when")],
            [*[hold] * bool(due), Choice("Discard", "discard", self.cancel), done("Keep")],
        ]
        return Card(lines, rows, {GM})

    def _schedule(self, at: float) -> str:
        self.table.timers.set("post", self.number, at)
        return f"I'll post it on {say_when(self.table, at)}."

    def cancel(self) -> None:
        self.table.timers.clear("post", self.number)
        self.erase()

    def lapse(self) -> None:
        self.table.timers.clear("post", self.number)
        for copy in self.live:
            self.turn.mail.owe(copy.chat, 0, f"Posted: {self.title()}", manner="silent")
        self.erase()
        scenes.start(self.table, self.state.cast, self.state.prose, self.state.title)

    def edited(self, said: Said) -> None:
        cast, prose, title = _read(self.table, said)
        if prose:
            self.state = Prepared(cast, prose, title)
            self.touch()


@command("next", "Start the scene's next round", "gm")
def next_round(table: Table, said: Said) -> None:
    called, prose, title = _read(table, said)
    candidates = open_of(table, Scene)
    if not candidates and prose:
        _begin(table, called, prose, title)
        return
    if not candidates:
        scenes.mark_narrated(table, {0})
        table.turn.reply(
            "Any results are marked as narrated. No scene is open: set one with /scene."
        )
        return
    card = behind(table.turn, replied_to(table.turn, said))
    for fits in (
        lambda scene: card and scene.number in (card.number, card.row.scene),
        lambda scene: scene.row.topic == table.topic,
        lambda scene: set(called) <= set(scene.cast),
    ):
        candidates = [scene for scene in candidates if fits(scene)] or candidates
    if len(candidates) == 1:
        _advance(candidates[0], Round(called, prose))
    else:
        WhichScene.offer(table, Round(called, prose))


class Round(Struct):
    called: list[int]
    prose: Prose | None


def _advance(scene: Scene, wanted: Round) -> None:
    if scene.halted:
        raise Refusal("That scene is paused by an X. Tap Carry on under the X first.")
    scene.move(partial(scene.next_round, wanted.called, wanted.prose))


class WhichScene(Menu[Round]):
    kind = "which scene"
    State = Round

    def card(self, page: Page) -> Card:
        choices = [
            Choice(
                scene.title(), f"scene.{scene.number}", partial(_advance, scene, self.state), CLOSE
            )
            for scene in open_of(self.table, Scene)
        ]
        return Card(["Which scene goes on?"], [*grid(choices, 1), [done("Cancel")]], {GM})
