"""Asking about whatever in a typed call could be read more than one way."""

from collections.abc import Callable
from functools import partial
from typing import cast

from core.cards import Choice, Keyboard
from core.systems.asks import started, unknown_clock_rows
from core.systems.base import Table
from core.systems.outcomes import typed
from core.systems.outcomes.stakes import KINDS, SIGNS, Outcome, Sign, Stakes
from core.typed import take_notes


def _plan(table: Table, outcome: Outcome, name: str, size: int) -> None:
    if table.actor.is_gm:
        outcome.link(started(table, name, size))
    else:
        outcome.planned = name, size


def ask(table: Table, stakes: Stakes, then: Callable[[], None]) -> tuple[str, Keyboard]:
    """The question about the first doubt, and its answers."""
    doubt = stakes.doubts[0]
    outcome = stakes.outcome(doubt.outcome)
    words = doubt.words

    def settle(mend: Callable[[], object]) -> None:
        stakes.doubts.remove(doubt)
        mend()
        then()

    def answer(label: str, mend: Callable[[], object]) -> Choice:
        return Choice(label, f"{label}.{doubt.outcome}.{words}", partial(settle, mend))

    def keep() -> None:
        if outcome:
            outcome.name += f" ({words})"
        else:
            typed.describe(stakes, words)

    as_text = [answer("Keep as text", keep)]
    if doubt.about == "line":
        signs: tuple[Sign, ...] = ("+", "-")
        outcomes = [
            answer(
                f"{SIGNS[sign]} {KINDS[sign]}",
                partial(typed.read_outcome, table, stakes, sign, words),
            )
            for sign in signs
        ]
        question = f"Is “{words}” an outcome? Each one adds a die."
        return question, [outcomes, [answer("Just description", keep)]]
    if doubt.about == "number":
        sign = cast(Sign, words[0])
        dice = answer("Bonus dice", partial(typed.read_line, table, stakes, doubt.meant))
        one = answer(KINDS[sign], partial(typed.read_outcome, table, stakes, sign, words[1:]))
        return f"Is “{words}” bonus dice, or an outcome?", [[dice, one]]
    if doubt.about == "harm" and outcome:
        levels = [answer(f"Harm {n}", partial(setattr, outcome, "harm", n)) for n in range(1, 5)]
        return f"Harm runs from 1 to 4. Which is “{words}”?", [levels, as_text]
    if doubt.about == "clock" and outcome:
        rows = unknown_clock_rows(
            table,
            words,
            lambda clock: settle(partial(outcome.link, clock)),
            lambda size: settle(partial(_plan, table, outcome, words, size)),
        )
        return f"No clock is called “{words}”. Start it, with how many segments?", [*rows, as_text]
    meant = doubt.meant
    read = partial(take_notes, f"({meant})", partial(typed.read_note, table, stakes, outcome))
    question = "Is “{0}” a note for the roll?" if meant == words else "Does “{0}” mean “{1}”?"
    return question.format(words, meant), [[answer(f"Yes, {meant}", read)], as_text]
