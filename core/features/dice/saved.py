"""/macro: rolls that a character keeps by name, for /r axe."""

import re
from functools import partial
from itertools import pairwise, takewhile

from core.cards import MAIN, Answer, Card, Choice, Page, back, done, grid, opens
from core.engine.commands import shortcut
from core.engine.events import Said
from core.engine.prompts import Blank, Menu
from core.engine.table import Table
from core.features.dice.formulas import saved_rolls, with_values
from core.i18n import _
from core.keywords import spelt
from core.notation.labels import spelled
from core.notation.tokens import OPERATORS, Kind, in_english, tokenize
from core.refusal import Refusal
from core.sheets import MOST_ROLLS
from core.store import profiles
from core.text import bold, joined, short
from core.typed import leading, limited, named, same, spoilers

_NAME_FIRST = re.compile(r"([^\d:=]+?(?= ?[:=])|[^\s:=]+)[\s:=]*(.*)", re.S)


def macro(table: Table, said: Said) -> None:
    verb, name = leading(said.words, spelt("sheet", "remove", "delete"))
    if verb:
        if name:
            _remove(table, name)
        SavedRolls.offer(table, Blank(), MAIN if name else ("remove",))
        return
    if said.words.lower() not in ("", *spelt("sheet", "list")):
        _save(table, said.words, said)
    SavedRolls.offer(table, Blank())


def _editable(table: Table) -> dict[str, str]:
    table.cards_stale = True
    return profiles.edit(table.uow.session, table.game.id, table.actor.require_seat().number).rolls


def _save(table: Table, words: str, said: Said | None) -> None:
    typed = _NAME_FIRST.fullmatch(words)
    if not (typed and typed[2]) or any(t.kind is not Kind.WORD for t in tokenize(typed[1])):
        raise Refusal(_("Give a name and then its dice, such as: axe d20+5 to hit, d8+3"))
    if said and spoilers(said.text):
        raise Refusal(_("A saved roll can't cover a spoiler. Send it without one."))
    more = "" if re.match("[^:=]*[:=]", words[: typed.start(2)]) else _rest_of_name(typed[2])
    name = named(f"{typed[1]} {more}")
    formula = limited(typed[2].removeprefix(more).replace("\n", "; "), _("Dice"))
    with_values(table, formula)
    rolls = _editable(table)
    rolls.pop(same(name, rolls) or "", None)
    if len(rolls) >= MOST_ROLLS:
        raise Refusal(_("You can save {most} rolls. Remove one with /macro.", most=MOST_ROLLS))
    rolls[name] = in_english(formula)  # it must mean the same if the language changes


def _rest_of_name(words: str) -> str:
    """The “axe” of “great axe d12”, but not the “Str” of “axe Str+d6”."""
    pairs = pairwise(tokenize(words))
    plain = takewhile(lambda p: p[0].kind is Kind.WORD and p[1].kind not in OPERATORS, pairs)
    return spelled([token for token, _next in plain])


def _remove(table: Table, words: str) -> None:
    rolls = _editable(table)
    if not rolls.pop(same(words, rolls) or "", None):
        raise Refusal(_("No saved roll is called “{name}”. See /macro.", name=short(words, 40)))


class SavedRolls(Menu[Blank]):
    kind = "saved rolls"
    State = Blank
    follows_game = True

    def card(self, page: Page) -> Card:
        table = self.table
        if page == ("new",):
            question = _("Give a name and then its dice, such as: axe d20+5 to hit, d8+3")
            return Card([question], on_reply=self._answered)
        rolls = saved_rolls(table)
        lines = [joined(": ", [bold(name), formula]) for name, formula in rolls.items()]
        if page == ("remove",) and rolls:
            names = (Choice(name, name, partial(_remove, table, name), MAIN) for name in rolls)
            return Card([*lines, _("Remove which?")], [*grid(names, 2), [back()]])
        hint = _("Tap one to roll it, or send /r and its name.") if rolls else _("No saved rolls.")
        remove = [opens(_("Remove…"), "remove")] * bool(rolls)
        return Card(
            [*lines, hint],
            [
                *grid((shortcut(f"🎲 {name}", table, "roll", name) for name in rolls), 2),
                [opens(_("New…"), "new"), *remove, done(_("Close"))],
            ],
        )

    def _answered(self, words: str) -> Answer:
        _save(self.table, words, self.uow.said)
        return Answer(to=MAIN)

    def edited(self, said: Said) -> None:
        if said.command == "macro":
            self.erase()
            macro(self.table, said)
