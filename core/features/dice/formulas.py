"""Reading dice as one character types them: with their sheet's values and their saved rolls."""

import re
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from core import notation
from core.engine.table import Table
from core.i18n import Language, _, language
from core.keyword_patterns import pattern
from core.notation import Roll, limits
from core.notation.tokens import DICE
from core.refusal import Refusal
from core.store import profiles
from core.systems.values import named_values
from core.text import plain
from core.typed import leading

_NO_NAMES = re.compile(r"[\d d+-]*")
_BREAK = re.compile(r"[,;\n] ?")
_HIDDEN = r"\(?<<hidden|secret|secretly|private>>\W?"  # as the whole label


def read(tables: list[Table], words: str) -> tuple[Roll, ...]:
    """What the words mean for the actor, who may have a character at any of these tables."""
    seated = [] if _NO_NAMES.fullmatch(words) else [each for each in tables if each.actor.seat]
    if len(seated) <= 1:
        return _read_at(seated[0], words) if seated else notation.read(words)
    readings, refusals = set(), []
    for table in seated:
        try:
            readings.add(_read_at(table, words))
        except Refusal as why:
            refusals.append(why)
    if len(readings) > 1:
        raise Refusal(_("That differs between your games. Send it there, or write the numbers."))
    if not readings:
        raise refusals[0]
    return readings.pop()


def with_values(table: Table, words: str) -> tuple[Roll, ...]:
    folded, values = words.casefold(), named_values(table, table.actor.number, table.game.system)
    return notation.read(words, {n: value for n, value in values.items() if n.casefold() in folded})


def saved_rolls(table: Table) -> dict[str, str]:
    return profiles.read(table.uow.session, table.game.id, table.actor.number).rolls


def meant_hidden(rolls: tuple[Roll, ...]) -> bool:
    return _meant_hidden(rolls, language())


@lru_cache(256)  # every roll in a group asks
def _meant_hidden(rolls: tuple[Roll, ...], _chosen: Language) -> bool:
    hidden = pattern(_HIDDEN, "dice")
    return any(hidden.fullmatch(label) for each in rolls for label in each.all_labels)


def _read_at(table: Table, words: str) -> tuple[Roll, ...]:
    """Saved rolls may follow each other, as in "axe, dagger"."""
    saved = {} if DICE.match(words) else saved_rolls(table)
    if not leading(words, saved)[0]:
        return with_values(table, words)
    cuts = [0, *(m.end() for m in _BREAK.finditer(words) if leading(words[m.end() :], saved)[0])]
    limits.check_parts(len(cuts))
    pieces = (words[start:end].rstrip(" ,;\n") for start, end in pairwise([*cuts, len(words)]))
    rolls = tuple(roll for piece in pieces for roll in _read_saved(table, saved, piece))
    limits.check(rolls)
    return rolls


def _read_saved(table: Table, saved: dict[str, str], words: str) -> tuple[Roll, ...]:
    """What follows a saved roll's name goes on its first roll: "axe adv" is for the attack."""
    name = leading(words, saved)[0]
    rest = words[len(name or "") :]
    if not name or DICE.match(rest.lstrip(" :")):  # in "axe d20+3", it is only a label
        return with_values(table, words)
    first, *others = with_values(table, saved[name])
    changed, *added = with_values(table, plain(first.formula()) + rest) if rest else [first]
    labels = dict.fromkeys([name, *first.labels, *changed.labels])
    return replace(changed, labels=tuple(labels)), *others, *added
