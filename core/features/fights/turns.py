"""A fixed turn order. Without one, a fight's players move in any order, as in every scene."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from core.cards import CLOSE, Answer, Card, Choice, Page, done, grid, opens
from core.engine.table import Table
from core.i18n import _
from core.sheets import GM
from core.text import Text, bold, joined

INITIATIVE = 20  # the sides of the die that is rolled for a place
MOST_LISTED = 8


class Turns(Struct, omit_defaults=True):
    seats: list[int]  # the GM is always one of them, and moves for all the foes
    at: int = 0  # whose turn it is
    rolls: dict[int, int] = {}

    @property
    def current(self) -> int:
        return self.seats[self.at]

    def say(self, table: Table, cast: list[int]) -> Text:
        def place(seat: int) -> Text:
            name = table.seats.name(seat)
            name = f"{name} ({self.rolls[seat]})" if seat in self.rolls else name
            return bold(name) if seat == self.current else name

        seats = [seat for seat in self.seats if seat in (*cast, GM, self.current)]
        first = max(0, min(seats.index(self.current), len(seats) - MOST_LISTED))
        shown = map(place, seats[first : first + MOST_LISTED])
        names = ["…" * (first > 0), *shown, "…" * (first + MOST_LISTED < len(seats))]
        return _("Order: {names}", names=joined(" → ", names))


def starting_with(first: list[int], cast: list[int]) -> Turns:
    """The rest follow as they are seated, and then the GM."""
    return Turns(list(dict.fromkeys([*first, *cast, GM])))


def rolled(table: Table, cast: list[int]) -> Turns:
    """Highest first. A tie goes to the players, as they are seated."""
    rolls = {seat: table.dice.roll(INITIATIVE) for seat in (*cast, GM)}
    return Turns(sorted(rolls, key=lambda seat: -rolls[seat]), rolls=rolls)


def page(
    table: Table,
    path: Page,
    cast: list[int],
    picked: list[int],
    take: Callable[[Turns | None], None],
) -> Card:
    """The GM's pages that start with "order". `picked` keeps an order while it is being set."""

    def pick(seat: int) -> Answer | None:
        picked.append(seat)
        return finish() if len(left) <= 2 else None

    def finish() -> Answer:
        take(starting_with([seat for seat in picked if seat in (*cast, GM)], cast))
        picked.clear()
        return Answer(to=CLOSE)

    if path == ("order", "set"):
        left = [seat for seat in (*cast, GM) if seat not in picked]
        names = [Choice(table.seats.name(s), f"then.{s}", partial(pick, s)) for s in left]
        so_far = " → ".join(map(table.seats.name, picked))
        question = _("Who goes next?") if picked else _("Who goes first?")
        last = [Choice(_("Rest as listed"), "rest", finish), done(_("Cancel"))]
        return Card([so_far, question], [*grid(names, 3), last], {GM})
    ways = [
        [Choice(_("Any order, then the GM"), "any", partial(take, None), CLOSE)],
        [
            Choice(_("Set an order…"), "set", picked.clear, ("order", "set")),
            Choice(_("Roll an order"), "roll", lambda: take(rolled(table, cast)), CLOSE),
        ],
    ]
    about = _("In a fixed order, each post passes the turn on. The foes share the GM's turn.")
    return Card([about], [*ways, [done(_("Cancel"))]], {GM})


def button() -> Choice:
    return opens(_("Order…"), "order", who={GM})
