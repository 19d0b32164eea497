import asyncio
import gzip
import json

import pytest

from core.features.archive import slices, writing
from core.store.models import Entry, Game, Person, Seat
from tests.features.archive.campaign import (
    SECRETS,
    another_group,
    but_for_time,
    claim,
    export,
    finish_the_rolls,
    lengthened,
    restore,
    sealed,
    send_file,
)
from tests.table import labels


async def test_export_import_and_export_again_give_the_same_game(played, stage):
    first = await export(played.gm.private)
    prompts = json.loads(first)["prompts"]
    assert {"scene", "vote", "draft", "clock", "query"} <= {each["kind"] for each in prompts}
    awaiting = [each["state"].get("command") for each in prompts if each.get("waits")]
    assert {"action", "check", "encounter"} <= set(awaiting)

    there = await restore(stage, first)
    assert but_for_time(await export(there.gm.private)) == but_for_time(first)
    await claim(there)
    assert but_for_time(await export(there.gm.private)) == but_for_time(first)
    assert not [secret for secret in SECRETS if secret in there.text + there.board.text]

    for table in (played, there):
        await finish_the_rolls(table)
    await there.skip(hours=25)
    assert "Alarm 4/6" in there.board.text
    assert "Zdraft" in there.text


async def test_no_person_or_chat_travels(played):
    data = (await export(played.gm.private)).decode()
    assert not [id for id in (played.group.id, *(p.id for p in played.people)) if str(id) in data]
    assert "mention" not in data


async def test_nobody_is_signed_up(stage, sample):
    there = await restore(stage, sample)
    await there.skip(days=4)
    assert [person.id for person in Person.select()] == [there.gm.id]
    assert not [ring for player in there.players for ring in player.private.messages]
    assert {id for message in there.group.messages for id in message.mentions} <= {there.gm.id}


async def test_a_result_from_before_the_move_can_be_undone(stage, sample):
    there = await restore(stage, sample)
    await claim(there)
    await there.gm.say("/undo")
    await there.gm.tap("Another move")
    await there.gm.tap("Lucas · Assault")
    await there.gm.tap("Undo it")
    assert "cut hand" not in await there.lucas.sheet()


@pytest.mark.parametrize("ephemeral", ["ignores"])
async def test_an_import_never_overwrites_a_game(table, sample):
    await send_file(table.gm, sample)
    await table.gm.say("/import")
    assert "is being played here" in table.last.text

    there = await another_group(table.stage)
    await send_file(there.gm, sample)
    await there.gm.say("/import")
    await there.lucas.say("/newgame")
    assert "someone else's" in await there.lucas.tap("Start it here")
    assert "is being played here" in await there.gm.tap("Start it here")


async def test_in_a_group_it_is_refused_with_the_private_way(table, sample):
    await table.gm.say("/import", document=("game.json", sample))
    assert "delete that one" in table.last.text
    assert table.last.buttons[0]["url"].endswith("start=import")
    assert Game.select().count() == 1
    await table.gm.private.say("/start import")
    assert "Send me the game's file" in table.gm.private.last.text


async def test_a_reply_to_a_file_imports_it_and_replaces_the_one_that_waited(table, sample):
    gm = table.gm.private
    file = await gm.say("", document=("game.json", sample))
    await gm.say("/import", reply_to=file)
    assert gm.text.count("is ready") == 1
    assert Game.select().count() == 2
    await gm.tap("Discard it")
    assert Game.select().count() == 1


async def test_one_that_is_never_started_is_swept_away(stage, sample):
    there = await another_group(stage)
    await send_file(there.gm, sample)
    await there.skip(days=8)
    await there.restart()
    assert not Game.select().count() + Entry.select().count()


async def test_it_starts_in_the_topic_where_it_is_asked_for(stage, sample):
    there = await another_group(stage, forum=True)
    topic = there.group.new_topic(there.gm.user, "Play")
    await send_file(there.gm, sample)
    await there.gm.say("/import", topic=topic)
    mark = there.mark()
    await there.gm.tap("Start it here")
    await there.skip(hours=25)
    sent = [call for call in there.calls_since(mark) if call.method.startswith("send")]
    assert not [call.params for call in sent if call.params.get("message_thread_id") != topic]


async def test_an_ended_game_comes_back_ended(played, stage):
    await played.gm.say("/endgame")
    await played.gm.tap("End the game")
    there = await restore(stage, await export(played.gm.private))
    await claim(there)
    await there.gm.say("/endgame")
    await there.gm.tap("Reopen it")
    assert "cut hand" in await there.lucas.sheet()


