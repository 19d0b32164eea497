"""Results as lines: what was rolled, how it fell, and how any doubtful spelling was read."""

from collections.abc import Callable, Iterator, Sequence

from core.i18n import _
from core.notation.rolling import Face, Result, Rolled, Thrown
from core.notation.tree import Handful, Leaf, Roll, Span, terms, written
from core.text import Text, bold, italic, plain, struck

# Characters for the faces, shared evenly. With the longest formula and label, a message holds it.
_ROOM = 1200
# Past either of these, only totals are shown. A message takes 100 pieces of formatting.
_HANDFULS = 50
_LENGTH = 2800
_READINGS = 5  # the formula spells out any others


def show(
    rolls: Sequence[Rolled], label: Callable[[str], Text] = str, room: int = _ROOM
) -> list[Text]:
    """A heading for each roll, and a line for each of its results. `label` draws the labels."""
    thrown = [each for rolled in rolls for result in rolled.results for each in result.thrown]
    lines = _lines(rolls, label, room // sum([1 + bool(each.dropped) for each in thrown]))
    several = len(lines) > 2
    if several and (len(thrown) > _HANDFULS or len(plain(lines)) > _LENGTH):
        lines = _lines(rolls, label, 0)
    readings = [said for rolled in rolls for said in _readings(rolled.roll)]
    if readings:
        lines.append(italic(" ".join([*dict.fromkeys(readings)][:_READINGS])))
    return lines


def _lines(rolls: Sequence[Rolled], label: Callable[[str], Text], room: int) -> list[Text]:
    lines: list[Text] = []
    for rolled in rolls:
        roll = rolled.roll
        lines.append([bold(roll.formula(label)), *[[" · ", label(each)] for each in roll.labels]])
        for result in rolled.results:
            working = _working(roll, result, room) if room else "…"
            lines.append(["🎲 ", working, " = ", bold(str(result.total))])
    return lines


def _working(roll: Roll, result: Result, room: int) -> Text:
    thrown = iter(result.thrown)

    def say(leaf: Leaf) -> Text:
        if isinstance(leaf, Handful):
            return _thrown(next(thrown), room)
        return f"({leaf.value})" if leaf.value < 0 else str(leaf.value)

    return written(roll.series, say)


def _thrown(thrown: Thrown, room: int) -> Text:
    dice = ["→".join([_face(face, thrown.handful) for face in die]) for die in thrown.dice]
    if not thrown.dropped:
        return f"[{_listed(dice, room)}]"
    kept = _listed([die for i, die in enumerate(dice) if i not in thrown.dropped], room)
    dropped = _listed([dice[i] for i in sorted(thrown.dropped)], room)
    return _("[{kept}] (dropped {dropped})", kept=kept, dropped=struck(dropped))


def _face(face: Face, handful: Handful) -> str:
    said = str(face.shown)
    if face.rerolled:
        said = "↻".join([*map(str, face.rerolled), said])
    if face.value != face.shown:
        said += f"{'↑' if face.value > face.shown else '↓'}{face.value}"
    if handful.success:
        said += "✓" * (face.value in handful.success) + "✗" * (
            face.value in (handful.failure or ())
        )
    return said


def _listed(dice: list[str], room: int) -> str:
    whole = ", ".join(dice)
    if len(whole) <= room:
        return whole
    shown = whole.count(", ", 0, max(room - len("… 1000 more"), 0))
    return ", ".join([*dice[:shown], _("… {count} more", count=len(dice) - shown)])


def _readings(roll: Roll) -> Iterator[str]:
    """What was made of each spelling that bots disagree about."""
    if roll.bang_label:
        yield _("The ! starts the label. To explode, write it with no space: 3d6!")
    for term in terms(roll.series):
        dice = term.operand
        if term.operator == "/":
            yield _("Division rounds down.")
        if not isinstance(dice, Handful):
            continue
        if dice.reroll and dice.reroll_once:
            yield _("Rerolls {faces} once.", faces=_span(dice.reroll))
        elif dice.reroll:
            yield _("Rerolls {faces} every time.", faces=_span(dice.reroll))
        if dice.explode and not dice.bang:
            yield _("Explodes on {faces} every time.", faces=_span(dice.explode))
        if dice.success:
            yield _("Counts each {faces} as a success.", faces=_span(dice.success))
        if dice.failure:
            yield _("Each {faces} takes a success away.", faces=_span(dice.failure))


def _span(faces: Span) -> str:
    return f"{faces.first}–{faces.last}" if len(faces) > 1 else str(faces.first)
