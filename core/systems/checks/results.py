"""The final card, and the consequence that the GM may add to a bad failure."""

from msgspec.structs import replace

from core.cards import CLOSE, Answer, Card, Page, done, grid, opens
from core.effects import NoteChange
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM, Note
from core.systems.base import Roll
from core.systems.checks import rules, wording
from core.systems.checks.check import Check, Part
from core.systems.words import regex
from core.text import short
from core.typed import named

_HARM = r"(?s)<<harm>> ?([0-9]{1,9})\b[ :,-]*(.*)"
_NONE = r"\W*(?:<<consequence>>:? ?)?(?:<<none>>|no|nothing|nope|<<no>> <<consequence>>)?\W*"


def page(roll: Roll[Check], path: Page) -> Card | None:
    table, check = roll.table, roll.state
    failed = [
        part
        for part in (check.players if check.ending == "done" else [])
        if rules.margin(check, part) <= -rules.WIDE and not part.consequence
    ]
    match path:
        case ():
            to = ("consequence", failed[0].seat) if len(failed) == 1 else ("consequence",)
            rows = [[opens(_("Add a consequence"), *to)]] if failed else []
            return Card(wording.result(table, check), rows, {GM})
        case ("consequence",) if failed:
            whom = [opens(short(wording.name(table, p), 20), "consequence", p.seat) for p in failed]
            return Card([_("A consequence for whom?")], [*grid(whom, 2), [done()]], {GM})
        case ("consequence", int(seat)) if (part := check.part(seat)) and part in failed:
            return _asking(roll, part)
    return None


def _asking(roll: Roll[Check], part: Part) -> Card:
    def land(words: str) -> Answer:
        if not regex(_NONE).fullmatch(words):
            note = _note(words)
            roll.table.apply(NoteChange(part.seat, replace(note, name=roll.for_sheet(note.name))))
            part.consequence = roll.news = True
        return Answer(to=CLOSE)

    question = _(
        "What does it cost {name}? It goes on their sheet. "
        "Such as: Barred from the club, or harm 2: black eye",
        name=roll.table.seats.name(part.seat),
    )
    return Card([question], who={GM}, on_reply=land)


def _note(words: str) -> Note:
    harm = regex(_HARM).fullmatch(words)
    if not harm:
        return Note("setback", named(words, _("Consequence")))
    if not 1 <= int(harm[1]) <= 4:
        raise Refusal(_("Harm runs from 1 to 4. Reply with, say, harm 2: black eye"))
    return Note("harm", named(harm[2], _("Harm's name")), int(harm[1]))
