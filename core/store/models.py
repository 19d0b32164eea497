"""The tables. Times are Unix seconds.

Within a game, seats, clocks and prompts refer to each other by `number`, which survives an export
and a restore. Row ids don't.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import msgspec
from peewee import (
    SQL,
    BooleanField,
    Field,
    FloatField,
    IntegerField,
    Model,
    SqliteDatabase,
    TextField,
)
from playhouse.sqlite_ext import AutoIncrementField

from core.effects import Change, Luck
from core.media import Media
from core.sheets import Sheet
from core.store.values import GameSettings, Orders, Wait
from core.text import Mark
from core.timing.schedules import Schedule

db = SqliteDatabase(None, lock_type="IMMEDIATE")


if TYPE_CHECKING:
    _Typed = Field
else:

    class _Typed[T](Field):
        """peewee's fields are generic only in its stubs."""


class JsonField[T](_Typed[T]):
    field_type = "TEXT"

    def __init__(self, shape: Any, **options: Any) -> None:
        super().__init__(**options)
        self.shape = shape
        self._decoder: msgspec.json.Decoder[T] = msgspec.json.Decoder(shape)

    def db_value(self, value: T) -> str:
        return msgspec.json.encode(value).decode()

    def python_value(self, value: str) -> T:
        return self._decoder.decode(value)


def _part_of(table: str) -> list[Any]:
    return [SQL(f'REFERENCES "{table}" ("id") ON DELETE CASCADE')]


def _added(kind: Callable[..., Any], default: int | str) -> Any:
    """A column that a migration added, which SQLite requires to have a default of its own."""
    return kind(default=default, constraints=[SQL(f"DEFAULT {default!r}")])


def _nothing() -> Mark:
    return Mark("", [])


class Row(Model):
    id: Field[int] = AutoIncrementField()  # never reused, so a late receipt finds nothing

    class Meta:
        database = db


class Fact(Row):
    """One thing that the database knows about itself."""

    name = TextField(unique=True)
    value: JsonField[Any] = JsonField(Any)


class Seen(Row):
    """An update that has been handled. The id is Telegram's."""

    id = IntegerField(primary_key=True)
    at = FloatField(index=True)


class Person(Row):
    """The id is their user id, which is also their private chat's."""

    id = IntegerField(primary_key=True)
    name = TextField()
    username = TextField(default="", index=True)  # lower case
    reachable = BooleanField(default=False)  # in private
    zone = TextField(default="")
    quiet_from = IntegerField(default=22 * 60)
    quiet_to = IntegerField(default=8 * 60)
    away_until = FloatField(default=0)
    orders: JsonField[Orders] = JsonField(Orders, default=Orders)
    away_from: Field[float] = _added(FloatField, 0)
    language: Field[str] = _added(TextField, "")  # their own choice, if they have made one
    app_language: Field[str] = _added(TextField, "")  # their Telegram app's, if we have it

    def is_away(self, now: float) -> bool:
        return self.away_from <= now < self.away_until


class Game(Row):
    chat = IntegerField(index=True)
    topic = IntegerField(default=0)  # where the board is; 0 outside forums
    title = TextField()
    system = TextField()
    status = TextField(default="playing")  # or paused, ended; hidden while imported or deleted
    cut_off = BooleanField(default=False)  # the bot has been removed from the chat
    settings: JsonField[GameSettings] = JsonField(GameSettings, default=GameSettings)
    halts: JsonField[list[int]] = JsonField(list[int], default=list)  # scenes under an X
    numbered = IntegerField(default=0)
    active_at = FloatField()


class Place(Row):
    """A topic that a game is played in."""

    game = IntegerField(index=True, constraints=_part_of("game"))
    chat = IntegerField()
    topic = IntegerField()

    class Meta:
        indexes = ((("chat", "topic"), True),)


