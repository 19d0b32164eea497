"""Sheets and dice, typed in the table's language."""

import pytest

from core import notation
from core.features.dice.formulas import saved_rolls
from core.i18n import using
from core.refusal import Refusal
from core.sheets import PARTY, Note
from core.store.notebook import NoteRow, Stats
from tests.features.clocks.test_journal import opened
from tests.locales.pseudo import disguised, pseudo
from tests.table import MONDAY_NOON, ScriptedDice, Table
from tgbot.practice.stage import Stage


@pytest.fixture
async def table(tmp_path):
    with using(pseudo()):
        stage = Stage(tmp_path / "slowdice.db", ScriptedDice(), MONDAY_NOON)
        await stage.open()
        yield await Table(stage).start()
        await stage.close()


def local(words):
    """Whatever is between stars stays in English."""
    return "".join(each if n % 2 else disguised(each) for n, each in enumerate(words.split("*")))


async def test_a_sheet_takes_the_tables_words_and_english(table):
    for words in (
        "name: *Wick*, Sneak 2 dots, level 2 harm: *cut*, add item: *Rope*, item: *Lamp*",
        "stress 2, counter *arrows* 12, +3 xp, *xp +1, Drive 1, Grasp 1*, harm 1: *bruise*",
        "heal *bruise*, remove *Lamp*, remove stress, *remove grasp*",
    ):
        await table.lucas.say(f"/sheet {local(words)}")
    seat = opened(table.lucas).actor.seat
    assert seat.name == "Wick"
    assert seat.sheet.ratings == {"actions.sneak": 2, "actions.drive": 1}
    assert seat.sheet.counters == {"arrows": 12, "xp": 4}
    assert seat.sheet.notes == [Note("harm", "cut", 2), Note("item", "Rope")]


async def test_giving(table):
    await table.lucas.say(f"/sheet {local('party coin 30, item: *Boat*')}")
    await table.lucas.say(f"/give {local('20 coin from party')}")
    await table.lucas.say(f"/give {local('5 coin to party')}")
    assert table.last.text.endswith(local("coin ×5"))
    game = opened(table.lucas)
    assert game.actor.seat.sheet.counters == {"coin": 15}
    assert game.seats.sheet(PARTY).counters == {"coin": 15}


async def test_a_saved_roll_outlasts_its_language(table):
    await table.lucas.say(f"/macro axe d20+5 {disguised('adv')} to hit, d8")
    assert saved_rolls(opened(table.lucas)) == {"axe": "d20+5 adv to hit, d8"}
    await table.lucas.say(f"/macro {disguised('remove')} axe")
    assert saved_rolls(opened(table.lucas)) == {}


async def test_a_hidden_roll_isnt_rolled_in_the_group(table):
    await table.gm.say(f"/roll d20 {disguised('hidden')}")
    assert disguised("so I haven't rolled") in table.gm.last.text


def test_advantage():
    label = notation.read(local("*d20* adv"))
    with using(pseudo()):
        assert notation.read(local("*d20* adv")) == notation.read("d20 adv") != label
        assert notation.read(local("*d20+4* (dis)")) == notation.read("d20+4 dis")
        assert notation.read(local("*d20* without adv"))[0].series == label[0].series
        with pytest.raises(Refusal):
            notation.read(local("*d20* plus 3"))


async def test_an_npcs_numbers(table):
    await table.gm.say(f"/npc Docker {local('hp 15 *d6* armour 4')}")
    assert NoteRow.get(title="Docker").stats == Stats(15, 6, 4)
