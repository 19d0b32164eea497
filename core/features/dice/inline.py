"""Dice in prose, as in "I swing [[d20+4]]". Each is rolled once, and its result takes its place.

What takes its place is a Mark with no style whose value is the formula, so an edit can find it.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from msgspec import Struct

from core import notation
from core.cards import Card, Page, done
from core.engine.prompts import Menu
from core.engine.table import Table
from core.features.dice import formulas
from core.i18n import _
from core.notation import Roll, limits
from core.refusal import Refusal
from core.text import Mark, Text, bold, excerpt, joined, mark, plain, short
from core.typed import spoilers, tidy

ROOM = 40  # characters for one result's faces
_INLINE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])++)\]\]")


def roll(table: Table, text: Mark, echo: bool = True) -> Mark:
    """The text with its dice rolled. What can't be stays as typed, and its author is told why.

    With `echo`, a text that stands in the group as its author sent it gets the results in reply.
    """
    taken: list[Roll] = []
    results: list[Text] = []
    problems: list[Text] = []

    def rolled(formula: str, typed: Mark) -> Text:
        cover = "spoiler" if spoilers(typed) else ""
        try:
            rolls = formulas.read([table], formula)
            limits.check([*taken, *rolls])
            if formulas.meant_hidden(rolls):
                raise Refusal(_("Everyone sees a roll in the story."))
        except Refusal as why:
            problems.append(mark(cover, f"[[{short(formula, 40)}]] {why}"))
            return typed
        taken.extend(rolls)
        shown = (notation.show([each], room=ROOM) for each in notation.roll(rolls, table.dice))
        results.append(mark(cover, joined("; ", [joined(" ", lines) for lines in shown])))
        return ["⟦", results[-1], "⟧"]

    text = _replaced(text, rolled)
    if results and echo and not table.uow.private:
        name = bold(table.seats.name(table.actor.number))
        table.uow.reply_to_all([name, " · ", joined("\n", results)])
    if problems:
        advice = _("Your words stand, but that wasn't rolled. Send it with /roll.")
        _tell(table, joined("\n", [*problems[:3], advice]))
    return text


def edited(table: Table, before: Mark, text: Mark) -> Mark:
    """An edited text, with the results that it had. Those cut out of it move to its end."""
    had, new = list(_replacements(before)), []

    def kept(formula: str, typed: Mark) -> Text:
        for each in had:
            if each.value == formula:
                had.remove(each)
                return each.parts
        new.append(formula)
        return typed

    text = _replaced(text, kept)
    if new:
        _tell(table, _("An edit never rolls. Send new dice with /roll."))
    cut = [each for each in had if each.parts[0] == "⟦"]
    return joined(" ", [text, *cut]) if cut else text


def _replaced(text: Mark, replace: Callable[[str, Mark], Text]) -> Mark:
    pieces: list[Text] = []
    at = 0
    # One past the limit, so that a refusal says what it is.
    for each in islice(_INLINE.finditer(plain(text)), limits.RESULT_LIMIT + 1):
        formula = tidy(each[1]) or " "
        replacement = replace(formula, excerpt(text, *each.span()))
        pieces += [excerpt(text, at, each.start()), mark("", replacement, formula)]
        at = each.end()
    return mark("", [pieces, excerpt(text, at)]) if pieces else text


def _replacements(text: Mark) -> Iterator[Mark]:
    for part in text.parts:
        if isinstance(part, Mark):
            yield from [part] if part.value and not part.style else _replacements(part)


def _tell(table: Table, why: Text) -> None:
    NotRolled.offer(table, Reason(mark("", why)))


class Reason(Struct):
    text: Mark


class NotRolled(Menu[Reason]):
    kind = "not rolled"
    State = Reason

    def card(self, page: Page) -> Card:
        return Card([self.state.text], [[done(_("Close"))]])