class Seat(Row):
    """A character, or a GM's chair. Permission goes by seat."""

    game = IntegerField(constraints=_part_of("game"))
    number = IntegerField()
    user = IntegerField(null=True, index=True)
    name = TextField()
    gm = BooleanField(default=False)
    playing = BooleanField(default=False)
    gone = TextField(default="")  # left, removed or retired
    sheet: JsonField[Sheet] = JsonField(Sheet, default=Sheet)
    acted_at = FloatField(default=0)
    # An entry's id. Earlier private entries were someone else's.
    held_since: Field[int] = _added(IntegerField, 0)
    barred: Field[str] = _added(TextField, "")  # a keyed hash of a removed, then forgotten, player
    benched_until: Field[float] = _added(FloatField, 0)
    reported_at: Field[float] = _added(FloatField, 0)  # to the GM, for not moving
    unreachable: Field[bool] = _added(BooleanField, 0)  # the GM has been told so
    invited: Field[bool] = _added(BooleanField, 0)  # to open the private chat
    read_to: Field[int] = _added(IntegerField, 0)  # the id of the last entry that they have seen

    class Meta:
        indexes = ((("game", "number"), True),)


class Clock(Row):
    game = IntegerField(constraints=_part_of("game"))
    number = IntegerField()
    name = TextField()
    size = IntegerField()
    filled = IntegerField(default=0)  # towards its end, whichever way it counts
    laps = IntegerField(default=0)
    down = BooleanField(default=False)
    repeats = BooleanField(default=False)
    secret = BooleanField(default=False)
    paused = BooleanField(default=False)
    schedule: JsonField[Schedule | None] = JsonField(Schedule | None)
    ending = TextField(default="")  # posted when it fills
    topic = IntegerField(default=0)
    # The covered parts of its ending.
    spoilers: JsonField[list[str]] = JsonField(
        list[str], default=list, constraints=[SQL("DEFAULT '[]'")]
    )

    class Meta:
        indexes = ((("game", "number"), True),)


class Foe(Row):
    """Someone whom the players fight. Wounds fill their health as ticks fill a clock."""

    game = IntegerField(constraints=_part_of("game"))
    number = IntegerField()
    fight = IntegerField()  # its scene's number
    against: JsonField[list[int]] = JsonField(list[int], default=list)  # seats; none is everyone
    name = TextField()
    size = IntegerField()  # their health when unhurt
    filled = IntegerField(default=0)  # how much of it is lost
    die = IntegerField(default=0)  # its sides; 0 if none was given
    armour = IntegerField(default=0)
    hidden = BooleanField(default=False)  # players are told words, and neither health nor armour
    gone = BooleanField(default=False)  # removed, or its fight is over; old rolls still name it

    class Meta:
        indexes = ((("game", "number"), True), (("game", "gone"), False))

    @property
    def health(self) -> int:
        return self.size - self.filled


class PromptRow(Row):
    """Anything with buttons. `state` is JSON whose shape its kind knows."""

    key = TextField(unique=True)  # random, and in its buttons
    game = IntegerField(null=True, constraints=_part_of("game"))
    number = IntegerField(null=True)  # menus have none
    kind = TextField()
    state = TextField()
    revision = IntegerField(default=0)
    stakes = TextField(default="")  # a digest; the revision rises when it changes
    waits: JsonField[dict[int, Wait]] = JsonField(dict[int, Wait], default=dict)
    open = BooleanField(default=False)
    scene = IntegerField(default=0)
    topic = IntegerField(default=0)  # of its card
    chat = IntegerField()  # where it was asked for
    source = IntegerField(default=0)  # the command's message, there
    typed = TextField(default="")  # a digest of that message, to tell a real edit of it
    expires = FloatField(null=True)  # menus do

    class Meta:
        table_name = "prompt"
        indexes = (
            (("game", "number"), True),
            (("game", "open"), False),
            (("chat", "source"), False),
        )


class Timer(Row):
    """Work that falls due. While frozen it has time `left` instead."""

    game = IntegerField(constraints=_part_of("game"))
    what = TextField()
    subject = IntegerField()  # the number of a prompt, clock or seat
    seat = IntegerField(default=0)
    due = FloatField(null=True, index=True)
    left = FloatField(null=True)
    tries = IntegerField(default=0)

    class Meta:
        indexes = ((("game", "what", "subject", "seat"), True),)


