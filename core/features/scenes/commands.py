"""/scene and /next, in the group or prepared in private."""

from functools import partial

from msgspec import Struct

from core.cards import CLOSE, Card, Choice, Keyboard, Page, done, grid, ticked
from core.engine.commands import tables_here
from core.engine.events import Said
from core.engine.prompts import Menu, make_room, open_of, open_prompts, prompt_of
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.scenes import scenes
from core.features.scenes.answers import replied_to
from core.features.scenes.drafts import Draft, DraftState
from core.features.scenes.prose import Prose, prose_of, read_prose
from core.features.scenes.scenes import Scene
from core.features.seats import chats
from core.i18n import _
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
        Draft.offer(table, DraftState(cast, prose, title))
    else:
        scenes.start(table, cast, prose, title)


def continued(uow: UnitOfWork, said: Said) -> bool:
    """Add a message to its scene or draft, if it is a later part of a long text or an album."""
    for table in uow.my_tables() if uow.private else tables_here(uow):
        for prompt in reversed(open_prompts(table)) if table.actor.is_gm else ():
            if (
                isinstance(prompt, Scene | Draft)
                and prompt.split
                and prompt.split.goes_on_in(table, said)
            ):
                prompt.move(partial(prompt.add_part, prose_of(table, said, said.text)))
                return True
    return False


class Casting(Struct):
    """The players picked for a scene that is yet to be written."""

    cast: list[int]


def pick_players(table: Table, cast: list[int]) -> Keyboard:
    """A button for each player, which adds them to the list or takes them off it."""

    def toggle(seat: int) -> None:
        cast[:] = sorted(set(cast) ^ {seat})

    players = [
        Choice(
            ticked(table.seats.name(seat), seat in cast),
            f"{seat}.{seat in cast}",
            partial(toggle, seat),
        )
        for seat in table.seats.players
    ]
    return grid(players, 3)


class SceneMenu(Menu[Casting]):
    kind = "new scene"
    State = Casting

    def card(self, page: Page) -> Card:
        table, cast = self.table, self.state.cast
        if page == ("write",):
            question = _("Write the scene. A picture is welcome.")
            return Card([question], who={GM}, on_reply=self._written, takes_media=True)

        private = [Choice(_("Prepare in private"), start="scene")] * (not self.uow.private)
        drafts = [
            Choice(f"📝 {draft.title()}", f"draft.{draft.number}", partial(self._open, draft))
            for draft in (open_of(table, Draft) if self.uow.private and table.actor.is_gm else [])
        ]
        write = Choice(_("Write the scene"), to=("write",), style="primary")
        rows = [
            [write],
            *pick_players(table, cast),
            *grid(drafts, 1),
            [*private, done(_("Cancel"))],
        ]
        if cast:
            return Card([_("A new scene, for {names}.", names=table.seats.names(cast))], rows, {GM})
        return Card([_("A new scene, for everyone. Tap names for part of the party.")], rows, {GM})

    def _open(self, draft: Draft) -> None:
        self.erase()
        draft.copies.show()

    def _written(self, words: str) -> None:
        assert self.uow.said
        cast, prose, title = read_prose(self.table, self.uow.said)
        if prose is None:
            raise Refusal(_("A scene needs some words or an attachment."))
        self.erase()
        _begin(self.table, sorted({*cast, *self.state.cast}), prose, title)


def next_round(table: Table, said: Said) -> None:
    called, prose, title = read_prose(table, said)
    candidates, replied = open_of(table, Scene), replied_to(table.uow, said)
    if prose and replied and prose.message == replied.sent_id:
        prose = None  # that post is in the story already
    if not candidates and prose:
        _begin(table, called, prose, title)
        return
    if not candidates:
        scenes.mark_narrated(table, 0)
        table.uow.reply(
            _("Any results are marked as narrated. No scene is open: set one with /scene.")
        )
        return
    card = prompt_of(table.uow, replied)
    for fits in (
        lambda scene: card and scene.number in (card.number, card.row.scene),
        lambda scene: scene.row.topic == table.topic,
        lambda scene: scene.includes(called),
    ):
        candidates = [scene for scene in candidates if fits(scene)] or candidates
    wanted = Round(called, prose, 0 if prose and prose.message == said.message else said.message)
    if len(candidates) == 1:
        _advance(candidates[0], wanted)
    else:
        WhichScene.offer(table, wanted)


class Round(Struct):
    """What /next asked for."""

    called: list[int]
    prose: Prose | None
    bare: int = 0  # its message, if that holds no prose


def _advance(scene: Scene, wanted: Round) -> None:
    if scene.halted:
        raise Refusal(_("That scene is paused by an X. Tap Carry on under the X first."))
    scene.move(partial(scene.next_round, wanted.called, wanted.prose))
    if wanted.bare and chats.may_tidy(scene, scene.uow.chat):
        scene.uow.mail.remove_theirs(scene.uow.chat, wanted.bare)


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
        return Card([_("Which scene goes on?")], [*grid(choices, 1), [done(_("Cancel"))]], {GM})
