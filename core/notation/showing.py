"""A free roll as two lines: what was rolled, and how it fell."""

from core.notation.rolling import Rolled, Thrown
from core.notation.terms import signed
from core.text import Text, bold, struck

# Characters for the faces, shared evenly. With the longest formula and label, a message holds it.
_ROOM = 1200


def show(rolled: Rolled) -> list[Text]:
    room = _ROOM // sum(1 + bool(part.dropped) for part in rolled.parts if isinstance(part, Thrown))
    fell: list[Text] = [
        [signed(part.sign, not i), _thrown(part, room) if isinstance(part, Thrown) else part.say()]
        for i, part in enumerate(rolled.parts)
    ]
    return [
        [bold(rolled.formula), f" · {rolled.label}" if rolled.label else ""],
        ["🎲 ", fell, " = ", bold(str(rolled.total))],
    ]


def _thrown(thrown: Thrown, room: int) -> Text:
    dice = ["→".join(map(str, faces)) for faces in thrown.dice]
    kept = _listed([die for i, die in enumerate(dice) if i not in thrown.dropped], room)
    if not thrown.dropped:
        return f"[{kept}]"
    dropped = _listed([dice[i] for i in sorted(thrown.dropped)], room)
    return [f"[{kept}] (dropped ", struck(dropped), ")"]


def _listed(dice: list[str], room: int) -> str:
    whole = ", ".join(dice)
    if len(whole) <= room:
        return whole
    shown = whole.count(", ", 0, room - len("… 1000 more"))
    return ", ".join([*dice[:shown], f"… {len(dice) - shown} more"])
