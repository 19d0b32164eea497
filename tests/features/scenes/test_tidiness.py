"""What a scene leaves in the group."""

from tests.features.scenes.rough import hidden, spoiler
from tests.table import labels


def public(table, since):
    return [each.text for each in table.bystander.messages[since:]]


async def test_rounds_leave_one_card_of_five_buttons_and_every_post(table):
    before = len(table.bystander.messages)
    story = [await table.gm.say("/scene Night.")]
    for _round in range(3):
        mark = table.mark()
        for player in table.players:
            assert len(labels(table.last)) == 5
            story.append(await player.say("I wait.", reply_to=table.last))
        assert len(labels(table.last)) == 5
        story.append(await table.gm.say("/next A dog barks."))
        assert len(table.calls_since(mark)) == 6  # two edits, and two cards sent and deleted
    assert len(public(table, before)) == 1
    assert all(each in table.group.messages for each in story)


async def test_more_differs_by_who_taps_it(table):
    await table.gm.say("/scene Night.")
    card = table.last
    await table.lucas.tap("Posted")
    for person in (table.lucas, table.greg, table.gm):
        await person.tap("More", on=card)
        assert ("Take back" in labels(person.last)) == (person is table.lucas)
        assert ("End scene" in labels(person.last)) == (person is table.gm)
        await person.tap("Close")


async def test_a_question_leaves_itself_whole_if_answered_and_else_nothing(table):
    await table.gm.say("/scene Night.")
    before, question = len(table.bystander.messages), "Is the door locked? " * 6 + "Or barred?"
    await table.greg.tap("Ask GM")
    await table.greg.answer("Where are we?")
    await table.greg.tap("Answered")
    await table.greg.tap("Ask GM")
    await table.greg.answer(question)
    await table.gm.say("Barred.", reply_to=table.last)
    assert public(table, before) == [f"❓ Greg: {question} · answered"]


async def test_timed_ticks_keep_to_one_line(table):
    await table.gm.say("/clock Alarm 12 every 6h")
    before = len(table.bystander.messages)
    for _tick in range(5):
        await table.skip(hours=6)
    assert public(table, before) == ["⏱ Alarm +1, now 5/12"]


async def test_a_spoiler_typed_under_act_stays_covered(table):
    await table.gm.say("/scene Night.")
    await table.lucas.tap("Act")
    typed = "I follow Odalys home"
    await table.lucas.answer(typed, entities=[spoiler(typed, "Odalys")])
    assert hidden(table.card("I follow")) == ["Odalys"]


async def test_dice_in_a_post_are_rolled_once_though_it_becomes_the_next_round(table):
    await table.gm.say("/scene Night.")
    table.dice.next(17)
    post = await table.gm.say("The guard looks up [[d20]]")
    await table.gm.say("/next", reply_to=post)
    await table.lucas.say("/recap")
    assert "17" in table.lucas.last.text


async def test_a_bare_next_is_tidied_away_and_the_post_that_it_adopts_is_not(table):
    await table.gm.say("/scene Night.")
    post = await table.gm.say("A door slams.")
    commands = [await table.gm.say("/next", reply_to=post), await table.gm.say("/next")]
    assert [each.deleted for each in (post, *commands)] == [False, True, True]
