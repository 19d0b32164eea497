"""The final card, and the consequence that the GM may add to a bad failure."""

import re
from collections.abc import Callable

from core.cards import CLOSE, MAIN, Answer, Card, Page, done, grid, opens
from core.effects import NoteChange
from core.refusal import Refusal
from core.sheets import GM, Note
from core.systems.base import Table
from core.systems.checks import rules, wording
from core.systems.checks.check import Check, Part
from core.text import short
from core.typed import named

_HARM = re.compile(r"harm ?([0-9]{1,9})\b[ :,-]*(.*)", re.I | re.S)


def page(table: Table, check: Check, path: Page, tell: Callable[[], None]) -> Card | None:
    exposed = [
        part
        for part in (check.players if check.ending == "done" else [])
        if rules.margin(check, part) <= -rules.WIDE and not part.consequence
    ]
    if path == MAIN:
        to = ("consequence", exposed[0].seat) if len(exposed) == 1 else ("consequence",)
        rows = [[opens("Add a consequence", *to)]] if exposed else []
        return Card(wording.result(table, check), rows, {GM})
    match path:
        case ("consequence",) if exposed:
            whom = [
                opens(short(table.seats.name(p.seat), 20), "consequence", p.seat) for p in exposed
            ]
            return Card(["A consequence for whom?"], [*grid(whom, 2), [done()]], {GM})
        case ("consequence", int(seat)) if (part := check.part(seat)) and part in exposed:
            return _asking(table, part, tell)
    return None


def _asking(table: Table, part: Part, tell: Callable[[], None]) -> Card:
    def land(words: str) -> Answer:
        table.apply(NoteChange(part.seat, _note(words)))
        part.consequence = True
        tell()
        return Answer(to=CLOSE)

    question = (
        f"What does it cost {table.seats.name(part.seat)}? It goes on their sheet. "
        "Such as: Barred from the club, or harm 2: black eye"
    )
    return Card([question], who={GM}, on_reply=land)


def _note(words: str) -> Note:
    harm = _HARM.fullmatch(words)
    if not harm:
        return Note("setback", named(words, "consequence"))
    if not 1 <= int(harm[1]) <= 4:
        raise Refusal("Harm runs from 1 to 4. Reply with, say, harm 2: black eye")
    return Note("harm", named(harm[2], "harm's name"), int(harm[1]))
