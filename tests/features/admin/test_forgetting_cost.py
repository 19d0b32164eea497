"""Erasing one person reads nothing of other people's games."""

from core.store.models import Game, Message, db
from core.store.notebook import NoteRow
from core.store.session import Session


async def steps_to_forget(person):
    await person.say("/forgetme")
    counted = []
    db.connection().set_progress_handler(lambda: counted.append(1), 10)
    assert await person.tap("Delete my data") == "Deleted."
    db.connection().set_progress_handler(None, 0)
    return len(counted)


async def test_it_costs_the_same_beside_a_long_campaign(table):
    few = await steps_to_forget(table.lucas)
    add = Session().add
    with db.atomic():
        game = add(Game, chat=-1, title="Other", system="outcomes", active_at=0).id
        for number in range(5000):
            add(Message, game=game, chat=-1, sent_id=number)
            add(NoteRow, game=game, number=number, kind="other", title="Tides", seat=0)
    assert await steps_to_forget(table.minerva) < 2 * few
