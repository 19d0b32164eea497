"""The numbers on a sheet, by the names that a formula can use."""

from core import systems  # whose lists are gathered only after the systems are imported
from core.i18n import _
from core.systems.base import Table


def named_values(table: Table, seat: int, system: str) -> dict[str, int]:
    """Counters, ratings and values. A rating that is a die, such as d8, is no number to add."""
    sheet, known = table.seats.sheet(seat), systems.COUNTERS
    named = {
        _(known[name].many or name) if name in known else name: systems.count_of(sheet, name)
        for name in (*systems.CONTENT[system].counters, *sheet.counters)
    }
    for trait, rating in sheet.ratings.items():
        if not systems.TRAITS[trait.partition(".")[0]].prefix:
            named[table.traits.name(trait)] = rating
    return named | {name: int(value) for name, value in sheet.values.items()}
