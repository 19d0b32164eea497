"""Erasing a forgotten person from one game's stored rows, a few at a time."""

import re
from time import monotonic
from typing import Any

import msgspec
from msgspec import Struct
from peewee import SQL

from core.effects import Change
from core.engine.prompts import load
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.search import index
from core.i18n import _
from core.store.models import Entry, Game, Job, Message, PromptRow, Seat, db
from core.store.notebook import NoteRow, Version
from core.store.session import GIVEN, prepared
from core.text import Mark, plain
from core.typed import NAME_LIMIT

ERASED_AT_ONCE = 100
SLICE = 0.004  # seconds
_OWN = ("post", "roll", "table", "whisper")  # entries that go with whoever made them
_PROSE = ("post", "scene", "round", "prose", "whisper")  # people's own words, not the bot's
_ID = re.compile(r"[a-z_]+(\..*)?")

_names = prepared(Seat.select(Seat.name).where(Seat.game == GIVEN))
_STAGES = [
    (m, prepared(m.select().where(m.game == GIVEN, m.id > GIVEN).order_by(m.id).limit(GIVEN)))
    for m in (Message, PromptRow, Entry, NoteRow)
]


class Erasure(Struct):
    """An erase job's detail: whom to erase from which game, and how far it has got."""

    game: int = 0
    seats: list[int] = []
    user: int = 0
    username: str = ""
    names: list[str] = []
    stage: int = 0
    after: int = 0  # a row's id


def erase_next(uow: UnitOfWork, id: int) -> bool:
    """Do the next step of an erase job. False once it is done."""
    job = uow.session.get(Job, id)
    assert job
    erasure = msgspec.json.decode(job.detail, type=Erasure)
    if not uow.session.get(Game, erasure.game):
        return False
    if erasure.stage > len(_STAGES):
        return index.catch_up(erasure.game)
    if erasure.stage == len(_STAGES):
        erasure.after = index.rekey(erasure.game, erasure.after)
    else:
        _erase_rows(uow, erasure)
    erasure.stage += not erasure.after
    job.detail = msgspec.json.encode(erasure).decode()
    return True


def _erase_rows(uow: UnitOfWork, erasure: Erasure) -> None:
    (model, stretch), eraser = _STAGES[erasure.stage], Eraser(uow.table(erasure.game), erasure)
    if not (erasure.stage or erasure.after):
        eraser.erase_from_menus()
    rows = uow.session.hold(model, stretch(erasure.game, erasure.after, ERASED_AT_ONCE))
    until = monotonic() + SLICE
    for row in rows:
        eraser.erase_from(row)
        erasure.after = row.id
        if monotonic() > until:
            break
    if not rows:
        erasure.after = 0


