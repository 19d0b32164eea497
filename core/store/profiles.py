"""The long parts of sheets. They are kept apart from the seats, which every move reads."""

from peewee import SQL, IntegerField

from core.sheets import Profile
from core.store.models import JsonField, Row
from core.store.session import Session


class ProfileRow(Row):
    game = IntegerField(constraints=[SQL('REFERENCES "game" ("id") ON DELETE CASCADE')])
    seat = IntegerField()
    profile: JsonField[Profile] = JsonField(Profile, default=Profile)

    class Meta:
        table_name = "profile"
        indexes = ((("game", "seat"), True),)


def read(session: Session, game: int, seat: int) -> Profile:
    row = session.one(ProfileRow, game=game, seat=seat)
    return row.profile if row else Profile()


def edit(session: Session, game: int, seat: int) -> Profile:
    """Changes to it are saved with the session."""
    row = session.one(ProfileRow, game=game, seat=seat)
    return (row or session.add(ProfileRow, game=game, seat=seat)).profile


def erase(session: Session, game: int, seat: int) -> None:
    if row := session.one(ProfileRow, game=game, seat=seat):
        session.drop(row)
