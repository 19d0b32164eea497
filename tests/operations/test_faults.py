"""Work that kills the process, and a damaged page, each stop nothing but themselves."""

import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from core.store import vetting
from core.store.files import beside
from core.store.models import Clock, Entry, Job, Message, Timer, db
from core.text import Mark
from tests.features.archive.campaign import another_group, export
from tests.operations.host import Host, until
from tests.operations.test_doctor import to_fix
from tests.table import KNIFE, button

DOOMED = """
import math, os, signal, time, tgbot.clock, tgbot.inbox, {module}
from tgbot.cli import main
tgbot.clock.Clock.now = lambda self: time.time() + {offset}  # the stage's date, not today's
tgbot.inbox.SLICE = math.inf  # a batch stays whole, however slow the machine
{module}.{name} = lambda *args, **how: os.kill(os.getpid(), signal.SIGKILL)
main()
"""


async def kill_in(stage, function, times=2):
    """Run the real process, which dies whenever it calls that function."""
    module, _, name = function.rpartition(".")
    script = DOOMED.format(module=module, name=name, offset=stage.offset)
    host = Host(stage.server, stage.db_path, (sys.executable, "-c", script))
    stage.errors_expected = True
    for _ in range(times):
        status, log = await host.run("run")
        assert status == -signal.SIGKILL, log
        stage.server.updates.end_poll()
    await stage.start_bot()


@pytest.mark.parametrize(("kills", "said"), [(1, "Posted"), (2, "a fault of mine")])
async def test_a_tap_that_kills_twice_is_given_up_and_its_batch_is_played(table, kills, said):
    await table.gm.say("/scene The docks")
    card = table.last
    await table.stage.stop_bot()
    table.group.say(table.gm.user, "/clock Alarm 6")
    tap = table.group.tap(table.lucas.user, card, button(card, "Posted")["callback_data"])
    await kill_in(table.stage, "core.engine.taps.tapped", kills)
    assert ("a fault of mine" in tap.text) == (kills == 2)
    assert said in tap.text + card.text
    assert len([each for each in table.messages if "Alarm" in each.text]) == 1
    assert [clock.name for clock in Clock.select()] == ["Alarm"]


async def test_an_import_that_kills_twice_is_given_up_and_its_sender_told(table, caplog):
    gm = table.gm.private
    data = await export(gm)
    await table.stage.stop_bot()
    gm.chat.say(gm.user, "", document=("game.json", data))
    await kill_in(table.stage, "core.app.job_results.GameFile")
    assert "I have given it up" in gm.text and "twice during job" in caplog.text
    assert not Job.select().exists()
    await gm.say("", document=("game.json", data))
    assert "is ready" in gm.last.text


async def test_a_timer_that_kills_twice_is_put_off(table):
    await table.gm.say("/clock Alarm 8 every 12h")
    Timer.delete().where(Timer.what != "tick").execute()
    Timer.update(due=1).execute()
    await table.stage.stop_bot()
    await kill_in(table.stage, "core.app.due._fire")
    assert Timer.get(what="tick").tries == 1
    await table.gm.say("/scene The docks")
    assert "The docks" in table.last.text


async def test_a_card_whose_drawing_kills_twice_lets_the_others_pass(table):
    await table.gm.say("/scene The docks")
    card = table.last
    Message.update(due=1).where(Message.sent_id == card.id).execute()
    await table.stage.stop_bot()
    await kill_in(table.stage, "core.app.delivery.show")
    assert Message.get(sent_id=card.id).due is not None  # still owed, for a later start
    await table.gm.say("/clock Alarm 6")
    assert "Alarm" in table.last.text


async def test_clean_stops_are_never_counted_as_kills(table):
    gm = table.gm.private
    data = await export(gm)
    table.server.fail("getFile", 429, times=3, retry_after=600)
    gm.chat.say(gm.user, "", document=("game.json", data))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tgbot.service.GRACE", 0)
        patch.setattr(table.stage, "settle", nothing)
        for tries in (1, 2, 3):
            await until(lambda n=tries: asked(table.server, "getFile") == n)
            await table.restart()
    await table.settle()
    assert "is ready" in gm.last.text