class Eraser:
    def __init__(self, table: Table, erasure: Erasure) -> None:
        self.table, self.uow, self.who = table, table.uow, erasure
        # Names that hold theirs are matched too, so that "Ann Lee" outlasts a forgotten "Ann".
        everyone = (name for (name,) in _names(table.game.id))
        others = {name for name in everyone if any(n and n in name for n in erasure.names)}
        self.names = {name for name in erasure.names if re.search(r"[^\W\d_]", name)} - others
        longest = sorted(self.names | others, key=len, reverse=True)
        self.any_name = re.compile(
            rf"(?<!\w)(?:{'|'.join(map(re.escape, longest)) or '(?!)'})(?!\w)"
        )
        self.username = re.compile(rf"@{re.escape(erasure.username) or '(?!)'}\b", re.I)

    def erase_from(self, row: object) -> None:
        match row:
            case Message():
                self._message(row)
            case PromptRow():
                self._prompt(row)
            case Entry():
                self._entry(row)
            case NoteRow():
                self._note(row)

    def erase_from_menus(self) -> None:
        """Those in the table's chats that belong to no game, and may quote a message."""
        chats = [self.table.game.chat, *(s.user for s in self.table.seats.all.values() if s.user)]
        quoting = PromptRow.select().where(
            PromptRow.chat.in_(chats), SQL("+game IS NULL"), PromptRow.state.contains('"reply":')
        )
        for row in self.uow.session.hold(PromptRow, db.execute(quoting)):
            state = self._clean(msgspec.json.decode(row.state), prose=True)
            row.state = msgspec.json.encode(state).decode()

    def _message(self, message: Message) -> None:
        """A notice that opens with their name is a post or a roll of theirs, not yet sent."""
        first = self.any_name.match(plain(message.text))
        caused = message.cause == self.who.user != 0
        if not (message.prompt or message.sent_id) and first and first[0] in self.names:
            self.uow.session.drop(message)
        message.cause = 0 if caused else message.cause
        message.text = self._cleaned(message.text, Mark, message.delivery_mode == "prose")

    def _prompt(self, row: PromptRow) -> None:
        before = msgspec.json.decode(row.state)
        if row.kind == "sheet" and before["seat"] in self.who.seats:  # it quotes what was written
            load(self.uow, row).erase()
            return
        state = self._clean(before, prose=row.kind in ("scene", "draft", "whisper", "speech"))
        if row.kind == "query" and state["seat"] in self.who.seats:
            state = {"seat": state["seat"], "words": "…", "closed": True}
        if state != before:
            row.state = msgspec.json.encode(state).decode()
            if row.open:
                load(self.uow, row).touch()

    def _entry(self, entry: Entry) -> None:
        seats, had = self.who.seats, entry.changes
        heard = entry.kind == "whisper" and any(seat in seats for seat in entry.audience)
        entry.changes = self._cleaned(had, list[Change])
        entry.text = self._cleaned(entry.text, Mark, entry.kind in _PROSE)
        emptied = had and not (entry.changes or entry.text.parts)
        if heard or emptied or (entry.seat in seats and entry.kind in _OWN):
            self.uow.session.drop(entry)

    def _note(self, note: NoteRow) -> None:
        """Theirs go, and so do those that keep a post of theirs."""
        user, seats = self.who.user, self.who.seats
        if note.quoted in seats or (
            note.readers[0] == user if note.readers else note.seat in seats
        ):
            self.uow.session.drop(note)
            return
        prose = not note.link or note.quoted is not None  # or else it keeps a message of the bot's
        note.readers = [reader for reader in note.readers if reader != user]
        note.title = self._clean(note.title, prose, "parts")[:NAME_LIMIT]
        note.text = self._cleaned(note.text, Mark, prose)
        note.before = self._cleaned(note.before, Version | None, prose)

    def _cleaned(self, value: object, shape: Any, prose: bool = False) -> Any:
        return msgspec.convert(self._clean(msgspec.to_builtins(value), prose), shape)

    def _clean(self, value: Any, prose: bool, key: str = "") -> Any:
        """The same JSON without their sheet's changes, mentions of them and, bar prose, names."""
        former, user = _("A former player"), self.who.user
        match value:
            case {"style": "mention" | "link", "value": to} if to in (
                str(user),
                f"tg://user?id={user}",
            ):
                return {"style": "", "parts": [former]}
            case {"sender": sender, "reply": {"sender": quoted}} if quoted != sender:
                return self._clean(value | {"reply": None}, prose)  # it may quote them
            case dict():
                return {key: self._clean(each, prose, key) for key, each in value.items()}
            case list() | tuple():
                return [self._clean(each, prose, key) for each in value if not self._on_sheet(each)]
            case str() if key == "parts" or not (key in ("value", "file") or _ID.fullmatch(value)):
                words = self.username.sub(lambda found: former, value)
                if not prose:
                    words = self.any_name.sub(
                        lambda n: former if n[0] in self.names else n[0], words
                    )
                return words
        return value

    def _on_sheet(self, value: object) -> bool:
        match value:
            case {"effect": {"seat": int(seat)}}:
                return seat in self.who.seats
        return False
