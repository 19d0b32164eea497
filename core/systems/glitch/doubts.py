"""Asking about whatever in a typed call could be read more than one way."""

from collections.abc import Callable
from functools import partial

from core.cards import Choice, Keyboard
from core.systems.asks import unknown_clock_rows
from core.systems.glitch import typed
from core.systems.glitch.bargain import Bargain
from core.text import short


def ask(bargain: Bargain) -> tuple[str, Keyboard]:
    """The question about the first doubt, and its answers."""
    stakes = bargain.stakes
    doubt = stakes.doubts[0]
    words = doubt.words

    def settle(mend: Callable[[], object] | None) -> None:
        stakes.doubts.remove(doubt)
        if mend:
            mend()

    def answer(label: str, mend: Callable[[], object] | None = None) -> Choice:
        return Choice(short(label, 30), f"{label}.{words}", partial(settle, mend))

    def take(note: str) -> None:
        if doubt.in_prose:
            rest = stakes.description.replace(words, "", 1)
            stakes.description = " ".join(rest.split()).strip(" ,;")
        typed.read_note(bargain, note)

    readings = [answer(note[0].upper() + note[1:], partial(take, note)) for note in doubt.readings]
    if doubt.in_prose:
        return doubt.question, [readings, [answer("Just description")]]
    neither = [
        answer("Keep as text", partial(typed.describe, bargain, f"({words})")),
        answer("Leave it out"),
    ]
    if doubt.question:
        return doubt.question, [readings, neither]
    rows = unknown_clock_rows(
        bargain.table,
        words,
        lambda clock: settle(partial(bargain.link, clock)),
        lambda size: settle(partial(bargain.plan, words, size)),
    )
    return f"No clock is called “{words}”. Start it, with how many segments?", [*rows, neither]
