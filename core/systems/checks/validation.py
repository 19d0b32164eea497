"""Whether a check from a game file is within the limits of play."""

from core.systems.base import require
from core.systems.checks.check import (
    HIGHEST,
    MOST_BONUSES,
    MOST_ROLLERS,
    NPC,
    STATS,
    UNARMED,
    WEAPON_DICE,
    Check,
    CheckTerms,
    Part,
)
from core.systems.checks.typed import CheckReader
from core.systems.solo import DESCRIPTION_LIMIT
from core.typed import NAME_LIMIT, PHRASE_LIMIT

MOST_HELPERS = 50  # everyone at the largest table
LONGEST_CHAIN = 100


def validate(check: Check) -> None:
    require(check.players and check.size <= MOST_ROLLERS and 0 <= check.need <= check.size)
    require(len({part.seat for part in check.parts + check.left}) == check.size)
    require(check.size == 2 if check.kind == "contest" else not check.part(NPC))
    require(check.kind != "contest" or not (check.left and check.unrolled))
    require(
        all(0 <= n <= HIGHEST for n in (check.difficulty, check.was, check.keyed, check.exposed))
    )
    require(len(check.description) <= DESCRIPTION_LIMIT and len(check.backers) <= MOST_HELPERS)
    require(CheckReader.can_ask(check.unclear) and not any(each.target for each in check.unclear))
    require(len(check.waiting) <= MOST_ROLLERS and set(check.waiting) <= set(check.seats))
    if check.ending == "done" or check.waiting or not check.unrolled:
        require(check.kind and all(part.chains for part in check.parts))
    require(check.closing_skip is None or check.left)
    if attack := check.attack:
        weapon = attack.weapon
        require(check.part(NPC) and not check.left and 0 <= attack.face <= max(STATS.values))
        require(weapon.kind == UNARMED.kind and 0 < weapon.level <= len(WEAPON_DICE))
        require(len(weapon.name) <= NAME_LIMIT and attack.armour >= 0)
    for part in check.parts + check.left:
        _part(part)


def _part(part: Part) -> None:
    negotiation, helpers = part.negotiation, part.helpers
    for terms in filter(None, [part.terms, negotiation.agreed]):
        _terms(terms)
    require(not negotiation.agreed or set(negotiation.agreed.bonuses) <= set(part.terms.bonuses))
    require(len(part.name) <= NAME_LIMIT and len(set(helpers)) == len(helpers) <= MOST_HELPERS)
    require(part.sides in STATS.values if part.chains else not part.sides)
    require((negotiation.stage == "rolled") == bool(part.chains) and len(part.chains) <= 2)
    require(all(0 < len(chain) <= LONGEST_CHAIN for chain in part.chains))
    if part.chains:
        require(len(part.faces) == len(part.terms.dice) and part.help_faces.keys() >= set(helpers))
    faces = [face for dice in (*part.chains, part.faces, part.help_faces.values()) for face in dice]
    require(all(1 <= face <= max(STATS.values) for face in faces))


def _terms(terms: CheckTerms) -> None:
    require(len(terms.bonuses) <= MOST_BONUSES and terms.die[1] in (0, *STATS.values))
    require(all(sides in STATS.values for sides in terms.dice))
    require(all(abs(b.amount) <= HIGHEST and len(b.reason) <= PHRASE_LIMIT for b in terms.bonuses))
