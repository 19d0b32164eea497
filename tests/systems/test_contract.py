"""In every system, dice are rolled only on terms that the roller and the GM have both accepted.

What terms are worth to a player is worked out here afresh, and not by the systems' own comparison.
"""

import random
from collections import Counter
from contextlib import suppress

import pytest
from msgspec.structs import replace

from core.cards import MAIN
from core.features.rolls.editing import merged
from core.refusal import Refusal
from core.sheets import GM, PARTY
from core.systems import ROLLS, TRAITS
from core.systems.base import RollCommand
from tests.systems.paper import NOTES, PaperTable, shown, stored, tap_something

GAMES, MOVES = 150, 60
PICKERS = (
    "kind.",
    "rate.",
    "value.",
    "d20",
    "give.",
    "known.",
    "secret.",
    "each.",
    "die.",
    *TRAITS,
)
GLITCH = [
    "",
    " (risk high)",
    " (risk low, +1d)",
    " (Deck, edge: Brawler)",
    " (clock: New) risk low",
]
TYPED = {
    "action": [
        "",
        "Assault (great)\n+ Win (clock: Alarm)\n- Cut (harm 2)",
        "Assault (limited)\n+ Win\n- Cut (harm 3)\n-1d",
        "Assault (forced)\n+ Win (auto)\n- Noise (optional, clock: New)",
        "Sneak\n+ Hide\nit rains",
    ],
    "check": ["", "Diplomacy 12", "Diplomacy 8 adv", "Diplomacy 15 -1", "Diplomacy vs Bouncer d8"],
    "call": [
        "",
        "d20 vs 15",
        "d20+2 vs 10 (advantage)",
        "2d6 vs 7/10",
        "d20+Stealth Hide",
        "d20 vs 5",
    ],
    "encounter": [f"Exploit{notes}" for notes in GLITCH],
    "organize": [f"Culture{notes}" for notes in GLITCH],
    "downtime": [f"Exploit{notes}" for notes in GLITCH],
}


def negotiations(roll):
    parts = roll.state.players if roll.command == "check" else [roll.state]
    return {part.negotiation.seat: part.negotiation for part in parts}


def worth(roll, seat, terms):
    """What must stay the same, and numbers of which the player wants more."""
    owner = PARTY if roll.command == "organize" else seat
    same = [terms.trait, roll.table.sheet(owner).ratings.get(terms.trait)]
    if roll.command == "call":
        target = {"target": -terms.target.success} if terms.target else {}
        return [terms.formula, dict(roll.table.sheet(seat).values)], target | {"lean": terms.lean}
    if roll.command == "check":
        check = roll.state
        same[1] = terms.sides or same[1]
        more = {"lean": terms.lean, "modifier": terms.modifier, **Counter(terms.dice)}
        known = check.difficulty and not check.secret
        return [*same, check.kind], more | ({"difficulty": -check.difficulty} if known else {})
    if roll.command != "action":
        more = {"risk": -terms.risk, "assets": len(terms.assets), "edge": bool(terms.edge)}
        return same, more | {"variables": terms.variables.dice}
    more = {"dice": sum(bonus.dice for bonus in terms.bonuses), "effect": terms.effect}
    for n, each in enumerate(terms.outcomes):
        same.append((each.sign, each.name, each.texts, each.takes_a_die))
        more[n, "gain"] = any(each.progress) * (each.gain or terms.effect)
        more[n, "loss"] = -any(each.danger) * (each.loss or 2)
        more[n, "harm"] = -each.harm
    return same, more


def covers(accepted, rolled):
    return accepted[0] == rolled[0] and all(
        rolled[1].get(k, 0) >= v for k, v in accepted[1].items()
    )


def the_gms_part(roll, terms, before):
    """The terms without what the rules leave to the player."""
    if terms is None or roll.command == "call":
        return terms
    if roll.command == "check":  # what the sheet gives, and giving up a bonus that helps
        optional = [b for b in before.bonuses if b.amount > 0 or b.kind == "advantage"]
        optional += [b for b in terms.bonuses if b.source and b.amount]
        return replace(terms, bonuses=[b for b in terms.bonuses if b not in optional])
    if roll.command != "action":
        return replace(terms, assets=(), edge=None, recovery="")
    outcomes = [replace(each, refused=False) for each in terms.outcomes]
    return replace(
        terms, outcomes=outcomes, bonuses=[b for b in terms.bonuses if not (b.ability or b.helper)]
    )


def assert_fits(roll, card):
    """Four buttons leave room for More. A picker may have more, but no two labels are alike."""
    choices = [each for row in card.rows for each in row]
    picker = roll.unclear() or any(each.move.startswith(PICKERS) for each in choices)
    labels = [each.label for each in choices]
    assert len(labels) <= 4 or picker or roll.drafting(), labels
    assert len(set(labels)) == len(labels) or picker, labels


