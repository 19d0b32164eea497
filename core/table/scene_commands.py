"""/scene and /next, in the group or prepared in private."""

from functools import partial

from msgspec import Struct

from core.cards import CLOSE, Card, Choice, Page, done, grid, ticked
from core.refusal import Refusal
from core.sheets import GM
from core.table import scenes
from core.table.answers import replied_to
from core.table.commands import command
from core.table.drafts import Draft, Prepared
from core.table.events import Said
from core.table.prompts import Menu, behind, make_room, open_of
from core.table.prose import Prose, read_prose
from core.table.scenes import Scene
from core.table.table import Table


@command("scene", "Set a scene", "gm")
def scene(table: Table, said: Said) -> None:
    cast, prose, title = read_prose(table, said)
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

    def _open(self, draft: Draft) -> None:
        self.erase()
        draft.show()

    def _written(self, words: str) -> None:
        assert self.turn.said
        cast, prose, title = read_prose(self.table, self.turn.said)
        if prose is None:
            raise Refusal("A scene needs some words or a photo.")
        self.erase()
        _begin(self.table, cast or self.state.cast, prose, title)


@command("next", "Start the scene's next round", "gm")
def next_round(table: Table, said: Said) -> None:
    called, prose, title = read_prose(table, said)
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
