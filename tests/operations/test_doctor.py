"""Each thing that the doctor looks at, well and unwell."""

import os

from core.store import backups
from core.timing.durations import DAY
from tests.operations.host import until
from tests.table import KNIFE
from tgbot.doctor import examine


async def to_fix(host, now, **extra):
    notes = await examine(host.environment(**extra), now)
    assert host.server.token not in str(notes)
    return {note.subject: note.text for note in notes if note.verdict == "FIX"}


async def test_a_running_bot_is_found_well_and_keeps_its_poll(host):
    async with host.started("run"):
        await until(lambda: host.server.polling)
        before = len(host.server.calls)
        status, said = await host.run("doctor")
        assert host.server.polling
    assert status == 0
    assert "@slowdice_bot" in said and "It is running" in said and "/setprivacy" in said
    asked = {call.method for call in host.server.calls[before:]} - {"setMyCommands"}
    assert asked == {"getMe", "getWebhookInfo"}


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
