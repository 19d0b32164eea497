"""/away and /back: nobody waits on, or nudges, someone who is away."""

import re
from contextlib import suppress
from functools import partial
from math import inf

from msgspec import Struct

from core.cards import CLOSE, Card, Choice, Page, done, grid, opens
from core.refusal import Refusal
from core.table import nudges, seating
from core.table.commands import command, run
from core.table.events import Said
from core.table.prompts import Menu
from core.table.turn import Turn
from core.timing.durations import DAY, WEEK, say_duration
from core.timing.moments import read_moment, say_moment


def _zone(turn: Turn) -> str:
    return turn.me.zone or next((table.house.zone for table in turn.my_tables()), "")


def set_away(turn: Turn, until: float) -> None:
    person = turn.me
    person.away_until = until
    for table in turn.my_tables():
        seating.expect_back(table, table.require_seat(), person)
        table.board_stale = table.cards_stale = True
        if not until:
            nudges.start_over(table, table.hats)
    if not until:
        turn.reply(f"Welcome back, {person.name}. /recap catches you up.")
        return
    when = "further notice" if until == inf else say_moment(until, _zone(turn))
    if turn.now + 26 * WEEK < until < inf:
        when += f", which is {(until - turn.now) // WEEK:.0f} weeks off"
    turn.reply(f"{person.name} is away until {when}. Scenes won't wait. /back ends it sooner.")


def _read(turn: Turn, words: str) -> list[float]:
    words = re.sub(r"(?i)^(for |over )?(this |the )?weekend\b", "monday", words)
    words = re.sub(r"(?i)^back (on )?", "", words)
    with suppress(Refusal):
        return read_moment(words, turn.now, _zone(turn))
    return read_moment(re.split(r",| \(| - ", words)[0], turn.now, _zone(turn))  # less its reason


class Meanings(Struct):
    moments: list[float] = []


@command("away", "Let play go on without you for a while", "nothing")
def away(turn: Turn, said: Said) -> None:
    if said.words.startswith("@"):
        raise Refusal("Each person sends their own /away. A GM can Skip someone, under More.")
    moments = _read(turn, said.words) if said.words else []
    if len(moments) == 1:
        set_away(turn, moments[0])
    else:
        Away.offer(turn, Meanings(moments))


@command("back", "You are back", "nothing")
def come_back(turn: Turn, said: Said) -> None:
    if turn.me.away_until <= turn.now:
        raise Refusal("You aren't marked as away. /recap catches you up.")
    set_away(turn, 0)


class Away(Menu[Meanings]):
    kind = "away"
    State = Meanings

    def card(self, page: Page) -> Card:
        turn = self.turn
        if page == ("typed",):
            return Card(["Until when? Such as: friday, 14 March, 10d"], on_reply=self._typed)
        moments = {say_moment(at, _zone(turn)): at for at in self.state.moments}
        spans = {say_duration(span): turn.now + span for span in (DAY, 3 * DAY, WEEK)}
        choices = [
            Choice(label, label, partial(set_away, turn, until), CLOSE)
            for label, until in (moments or spans | {"Until I'm back": inf}).items()
        ]
        question = "Which do you mean?" if moments else "Away for how long?"
        last = [opens("Another time…", "typed"), done("Cancel")]
        return Card([question], [*grid(choices, 1 if moments else 2), last])

    def _typed(self, words: str) -> None:
        self.erase()
        run(self.turn, "away", words)
