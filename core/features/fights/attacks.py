"""A fight's Attack button: who strikes whom. The dice system's roll does the rest."""

from functools import partial
from typing import Any

from core.cards import CLOSE, Answer, Card, Choice, Page, done, grid
from core.engine.prompts import numbered
from core.engine.table import Table
from core.features.fights import roster
from core.features.rolls.prompt import RollPrompt, RollRecord
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Foe
from core.systems import SYSTEMS
from core.systems.base import Roll
lazy from core.features.fights.fight import Fight


def _roll(table: Table, by_foe: bool) -> type[Roll[Any]] | None:
    rolls = SYSTEMS[table.game.system].rolls
    return next((roll for roll in rolls if (roll.defends if by_foe else roll.attacks)), None)


def _standing(fight: Fight) -> list[Foe]:
    return [foe for foe in fight.foes if foe.health]


def _for_the_foes(fight: Fight) -> bool:
    """A GM who also plays attacks as their character while the round waits on it."""
    actor = fight.table.actor
    foes_can = actor.is_gm and _roll(fight.table, by_foe=True)
    return bool(foes_can) and actor.number not in fight.yet_to_post


def button(fight: Fight) -> list[Choice]:
    """None if there is nobody to attack, or the dice system has no attacks."""
    table, foes = fight.table, _standing(fight)
    if not (foes and fight.cast and _roll(table, by_foe=False)):
        return []

    def begin() -> Answer | None:
        if not _for_the_foes(fight):
            if table.actor.number not in fight.cast:
                raise Refusal(_("Foes don't roll in this system. Call a roll on their target."))
            _round_of_attack(fight, table.actor.number)
        if len(foes) > 1:
            return Answer(to=("attack",))
        return _with(fight, foes[0])

    return [Choice(_("Attack"), "attack", begin, who=[*fight.cast, GM])]


def page(fight: Fight, path: Page) -> Card | None:
    table, foes, cancel = fight.table, _standing(fight), [done(_("Cancel"))]
    if path == ("attack",):
        by_foe = _for_the_foes(fight)
        rows = roster.picker(
            foes, lambda foe: Choice(foe.name, str(foe.number), partial(_with, fight, foe))
        )
        question = _("Which foe attacks?") if by_foe else _("Whom do you attack?")
        return Card([question], [*rows, cancel], {GM} if by_foe else fight.cast)
    foe = next((each for each in foes if path[1:] == (each.number,)), None)
    if foe is None or not _roll(table, by_foe=True):
        return None
    players = [
        Choice(table.seats.name(seat), str(seat), partial(_open, fight, seat, foe, True), CLOSE)
        for seat in fight.cast
    ]
    question = _("Whom does {foe} attack?", foe=foe.name)
    return Card([question], [*grid(players, 3), cancel], {GM})


def _with(fight: Fight, foe: Foe) -> Answer:
    """The foe has been picked, as the target or as the attacker."""
    if not _for_the_foes(fight):
        _open(fight, fight.table.actor.number, foe, False)
    elif len(fight.cast) == 1:
        _open(fight, fight.cast[0], foe, True)
    else:
        return Answer(to=("attack", foe.number))
    return Answer(to=CLOSE)


def _round_of_attack(fight: Fight, seat: int) -> int:
    """A player has one a round. It may follow their post, though that has passed the turn on."""
    state, order = fight.state, fight.state.turns
    number = state.round
    if order and seat not in (*order.seats[: order.at + 1], *state.moves):
        if number == 1 or seat != order.seats[-1]:
            raise Refusal(_("Your turn is still to come. You can reply to the card meanwhile."))
        number -= 1
    last, roll = state.attacks.get(seat, (0, 0))
    made = numbered(fight.table, roll) if last == number else None
    if isinstance(made, RollPrompt) and (made.in_play or (made.state.final and made.roll.rolled())):
        raise Refusal(_("You have attacked in this round. To try more, tap Act."))
    return number


def _open(fight: Fight, seat: int, foe: Foe, by_foe: bool) -> None:
    table = fight.table
    roll = _roll(table, by_foe)
    assert roll
    record = RollRecord(roll.command, roll.attack(table, seat, foe.number, by_foe), seats=[seat])
    number = 0 if by_foe else _round_of_attack(fight, seat)
    prompt = RollPrompt.open(table, record)
    prompt.row.scene = fight.number
    if not by_foe:
        fight.state.attacks[seat] = number, prompt.number
        fight.count_post()