class Entry(Row):
    """A line of the journal."""

    game = IntegerField(index=True, constraints=_part_of("game"))
    at = FloatField()
    seat = IntegerField(null=True)  # whose move it was
    # scene, round, post; stake, result, cost; roll, change, undo, clock, tick, vote, whisper, table
    kind = TextField()
    prompt = IntegerField(default=0)
    text: JsonField[Mark] = JsonField(Mark, default=_nothing)
    media: JsonField[Media | None] = JsonField(Media | None)
    link = TextField(default="")  # chat/topic/message, for a post
    changes: JsonField[list[Change]] = JsonField(list[Change], default=list)
    luck: JsonField[list[Luck]] = JsonField(list[Luck], default=list)
    audience: JsonField[list[int]] = JsonField(list[int], default=list)  # seats; empty is public
    undone = BooleanField(default=False)
    speaker: Field[str] = _added(TextField, "")  # the name that it was written under; none for a GM

    class Meta:
        indexes = (
            (("game", "audience"), False),
            (("game", "kind"), False),
        )


class Opening(msgspec.Struct):
    """A tap or an ephemeral message, which any bot may answer with an ephemeral one for a while."""

    at: float
    tap: str = ""
    message: int = 0


class Message(Row):
    """The outbox: a message that is owed, or a copy of a card that may need redrawing."""

    chat = IntegerField()
    topic = IntegerField(default=0)
    sent_id = IntegerField(null=True)  # 0 for one that was sent as ephemeral
    game = IntegerField(null=True, constraints=_part_of("game"))
    prompt = IntegerField(null=True, constraints=_part_of("prompt"))
    page = TextField(default="")
    owner = IntegerField(default=0)  # the person whose menu it is
    text: JsonField[Mark] = JsonField(Mark, default=_nothing)  # a notice, or a card's preface
    reply_to = IntegerField(default=0)
    # silent; board; prose; waking, for its owner; once, which is waking and never sent twice;
    # or one of those in engine/mail.py
    delivery_mode = TextField(default="")
    # replaced, and retired if it can't be deleted; deleted; anchor, for prose above a scene's card
    status = TextField(default="live")
    pin = BooleanField(default=False)  # a pin is owed
    bare = BooleanField(default=False)  # its picture, file or formatting was refused
    due = FloatField(null=True)  # none when up to date; infinite while the chat is closed to us
    version = IntegerField(default=0)
    drawn = TextField(default="")  # a digest of what the chat shows
    drawn_at = FloatField(default=0)
    cause = IntegerField(default=0)  # the person whose move owed it, until it is sent
    tries = IntegerField(default=0)
    only_for: Field[int] = _added(IntegerField, 0)  # the person to whom it goes as ephemeral
    ephemeral_id: Field[int] = _added(IntegerField, 0)  # may be used again once it is gone
    opening: JsonField[Opening | None] = JsonField(
        Opening | None, constraints=[SQL("DEFAULT 'null'")]
    )

    class Meta:
        indexes = ((("chat", "sent_id"), False),)


class Job(Row):
    """Work that awaits Telegram or takes long, and so runs beside the loop."""

    prompt = IntegerField(null=True, index=True, constraints=_part_of("prompt"))  # told the answer
    what = TextField()
    chat = IntegerField()
    detail = TextField(default="")


PromptRow.add_index(PromptRow.expires, where=PromptRow.expires.is_null(False))
Entry.add_index(Entry.game, name="entry_addressed", where=SQL("audience NOT IN ('[]', '[0]')"))
Entry.add_index(Entry.game, Entry.prompt, where=SQL("prompt != 0"))
Message.add_index(Message.game, where=Message.game.is_null(False))
Message.add_index(Message.prompt, where=Message.prompt.is_null(False))
Message.add_index(Message.owner, where=SQL("owner != 0"))
Message.add_index(Message.due, where=Message.due.is_null(False))
Message.add_index(Message.chat, Message.due, where=Message.due.is_null(False))

MODELS = (Fact, Seen, Person, Game, Place, Seat, Clock, Foe, PromptRow, Timer, Entry, Message, Job)
