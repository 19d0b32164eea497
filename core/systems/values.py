"""The numbers on a sheet, by the names that a formula can use."""

from core import systems  # whose lists are gathered only after the systems are imported
from core.i18n import _
from core.sheets import USUAL_COUNTERS
from core.systems.base import Table


def named_values(table: Table, seat: int, system: str) -> dict[str, int]:
    """Counters, ratings and values. A rating that is a die, such as d8, is no number to add."""
    sheet, known = table.seats.sheet(seat), systems.COUNTERS
    named = {}
    for counter in (*systems.CONTENT[system].counters, *sheet.counters):
        many = known[counter].many or counter if counter in known else ""
        many = counter if counter in USUAL_COUNTERS else many
        for name in (_(many), many) if many else (counter,):
            named[name] = systems.count_of(sheet, counter)
    for trait, rating in sheet.ratings.items():
        if not systems.TRAITS[group := trait.partition(".")[0]].prefix:
            names = (name for name, each in table.traits.typed(group).items() if each == trait)
            named |= dict.fromkeys([table.traits.name(trait), *names], rating)
    return named | {name: int(value) for name, value in sheet.values.items()}
