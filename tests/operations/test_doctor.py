"""Each thing that the doctor looks at, well and unwell."""

import os

import pytest

from core.store import backups
from core.timing.durations import DAY
from tests.operations.host import until
from tests.table import KNIFE
from tgbot.hosting.doctor import examine
from tgbot.hosting.trial import try_group
from tgbot.settings import from_environment


async def to_fix(host, now, **extra):
    notes = await examine(host.environment(**extra), now)
    assert host.server.token not in str(notes)
    return {note.subject: note.text for note in notes if note.verdict == "FIX"}


async def test_a_running_bot_is_found_well_and_keeps_its_poll(host):
    async with host.started("run"):
        await until(lambda: host.server.polling)
        status, said = await host.run("doctor")
        assert host.server.polling
    assert status == 0
    assert "@slowdice_bot" in said and "It is running" in said and "/setprivacy" in said
    assert not [call for call in host.server.calls if "Conflict" in (call.error or "")]


async def test_it_only_reads_unless_it_is_given_a_group(host):
    await host.run("doctor")
    assert [call.method for call in host.server.calls] == ["getMe", "getWebhookInfo"]


async def test_without_a_token_the_rest_is_still_checked_and_nothing_is_made(host):
    status, said = await host.run("doctor", SLOWDICE_TOKEN="")
    assert status == 1
    assert "@BotFather" in said and f"note Database  There is none at {host.db}" in said
    assert not host.db.parent.exists()


async def test_a_wrong_token_is_told_from_an_outage(stage, operator):
    found = await to_fix(operator, stage.now(), SLOWDICE_TOKEN="4242:wrong")
    assert "rejected" in found["Token"] and "belongs to bot" in found["Database"]
    stage.server.down = True
    assert list(await to_fix(operator, stage.now())) == ["Telegram"]


async def test_a_webhook_is_reported_without_its_address_and_left_alone(host):
    hook = host.server.webhook = f"{host.server.url}/{host.server.token}"
    assert list(await to_fix(host, 0)) == ["Webhook"]
    assert host.server.webhook == hook


async def test_a_stopped_bots_backlog_is_counted_and_left_waiting(table, operator):
    await table.gm.say(KNIFE)
    assert not await to_fix(operator, table.stage.now())
    await table.stage.stop_bot()
    for _ in range(101):
        table.group.say(table.gm.user, "/roll d6")
    found = await to_fix(operator, table.stage.now() + 3 * DAY)
    assert "101" in found["Updates"] and table.server.pending == 101
    assert "Games in play: 1" in found["Backlog"] and "Start the bot" in found["Backlog"]


async def test_open_files_stale_backups_and_damage_are_reported(stage, operator):
    os.utime(backups.keep(stage.db_path, "daily-2027-12-31"), (0, 0))
    stage.db_path.chmod(0o644)
    found = await to_fix(operator, stage.now())
    assert "chmod 600" in found["Access"] and "two days old" in found["Backups"]
    await stage.stop_bot()
    stage.db_path.write_bytes(b"rubble" * 1000)
    assert "slowdice restore" in (await to_fix(operator, stage.now()))["Database"]


@pytest.fixture
def group(host):
    ada = host.server.user("Ada")
    group = host.server.group("Heist", [host.server.user("Lucas")], owner=ada)
    group.add_bot(ada, admin=True)
    return group


async def tried(host, group_id):
    settings = from_environment(host.environment())
    return {each.subject: each async for each in try_group(settings, group_id)}


async def test_each_kind_of_message_is_tried_in_a_group_and_none_is_left(host, group):
    waiting = host.server.pending
    status, said = await host.run("doctor", "--group", str(group.id))
    assert status == 0, said
    for subject in ("Card", "Picture", "File", "Ephemeral"):
        assert f"ok   {subject:10}Sent, edited, deleted." in said
    assert "ok   Question  Sent, deleted." in said and "ok   Reaction  Sent, reacted to" in said
    assert (group.seen_by(group.owner), host.server.pending) == ([], waiting)
    group.can_send_photos = False
    status, said = await host.run("doctor", "--group", str(group.id))
    assert status == 1 and "FIX  Picture   Not sent: Not enough rights" in said


@pytest.mark.parametrize(
    ("mode", "admin", "verdict", "words"),
    [
        ("supports", True, "ok", "Sent, edited, deleted."),
        ("supports", False, "note", "Make it an admin"),
        ("refuses", True, "note", "Not sent: Ephemeral messages can't be sent"),
        ("ignores", True, "note", "Everyone saw it"),
        ("ignores", False, "note", "Everyone saw it"),
        ("loses", True, "ok", "doesn't say whether it was shown. If Ada saw no"),
    ],
)
async def test_what_the_server_does_with_an_ephemeral_message(
    host, group, mode, admin, verdict, words
):
    host.server.ephemeral = mode
    group.add_bot(group.owner, admin=admin)
    found = await tried(host, group.id)
    assert (found["Ephemeral"].verdict, words in found["Ephemeral"].text) == (verdict, True)
    assert "FIX" not in {each.verdict for each in found.values()}
    assert not group.messages and not group.ephemerals


async def test_a_failed_edit_and_a_missing_right_are_named(host, group):
    group.add_bot(group.owner, admin=True, without=["can_pin"])
    host.server.fail("editMessageText", 400, "message can't be edited")
    found = await tried(host, group.id)
    assert found["Card"].text == "Sent, deleted.\nNot edited: Message can't be edited"
    assert found["Card"].verdict == "FIX" and not group.messages
    assert "can't pin" in found["Rights"].text and "delete" not in found["Rights"].text


async def test_a_wrong_or_outdated_group_id_sends_nothing(host):
    old = host.server.group("Old", owner=host.server.user("Ada"), supergroup=False)
    old.add_bot(old.owner)
    old_id = old.id
    old.upgrade()
    assert "Chat not found" in (await tried(host, -5))["Group"].text
    assert str(old.id) in (await tried(host, old_id))["Group"].text
    assert not [call for call in host.server.calls if call.method.startswith("send")]
