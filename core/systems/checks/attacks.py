"""An attack: a contest between a character and a foe, whose hit does damage."""

from core.effects import Count, Tick
from core.i18n import N_, _
from core.sheets import Note
from core.systems.base import Table
from core.systems.checks import rules
from core.systems.checks.check import ARMOUR, HEALTH, NPC, STATS, UNARMED, WEAPON_DICE, Check
from core.systems.content import Counter
from core.text import Text, bold

FIGHTING_STAT = "stats.containment"


def fighting_stat(table: Table) -> str:
    stats = table.traits.of(STATS.id)
    return FIGHTING_STAT if FIGHTING_STAT in stats else next(iter(stats), "")


def weapons(table: Table, seat: int) -> list[Note]:
    """Heaviest first."""
    held = dict.fromkeys(table.seats.sheet(seat).noted(UNARMED.kind))
    return [*sorted(held, key=lambda weapon: -weapon.level), UNARMED]


def say_weapon(weapon: Note) -> str:
    name = weapon.name or _("Unarmed")
    return f"{name} d{WEAPON_DICE[weapon.level - 1]}"


def follow(table: Table, check: Check) -> bool:
    """Keep the weapon to one that is on the sheet. False once the foe is out of the fight."""
    attack = check.attack
    if not attack or check.rolled:
        return True
    held = weapons(table, check.seats[0])
    if not (attack.picked and attack.weapon in held):
        attack.weapon, attack.picked = held[0], False
    foe = table.foes.get(attack.foe)
    return bool(foe and foe.health and not foe.gone)


def _count(table: Table, seat: int, counter: Counter) -> int:
    return table.seats.sheet(seat).counters.get(counter.id, counter.start)


def _armour(table: Table, check: Check) -> int | None:
    """The target's, unless the players may not know it."""
    if check.parts[1].seat != NPC:
        return _count(table, check.parts[1].seat, ARMOUR)
    foe = check.attack and table.foes.get(check.attack.foe)
    return foe.armour if foe and not foe.hidden else None


def strike(table: Table, check: Check) -> None:
    """Land the damage of a hit. After an undo, its die shows the same face."""
    attack = check.attack
    if not attack or rules.gap(check, check.parts[0]) > 0:
        return
    (attacker, target), foe = check.parts, table.foes.get(attack.foe)
    sides = attacker.sides if attacker.seat == NPC else WEAPON_DICE[attack.weapon.level - 1]
    attack.face = attack.face or table.dice.roll(sides)
    attack.armour = _armour(table, check) or 0
    if target.seat != NPC:
        if attack.face > attack.armour:
            table.apply(Count(target.seat, HEALTH.id, attack.armour - attack.face, stops=True))
    elif foe:
        table.apply(Tick(attack.foe, max(attack.face - foe.armour, 0)))


def stakes(table: Table, check: Check) -> list[Text]:
    """The damage die, the armour against it, and how a wounded character stands."""
    assert check.attack
    attacker, seat, armour = check.parts[0], check.seats[0], _armour(table, check)
    die = f"d{attacker.terms.sides or '?'}"
    weapon = die if attacker.seat == NPC else say_weapon(check.attack.weapon)
    said = N_("Damage: {weapon} − armour {armour}") if armour else N_("Damage: {weapon}")
    health, name = _count(table, seat, HEALTH), table.seats.name(seat)
    state = HEALTH.state(health) if not check.ending else ""
    wounded = _("{name}: health {health} · {state}", name=name, health=health, state=state)
    return [
        "" if check.ending else _(said, weapon=weapon, armour=armour or 0),
        wounded * bool(state),
    ]


def outcome(check: Check, attacker: str, target: str) -> list[Text]:
    attack, first = check.attack, check.parts[0]
    assert attack
    hit = rules.gap(check, first) <= 0
    mark = "✅ " if hit != (first.seat == NPC) else "❌ "
    said = N_("{attacker} hits {target}") if hit else N_("{attacker} misses {target}")
    weapon = f"d{first.sides}" if first.seat == NPC else say_weapon(attack.weapon)
    damage = _("Damage, {weapon}: 🎲 {face}", weapon=weapon, face=attack.face)
    left = max(attack.face - attack.armour, 0)
    through = _("Through armour {armour}: {damage}", armour=attack.armour, damage=left)
    verdict: Text = [mark, bold(_(said, attacker=attacker, target=target))]
    return [verdict, damage * hit, through * (hit and attack.armour > 0)]
