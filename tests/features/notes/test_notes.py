import pytest

from core.features.notes import keeping
from core.store.notebook import NoteRow, Stats
from tests.features.scenes.rough import hidden, spoiler
from tests.table import labels


def stored():
    return [(note.kind, note.title) for note in NoteRow.select()]


async def open_note(person, kind, title):
    await person.say("/notes")
    await person.tap(kind)
    await person.tap(title)
    return person.card(title)


@pytest.mark.parametrize(
    ("typed", "title", "text"),
    [
        ("The inn: dry beds", "The inn", "dry beds"),
        ("The inn\ndry beds: two", "The inn", "dry beds: two"),
        ("Meet at 10:30", "Meet at 10:30", ""),
        ("Map at https://a.example/x", "Map at https://a.example/x", ""),
        ("宿屋：安い", "宿屋", "安い"),
        ("The tide turns at dusk. " + "Be quick. " * 9 + "Go", "The tide turns at dusk", "Go"),
    ],
)
async def test_a_typed_note_is_the_tables(table, typed, title, text):
    await table.lucas.say(f"/note {typed}")
    assert stored() == [("other", title)]
    card = await open_note(table.minerva, "Other", title[:12].rsplit(" ", 1)[0])
    assert card.text.endswith(text)
    assert "Edit" not in labels(card)


async def test_a_note_by_buttons_is_edited_removed_and_undone(table):
    lucas = table.lucas
    await lucas.say("/note")
    await lucas.tap("Places")
    await lucas.answer("Cellar: damp")
    await lucas.tap("Edit")
    await lucas.tap("Add to it")
    await lucas.answer("and dark")
    assert lucas.last.text == "📍 Cellar\ndamp\nand dark"
    await lucas.tap("Undo")
    assert lucas.last.text == "📍 Cellar\ndamp"
    await lucas.tap("Edit")
    await lucas.tap("Title")
    await lucas.answer("Vault")
    await lucas.tap("Edit")
    await lucas.tap("Clues")
    assert stored() == [("clue", "Vault")]
    await lucas.tap("Remove")
    await table.gm.say("/notes")
    assert "Clues" not in str(labels(table.gm.last))
    await table.gm.tap("Removed notes")
    await table.gm.tap("Vault")
    await table.gm.tap("Undo")
    assert table.gm.last.text == "🔎 Vault\ndamp"


@pytest.mark.parametrize("ephemeral", ["supports", "ignores"])
async def test_an_edit_of_the_command_mends_the_note(table):
    sent = await table.lucas.say("/note Inn: dyr beds")
    await table.lucas.edit(sent, "/note Inn: dry beds")
    assert table.lucas.last.text == "📝 Inn\ndry beds"
    assert len(stored()) == 1


async def test_a_reply_keeps_a_post_with_its_picture_and_a_link(table):
    post = await table.gm.say("The harbour, from above", photo=b"map")
    for person in (table.lucas, table.greg):
        await person.say("/note Harbour", reply_to=post)
    assert stored() == [("handout", "Harbour")]
    card = await open_note(table.minerva, "Handouts", "Harbour")
    assert "from above" in card.text
    assert card.entities[-1]["url"].endswith(f"/{post.id}")
    assert table.minerva.last.photo == b"map"


async def test_a_spoiler_is_no_title(table):
    typed = "/note The killer is Odalys: really"
    await table.lucas.say(typed, entities=[spoiler(typed, "Odalys")])
    assert "Odalys" not in stored()[0][1]
    assert hidden(table.lucas.last) == ["Odalys"]


async def test_a_private_note_is_revealed_to_one_player_and_then_the_table(table):
    gm, lucas = table.gm.private, table.lucas.private
    await lucas.say("/start")
    await gm.say("/note Letter: a first draft", document=("letter.pdf", b"pdf"))
    await gm.tap("Edit")
    await gm.tap("Text")
    await gm.answer("Burn this")
    await gm.tap("Reveal")
    await gm.tap("Lucas")
    assert "Burn this" in lucas.last.text
    assert lucas.messages[-2].document.data == b"pdf"
    assert labels(await open_note(lucas, "Handouts", "Letter")) == ["‹ Back", "Done"]
    for other in (table.lucas, table.gm, table.minerva.private):
        await other.say("/notes")
        assert "Handouts" not in other.shown
    await gm.tap("Reveal")
    await gm.tap("The whole table")
    assert "Burn this" in table.bystander.last.text
    assert "Undo" not in labels(gm.last)


async def test_only_a_gm_in_private_sees_an_npcs_numbers(table):
    gm = table.gm.private
    await table.gm.say("/npc Docker hp 15, d6: big")
    assert NoteRow.get().stats == Stats(15, 6)
    assert table.gm.last.text.endswith("big\nIts health and dice are shown in our private chat.")
    assert (await open_note(table.lucas.private, "People", "Docker")).text == "👤 Docker\nbig"
    await open_note(gm, "People", "Docker")
    await gm.tap("Edit")
    await gm.tap("Health and dice")
    await gm.answer("hp 20 and a knife d8")
    assert "can't read that" in gm.last.text
    await gm.answer("Armor 4 HP20 d8")
    assert gm.last.text.endswith("Health 20 · d8 · Armour 4")


async def test_limits_are_stated_and_a_removed_note_makes_room(table, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_NOTES", 1)
    lucas = table.lucas
    await lucas.say("/note Long: " + "x" * 3501)
    assert "limit is 3500" in lucas.last.text
    await lucas.say("/note Long: " + "x" * 3500)
    await lucas.say("/note Second")
    assert "up to 1 notes" in lucas.last.text
    await lucas.tap("Remove")
    await lucas.say("/note Second")
    assert stored() == [("other", "Second")]


async def test_more_about_a_known_person_joins_their_note_unless_it_is_secret(table):
    await table.gm.say("/npc Odalys: keeps the inn")
    await table.gm.say("/npc odalys: owes money", photo=b"face")
    await table.gm.private.say("/npc Odalys: a spy")
    assert len(stored()) == 2
    card = await open_note(table.lucas, "People", "Odalys")
    assert card.text == "👤 Odalys\nkeeps the inn\nowes money"
    assert table.lucas.last.photo == b"face"


async def test_an_npcs_numbers_add_up_and_stay_out_of_its_text(table):
    await table.gm.say("/npc Docker: big, hp 15 d6")
    await table.gm.private.say("/notes")
    await table.gm.say("/npc Docker armour 2")
    assert "15" not in table.shown
    await table.gm.private.say("/find docker")
    await table.gm.private.tap("1")
    assert table.gm.private.last.text == "👤 Docker\nbig\nHealth 15 · d6 · Armour 2"


async def test_whoever_edits_a_note_is_reminded_who_reads_it(table):
    gm = table.gm.private
    await gm.say("/note Plan: the docks")
    for label in ("Reveal", "Lucas", "Edit", "Add to it"):
        await gm.tap(label)
    assert "Revealed to Lucas." in gm.last.text
