import pytest

from core.effects import Change, Tick
from core.engine.unit_of_work import UnitOfWork
from core.media import Media
from core.sheets import GM
from core.store.models import Game, Person, db
from core.text import plain


def opened(person):
    """The game, as this person finds it in this chat."""
    uow = UnitOfWork(None, 0)
    uow.person, uow.chat = Person.get_by_id(person.id), person.chat.id
    return uow.table(Game.get().id)


def lines(person, count=3, **which):
    journal = opened(person).journal
    return [plain(journal.read(entry)) for entry in journal.recent(count, **which)]


async def test_each_reader_gets_their_own_newest_entries(table):
    game = opened(table.lucas)
    lucas, record = game.actor.number, game.journal.record
    record("post", "", media=Media("voice", "id"))
    whisper = record("whisper", "psst", audience=[GM, lucas])
    record("clock", "a mole", audience=[GM])
    record("post", "taken back", undone=True)
    record("tick")
    public = ["🎤 Voice message", "Greg joined.", "Minerva joined."]
    assert lines(table.gm) == lines(table.lucas) == lines(table.minerva.private) == public
    assert lines(table.lucas.private) == ["psst", *public[:2]]
    assert lines(table.gm.private) == ["a mole", "psst", public[0]]
    assert lines(table.gm.private, before=whisper.id) == public
    assert lines(table.lucas.private, kinds=["whisper", "clock"]) == ["psst"]
    game.actor.seat.held_since = whisper.id
    game.uow.session.save()
    assert lines(table.lucas.private) == public
    assert lines(table.lucas.private, kinds=["whisper"]) == []
    assert opened(table.lucas.private).journal.read(whisper) == ""


@pytest.mark.parametrize("kinds", [(), ("table", "change")])
async def test_secret_ticks_cost_a_reader_nothing(table, kinds):
    def steps(person):
        counted = []
        db.connection().set_progress_handler(lambda: counted.append(1), 10)
        assert len(lines(person, kinds=kinds)) == 3
        db.connection().set_progress_handler(None, 0)
        return len(counted)

    readers = table.lucas, table.lucas.private, table.gm.private
    before = [steps(person) for person in readers]
    journal = opened(table.gm).journal
    with db.atomic():
        for _ in range(2000):
            journal.changes.append(Change(Tick(1, 1), "Mole +1", secret=True))
            journal.record("tick")
    assert all(steps(person) < 2 * few for person, few in zip(readers, before, strict=True))
