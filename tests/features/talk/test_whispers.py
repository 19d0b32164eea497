import random

import pytest

from core.store.models import Entry, Seat
from tests.features.scenes.rough import EXTRAS, KINDS, attached, files


@pytest.fixture
async def chats(table):
    """The private chats of the GM, Lucas and Minerva."""
    chats = [person.private for person in (table.gm, table.lucas, table.minerva)]
    for chat in chats:
        await chat.say("/start")
    return chats


def whispered(chat):
    return [m.text.partition("\n")[2].strip() for m in chat.messages if m.text.startswith("🤫")]


async def test_names_after_the_first_are_words_unless_they_have_an_at_sign(chats):
    gm, lucas, minerva = chats
    notes = ["Minerva is the traitor", "Minerva's brother is here", "@minerva's knife", ":) hi"]
    for note in notes:
        await gm.say(f"/whisper @lucas {note}")
    await gm.say("/whisper @lucas: @minerva lies")
    await gm.say("/whisper Lucas: Minerva lies")
    await gm.say("/whisper @lucas @minerva The seal is forged")
    assert whispered(lucas) == [*notes, "@minerva lies", "Minerva lies", "The seal is forged"]
    assert whispered(minerva) == ["The seal is forged"]
    assert gm.last.text == "Whispered to Lucas, Minerva."


async def test_a_name_with_no_at_sign_is_shown_to_the_gm_first(chats):
    gm, lucas, minerva = chats
    await gm.say("/whisper Minerva is the traitor")
    assert "To Minerva: “is the traitor”" in gm.last.text
    await gm.tap("Lucas")
    await gm.say("/whisper Minerva Lucas knows")
    assert not whispered(minerva)
    await gm.tap("Send to Minerva")
    assert (whispered(lucas), whispered(minerva)) == (["Minerva is the traitor"], ["Lucas knows"])


async def test_nobody_gets_a_whisper_until_every_name_is_known(chats):
    gm, lucas, minerva = chats
    sent = await gm.say("/whisper @lucas @mnerva Run")
    assert "@mnerva: not a player here" in gm.last.text
    assert not whispered(lucas)
    await gm.edit(sent, "/whisper @lucas @minerva Run")
    assert whispered(lucas) == whispered(minerva) == ["Run"]


async def test_what_a_player_may_mean_for_another_doesnt_reach_the_gm_unasked(chats):
    gm, lucas, _ = chats
    await lucas.say("/whisper @mnerva let us run")
    await lucas.say("/whisper Minerva is lying")
    assert not whispered(gm)
    await lucas.tap("Send to the GM")
    await lucas.say("/whisper @greta I hide")
    assert whispered(gm) == ["Minerva is lying", "@greta I hide"]


async def test_whatever_is_added_to_a_whisper_arrives(chats):
    gm, lucas, _ = chats
    choose = random.Random(11)
    for extra in EXTRAS:
        words = ["Minerva", "has", "the", "key"]
        words.insert(choose.randrange(5), extra)
        await gm.say(f"/whisper {choose.choice(['@lucas', '@Lucas,', 'Lucas:'])} {' '.join(words)}")
        assert whispered(lucas)[-1] == " ".join(words)


async def test_every_kind_of_attachment_is_whispered_and_named_in_the_recap(table, chats):
    gm, lucas, _ = chats
    for kind in KINDS:
        await gm.say("/whisper @lucas")
        await gm.answer("", **attached(kind))
    assert files(lucas) == list(KINDS)
    await lucas.say("", reply_to=lucas.last, voice=b"psst")
    assert files(gm) == ["voice"]
    await lucas.say("/recap")
    assert all(label in lucas.last.text for label in KINDS.values())
    assert not files(table)


async def test_what_cant_be_passed_on_is_refused(chats):
    gm, lucas, _ = chats
    await gm.say("/whisper @lucas")
    await gm.answer("", other="location")
    assert "can't pass on" in gm.last.text
    assert not whispered(lucas)


async def test_a_gms_whisper_is_stored_under_their_own_seat(table, chats):
    await chats[0].say("/whisper @lucas Run")
    assert Entry.get(kind="whisper").seat == Seat.get(user=table.gm.id).number


async def test_stray_words_in_private_are_said_to_have_gone_nowhere(chats):
    await chats[1].say("I pocket the key")
    assert "Nobody else has seen that message" in chats[1].last.text


@pytest.mark.parametrize("name", ["@lucas", "Lucas"])
async def test_a_whisper_that_the_phone_splits_arrives_whole(table, chats, name):
    gm, lucas, _ = chats
    first, second = "The seal is forged. " * 200, "Tell nobody."
    await gm.say(f"/whisper {name} {first}")
    await gm.say(second)
    if name == "Lucas":
        await gm.tap("Send to Lucas")
    assert " ".join(whispered(lucas)) == first + second
    await table.skip(hours=1)
    await gm.say("A thought of my own")
    assert "thought" not in lucas.shown


@pytest.mark.parametrize("asked", [False, True])
async def test_an_album_is_whispered_whole(chats, asked):
    gm, lucas, _ = chats
    if asked:
        await gm.say("/whisper @lucas")
    await gm.say("The maps" if asked else "/whisper @lucas The maps", photo=b"one", album="1")
    for picture in (b"two", b"three"):
        await gm.say("", photo=picture, album="1")
    assert files(lucas) == ["photo"] * 3
    assert gm.text.count("Whispered to") == 1


async def test_a_held_whisper_in_parts_is_announced_once(table):
    await table.gm.private.say("/whisper @lucas " + "The seal is forged. " * 200)
    await table.gm.private.say("Tell nobody.")
    assert table.text.count("a whisper is waiting") == 1
