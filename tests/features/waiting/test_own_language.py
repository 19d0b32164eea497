"""A notice for one person is in their language, whatever the table's."""

import pytest

from core import languages
from core.store.models import Person
from tests.locales.pseudo import disguised, pseudo
from tests.table import KNIFE


@pytest.fixture(autouse=True)
def catalog(monkeypatch):
    load = languages.load
    monkeypatch.setattr(languages, "load", lambda code: pseudo() if code == "ru" else load(code))


async def reading_another_language(table, person):
    await person.private.say("/start")
    Person.update(language="ru").where(Person.id == person.id).execute()
    await table.restart()
    return person.private


async def test_news_of_the_bench(table):
    lucas = await reading_another_language(table, table.lucas)
    await table.gm.say("/away @lucas")
    assert disguised("goes on without you") in lucas.last.text
    assert "Play goes on without Lucas" in table.last.text


async def test_a_secret_clock_s_ticks_and_ending(table):
    await table.gm.private.say("/clock Doom 2 secret every 1 day")
    gm = await reading_another_language(table, table.gm)
    await table.skip(hours=25)
    assert gm.card(f"⏱ Doom +1, {disguised('now')} 1/2")
    await table.skip(days=1)
    assert gm.card(f"⏰ Doom {disguised('is full')}: 2/2")


async def test_a_receipt_of_one_sentence(table):
    await table.minerva.private.say("/start")
    gm = await reading_another_language(table, table.gm)
    await gm.say("/whisper @minerva Run")
    assert gm.last.text == f"{disguised('Whispered to')} Minerva."


async def test_a_refusal_keeps_its_list_of_names(table):
    await reading_another_language(table, table.minerva)
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say(KNIFE)
    refusal = await table.minerva.tap("Roll")
    assert disguised("is for") in refusal and "Lucas" in refusal
