import pytest

from core.store.models import Entry
from core.store.notebook import NoteRow, Stats
from tests.features.archive.campaign import claim, export, restore
from tests.table import labels

DOCKS = "/fight Docker x2 hp 15 d6, Bouncer hp 20 d8 armour 4"


def card(table):
    return next(
        each for each in table.messages if each.text.startswith("⚔") and "More" in labels(each)
    )


async def taps(person, *buttons):
    return [await person.tap(label) for label in buttons][-1]


async def open_foe(table, name):
    await table.gm.tap("More", on=card(table))
    await taps(table.gm, "Foes", name)


async def post(table, person):
    await person.say("I hold the line.", reply_to=card(table))


async def test_players_move_in_any_order_and_then_the_gm(table):
    await table.gm.say(DOCKS)
    assert card(table).text == (
        "⚔ Docker ×2, Bouncer\nDocker 1 · 15/15 · d6\nDocker 2 · 15/15 · d6\n"
        "Bouncer · 20/20 · d8 · armour 4\nReply to this card to post.\n"
        "Waiting on Lucas, Minerva, Greg to post"
    )
    assert len(labels(card(table))) <= 5
    rung = len(table.gm.rings())
    for player in reversed(table.players):
        await post(table, player)
    assert len(table.gm.rings()) == rung + 1
    assert len(labels(card(table))) <= 5
    await table.gm.say("/next They close in.")
    assert "round 2" in card(table).text


async def test_by_buttons(table):
    gm = table.gm
    await gm.say("/fight")
    await gm.tap("Add foes…")
    await gm.answer("Rat 7")
    assert "can't read “Rat 7”" in gm.last.text
    await gm.answer("Rat x2 hp 3, Cat")
    await taps(gm, "Remove…", "Cat", "Who fights…", "Lucas", "Greg", "‹ Back", "Set order")
    assert "A fight, for Lucas, Greg.\nRat ×2 · health 3" in gm.last.text
    await taps(gm, "Start the fight", "Greg", "the GM")
    assert "Rat 2 · 3/3\nOrder: Greg → the GM → Lucas" in card(table).text


async def test_the_gm_wounds_heals_adds_and_removes(table):
    gm = table.gm
    await gm.say(DOCKS)
    await open_foe(table, "Docker 1")
    menu = gm.last
    stale = next(each["callback_data"] for each in menu.buttons if each["text"] == "−5")
    await gm.tap("−5")
    assert "Already done" in await gm.press(menu, stale)
    assert "Docker 1 · 10/15 · serious" in card(table).text
    await taps(gm, "−5", "+1")
    assert "Docker 1 · 6/15 · serious" in card(table).text
    await gm.tap("−1")
    assert "Docker 1 · 5/15 · grave" in card(table).text
    await gm.tap("Other…")
    await gm.answer("hp 30 armour 2")
    assert "Docker 1 · 20/30 · serious · d6 · armour 2" in card(table).text
    await taps(gm, "Down", "‹ Back", "Bouncer", "Remove", "Add foes…")
    await gm.answer("Docker")
    assert "Docker 2 · 15/15 · d6\nDocker 3 · 15/15\nDown: Docker 1\n" in card(table).text
    await table.lucas.tap("More", on=card(table))
    await table.lucas.tap("Foes")
    assert labels(table.lucas.last) == ["Close"]


async def test_undoing_a_wound_lands_the_later_ones_again(table):
    await table.gm.say("/fight Rat hp 6")
    await table.gm.say("/action @lucas Assault\n+ Stab (clock: Rat)")
    table.dice.next(6, 6)
    await taps(table.lucas, "1", "Roll")
    assert "→ Rat -2, now 4/6 · serious" in table.text
    await open_foe(table, "Rat")
    await table.gm.tap("−5")
    await table.gm.say("/undo")
    await taps(table.gm, "Another move…", "Lucas", "Undo it")
    assert "Rat · 1/6" in card(table).text


