"""The numbers on a sheet, by the names that a formula can use."""

from core.engine.changes import counter_name
from core.engine.table import Table
from core.engine.traits import group_of
from core.systems import CONTENT, TRAITS


def named_values(table: Table, seat: int) -> dict[str, int]:
    """Counters, ratings and values. A rating that is a die, such as d8, is no number to add."""
    sheet = table.seats.sheet(seat)
    counters = dict.fromkeys(CONTENT[table.game.system].counters, 0) | sheet.counters
    ratings = {t: n for t, n in sheet.ratings.items() if not TRAITS[group_of(t)].prefix}
    return (
        {counter_name(counter): count for counter, count in counters.items()}
        | {table.traits.name(trait): rating for trait, rating in ratings.items()}
        | {name: int(value) for name, value in sheet.values.items()}
    )