async def test_a_wrong_claim_opens_no_old_whisper_and_can_be_freed(stage, sample):
    there = await restore(stage, sample)
    bo = there.bystander
    await bo.tap("I'm Lucas")
    assert "Bo has claimed Lucas" in there.last.text
    assert "already" in await bo.tap("I'm Greg")
    await bo.private.say("/recap")
    assert "Nothing" in bo.private.last.text
    await bo.private.tap("Earlier")
    assert "coal chute" in bo.private.last.text
    assert "Zwhisper" not in bo.private.text
    assert "for the GM" in await bo.tap("Free a claim")

    await there.gm.tap("Free a claim")
    await there.gm.tap("Lucas", on=there.last)
    assert "aren't in this game" in await bo.tap("Roll", on=there.card("Reach the stairs"))
    assert "You are Lucas" in await there.lucas.tap("I'm Lucas")


async def test_someone_who_tapped_join_first_can_still_claim(stage, sample):
    there = await restore(stage, sample)
    await there.lucas.tap("Join")
    await there.lucas.tap("I'm Lucas")
    assert "Players: Lucas, Minerva, Greg\n" in there.card("GM: Greta").text


async def test_claiming_a_co_gms_character_makes_nobody_a_gm(stage, sample):
    game = json.loads(sample)
    next(seat for seat in game["seats"] if seat["name"] == "Lucas")["gm"] = True
    there = await restore(stage, sealed(game))
    await claim(there)
    assert [seat.user for seat in Seat.select().where(Seat.gm)] == [there.gm.id]
    await there.lucas.private.say("/export")
    assert not [label for label in labels(there.lucas.private.last) if "JSON" in label]


async def test_a_long_import_lets_others_play_and_survives_a_restart(table, sample, monkeypatch):
    monkeypatch.setattr("tgbot.service.GRACE", 0)
    sample = await export((await restore(table.stage, sample)).gm.private)  # in today's format
    data, there = lengthened(sample, 1500), await another_group(table.stage)
    had = Entry.select().count()
    there.gm.private.chat.say(there.gm.user, "", document=("game.json", data))
    while Entry.select().count() == had:
        await asyncio.sleep(0.001)
    lobby = table.with_button("Join")
    tap = table.group.tap(table.lucas.user, lobby, lobby.buttons[0]["callback_data"])
    assert "You are in" in await tap.answer()
    await table.stage.stop_bot()
    assert Entry.select().count() < had + 1500

    await table.stage.start_bot()
    await there.gm.say("/import")
    await there.gm.tap("Start it here")
    assert but_for_time(await export(there.gm.private)) == but_for_time(data)


async def test_a_move_made_while_the_file_is_written_is_wholly_left_out(played, stage):
    game = Game.get().id
    before = gzip.decompress(b"".join(writing.Writer(game, 1, stage.now()).write()))
    pieces = writing.Writer(game, 1, stage.now()).write()
    start = next(pieces)
    await played.gm.say("/clock Alarm +1")
    assert but_for_time(gzip.decompress(start + b"".join(pieces))) == but_for_time(before)


def test_a_slice_ends_when_its_time_is_up(monkeypatch):
    ticks = iter(range(100))
    monkeypatch.setattr(slices, "monotonic", lambda: next(ticks))
    monkeypatch.setattr(slices, "SLICE", 3)
    assert list(slices.slices(range(7))) == [[0, 1, 2], [3, 4, 5], [6]]


@pytest.mark.parametrize("how", ["tap", "typed"])
async def test_an_importer_claims_their_own_character_and_not_the_exporters(table, stage, how):
    await table.gm.say("/join Marlowe")
    await table.gm.say("/sheet Marlowe item: pipe")
    await table.lucas.say("/join Wick")
    await table.lucas.say("/sheet item: lantern")
    there = await restore(stage, await export(table.gm.private))
    await (there.gm.tap("I'm Wick") if how == "tap" else there.gm.say("/join wick"))
    assert [
        (s.name, s.gm) for s in Seat.select().where(Seat.user == there.gm.id) if not s.gone
    ] == [("Wick", True)]
    assert "lantern" in await there.gm.sheet("Wick")
    await there.lucas.say("/join Marlowe")
    assert "pipe" in await there.lucas.sheet()
    assert not Seat.get(user=there.lucas.id).gm


async def test_the_file_as_it_was_sent_is_packed_and_imports(played, stage):
    unpacked = await export(played.gm.private)
    packed = played.gm.private.last.file.data
    assert len(packed) < len(unpacked) / 2
    await restore(stage, packed)
