"""The state of a check."""

from collections import Counter
from typing import Literal, Self

from msgspec import Struct

from core.i18n import N_, _
from core.refusal import Refusal
from core.sheets import GM, Note
from core.systems import content
from core.systems.clarification import Clarification
from core.systems.negotiation import Item, Negotiation, Terms

SHEET = content.load("checks")
STATS = SHEET.traits["stats"]
HEALTH, ARMOUR = SHEET.counters["checks-health"], SHEET.counters["checks-armour"]
WEAPON_DICE = [int(level[1:]) for level in SHEET.notes["checks-weapon"].levels]
UNARMED = Note("checks-weapon", "", 1)
HELP_DICE = "help dice"
HELP_SIDES = 6
PROFICIENCY_SIDES = 4
BACKGROUND = 2
HIGHEST = 999  # difficulty or modifier
MOST_BONUSES = 10
MOST_ROLLERS = 20
NPC = GM  # a non-player character rolls from the GM's seat

CHART = {
    4: N_("very easy"),
    6: N_("easy"),
    8: N_("average"),
    12: N_("above average"),
    15: N_("difficult"),
    18: N_("very difficult"),
    20: N_("exceptional"),
}

# A check on one player is "each". It is "" until someone says how several take part.
type Kind = Literal["", "each", "sum", "share", "contest"]
type Lean = Literal["advantage", "disadvantage"]
type BonusKind = Literal["advantage", "disadvantage", "modifier", "die"]
type Source = Literal["", "proficiency", "background", "ability", "item"]


class Bonus(Item, frozen=True):
    kind: BonusKind
    amount: int = 0  # a modifier's value, or a die's sides
    reason: str = ""
    source: Source = ""  # with a reason, that is the name of a note of this kind on the sheet


class CheckTerms(Terms, frozen=True):
    die: tuple[str, int] = ("", 0)  # a stat, and its die for this roll only
    bonuses: tuple[Bonus, ...] = ()

    def having(self, kind: BonusKind) -> list[Bonus]:
        return [bonus for bonus in self.bonuses if bonus.kind == kind]

    @property
    def sides(self) -> int:
        """0 is whatever the sheet says."""
        return self.die[1] if self.die[0] == self.trait else 0

    @property
    def lean(self) -> int:
        """1 for advantage, -1 for disadvantage, and 0 for neither or both."""
        return bool(self.having("advantage")) - bool(self.having("disadvantage"))

    @property
    def modifier(self) -> int:
        return sum(bonus.amount for bonus in self.having("modifier"))

    @property
    def dice(self) -> list[int]:
        return [bonus.amount for bonus in self.having("die")]

    def no_worse_than(self, authorised: Self) -> bool:
        same = (self.trait, self.sides) == (authorised.trait, authorised.sides)
        better = self.lean >= authorised.lean and self.modifier >= authorised.modifier
        return same and better and Counter(self.dice) >= Counter(authorised.dice)


class Conditions(Struct, frozen=True):
    """What a player sees that bears on their roll, besides its own terms."""

    shape: tuple[Kind, int, list[int]]  # the kind, how many must pass, and who takes part
    background: bool
    difficulty: int | None  # 0 while it is to be set, and None if it is secret
    rival: CheckTerms | None  # the other side of a contest, once it has a die

    def no_worse_than(self, seen: Self) -> bool:
        easier = not seen.difficulty or (self.difficulty or HIGHEST + 1) <= seen.difficulty
        weaker = not seen.rival or bool(self.rival and seen.rival.no_worse_than(self.rival))
        return self.shape == seen.shape and self.background >= seen.background and easier and weaker


class Part(Struct, omit_defaults=True):
    """One character's roll."""

    negotiation: Negotiation[CheckTerms]
    name: str = ""  # a non-player character's
    seen: Conditions | None = None  # when the player tapped Roll if approved
    helpers: list[int] = []

    # As it was cast
    sides: int = 0
    background: bool = False
    chains: list[list[int]] = []
    faces: list[int] = []  # of the bonus dice
    help_faces: dict[int, int] = {}  # by helper; an undone help keeps its face
    accepted: bool = False  # won't wait for late help
    consequence: bool = False

    @property
    def seat(self) -> int:
        return self.negotiation.seat

    @property
    def terms(self) -> CheckTerms:
        return self.negotiation.terms


