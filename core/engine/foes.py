"""The foes of a game's fights. They are numbered among its clocks, and a tick wounds one."""

from functools import cached_property

from core.i18n import _
from core.refusal import Refusal
from core.store.models import Foe
from core.typed import same
lazy from core.engine.table import Table

MOST_FOES = 30  # in a game's open fights
MOST_HEALTH = 9999
MOST_ARMOUR = 99
LONGEST_NAME = 40
DICE = (4, 6, 8, 10, 12, 20)


class Foes:
    def __init__(self, table: Table) -> None:
        self.table = table

    @cached_property
    def all(self) -> dict[int, Foe]:
        """Those in open fights, standing or down."""
        found = self.table.uow.session.find(Foe, game=self.table.game.id, gone=False)
        return {foe.number: foe for foe in found}

    def get(self, number: int) -> Foe | None:
        """Also one that is gone."""
        session, game = self.table.uow.session, self.table.game.id
        return self.all.get(number) or session.one(Foe, game=game, number=number)

    def of(self, fight: int) -> list[Foe]:
        return [foe for foe in self.all.values() if foe.fight == fight]

    def facing(self, seat: int) -> list[Foe]:
        """Those still standing in the fights that a player is in."""
        return [f for f in self.all.values() if f.health and seat in (f.against or [seat])]

    def find(self, words: str) -> int | None:
        numbers = {foe.name: foe.number for foe in self.all.values()}
        return numbers.get(same(words, numbers) or "")

    def add(self, **columns: object) -> Foe:
        table = self.table
        if len(self.all) >= MOST_FOES:
            raise too_many()
        number = table.next_number()
        self.all[number] = table.uow.session.add(Foe, game=table.game.id, number=number, **columns)
        table.cards_stale = True
        return self.all[number]

    def remove(self, foe: Foe) -> None:
        self.all.pop(foe.number).gone = self.table.cards_stale = True


def too_many() -> Refusal:
    return Refusal(
        _("Up to {most} foes can fight at once. Remove some, or end a fight.", most=MOST_FOES)
    )


def condition(foe: Foe) -> str:
    """By thirds, so that of 15 health, 10 to 6 is serious and 5 to 1 is grave."""
    if not foe.filled:
        return _("unhurt")
    return (_("down"), _("grave"), _("serious"), _("hurt"))[-(-3 * foe.health // foe.size)]


def say_health(foe: Foe) -> str:
    """As players may know it."""
    return condition(foe) if foe.hidden or not foe.health else f"{foe.health}/{foe.size}"


def say_wound(foe: Foe, by: int) -> str:
    """In words it reads the same however much landed, since that would give the health away."""
    if foe.hidden or not by:
        return f"{foe.name}: {say_health(foe)}"
    now = f"{foe.health}/{foe.size}"
    name = foe.name + ":" * foe.name[-1].isdigit()  # or its number runs into the wound's
    said = _("{clock} {by:+}, now {count}", clock=name, by=-by, count=now)
    return f"{said} · {condition(foe)}"
