"""Clocks, fights, votes, names and /me, typed in the table's language."""

import pytest

from core.features.clocks import reading as clocks
from core.features.fights import reading as fights
from core.features.talk.ballots import Reading, read_vote
from core.i18n import _, using
from core.store.models import Entry, Person
from core.text import mark
from core.timing.zones import find_zones, say_zone
from tests.locales.pseudo import disguised, pseudo
from tests.table import MONDAY_NOON, ScriptedDice, Table
from tgbot.practice.stage import Stage


def translated(words):
    """With what is between asterisks in the other language."""
    return "".join(disguised(part) if n % 2 else part for n, part in enumerate(words.split("*")))


@pytest.mark.parametrize(
    ("read", "words"),
    [
        (clocks.read, "Fuel 6 *segments* *down*, *secret* *every* 12h"),
        (clocks.read, "*secret* Tide 4 (*repeats*) *daily* *at* 9:00"),
        (clocks.read, "Alarm *public*"),
        (clocks.read, "*pause* Alarm"),
        (clocks.read, "Alarm *delete*"),
        (clocks.read, "*tick* Alarm 2"),
        (fights.read, "Docker x2 *hp* 15 d6, *and* Bouncer 4 *armour*, *words*, *roll order*"),
    ],
)
def test_keywords_read_as_the_english_ones_do(read, words):
    running = [["Alarm"]] * (read is clocks.read)
    expected = read(mark("", words.replace("*", "")), *running)
    with using(pseudo()):
        assert read(mark("", translated(words)), *running) == expected
        assert read(mark("", words.replace("*", "")), *running) == expected


def test_a_keyword_in_a_name_stays_as_typed():
    with using(pseudo()):
        name = translated("*Secret* door")
        assert clocks.read(mark("", f"{name} 6")).name == name
        assert fights.read(mark("", "Докер х2 к8")).foes == [fights.Profile("Докер", 2, die=8)]


def test_a_vote_is_cut_at_the_language_s_own_or():
    with using(pseudo()):
        typed = translated("Куда? (*deadline* 3 дня) крыша *or* река")
        assert read_vote(typed) == [Reading("Куда?", ["крыша", "река"], 3 * 86400)]
        typed = translated("Верим Сейбл *or* *not*?")
        assert read_vote(typed) == [Reading(typed, [])]


def test_cities_and_countries_go_by_their_names_in_the_language():
    with using(pseudo()):
        assert find_zones("Новосибирск") == ["Asia/Novosibirsk"]
        assert find_zones("япония") == find_zones("Tokyo") == ["Asia/Tokyo"]
        assert say_zone("Asia/Kolkata") == "Калькутта"


async def test_everyone_and_ooc_and_quiet(tmp_path):
    with using(pseudo()):
        stage = Stage(tmp_path / "slowdice.db", ScriptedDice(), MONDAY_NOON)
        await stage.open()
        try:
            table = await Table(stage).start()
            await table.gm.private.say(translated("/whisper @lucas *and* @minerva Run"))
            assert Entry.select().where(Entry.kind == "whisper").count() == 2
            await table.gm.say(translated("/scene @*everyone* The dock"))
            card = table.with_button(_("Pass"))
            await table.lucas.say(translated("*ooc*: brb"), reply_to=card)
            assert not Entry.select().where(Entry.kind == "post").count()
            await table.lucas.say(translated("/me Токио *quiet* 23:00-07:00"))
            lucas = Person.get(Person.id == table.lucas.id)
            assert (lucas.zone, lucas.quiet_from) == ("Asia/Tokyo", 23 * 60)
        finally:
            await stage.close()
