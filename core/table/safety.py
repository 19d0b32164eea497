"""The X, lines and veils. Who asked is never stored."""

from functools import partial

from msgspec import Struct

from core.cards import Card, Choice, Page, done, grid, opens
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import PromptRow
from core.table.commands import command
from core.table.events import Said
from core.table.hearing import replied_to
from core.table.prompts import Blank, Menu, Prompt, behind, load, numbered, open_of, open_prompts
from core.table.scenes import Scene
from core.table.table import Table
from core.text import Text, bold
from core.typed import limited, same

MOST_LIMITS = 50
RECENT_SCENES = 30


def _anonymously(table: Table, thanks: str) -> None:
    """Thank them if that is private, and go on as if nobody had spoken."""
    turn = table.turn
    if turn.private:
        turn.mail.owe(turn.chat, 0, thanks).cause = 0
    else:
        turn.mail.delete(turn.mail.owe(turn.chat, turn.topic, sent_id=turn.message or None))
    turn.person, turn.message = None, 0
    turn.chat, turn.topic = table.game.chat, table.topic


@command("x", "Pause the scene, without saying who asked", "game")
def x(table: Table, said: Said) -> None:
    card = behind(table.turn, replied_to(table.turn, said))
    about = numbered(table, card.row.scene) if card and card.row.scene else card
    if isinstance(about, Scene) and about.row.game == table.game.id:
        raise_x(table, about)
    elif table.turn.private and len(_scenes(table)) > len(open_of(table, Scene)[:1]):
        WhichX.offer(table, Blank())
    else:
        raise_x(table)


def _scenes(table: Table) -> list[Scene]:
    rows = table.turn.rows.find(PromptRow, game=table.game.id, kind=Scene.kind)
    found = (load(table.turn, row) for row in reversed(rows[-RECENT_SCENES:]))
    return [scene for scene in found if isinstance(scene, Scene)]


def raise_x(table: Table, about: Scene | None = None) -> None:
    """An X about a scene that is over pauses what is being played now."""
    _anonymously(table, "Done. Play is paused, and nobody is told who asked.")
    playing = {n for each in open_prompts(table) for n in (each.row.scene, each.number)}
    scenes = [about.number] if about and about.is_open() else sorted({0, *playing})
    state = Halt(scenes, about.state.title if about else "")
    if not any(card.state == state for card in open_of(table, XCard)):
        card = XCard.create(table, state)
        card.row.topic = about.row.topic if about else card.row.topic
        table.journal.record("table", "✋ Play was paused by an X.")
    _halt(table)


def _halt(table: Table) -> None:
    cards = [each for each in table.turn.prompts.values() if isinstance(each, XCard)]
    cards = [each for each in (*open_of(table, XCard), *cards) if not each.state.lifted]
    table.game.halts = sorted({scene for card in cards for scene in card.state.scenes})
    table.cards_stale = table.board_stale = True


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
        return Card(lines, [[now], *grid(scenes, 1), [done("Cancel")]], self.table.everyone)

    def _raise(self, about: Scene | None) -> None:
        self.erase()
        raise_x(self.table, about)


class Halt(Struct):
    scenes: list[int]
    about: str
    lifted: bool = False


class XCard(Prompt[Halt]):
    kind = "x"
    State = Halt

    def title(self) -> str:
        return "✋ An X"

    def awaited(self) -> dict[int, str]:
        return {} if self.state.lifted else {GM: "check in"}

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


def _limits(table: Table, kind: str) -> list[str]:
    return table.house.lines if kind == "line" else table.house.veils


def add_limit(table: Table, kind: str, words: str) -> None:
    limits, words = _limits(table, kind), limited(words, kind, 100)
    if len(limits) >= MOST_LIMITS:
        raise Refusal(f"A table holds {MOST_LIMITS} {kind}s. The GM can remove one in /lines.")
    _anonymously(table, f"Added, with no name. /lines lists the table's {kind}s.")
    if not same(words, limits):
        limits.append(words)
        limits.sort(key=str.casefold)  # so that the order says nothing of who came when
        table.turn.mail.owe(
            table.game.chat, table.topic, f"A {kind} has been added: {words}", game=table.game.id
        )


@command("veil", "Keep something off screen", "seat")
@command("line", "Keep something out of the game", "seat")
@command("lines", "Lines and veils: see them, or add one with no name", "game")
def lines(table: Table, said: Said) -> None:
    if said.command != "lines" and said.words:
        add_limit(table, said.command, said.words)
    else:
        Limits.offer(table, Blank())


class Limits(Menu[Blank]):
    kind = "limits"
    State = Blank

    def card(self, page: Page) -> Card:
        table = self.table
        match page:
            case ("add", "line" | "veil" as kind):
                return Card(
                    [f"What is the {kind}?"], who=table.everyone, on_reply=partial(self._add, kind)
                )
            case ("remove",):
                choices = [
                    Choice(
                        f"Remove: {words}",
                        f"{kind}.{words}",
                        partial(_limits(table, kind).remove, words),
                    )
                    for kind in ("line", "veil")
                    for words in _limits(table, kind)
                ]
                return Card(
                    ["Remove one only if the table agrees."], [*grid(choices, 1), [done()]], {GM}
                )
        text: list[Text] = [
            [bold("Lines"), " (never in the game): ", "; ".join(table.house.lines) or "none yet"],
            [bold("Veils"), " (only off screen): ", "; ".join(table.house.veils) or "none yet"],
        ]
        adds = [Choice("Add one in private", start="lines")]
        if self.turn.private:
            adds = [opens("Add a line", "add", "line"), opens("Add a veil", "add", "veil")]
        remove = [opens("Remove…", "remove", who={GM})] * (
            table.is_gm and bool(table.house.lines + table.house.veils)
        )
        return Card(text, [adds, [*remove, done("Close")]])

    def _add(self, kind: str, words: str) -> None:
        self.erase()
        add_limit(self.table, kind, words)
