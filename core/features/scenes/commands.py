"""/scene and /next, in the group or prepared in private."""

from functools import partial

from msgspec import Struct

from core.cards import CLOSE, Card, Choice, Page, done, grid, ticked
from core.engine.events import Said
from core.engine.prompts import Menu, make_room, open_of, prompt_of
from core.engine.table import Table
from core.features.scenes import scenes
from core.features.scenes.answers import replied_to
from core.features.scenes.drafts import Draft, Prepared
from core.features.scenes.prose import Prose, read_prose
from core.features.scenes.scenes import Scene
from core.refusal import Refusal
from core.sheets import GM


def scene(table: Table, said: Said) -> None:
    cast, prose, title = read_prose(table, said)
    if prose is None:
        SceneMenu.offer(table, Casting(cast))
    else:
        _begin(table, cast, prose, title)


def _begin(table: Table, cast: list[int], prose: Prose, title: str) -> None:
    if table.uow.private:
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
                ticked(table.seats.name(seat), seat in cast),
                f"{seat}.{seat in cast}",
                partial(toggle, seat),
            )
            for seat in table.seats.players
        ]
        private = [Choice("Prepare in private", start="scene")] * (not self.uow.private)
        drafts = [
            Choice(f"📝 {draft.title()}", f"draft.{draft.number}", partial(self._open, draft))
            for draft in (open_of(table, Draft) if self.uow.private and table.actor.is_gm else [])
        ]
        write = Choice("Write the scene", to=("write",), style="primary")
        rows = [[write], *grid(players, 3), *grid(drafts, 1), [*private, done("Cancel")]]
        whom = table.seats.names(cast) or "everyone. Tap names for part of the party"
        return Card([f"A new scene, for {whom}."], rows, {GM})

    def _open(self, draft: Draft) -> None:
        self.erase()
        draft.copies.show()

    def _written(self, words: str) -> None:
        assert self.uow.said
        cast, prose, title = read_prose(self.table, self.uow.said)
        if prose is None:
            raise Refusal("A scene needs some words or a photo.")
        self.erase()
        _begin(self.table, cast or self.state.cast, prose, title)


def next_round(table: Table, said: Said) -> None:
    called, prose, title = read_prose(table, said)
    candidates = open_of(table, Scene)
    if not candidates and prose:
        _begin(table, called, prose, title)
        return
    if not candidates:
        scenes.mark_narrated(table, {0})
        table.uow.reply(
            "Any results are marked as narrated. No scene is open: set one with /scene."
        )
        return
    card = prompt_of(table.uow, replied_to(table.uow, said))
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
