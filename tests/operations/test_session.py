"""Our session gives what peewee would, and peewee's private names mean what we take them to."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from peewee import Value

from core.sheets import Sheet
from core.store import internals
from core.store.database import sole_use
from core.store.models import MODELS, Entry, Game, Seat, Timer, db
from core.store.session import Savepoint, Session
from core.text import Mark
from tests.operations.host import CHECKOUT

SMALL = st.integers(0, 2)
MAYBE = st.none() | SMALL
WORDS = st.sampled_from(["", "a", "A", "1", "null", "é'\"%"])
COLUMNS = {
    Seat: {"user": MAYBE, "name": WORDS, "gm": st.booleans(), "sheet": st.builds(Sheet)},
    Timer: {"what": WORDS, "due": MAYBE | st.just(0.5), "left": MAYBE, "tries": SMALL},
    Entry: {
        "at": SMALL,
        "kind": WORDS,
        "seat": MAYBE,
        "audience": st.lists(SMALL, max_size=1),
        "text": WORDS.map(lambda words: Mark("", [words])),
        "undone": st.booleans(),
    },
}
UNIQUE = {Seat: "number", Timer: "subject", Entry: "prompt"}


@pytest.fixture(autouse=True)
def game(tmp_path):
    with sole_use(tmp_path / "slowdice.db", 1):
        yield Game.create(chat=-1, title="Heist", system="outcomes", active_at=0).id


def whole_value(value):
    """peewee would spread a list out, as for IN."""
    return Value(value, unpack=False) if isinstance(value, list) else value


def values(rows):
    return [[getattr(row, field.name) for field in internals.fields_of(type(row))] for row in rows]


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(list(COLUMNS)), st.data())
def test_the_session_agrees_with_peewee(game, model, data):
    whole = st.fixed_dictionaries(COLUMNS[model])
    some = st.fixed_dictionaries({}, optional=COLUMNS[model])
    with db.atomic() as transaction:
        session = Session()
        held = [
            session.add(model, game=game, **{UNIQUE[model]: number}, **row)
            for number, row in enumerate(data.draw(st.lists(whole, min_size=1, max_size=4)))
        ]
        for name, value in data.draw(some).items():
            setattr(held[0], name, value)
        if data.draw(st.booleans()):
            session.drop(held.pop())
        session.save()
        assert values(model.select().order_by(model.id)) == values(held)

        for name in [None, *COLUMNS[model]]:
            where = {name: data.draw(COLUMNS[model][name])} if name else data.draw(some)
            query = model.select().order_by(model.id)
            for column, value in where.items():
                query = query.where(getattr(model, column) == whole_value(value))
            assert values(Session().find(model, **where)) == values(query)
            assert values(session.find(model, **where)) == values(query)
        transaction.rollback()


def test_none_finds_the_rows_that_have_none(game):
    for number, user in enumerate([None, 7]):
        Seat.create(game=game, number=number, user=user, name="")
    assert [seat.number for seat in Session().find(Seat, game=game, user=None)] == [0]


@pytest.mark.parametrize("model", MODELS)
def test_the_fields_come_in_the_order_of_a_querys_columns(model):
    columns = [column[0] for column in db.execute(model.select()).description]
    assert columns == [field.column_name for field in internals.fields_of(model)]
    assert columns[0] == "id"


def test_a_row_is_read_as_it_is_used_and_only_its_changes_are_saved(game):
    Session().add(Entry, game=game, at=0, kind="post", audience=[1])
    session = Session()
    [row] = session.find(Entry, game=game)
    assert isinstance(row, Entry) and not vars(row)
    row.audience.append(2)
    row.kind = "roll"
    assert row.undone is False
    statements = []
    db.connection().set_trace_callback(statements.append)
    session.save()
    session.save()
    assert set(statements) == {
        """UPDATE "entry" SET "kind" = 'roll', "audience" = '[1,2]' WHERE ("entry"."id" = 1)"""
    }


def test_a_savepoint_undoes_its_own_work_under_one_name():
    statements = []
    db.connection().set_trace_callback(statements.append)
    with db.atomic():
        with Savepoint():
            Game.update(title="Kept").execute()
        with pytest.raises(ZeroDivisionError), Savepoint():
            Game.update(title="Undone").execute()
            raise ZeroDivisionError
    assert Game.get().title == "Kept"
    assert len({each for each in statements if each.startswith("SAVEPOINT")}) == 1


def test_one_file_uses_peewees_private_names():
    private = re.compile(r"\._meta\b|__data__|__no_default__|\b_savepoint|db\._")
    sources = [*CHECKOUT.glob("core/**/*.py"), *CHECKOUT.glob("tgbot/**/*.py")]
    assert [path.name for path in sources if private.search(path.read_text())] == ["internals.py"]
