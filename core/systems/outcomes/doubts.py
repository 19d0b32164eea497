"""Asking about whatever in a typed call could be read more than one way."""

from collections.abc import Callable
from functools import partial

from core.cards import Choice, Rows
from core.systems.asks import started, unknown_clock_rows
from core.systems.base import Table
from core.systems.outcomes import typed
from core.systems.outcomes.stakes import KINDS, SIGNS, Outcome, Sign, Stakes
from core.text import short


def _plan(table: Table, outcome: Outcome, name: str, size: int) -> None:
    if table.is_gm:
        outcome.link(started(table, name, size))
    else:
        outcome.planned = name, size


def ask(table: Table, stakes: Stakes, then: Callable[[], None]) -> tuple[str, Rows]:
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
    meant = typed.mended(outcome, words)
    yes = answer(short(f"Yes, {meant}", 30), lambda: typed.read_note(table, stakes, outcome, meant))
    return f"Does “{words}” mean “{meant}”?", [[yes], as_text]
