"""The state of a check."""

from typing import Literal, TypeAlias

from msgspec import Struct

from core.refusal import Refusal
from core.sheets import GM
from core.systems import content

STATS = content.load("checks").traits["stats"]
HELP_DICE = "help dice"
HELP_SIDES = 6
PROFICIENCY_SIDES = 4
BACKGROUND = 2
HIGHEST = 999  # difficulty or modifier
MOST_BONUSES = 10
MOST_ROLLERS = 20
NPC = GM  # a non-player character rolls from the GM's seat
NO_DIFFICULTY = "A contest has no difficulty: the higher total wins. Leave it out."

CHART = {
    4: "very easy",
    6: "easy",
    8: "average",
    12: "above average",
    15: "difficult",
    18: "very difficult",
    20: "exceptional",
}

# A check on one player is "each". It is "" until someone says how several take part.
Kind: TypeAlias = Literal["", "each", "sum", "share", "contest"]
Lean: TypeAlias = Literal["advantage", "disadvantage"]
BonusKind: TypeAlias = Literal[Lean, "modifier", "die"]
LEANS: tuple[Lean, ...] = ("advantage", "disadvantage")


class Bonus(Struct, omit_defaults=True):
    number: int
    kind: BonusKind
    amount: int = 0  # a modifier's value, or a die's sides
    reason: str = ""
    proposed: bool = False  # the player's, and not yet approved
    face: int = 0


class Part(Struct, omit_defaults=True):
    """One character's roll."""

    seat: int
    name: str = ""  # a non-player character's
    stat: str = ""
    former_stat: str = ""  # while a change of stat waits on the GM
    sides: int = 0  # 0 is whatever the sheet says
    cast_sides: int = 0
    bonuses: list[Bonus] = []
    roll_if_approved: str = ""  # the terms that the player would roll on
    chains: list[list[int]] = []
    helpers: list[int] = []
    help_faces: dict[int, int] = {}  # by helper; an undone help keeps its face
    accepted: bool = False  # won't wait for late help
    consequence: bool = False

    @property
    def asking(self) -> bool:
        return bool(self.former_stat) or any(bonus.proposed for bonus in self.bonuses)

    @property
    def lean(self) -> int:
        """1 for advantage, -1 for disadvantage, and 0 for neither or both."""
        return bool(self.having("advantage")) - bool(self.having("disadvantage"))

    def having(self, kind: BonusKind) -> list[Bonus]:
        return [bonus for bonus in self.bonuses if bonus.kind == kind]

    def drop(self, *bonuses: Bonus) -> None:
        self.bonuses = [each for each in self.bonuses if each not in bonuses]

    def withdraw(self) -> None:
        self.drop(*(bonus for bonus in self.bonuses if bonus.proposed))
        self.stat, self.former_stat = self.former_stat or self.stat, ""


class Check(Struct, omit_defaults=True):
    author: int  # the GM, or the player who proposed it
    parts: list[Part]  # in a contest, the defender is last
    kind: Kind = ""
    need: int = 0  # how many must pass a "share" check; 0 is half
    approved: bool = False
    ending: Literal["", "done", "backed out"] = ""
    description: str = ""
    doubts: list[str] = []  # words of the description that may have been meant as options
    misspelt: str = ""  # a near miss of a stat
    numbered: int = 0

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
    closing_skip: Part | None = None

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
    def rolled(self) -> bool:
        return any(part.chains for part in self.parts)

    @property
    def over(self) -> bool:
        return bool(self.ending)

    @property
    def teamwork(self) -> bool:
        return self.kind in ("sum", "share") and len(self.parts) > 1

    @property
    def needed(self) -> int:
        return min(self.need or (len(self.parts) + 1) // 2, len(self.parts))

    @property
    def drafted(self) -> bool:
        """Its author has nothing left to say."""
        return bool(self.kind) and not self.doubts and all(part.stat for part in self.players)

    @property
    def opposed(self) -> bool:
        """There is something to roll against."""
        if self.kind == "contest":
            return all(part.sides for part in self.parts if part.seat == NPC)
        return bool(self.difficulty)

    @property
    def with_the_gm(self) -> bool:
        return not self.approved or self.backing or any(part.asking for part in self.parts)

    def held_up(self, part: Part) -> bool:
        return not self.approved or self.backing or part.asking

    def part(self, seat: int) -> Part | None:
        return next((part for part in self.parts if part.seat == seat), None)

    def add_bonus(
        self, part: Part, kind: BonusKind, amount: int = 0, reason: str = "", proposed: bool = False
    ) -> None:
        if kind in LEANS and (had := part.having(kind)):
            had[0].proposed &= proposed
            had[0].reason = reason or had[0].reason
            return
        if len(part.bonuses) >= MOST_BONUSES:
            raise Refusal(f"A roll takes up to {MOST_BONUSES} bonuses. Add some of them together.")
        self.numbered += 1
        part.bonuses.append(Bonus(self.numbered, kind, amount, reason, proposed))

    def seat(self, seats: list[int], stat: str = "") -> None:
        if len(self.parts) + len(seats) > MOST_ROLLERS:
            raise Refusal(f"A check takes up to {MOST_ROLLERS} players. Call two checks instead.")
        self.parts += [Part(seat, stat=stat) for seat in seats]

    def oppose(self, opponent: Part) -> None:
        if len(self.parts) > 1:
            raise Refusal("A contest has two sides. Name one player, then vs and the other side.")
        if self.difficulty or self.secret:
            raise Refusal(NO_DIFFICULTY)
        self.parts.append(opponent)
        self.make("contest")

    def make(self, kind: Kind, need: int = 0) -> None:
        self.kind, self.need = kind, need
        if kind == "contest":
            self.difficulty, self.was, self.exposed = 0, 0, 0
            self.secret, self.backing, self.backers = False, False, []


def difficulty_of(number: int) -> int:
    if not 1 <= number <= HIGHEST:
        raise Refusal(f"A difficulty runs from 1 to {HIGHEST}. Give a number in that range.")
    return number