async def nothing():
    pass


def asked(server, method):
    return sum(call.method == method for call in server.calls)


async def damage(stage, words, monkeypatch):
    """Zero every page that holds these words, in a database too large to be checked at a start."""
    monkeypatch.setattr(vetting, "SMALL", 0)
    stage.errors_expected = True
    await stage.stop_bot()
    data = stage.db_path.read_bytes()
    pages = [data[at : at + 4096] for at in range(0, len(data), 4096)]
    assert any(words in page for page in pages)
    stage.db_path.write_bytes(b"".join(bytes(4096) if words in page else page for page in pages))
    await stage.start_bot()


@pytest.fixture
async def other(table):
    """A second game. The first has a journal page of its own, with ROTTEN in it."""
    await table.gm.say("/clock Alarm 6")
    other = await another_group(table.stage)
    for text in ["padding " * 400] * 2 + ["ROTTEN " * 450] + ["padding " * 400] * 2:
        Entry.create(game=1, at=table.stage.now(), kind="post", text=Mark("", [text]), media=None)
    await other.gm.say("/newgame outcomes")
    return other


async def test_a_damaged_page_fails_only_its_move(table, other, operator, monkeypatch, caplog):
    await damage(table.stage, b"ROTTEN", monkeypatch)
    other.group.say(other.gm.user, "/clock Before 4")
    table.group.say(table.gm.user, "/recap")
    table.group.say(table.gm.user, "/undo")
    await other.gm.say("/clock After 4")
    assert "a fault of mine" in table.text
    assert [other.text.count(name) for name in ("Before", "After")] == [1, 1]
    assert "database is damaged" in caplog.text and "can't be written" not in caplog.text
    assert "damaged" in (await to_fix(operator, table.stage.now()))["Database"]


async def test_an_erasure_that_meets_damage_is_kept_and_its_sender_told(table, other, monkeypatch):
    await damage(table.stage, b"ROTTEN", monkeypatch)
    lucas = table.lucas.private
    await lucas.say("/forgetme")
    await lucas.tap("Delete my data")
    assert "stopped me from finishing" in lucas.text
    assert Job.select().where(Job.what == "erase").exists()
    await other.gm.say("/clock After 4")
    assert "After" in other.last.text


async def test_a_timer_whose_row_is_damaged_holds_up_no_other(table, monkeypatch, caplog):
    now = table.stage.now()
    for subject, what in enumerate(["x" * 3500] * 2 + ["nudge"] + ["x" * 3500] * 2):
        left = "ROTTEN" * 600 if what == "nudge" else None  # it fills a page, and is in no index
        row = [what, 900 + subject, now + 60 if left else None, left]
        db.execute_sql(
            'INSERT INTO timer (game, seat, tries, what, subject, due, "left") '
            "VALUES (1, 0, 0, ?, ?, ?, ?)",
            row,
        )
    other = await another_group(table.stage)
    await other.gm.say("/newgame outcomes")
    await other.gm.say("/clock Alarm 8 every 12h")
    await damage(table.stage, b"ROTTEN", monkeypatch)
    await table.skip(hours=13)
    assert "database is damaged" in caplog.text and "1/8" in other.text


async def test_erased_text_leaves_the_log_once_a_reader_lets_go(table, monkeypatch):
    monkeypatch.setattr("tgbot.hosting.housekeeping.READER_WAIT", 0.01)
    path, lucas = table.stage.db_path, table.lucas.private

    def readable():
        return b"Xanthippe" in path.read_bytes() + beside(path, "wal").read_bytes()

    await table.lucas.say("/sheet item: Xanthippe")
    with closing(sqlite3.connect(path)) as reader:
        reader.executescript("BEGIN; SELECT 1 FROM game LIMIT 1")
        await lucas.say("/forgetme")
        await lucas.tap("Delete my data")
        await table.gm.say(KNIFE.replace("lucas", "minerva"))
        assert "Take the knife" in table.last.text and beside(path, "wal").stat().st_size
    await until(lambda: not beside(path, "wal").stat().st_size)
    assert not readable()
