"""The GM's menu for one outcome."""

from collections.abc import Callable
from functools import partial

from core.cards import Answer, Card, Choice, Page, back, done, grid, opens, setting, switch, ticked
from core.refusal import Refusal
from core.sheets import GM
from core.systems.base import Table
from core.systems.outcomes import typed
from core.systems.outcomes.stakes import (
    GRADES,
    KINDS,
    OUTCOME_LIMIT,
    SIGNS,
    WEIGHTS,
    Outcome,
    Stakes,
    say_outcome,
)
from core.text import short
from core.typed import limited, named


def outcome_page(table: Table, stakes: Stakes, outcome: Outcome, path: Page) -> Card | None:
    here = ("outcome", outcome.number)

    def menu(*rows: list[Choice], up: Page = here) -> Card:
        return Card([say_outcome(table, outcome)], [*rows, [back(*up), done()]], {GM})

    def ask(question: str, take: Callable[[str], None]) -> Card:
        return Card([question], who={GM}, on_reply=take)

    def rename(words: str) -> None:
        outcome.name = limited(words, "outcome", OUTCOME_LIMIT)

    def name_harm(words: str) -> None:
        outcome.harm_name, outcome.harm = named(words, "harm's name"), outcome.harm or 1

    def new_clock(words: str) -> None:
        typed.read_note(table, stakes, outcome, f"clock: {named(words)}")

    match path:
        case ():
            signs = [
                Choice(ticked(KINDS[sign], sign == outcome.sign), sign, partial(outcome.flip, sign))
                for sign in SIGNS
            ]
            flag = ("Automatic", "auto") if outcome.sign == "+" else ("Optional", "optional")
            remove = Choice("Remove", "drop", partial(stakes.drop, outcome), ("edit",))
            return menu(
                signs[:2],
                [signs[2], switch(flag[0], outcome, flag[1])],
                [opens("Harm", *here, "harm"), opens("Clock", *here, "clock")],
                [opens("Wording", *here, "texts"), opens("Merge", *here, "merge"), remove],
                up=("edit",),
            )
        case ("harm",):
            levels = [setting(str(n or "None"), outcome, "harm", n) for n in range(5)]
            return menu(levels, [opens("Name the harm…", *here, "harm", "name")])
        case ("harm", "name"):
            return ask("What is the harm called? Such as: cut hand", name_harm)
        case ("clock",):
            linked = outcome.danger or outcome.progress
            clocks = [
                Choice(ticked(name, n == linked), f"link.{n}", partial(outcome.link, n))
                for n, name in (table.clocks.names() | {0: "No clock"}).items()
            ]
            weights = [setting(word.title(), outcome, "weight", n) for n, word in WEIGHTS.items()]
            return menu(weights, *grid([*clocks, opens("New clock…", *here, "clock", "new")], 2))
        case ("clock", "new"):
            return ask("What is the clock called?", new_clock)
        case ("texts",):
            texts = [opens(f"On {GRADES[g].lower()}…", *here, "text", g) for g in (2, 1, 0)]
            return menu(*grid([opens("Rename…", *here, "name"), *texts], 2))
        case ("name",):
            return ask(f"What should “{outcome.name}” be called?", rename)
        case ("text", 0 | 1 | 2 as grade):
            question = f"“{outcome.name}”: what happens on a {GRADES[grade].lower()}?"
            return ask(question, partial(typed.write_text, outcome, grade))
        case ("merge",):
            others = [
                Choice(
                    f"With: {each.name}",
                    f"merge.{each.number}",
                    partial(merge, stakes, outcome, each),
                )
                for each in stakes.outcomes
                if each is not outcome
            ]
            return menu(*grid(others, 1))
    return None


def merge(stakes: Stakes, kept: Outcome, other: Outcome) -> Answer:
    """Two stakes that depend on each other share one die."""
    for ours, theirs in ((kept.danger, other.danger), (kept.progress, other.progress)):
        if ours and theirs and ours != theirs:
            raise Refusal("Each ticks a different clock. Take the clock off one, then merge.")
    if other.harm > kept.harm:
        kept.harm, kept.harm_name = other.harm, other.harm_name or other.name
    kept.name = short(f"{kept.name} / {other.name}", OUTCOME_LIMIT)
    kept.sign = kept.sign if kept.sign == other.sign else "="
    kept.danger, kept.progress = kept.danger or other.danger, kept.progress or other.progress
    kept.weight, kept.texts = kept.weight or other.weight, other.texts | kept.texts
    kept.auto = kept.wanted = kept.optional = kept.refused = False
    stakes.drop(other)
    return Answer("Merged. Say what each result means.", ("outcome", kept.number, "texts"))
