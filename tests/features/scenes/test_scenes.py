from tests.table import KNIFE, button

BOLD = [{"type": "bold", "offset": 11, "length": 5}]


async def test_a_scene_runs_over_rounds_and_tells_the_gm_when_all_have_posted(table):
    prose = await table.gm.say("/scene The vault hums.")
    card = table.last
    assert card.reply_to is prose
    assert set(card.rang) >= {player.id for player in table.players}
    await table.lucas.say("I listen at the door.", reply_to=card)
    await table.minerva.say("I watch the hall.", reply_to=prose)
    assert "Waiting on Greg to post" in card.text
    await table.greg.tap("Pass")
    assert "Everyone has posted" in table.last.text
    assert table.last.rang == [table.gm.id]
    assert card.deleted
    await table.gm.tap("Next round")
    assert "round 2" in table.last.text
    await table.gm.say("/next @lucas The guard turns.")
    assert "round 3" in table.last.text
    assert "Waiting on Lucas to post" in table.last.text


async def test_a_post_can_be_taken_back_and_chatter_is_not_one(table):
    await table.gm.say("/scene Night.")
    card = table.last
    await table.minerva.say("brb")
    assert await table.lucas.tap("Posted") == "Posted."
    assert "already" in await table.lucas.tap("Posted")
    await table.lucas.tap("More")
    await table.lucas.tap("Take back")
    assert "Waiting on Lucas, Minerva, Greg" in card.text


async def test_a_table_can_let_any_post_count(table):
    await table.gm.say("/settings")
    await table.gm.tap("Any post counts")
    await table.gm.say("/scene Night.")
    await table.minerva.say("I light a match.")
    assert "Posted: Minerva" in table.last.text


async def test_a_split_party_has_two_scenes_and_next_asks_which(table):
    await table.gm.say("/scene @lucas The roof.")
    await table.gm.say("/scene @minerva and @Greg The cellar.")
    assert "for Lucas" in await table.greg.tap("Posted", on=table.card("roof"))
    await table.gm.say("/next")
    await table.gm.tap("The cellar")
    assert (
        "The cellar. · round 2\nReply to this card to post.\nWaiting on Minerva, Greg"
        in table.last.text
    )


async def test_a_reply_to_the_gms_own_photo_makes_it_the_scene(table):
    photo = await table.gm.say("The map room", photo=b"picture")
    await table.gm.say("/scene", reply_to=photo)
    assert table.last.text.startswith("🎬 The map room")
    assert table.last.reply_to is photo


async def test_a_prepared_scene_keeps_its_formatting_and_picture_until_its_time(table):
    gm = table.gm.private
    await gm.say("/scene The <b> door opens.", entities=BOLD, photo=b"picture")
    await gm.tap("Schedule…")
    await gm.say("tomorrow 9am")
    assert "Tue 5 Jan, 09:00" in gm.text
    await table.restart()
    await table.skip(hours=20)
    assert "door" not in table.text + table.board.text
    await table.skip(hours=1.1)
    prose, card = table.messages[-2:]
    assert (prose.text, prose.entities) == ("The <b> door opens.", [{**BOLD[0], "offset": 4}])
    assert prose.photo
    await table.lucas.say("I step in.", reply_to=prose)
    assert "Posted: Lucas" in card.text


async def status(table):
    await table.bystander.say("/status")
    text = table.last.text
    await table.bystander.tap("Close")
    return text


async def test_results_wait_to_be_narrated(table):
    await table.lucas.say("/sheet Assault 1")
    await table.gm.say("/scene A knife fight.")
    for narrate in ("reply", "tap", "next"):
        await table.gm.say(KNIFE)
        table.dice.next(6, 6, 6)
        await table.lucas.tap("Roll")
        await table.lucas.tap("A ·")
        assert "to narrate" in await status(table)
        if narrate == "tap":
            await table.gm.tap("Narrated")
        else:
            await table.gm.say(
                "/next" if narrate == "next" else "He drops it.", reply_to=table.last
            )
        assert "to narrate" not in await status(table)


async def test_a_question_waits_on_the_gm_and_the_answer_rings_the_player(table):
    await table.gm.say("/scene Night.")
    await table.greg.tap("Ask GM")
    await table.greg.answer("Is the door locked?")
    assert table.last.rang == [table.gm.id]
    await table.gm.say("It is.", reply_to=table.last)
    assert table.last.rang == [table.greg.id]
    assert "to answer" not in table.board.text


async def test_a_deadline_skips_whoever_has_not_posted(table):
    await table.gm.say("/scene Night.")
    await table.lucas.tap("Posted")
    for label in ("More", "Deadline", "12 hours"):
        await table.gm.tap(label)
    await table.skip(hours=12.1)
    assert "Skipped: Minerva, Greg" in table.last.text
    assert button(table.last, "Next round")


async def test_a_vote_closes_on_a_majority_without_those_who_are_away(table):
    await table.greg.say("/away 3d")
    await table.lucas.say("/vote Which way? roof, cellar or front door")
    await table.lucas.tap("cellar")
    await table.minerva.tap("cellar")
    assert "Decided: cellar" in table.last.text


async def test_a_vote_closes_at_its_deadline_and_reports_a_tie(table):
    await table.gm.say("/vote")
    await table.gm.answer("Tonight? (12h)\n- Yes\n- No")
    await table.lucas.tap("Yes")
    await table.minerva.tap("No")
    await table.skip(hours=12.1)
    assert "A tie: Yes / No" in table.last.text


async def test_a_recap_gives_what_i_owe_and_what_happened_since_i_posted(table):
    await table.gm.say("/scene Night.")
    await table.minerva.say("I pick the lock.", reply_to=table.last)
    await table.lucas.tap("Posted")
    await table.greg.say("I keep watch.", reply_to=table.card("Night"))
    await table.gm.say("/clock Alarm 2/4")
    await table.gm.say(KNIFE)
    await table.lucas.private.say("/recap")
    recap = table.lucas.private.last
    assert "Greg: I keep watch." in recap.text
    assert "Alarm +2" in recap.text
    assert "pick the lock" not in recap.text
    assert "Lucas · Assault · Take the knife: roll" in recap.text.partition("Greg: I keep")[0]
    assert any("t.me/c/" in entity.get("url", "") for entity in recap.entities)