async def test_hidden_numbers_reach_only_the_gm(table):
    gm = table.gm
    await gm.private.say("/fight Ogre hp 4321 d12 armour 77")
    await gm.private.tap("Start the fight")
    assert "Ogre · unhurt" in card(table).text
    await open_foe(table, "Ogre")
    assert await gm.tap("−10") == "Ogre · 4311/4321 · hurt · d12 · armour 77"
    await gm.tap("Down")
    await gm.say("/undo")
    await gm.tap("Undo it")
    await table.lucas.say("/recap")
    assert "Ogre: hurt" in table.lucas.last.text
    await table.lucas.tap("More", on=card(table))
    await table.lucas.tap("Foes")
    await table.lucas.say("/export")
    seen = str([call.params for call in table.server.calls if call.chat_id == table.group.id])
    for secret in ("4321", "4311", "armour"):
        assert secret not in seen
    await gm.tap("More", on=card(table))
    await taps(gm, "Foes", "Hide numbers")
    assert "Ogre · 4311/4321" in card(table).text


async def test_a_command_that_hides_its_numbers_is_removed(table):
    typed = await table.gm.say("/fight Ogre hp 40, words")
    assert typed not in table.group.messages
    assert "Ogre · unhurt" in card(table).text


async def test_in_a_rolled_order_each_post_passes_the_turn(table):
    table.dice.next(9, 17, 9, 12)
    await table.gm.say(DOCKS + ", roll order")
    assert "Order: Minerva (17) → the GM (12) → Lucas (9) → Greg (9)" in card(table).text
    await post(table, table.lucas)
    assert "for Minerva" in await table.lucas.tap("Pass")
    await post(table, table.minerva)
    assert card(table).rang == [table.gm.id]
    await table.gm.say("/next The bouncer swings.")
    assert card(table).rang == [table.lucas.id]
    rung = len(table.gm.rings())
    await post(table, table.lucas)
    assert card(table).rang == [table.greg.id]
    await table.greg.tap("Pass")
    assert "round 2" in card(table).text
    assert card(table).rang == [table.minerva.id]
    assert len(table.gm.rings()) == rung
    await post(table, table.minerva)
    await post(table, table.gm)
    assert "Waiting on Lucas to post" in card(table).text


async def test_a_turn_is_nudged_skipped_at_its_deadline_and_passed_over_on_the_bench(table):
    await table.gm.say(DOCKS + ", set order")
    await table.gm.say("/away @minerva")
    await table.gm.tap("More", on=card(table))
    await taps(table.gm, "Deadline…", "2 days")
    rung = len(table.lucas.rings())
    await table.skip(hours=30)
    assert len(table.lucas.rings()) > rung
    await table.skip(hours=24)
    assert "Waiting on Greg to post" in card(table).text
    await table.minerva.say("/back")
    await table.bystander.say("/join")
    await post(table, table.greg)
    await table.gm.tap("Next turn")
    assert "Waiting on Bo to post" in card(table).text


async def test_an_order_can_change_in_the_middle_of_a_round(table):
    await table.gm.say(DOCKS)
    await post(table, table.lucas)
    await table.gm.tap("More", on=card(table))
    await taps(table.gm, "Order…", "Set an order…", "Rest as listed")
    assert "Waiting on Minerva to post" in card(table).text
    await table.gm.tap("More", on=card(table))
    await taps(table.gm, "Order…", "Any order, then the GM")
    assert "Waiting on Minerva, Greg to post" in card(table).text


async def test_an_x_stops_it(table):
    await table.gm.say(DOCKS + ", set order")
    fight = card(table)
    await table.greg.say("/x")
    await table.lucas.say("I swing.", reply_to=fight)
    assert "Paused by an X" in fight.text
    await table.gm.tap("Carry on")
    assert "Waiting on Lucas to post" in card(table).text


async def test_thirty_foes_fit_a_phone_and_a_new_fight_waits_for_room(table):
    await table.gm.say("/fight Rat x20 hp 3, " + ", ".join(f"Thug {c}" for c in "ABCEFGHIJK"))
    lines = card(table).text.splitlines()
    assert (lines[1], lines[9], len(lines)) == ("Rat ×20 · 3/3", "…and 3 more, under More", 12)
    await table.gm.say("/fight Cat")
    assert "Up to 30 foes" in table.gm.last.text
    await table.gm.tap("More", on=card(table))
    await table.gm.tap("End fight")
    assert "This fight has ended." in table.text
    await table.gm.say("/fight Cat")
    assert "Cat · 15/15" in card(table).text