class Attack(Struct, omit_defaults=True):
    """What makes a contest an attack by its first side."""

    foe: int
    weapon: Note = UNARMED  # the character's
    picked: bool = False  # or else it is their heaviest
    face: int = 0  # of the damage die
    armour: int = 0  # that the hit met, if players may know it


class Check(Struct, omit_defaults=True):
    author: int  # the GM, or the player who proposed it
    parts: list[Part] = []  # in a contest, the defender is last
    left: list[Part] = []  # those who backed out or were skipped, and still count against it
    kind: Kind = ""
    need: int = 0  # how many must pass a "share" check; 0 is half
    ending: Literal["", "done", "backed out", "foe out"] = ""
    description: str = ""
    unclear: list[Clarification] = []
    attack: Attack | None = None

    difficulty: int = 0  # 0 until it is set
    secret: bool = False
    was: int = 0  # the known difficulty before it was changed
    revised: int = 0  # stands for a secret difficulty in the stakes
    keyed: int = 0  # a secret difficulty, as far as it has been keyed in
    exposed: int = 0  # a number that was typed as secret where everyone can read it

    backers: list[int] = []
    backing: bool = False  # the GM has yet to say what the latest backing is worth

    waiting: list[int] = []  # the rollers who may still get late help
    told: bool = False  # the holders of help dice have been mentioned
    answered: bool = False  # and one of them has helped since
    reopened: bool = False
    # /undo reverses what the closing move spent or refunded, so that move is remembered.
    closing_help: tuple[int, int] | None = None  # helper and roller
    closing_skip: int | None = None  # where the last to leave stood among the parts

    @property
    def players(self) -> list[Part]:
        return [part for part in self.parts if part.seat != NPC]

    @property
    def seats(self) -> list[int]:
        return [part.seat for part in self.players]

    @property
    def unrolled(self) -> list[Part]:
        return [part for part in self.players if not part.chains]

    @property
    def helpable(self) -> list[Part]:
        return [part for part in self.players if not self.waiting or part.seat in self.waiting]

    @property
    def rolled(self) -> bool:
        return any(part.chains for part in self.parts)

    @property
    def size(self) -> int:
        return len(self.parts) + len(self.left)

    @property
    def teamwork(self) -> bool:
        return self.kind in ("sum", "share") and self.size > 1

    @property
    def needed(self) -> int:
        return self.need or (self.size + 1) // 2

    @property
    def drafted(self) -> bool:
        """Its author has nothing left to say."""
        return bool(self.kind) and not self.unclear and all(p.terms.trait for p in self.players)

    @property
    def opposed(self) -> bool:
        """There is something to roll against."""
        if self.kind == "contest":
            return all(part.terms.sides for part in self.parts if part.seat == NPC)
        return bool(self.difficulty)

    @property
    def approved(self) -> bool:
        return all(part.negotiation.agreed for part in self.parts)

    @property
    def with_the_gm(self) -> bool:
        return self.backing or any(part.negotiation.needs_approval for part in self.parts)

    def part(self, seat: int) -> Part | None:
        return next((part for part in self.parts if part.seat == seat), None)

    def join(self, seat: int, stat: str = "") -> Part:
        self.left = [part for part in self.left if part.seat != seat]
        if self.size >= MOST_ROLLERS:
            raise Refusal(_("A check takes up to {most} players. Call two.", most=MOST_ROLLERS))
        author = GM if self.parts and self.approved else self.author
        self.parts.append(Part(Negotiation(seat, author, CheckTerms(stat))))
        return self.parts[-1]

    def oppose(self, seat: int, stat: str = "") -> Part:
        if len(self.parts) > 1:
            raise Refusal(_("A contest has two sides. Name one player, then vs and the other."))
        self.kind, self.left, self.backing, self.backers = "contest", [], False, []
        return self.join(seat, stat)

    def make(self, kind: Kind, need: int = 0) -> None:
        """The kind is chosen for those who are taking part now."""
        self.kind, self.need, self.left = kind, need, []
        if kind == "contest":
            self.difficulty, self.was, self.exposed = 0, 0, 0
            self.secret, self.backing, self.backers = False, False, []


def difficulty_of(number: int) -> int:
    if not 1 <= number <= HIGHEST:
        raise Refusal(
            _("A difficulty runs from 1 to {most}. Give one in that range.", most=HIGHEST)
        )
    return number
