"""Reading a list of foes, such as “Docker x2 hp 15 d6, Bouncer hp 20 d8 armour 4”."""

import re
from typing import Literal

from msgspec import Struct

from core.engine.foes import DICE, LONGEST_NAME, MOST_ARMOUR, MOST_FOES, MOST_HEALTH, too_many
from core.i18n import _
from core.keyword_patterns import pattern
from core.keywords import vocabulary
from core.refusal import Refusal
from core.text import Mark, plain, sentences, short
from core.typed import covered, limited, spoilers, tidy

type Order = Literal["any", "set", "rolled"]

USUAL_HEALTH = 15
MOST_WORDS = 4  # in a bare name; more is likely to be prose

_HIDDEN = {"words": True, "hidden": True, "numbers": False}
_ORDERS: dict[str, Order] = {
    "any order": "any",
    "set order": "set",
    "fixed order": "set",
    "rolled order": "rolled",
    "roll order": "rolled",
    "initiative": "rolled",
}
_HEALTH, _ARMOUR, _N = "<<hp|health>>", "<<armour|armor>>", "[0-9]{1,9}"
_STAT = (
    r"(?<![\w+-])(?:"
    rf"[xх×*] ?(?P<count>{_N})|(?P<count_>{_N}) ?[xх×]"
    rf"|{_HEALTH}[ :=]*(?P<health>{_N})|(?P<health_>{_N}) ?{_HEALTH}"
    rf"|{_ARMOUR}[ :=]*(?P<armour>{_N})|(?P<armour_>{_N}) ?{_ARMOUR}"
    rf"|1?[dкдw](?P<die>{_N})"
    r")(?!\w)"
)
_ENTRY = re.compile(r'(?:"[^"\n]*"|[^,;\n])+')
_QUOTED = re.compile(r'"([^"]*)"')
_NOT_A_NAME = rf"\d|\b(?:{_HEALTH}|{_ARMOUR})\b"


class Profile(Struct, omit_defaults=True):
    """A kind of foe, and how many. None is for what wasn't given."""

    name: str
    count: int | None = None
    health: int | None = None
    die: int | None = None
    armour: int | None = None

    @property
    def label(self) -> str:
        return f"{self.name} ×{self.count}" if (self.count or 1) > 1 else self.name


class Lineup(Struct, omit_defaults=True):
    """Who is to be fought, and how."""

    foes: list[Profile] = []
    hidden: bool | None = None
    order: Order | None = None


def read(text: Mark) -> Lineup:
    """Commas and lines part the foes. Covering their numbers with a spoiler hides them."""
    lineup, hidden = Lineup(), spoilers(text)
    for entry in _ENTRY.findall(tidy(plain(text))):
        option = vocabulary("fights").keyword(entry.strip(" .()").casefold())
        if option in _HIDDEN and lineup.hidden in (None, _HIDDEN[option]):
            lineup.hidden = _HIDDEN[option]
        elif option in _ORDERS and lineup.order in (None, _ORDERS[option]):
            lineup.order = _ORDERS[option]
        elif option in _HIDDEN or option in _ORDERS:
            raise _unclear(entry)
        elif option:
            _read_foe(entry.strip(), lineup.foes)
    if sum(foe.count or 1 for foe in lineup.foes) > MOST_FOES:
        raise too_many()
    if any(covered(foe.name, hidden) != foe.name for foe in lineup.foes):
        raise Refusal(
            _("A foe's name goes on buttons, which can't cover a spoiler. Send it without one.")
        )
    if hidden and lineup.hidden is None:
        lineup.hidden = True
    return lineup


def read_stats(words: str) -> Profile:
    """Health, a die and armour, with no name or count."""
    foe = Profile("")
    if _take_stats(tidy(words), foe).strip(" ,;.") or foe.count:
        raise _unclear(words)
    return foe


def _read_foe(entry: str, foes: list[Profile]) -> None:
    """Numbers with no name are more about the foe before them."""
    quoted = _QUOTED.search(entry)
    rest = re.sub(r"[()\[\]]", " ", _QUOTED.sub(" ", entry, 1)).strip()
    stat = pattern(_STAT, "fights")
    if not stat.match(rest):
        rest = re.sub(rf"^({_N}) ", r"x\1 ", rest)
    left = pattern("^<<and>> ", "fights").sub(
        "", " ".join(stat.sub(" ", rest).split()).strip(" .:-")
    )
    prose = not quoted and not stat.search(rest) and _is_prose(entry)
    parted = left not in " ".join(rest.split())  # as when a comma is left out
    if pattern(_NOT_A_NAME, "fights").search(left) or (quoted and left) or prose or parted:
        raise _unclear(entry)
    if quoted or left:
        foes.append(Profile(limited(quoted[1] if quoted else left, _("Name"), LONGEST_NAME)))
    if not foes:
        raise _unclear(entry)
    _take_stats(rest, foes[-1])


def _is_prose(words: str) -> bool:
    return len(words.split()) > MOST_WORDS or (
        " " in words and words.endswith((".", "!", "?", "…"))
    )


def _take_stats(words: str, foe: Profile) -> str:
    """Returns the words that are left."""
    stat = pattern(_STAT, "fights")
    for found in stat.finditer(words):
        group = found.lastgroup or ""
        field, value = group.rstrip("_"), int(found[group])
        if getattr(foe, field) not in (None, value):
            raise _unclear(words)
        setattr(foe, field, value)
    if foe.count == 0:
        raise _unclear(words)
    if foe.die not in (None, *DICE):
        dice = ", ".join(f"d{sides}" for sides in DICE)
        raise Refusal(_("A foe's die is one of these: {dice}.", dice=dice))
    if foe.health == 0 or (foe.health or 0) > MOST_HEALTH or (foe.armour or 0) > MOST_ARMOUR:
        why = _(
            "A foe has 1 to {health} health, and up to {armour} armour.",
            health=MOST_HEALTH,
            armour=MOST_ARMOUR,
        )
        raise Refusal(why)
    return stat.sub("", words)


def example() -> str:
    return _("Write foes like this: “Docker x2 hp 15 d6, Bouncer d8 armour 4”.")


def _unclear(words: str) -> Refusal:
    return Refusal(
        sentences(
            _("I can't read “{words}” as one foe.", words=short(words.strip(), 60)),
            example(),
            _("Put a name with a number in quotes, and any prose after an empty line."),
        )
    )