class Game:
    def __init__(self, command, seed):
        self.kind, self.chance = ROLLS[command], random.Random(seed)
        self.table = PaperTable(self.chance, trust=self.chance.random() < 0.1)
        self.table.options = ["stress"] * (seed % 2)
        self.seats = [1, 2] if self.kind.together and self.chance.random() < 0.3 else [1]
        self.author = self.chance.choice([GM, GM, 1])
        self.words = self.chance.choice(TYPED[command])
        self.seats = [1] if " vs " in self.words else self.seats
        self.pages, self.accepted, self.casts = {}, {}, Counter()

    def typed(self, words):
        self.table.number = self.author
        return self.kind.from_command(self.table, RollCommand(self.seats, words))

    def move(self, roll):
        """Returns the roll, who moved, and what they tapped."""
        table, chance = self.table, self.chance
        luck, choice = chance.random(), None
        table.number = chance.choice([GM, GM, 1, 1, 2, *self.pages, *self.pages])
        if luck < 0.04 and self.author == GM and not roll.rolled():
            words = chance.choice(TYPED[roll.command])
            roll = self.kind(table, merged(self.typed(self.words), self.typed(words), roll.state))
            self.words = words
        elif luck < 0.07:
            table.number, sheet = 3, table.sheet(1)
            sheet.notes = chance.sample(NOTES, 2)
            trait = chance.choice(sorted(sheet.ratings))
            sheet.ratings[trait] = chance.choice(TRAITS[trait.partition(".")[0]].values)
        else:
            choice = tap_something(roll, self.pages, chance)
        roll.settle()
        return stored(roll), table.number, choice

    def judge(self, before, after, actor, choice):
        for seat, now in negotiations(after).items():
            was = negotiations(before).get(seat)
            if was is None or was.stage == "rolled":
                continue
            if actor != GM and not self.table.trust:
                parts = [the_gms_part(after, each.agreed, was.agreed) for each in (was, now)]
                assert parts[0] == parts[1], choice
            seen, rolled = worth(before, seat, was.terms), worth(after, seat, now.terms)
            tapped = actor == seat and choice is not None and choice.staked
            if now.stage == "rolled":
                assert now.terms == now.agreed
                if tapped:  # perhaps giving up their requests
                    self.accepted[seat] = worth(before, seat, was.agreed or was.terms)
                assert covers(self.accepted[seat], rolled) or (tapped and covers(seen, rolled))
                assert tapped or actor == GM or self.table.trust
                self.casts["own tap" if tapped else "approval"] += 1
            elif tapped:
                self.accepted[seat] = seen
            elif actor == seat and seat in self.accepted:  # they accept a change of their own
                more = self.accepted[seat][1]
                for key in more:
                    picked = choice and choice.move.startswith(f"{key}.")
                    if picked or rolled[1].get(key, 0) != seen[1].get(key, 0):
                        more[key] = min(more[key], rolled[1].get(key, 0))

    def play(self):
        roll = self.kind(self.table, self.typed(self.words))
        for _ in range(MOVES):
            with suppress(Refusal):
                after, actor, choice = self.move(stored(roll))
                self.judge(roll, after, actor, choice)
                assert after.rolled() == roll.rolled() or any(
                    each.stage == "rolled" for each in negotiations(after).values()
                )
                roll = after
            roll.validate()
            card = roll.card(MAIN)
            offered = {seat for row in card.rows for each in row for seat in each.who or card.who}
            assert offered >= roll.awaited().keys(), shown(roll)
            assert_fits(roll, card)
            if not roll.awaited():
                assert roll.result()
                break
        return roll


@pytest.mark.parametrize("command", ROLLS)
def test_dice_are_rolled_only_on_terms_that_both_have_accepted(command):
    casts = Counter()
    for seed in range(GAMES):
        game = Game(command, seed)
        try:
            game.play()
        except (AssertionError, KeyError) as error:
            raise AssertionError(f"seed {seed}") from error
        casts += game.casts
    assert min(casts["own tap"], casts["approval"]) >= 10, casts


@pytest.mark.parametrize("command", ["encounter", "organize", "downtime"])
def test_a_glitch_roll_gives_one_token_and_one_cost_at_most(command):
    for seed in range(40):
        game = Game(command, seed)
        dice, sheets = game.play().state.dice, game.table.sheets
        tokens = {seat: n for seat, sheet in sheets.items() if (n := sheet.counters.get("tokens"))}
        matched = len(set(dice)) < len(dice)
        assert tokens == ({1 if max(dice) > 3 else GM: 1} if matched else {})
        costs = [
            note for sheet in sheets.values() for note in sheet.noted("consequence", "trouble")
        ]
        assert len(costs) <= (command != "downtime" and 0 < max(dice, default=0) < 6)
