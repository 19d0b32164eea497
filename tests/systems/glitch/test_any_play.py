"""Whatever is typed and tapped, the rules hold. These drive the cards with no bot around them."""

from collections import defaultdict
from contextlib import suppress

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from core.cards import CLOSE, MAIN
from core.dice import Dice
from core.effects import Count, NoteChange, Rate
from core.refusal import Refusal
from core.sheets import GM, Note, Sheet
from core.systems import TRAITS
from core.systems.base import Call
from core.systems.glitch import SYSTEM
from core.typed import tidy

PLAYER = 1
PIECES = ["Exploit ", "Culture ", "(edge)", "(assets 2)", "(-1d)", "(+2d)", "(risk high)", "\n"]
PIECES += ["(clock: New)", "(consequence: x, y)", "(Deck)", " risk low ", "(", ")", "asset:"]


class SeededDice(Dice):
    def __init__(self, random):
        self.random = random

    def roll(self, sides):
        return self.random.randint(1, sides)


class Clocks(dict):
    def names(self):
        return dict(self)

    def name(self, number):
        return self[number]

    def find(self, words):
        return next((number for number, name in self.items() if name == words), None)

    def start(self, name, size):
        self[len(self) + 1] = name
        return len(self)


class PaperTable:
    def __init__(self, random):
        self.dice, self.clocks, self.players = SeededDice(random), Clocks(), [PLAYER]
        self.actor, self.trust = random.choice([GM, PLAYER]), random.random() < 0.3
        self.sheets = defaultdict(Sheet, {PLAYER: Sheet(notes=[Note("asset", "Deck")])})
        self.tokens = []
        self.name, self.sheet, self.trait_name = str, self.sheets.__getitem__, str

    @property
    def is_gm(self):
        return self.actor == GM

    def traits(self, group):
        return {f"{group}.{name.lower()}": name for name in TRAITS[group].names}

    def apply(self, effect):
        match effect:
            case Rate(seat, trait, value):
                self.sheet(seat).ratings[trait] = value
            case Count(seat, "tokens", by):
                self.tokens.append((seat, by))
            case NoteChange(seat, note, erase):
                notes = self.sheet(seat).notes
                (notes.remove if erase else notes.append)(note)


def tap_something(table, roll, page, random):
    """Gives the page that comes next."""
    card = roll.card(page)
    if card and card.on_reply:
        table.actor = random.choice(sorted(card.who))
        card.on_reply("Some words")
        return MAIN
    rows = [*card.rows, *roll.more()] if card else []
    if not any(rows):
        return MAIN
    choices = [choice for row in rows for choice in row]
    # Weighted so that most games get as far as the dice.
    weights = [5 if each.style else 0.05 if each.move == "back out" else 1 for each in choices]
    [choice] = random.choices(choices, weights)
    table.actor = random.choice(sorted(choice.who or card.who or {GM, PLAYER}))
    if choice.do:
        choice.do()
    return MAIN if choice.to == CLOSE else choice.to or page


@settings(max_examples=300, derandomize=True)
@given(
    st.sampled_from(SYSTEM.rolls),
    st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=6),
    st.randoms(use_true_random=True),
)
def test_a_token_comes_only_from_matching_dice_and_only_once(kind, pieces, random):
    table, page = PaperTable(random), MAIN
    try:
        roll = kind(table, kind.called(table, Call([PLAYER], tidy("".join(pieces)))))
    except Refusal:
        assert not table.tokens
        return
    for _ in range(60):
        with suppress(Refusal):
            page = tap_something(table, roll, page, random)
        roll.settle()
        roll = kind(table, msgspec.json.decode(msgspec.json.encode(roll.state), type=kind.State))
        dice = roll.state.dice
        matched = len(set(dice)) < len(dice)
        assert table.tokens == ([(PLAYER if max(dice) > 3 else GM, 1)] if matched else [])
        assert len(dice) <= 6
        assert roll.awaited() or roll.result()
        assert len([row for row in roll.card(MAIN).rows if row]) <= 4
        costs = [n for each in table.sheets.values() for n in each.noted("consequence", "trouble")]
        assert len(costs) <= (kind.command != "downtime" and 0 < max(dice, default=0) < 6)