async def test_an_edit_mends_the_foes_until_someone_moves(table):
    typed = await table.gm.say("/fight Dokcer hp 77\n\nBoots on the pier.")
    await table.gm.edit(typed, "/fight Docker hp 77\n\nBoots on the pier.")
    assert "Dokcer" not in card(table).text
    await post(table, table.lucas)
    await table.gm.edit(typed, "/fight Docker hp 77\n\nBoots on the jetty.")
    await table.greg.say("/recap")
    assert "Boots on the jetty." in table.greg.last.text
    assert "77" not in table.greg.last.text
    await table.gm.edit(typed, "/fight Ogre\n\nBoots on the jetty.")
    assert "under way" in table.gm.last.text
    assert typed in table.group.messages


@pytest.mark.parametrize("system", ["glitch"])
async def test_a_glitch_roll_is_aimed_at_a_foe_as_at_a_clock(table):
    await table.gm.say(DOCKS)
    await table.gm.say("/encounter @lucas Exploit Trip him (clock: bouncer)")
    assert "Bouncer" in table.last.text
    assert "No clock" not in table.last.text


@pytest.mark.parametrize("system", ["outcomes", "glitch"])
async def test_attack_aims_a_roll_at_a_foe_and_is_the_players_move(table):
    await table.gm.say(DOCKS)
    await taps(table.lucas, "Attack", "Bouncer")
    assert "⚔ Bouncer" in table.lucas.last.text
    assert "Waiting on Minerva, Greg to post" in card(table).text
    assert "Call a roll on their target" in await table.gm.tap("Attack", on=card(table))


async def test_a_players_typed_roll_is_their_move_but_one_that_is_called_is_not(table):
    await table.gm.say(DOCKS)
    await table.lucas.say("/action Assault\n+ Stab (clock: Docker 2)")
    await table.gm.say("/action @greg Assault\n+ Stab (clock: Docker 2)")
    assert "Waiting on Minerva, Greg to post" in card(table).text


async def test_an_npc_brings_its_numbers_and_keeps_them_secret(table):
    gm = table.gm
    await gm.say("/npc Odalys: keeps the Drowned Lantern")
    await gm.private.say("/npc Zmole: the traitor")
    NoteRow.update(stats=Stats(health=987, die=8)).execute()
    await gm.say("/fight")
    await gm.tap("NPCs…")
    assert labels(gm.last) == ["Odalys", "‹ Back"]
    await taps(gm, "Odalys", "Start the fight")
    assert "Odalys · unhurt" in card(table).text
    assert "987" not in table.shown
    await open_foe(table, "Odalys")
    assert await gm.tap("Numbers") == "Odalys · 987/987 · d8"


async def test_a_fight_travels_in_the_game_file_and_its_numbers_stay_out_of_the_book(table, stage):
    await table.gm.say("/fight Ogre hp 4321, Rat, set order, words")
    await post(table, table.lucas)
    await open_foe(table, "Ogre")
    await table.gm.tap("−10")
    book = (await export(table.gm.private, "html")).decode()
    assert "Ogre: hurt" in book
    assert "4321" not in book
    moved = await restore(stage, await export(table.gm.private))
    await claim(moved)
    assert "Ogre · hurt\nRat · unhurt\nOrder: Lucas → Minerva" in card(moved).text
    await post(moved, moved.minerva)
    assert "Waiting on Greg to post" in card(moved).text
    await open_foe(moved, "Ogre")
    assert await moved.gm.tap("Numbers") == "Ogre · 4311/4321 · hurt"


@pytest.mark.parametrize("system", ["any"])
async def test_any_other_game_has_fights_too(table):
    await table.gm.say(DOCKS)
    await table.lucas.tap("Act")
    await table.lucas.answer("d20 vs 12 Trip him")
    assert "Waiting on Minerva, Greg to post" in card(table).text


