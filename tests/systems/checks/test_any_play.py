"""Whatever is typed and whoever taps what, the rules hold."""

import random
from collections import Counter
from contextlib import suppress
from copy import deepcopy

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from core.cards import CLOSE, MAIN, Answer, Card
from core.refusal import Refusal
from core.sheets import GM
from core.systems.base import RollCommand
from core.systems.checks import rules
from core.systems.checks.check import Check
from core.systems.checks.roll import CheckRoll
from core.text import plain
from tests.systems.checks.bare import START, Table

OPTIONS = "Diplomacy Research Reserch 12 8 3 0 secret known adv disadvantage +2 -1 +d4 d8 vs"
OTHERS = 'Bouncer P2 P3 sum half each group contest need 2 easy ( ) , : " - \n ٣ ² dc with'
WORDS = f"{OPTIONS} {OTHERS}".split(" ")
REPLIES = ["7", "+2 tools", "adv why", "Bouncer d8", "Bouncer", "harm 2: cut", "P3", "("]


def move(roll, chance, pages):
    """Someone taps a button that is theirs, or answers a question. Returns the page it opens."""
    table = roll.table
    table.number = chance.choice([GM, *table.players])
    page = chance.choice([MAIN, MAIN, ("more",), *pages[-2:]])
    card = Card([], roll.more()) if page == ("more",) else roll.card(page)
    if card is None:
        return None
    choices = [choice for row in card.rows for choice in row]
    assert len({choice.move or choice.to for choice in choices}) == len(choices)
    if card.on_reply and table.number in card.who:
        card.on_reply(chance.choice(REPLIES))
    mine = [each for each in choices if table.number in (each.who or card.who or [table.number])]
    mine = [each for each in mine if each.move != "back out" or chance.random() < 0.1]
    if not mine:
        return None
    choice = chance.choice(mine)
    answer = choice.do() if choice.do else None
    return answer.to if isinstance(answer, Answer) and answer.to else choice.to


def accounted(check):
    """What each seat should hold, going by the check alone."""
    dice = Counter(START)
    for part in check.players if check.ending != "backed out" else []:
        dice.subtract(part.helpers)
        dice[part.seat] += rules.earned(check, part) if check.ending else 0
    return dict(dice)


def shown(table, check, pages):
    """All that the group can tell of a check."""
    roll = CheckRoll(table, check)
    roll.settle()
    cards = [Card([], roll.more()), *filter(None, map(roll.card, [MAIN, *pages]))]
    buttons = [(each.label, each.move, each.to) for c in cards for row in c.rows for each in row]
    return [plain(card.lines) for card in cards], buttons, roll.awaited(), roll.stakes()


@settings(max_examples=150)
@given(
    st.sampled_from(["", "Diplomacy 8", "Diplomacy secret", "Research"]),
    st.lists(st.sampled_from(WORDS), max_size=5),
    st.sampled_from([[1], [1], [1, 2], [1, 2, 3]]),
    st.booleans(),
    st.booleans(),
    st.integers(),
)
def test_help_dice_add_up_secrets_keep_and_nobody_is_stuck(start, words, seats, by_gm, trust, seed):
    chance = random.Random(seed)
    table = Table(chance, trust)
    table.number = GM if by_gm else seats[0]
    try:
        check = CheckRoll.from_command(table, RollCommand(seats, " ".join([start, *words]).strip()))
    except Refusal as refusal:
        assert str(refusal).endswith(".")
        return
    pages = []
    for _ in range(60):
        saved = msgspec.json.encode(check)
        roll = CheckRoll(table, msgspec.json.decode(saved, type=Check))
        with suppress(Refusal):
            pages += {move(roll, chance, pages)} - {None, CLOSE}
            roll.settle()
            check = roll.state
        roll = CheckRoll(table, check)
        assert {seat: rules.held(table, seat) for seat in START} == accounted(check)
        roll.validate()
        assert bool(roll.awaited()) != bool(roll.result())
        card = roll.card(MAIN)
        offered = {seat for row in card.rows for each in row for seat in each.who or card.who}
        buttons = [each.label for row in card.rows for each in row]
        picks = not (check.drafted and check.opposed) or "d20" in buttons
        assert len(set(buttons)) == len(buttons) and (picks or len(buttons) <= 4)
        assert offered >= roll.awaited().keys(), plain(card.lines)
        if check.secret and check.difficulty and not check.ending:
            twin = deepcopy(check)
            twin.difficulty = chance.choice([1, 9, 500])
            assert shown(table, twin, pages) == shown(table, check, pages)
        if check.ending:
            assert all(0 < luck.chance <= 1 for luck in roll.luck())
            break
