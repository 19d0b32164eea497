"""Bringing foes into a fight, and listing them."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from msgspec.structs import replace

from core.cards import Card, Choice, Keyboard, Page, Reaction, back, grid, opens
from core.engine.foes import LONGEST_NAME, condition, say_health
from core.engine.table import Table
from core.features.fights import reading
from core.features.fights.reading import USUAL_HEALTH, Lineup, Profile
from core.i18n import _
from core.sheets import GM
from core.store import notebook
from core.store.models import Foe
from core.text import short
from core.typed import same

MOST_LISTED = 8  # lines of foes on a card
NUMBER_ROOM = 3  # characters of a name, for “ 30”


def _npcs(table: Table) -> dict[str, int]:
    """Their numbers by name. A secret one is known only in its author's private chat."""
    uow = table.uow
    found = notebook.titles(table.game.id, uow.user if uow.private else 0)
    return {title: number for number, kind, title in found if kind == "person"}


def with_npcs(table: Table, lineup: Lineup) -> Lineup:
    """An NPC's numbers stand in for those that weren't typed. They are the GM's secret."""
    npcs = _npcs(table)
    for foe in lineup.foes:
        if name := same(foe.name, npcs):
            _fill(table, lineup, foe, npcs[name])
    return lineup


def _fill(table: Table, lineup: Lineup, foe: Profile, npc: int) -> None:
    note = table.uow.session.one(notebook.NoteRow, game=table.game.id, number=npc)
    for field in ("health", "die", "armour"):
        if note and getattr(foe, field) is None and (value := getattr(note.stats, field)):
            setattr(foe, field, value)
            lineup.hidden = lineup.hidden is not False


def adding(table: Table) -> list[Choice]:
    """The buttons that lead to `page`."""
    npcs = [opens(_("NPCs…"), "add", "npc")] * bool(_npcs(table))
    return [opens(_("Add foes…"), "add"), *npcs]


def page(table: Table, path: Page, add: Callable[[Lineup], Reaction], *up: str) -> Card:
    """Asks for foes, typed or from among the NPCs."""

    def typed(words: str) -> Reaction:
        assert table.uow.said
        return add(with_npcs(table, reading.read(table.uow.said.text)))

    def picked(name: str, npc: int) -> Reaction:
        lineup = Lineup([Profile(short(name, LONGEST_NAME))])
        _fill(table, lineup, lineup.foes[0], npc)
        return add(lineup)

    if path == ("add",):
        return Card([_("Who do they fight?"), reading.example()], who={GM}, on_reply=typed)
    npcs = [
        Choice(name, f"npc.{number}", partial(picked, name, number), up)
        for name, number in _npcs(table).items()
    ]
    return Card([_("Who do they fight?")], [*grid(npcs, 2), [back(*up)]], {GM})


def enlist(table: Table, profiles: list[Profile], **columns: object) -> list[Foe]:
    """Foes of one name are numbered, so that no two in the game's fights read alike."""
    added = []
    for each in profiles:
        for _copy in range(each.count or 1):
            taken = [foe.name for foe in table.foes.all.values()]
            alone = not (each.count or 1) > 1 and not same(each.name, [*taken, *map(_kind, taken)])
            first = 2 if same(each.name, taken) else 1
            numbered = (f"{each.name[: LONGEST_NAME - NUMBER_ROOM]} {n}" for n in count(first))
            name = each.name if alone else next(n for n in numbered if not same(n, taken))
            stats = {"size": each.health or USUAL_HEALTH, "armour": each.armour or 0}
            added.append(table.foes.add(name=name, die=each.die or 0, **stats, **columns))
    return added


def merged(profiles: list[Profile]) -> list[Profile]:
    """Those that differ only in how many they are, as one."""
    kinds: dict[tuple[object, ...], Profile] = {}
    for each in profiles:
        key = each.name, each.health, each.die, each.armour
        kind = kinds.setdefault(key, replace(each, count=0))
        kind.count = (kind.count or 0) + (each.count or 1)
    return list(kinds.values())


def _kind(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def say_stats(die: int | None, armour: int | None) -> list[str]:
    return [*[f"d{die}"] * bool(die), *[_("armour {count}", count=armour or 0)] * bool(armour)]


def _state(foe: Foe, secrets: bool = False) -> str:
    if foe.hidden and not secrets:
        return say_health(foe)
    health = [f"{foe.health}/{foe.size}", *[condition(foe)] * bool(foe.filled)]
    return " · ".join([*health, *say_stats(foe.die, foe.armour)])


def say_foe(foe: Foe, secrets: bool = False) -> str:
    return f"{foe.name} · {_state(foe, secrets)}"


def summary(foes: Sequence[Foe]) -> list[str]:
    """A few lines however many they are. In a crowd, those in the same state share one."""
    standing, down = [f for f in foes if f.health], [f.name for f in foes if not f.health]
    groups: dict[tuple[str, str], list[Foe]] = defaultdict(list)
    for foe in standing:
        groups[_kind(foe.name) if len(standing) > MOST_LISTED else foe.name, _state(foe)].append(
            foe
        )
    lines = [
        f"{name} ×{len(alike)} · {state}" if len(alike) > 1 else say_foe(alike[0])
        for (name, state), alike in list(groups.items())[:MOST_LISTED]
    ]
    if rest := sum(map(len, list(groups.values())[MOST_LISTED:])):
        lines.append(_("…and {count} more, under More", count=rest))
    if down and standing:
        lines.append(_("Down: {names}", names=short(", ".join(down), 80)))
    return lines or [_("No foe is standing.")]


def picker(foes: Sequence[Foe], choice: Callable[[Foe], Choice]) -> Keyboard:
    """All on one page, as long as their names are short enough to read there."""
    longest = max((len(foe.name) for foe in foes), default=0)
    across = 1 if longest > 18 else 3 if longest <= 11 and len(foes) > 4 else 2
    return grid(map(choice, foes), across)