async def test_the_command_is_tidied_away_unless_it_has_gained_prose(table):
    bare = await table.gm.say("/fight @lucas Rat")
    await post(table, table.lucas)
    told = await table.gm.say("/fight Cat")
    await table.gm.edit(told, "/fight Cat\n\nIt drops from the rafters.")
    await post(table, table.lucas)
    assert bare not in table.group.messages
    assert told in table.group.messages


@pytest.mark.parametrize("system", ["outcomes", "checks"])
async def test_a_player_attacks_once_a_round(table, system):
    await table.gm.say("/fight Rat")
    await table.lucas.tap("Attack", on=card(table))
    assert "You have attacked in this round" in await table.lucas.tap("Attack", on=card(table))
    await table.gm.say("/next")
    assert not await table.lucas.tap("Attack", on=card(table))


@pytest.mark.parametrize("system", ["checks"])
async def test_an_attack_that_was_backed_out_of_does_not_count(table):
    await table.gm.say("/fight Rat")
    await table.lucas.tap("Attack", on=card(table))
    await table.lucas.tap("More", on=table.card("Lucas attacks"))
    await table.lucas.tap("Back out")
    assert not await table.lucas.tap("Attack", on=card(table))


async def test_in_a_fixed_order_an_attack_may_follow_a_post_but_not_jump_the_queue(table):
    table.dice.next(15, 10, 5, 20)
    await table.gm.say("/fight Rat, roll order")
    await table.gm.tap("Next turn")
    for player in table.players:
        await post(table, player)
        assert not await player.tap("Attack", on=card(table))
    await table.gm.tap("Next turn")
    assert "still to come" in await table.minerva.tap("Attack", on=card(table))
    assert not await table.lucas.tap("Attack", on=card(table))


async def test_undoing_a_wound_to_a_foe_that_has_left_says_what_it_did(table):
    await table.gm.say(DOCKS)
    await open_foe(table, "Bouncer")
    await taps(table.gm, "−5", "Remove")
    await table.gm.say("/undo")
    await table.gm.press(table.gm.last, table.gm.last.buttons[0]["callback_data"])
    assert "Bouncer +5, now 20/20" in table.text


@pytest.mark.parametrize("order", ["any order", "set order"])
async def test_a_fight_goes_on_when_its_next_player_deletes_their_data(table, order):
    await table.gm.say(f"/fight @lucas @minerva Rat, {order}")
    await table.lucas.private.say("/forgetme")
    await table.lucas.private.tap("Delete my data")
    assert "Waiting on Minerva to post" in card(table).text
    assert "Lucas" not in card(table).text + str([entry.text for entry in Entry.select()])
    await post(table, table.minerva)
    await table.gm.tap("Next round")
    assert "Waiting on Minerva to post" in card(table).text


async def test_a_fixed_order_says_who_was_passed_over(table):
    await table.gm.say("/fight Rat, set order")
    await table.gm.say("/away @minerva")
    await table.gm.tap("More", on=card(table))
    await table.gm.tap("Skip Lucas")
    assert "Skipped: Lucas\nAway: Minerva" in card(table).text


async def test_a_second_fight_leaves_standing_foes_in_theirs_and_a_scene_ends_it(table):
    await table.gm.say("/fight Rat x2")
    await open_foe(table, "Rat 1")
    await table.gm.tap("−3")
    for player in table.players:
        await post(table, player)
    await table.gm.say("/fight Ogre")
    assert "Rat 1 · 12/15" in card(table).text
    await table.gm.say("/scene They flee.")
    assert table.card("This fight has ended").text.startswith("⚔ Rat")
    await table.gm.say("/recap")
    assert "→ Rat 1: -3, now 12/15" in table.gm.last.text


async def test_a_scene_has_a_button_that_starts_a_fight(table):
    await table.gm.say("/scene The docks")
    await taps(table.gm, "More", "Start a fight")
    assert "Add foes…" in labels(table.gm.last)
