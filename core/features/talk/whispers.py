"""/whisper: notes between the GM and a player. They never fall back to the group."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from core.cards import MAIN, Card, Choice, Page, done, grid, opens
from core.engine.addressing import addressed
from core.engine.events import Said
from core.engine.private_chat import link_to_private_chat
from core.engine.prompts import Menu, load
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork
from core.features.scenes.prose import Prose, Split, pieces, split_of
from core.i18n import _
from core.media import Media
from core.refusal import Refusal
from core.sheets import GM
from core.store.models import Message, PromptRow
from core.text import Mark, Text, bold, excerpt, plain, sentences

WHISPER_LIMIT = 3500  # UTF-16 units on one card; a longer one takes several
PREVIEW = 200  # characters


class Unsent(Struct, omit_defaults=True):
    """A whisper that lacks its words or its recipients, or whose recipients are a guess."""

    to: list[int]
    text: Mark
    media: Media | None = None
    start: int = 0  # in the text, after the names that were read as recipients
    split: Split | None = None
    parts: list[Prose] = []  # the rest of a long text or an album
    sent_by: int | None = None  # once it has gone, and only its later parts are awaited

    @property
    def body(self) -> Mark:
        return excerpt(self.text, self.start)

    @property
    def is_empty(self) -> bool:
        return not (plain(self.body).strip() or self.media)


def whisper(table: Table, said: Said) -> None:
    if not table.uow.private:
        lines = [_("The whole group can read that, so I haven't passed it on.")]
        lines = [
            *lines * bool(said.words or said.media),
            _("Whispers go through our private chat."),
        ]
        link_to_private_chat(table.uow, sentences(*lines), "whisper")
        return
    unsent, sure = (_from_gm if table.actor.is_gm else _from_player)(table, said)
    unsent.split = split_of(table, said)
    if sure and not unsent.is_empty:
        send(table, unsent)
    else:
        NewWhisper.offer(table, unsent)


def continued(uow: UnitOfWork, said: Said) -> bool:
    """Take a message if it is a later part of a whisper: of a long text, or of an album."""
    rows = uow.session.find(PromptRow, chat=uow.chat, kind=NewWhisper.kind) if uow.private else []
    for row in sorted(rows, key=lambda row: row.id)[-1:]:
        last = load(uow, row)
        assert isinstance(last, NewWhisper)
        if (split := last.state.split) and split.goes_on_in(last.table, said):
            last.move(partial(last.add_part, said))
            return True
    return False


def _from_gm(table: Table, said: Said) -> tuple[Unsent, bool]:
    """A name with no @ may be the first word of the message, unless a colon or a line ends it."""
    named, words = addressed(table, said.text, bare_names=False), plain(said.text)
    named.require_known()
    signed = bool(named.seats)
    named = named if signed else addressed(table, said.text, most=1)
    start = len(words) - len(plain(named.rest))
    set_apart = ":" in words[:start] or words[start:].startswith("\n")
    sure = set_apart or (signed and "\n" not in words[:start].strip())
    return Unsent(named.seats, said.text, said.media, start), bool(named.seats) and sure


def _from_player(table: Table, said: Said) -> tuple[Unsent, bool]:
    """One that starts with another player's name may be meant for them."""
    named = addressed(table, said.text, bare_names=False)
    gms = {"gm", *(name for p in table.seats.people(GM) for name in (p.username, p.name.lower()))}
    if named.seats or any(name.lstrip("@").lower() not in gms for name in named.unknown):
        raise Refusal(_("A player's whisper goes only to the GM. To send it, leave the name out."))
    others = set(addressed(table, said.text, most=1).seats) - {table.actor.number}
    return Unsent([GM], said.text, said.media), not others


def send(table: Table, unsent: Unsent, sender: int | None = None) -> None:
    if sender is None:
        sender = table.actor.number if unsent.to == [GM] else GM
    if unsent.is_empty:
        raise Refusal(_("There is nothing in that to pass on. Send words or an attachment."))
    _deliver(table, sender, unsent.to, Prose(unsent.body, unsent.media), first=True)
    for part in unsent.parts:
        _deliver(table, sender, unsent.to, part)
    if unsent.split:
        NewWhisper.offer(table, Unsent(unsent.to, Mark("", []), split=unsent.split, sent_by=sender))
    else:
        table.uow.reply(_receipt(table, unsent.to))


def _receipt(table: Table, recipients: list[int]) -> str:
    seats = table.seats
    held = [to for to in recipients if not any(person.reachable for person in seats.people(to))]
    lines = [_("Whispered to {names}.", names=seats.names(recipients))]
    if held == recipients:
        lines.append(_("It is held until they open our private chat."))
    elif held:
        lines.append(
            _("It is held for {names} until they open our private chat.", names=seats.names(held))
        )
    return sentences(*lines)


def _deliver(
    table: Table, sender: int, recipients: list[int], part: Prose, first: bool = False
) -> None:
    """Each recipient gets a copy of their own, which names no other."""
    seats = table.seats
    for to in recipients:
        people, name = seats.people(to), seats.name(to)
        if not people:
            raise Refusal(
                _("Nobody holds the seat of {name} now. /gm shows who is here.", name=name)
            )
        line = _(
            "Whisper from {sender} to {name}: {text}",
            sender=seats.name(sender),
            name=name,
            text=part.text,
        )
        table.journal.record("whisper", line, media=part.media, audience=[sender, to])
        for at, text in enumerate([*pieces(part.text, WHISPER_LIMIT)] or [part.text]):
            media = None if at else part.media
            card = Whisper.create(table, WhisperState(sender, to, text, media, first and not at))
            for person in people:
                for page in [("media",), MAIN] if media else [MAIN]:
                    card.copies.enqueue(person.id, 0, page, owner=person.id)


def _send_whole(table: Table, to: list[int], said: Said, sender: int | None) -> None:
    send(table, Unsent(to, said.text, said.media, split=split_of(table, said)), sender)


def _question(table: Table, to: list[int], sender: int | None = None) -> Card:
    def write(words: str) -> None:
        assert table.uow.said
        _send_whole(table, to, table.uow.said, sender)

    question = _("Your whisper to {names}:", names=table.seats.names(to))
    return Card([question], on_reply=write, takes_media=True)


class NewWhisper(Menu[Unsent]):
    """Asks for what a whisper lacks, or shows who would get what. It gathers later parts."""

    kind = "whispering"
    State = Unsent

    def card(self, page: Page) -> Card | None:
        table, unsent = self.table, self.state
        if unsent.sent_by is not None:
            return Card([_receipt(table, unsent.to)])
        if unsent.to != [GM] and not table.actor.is_gm:
            return None
        if unsent.to and unsent.is_empty:
            return _question(table, unsent.to)
        lines: list[Text] = [unsent.media.label if unsent.media else ""]
        rows = []
        if unsent.to:
            names, guess = table.seats.names(unsent.to), partial(self._send, unsent)
            lines.append(_("To {names}: “{text}”", names=bold(names), text=_preview(unsent.body)))
            rows.append([Choice(_("Send to {names}", names=names), "send", guess, style="primary")])
        if unsent.to == [GM]:
            lines.append(_("A player's whisper goes only to the GM."))
        else:
            whole = _("Or pick who gets all of it: “{text}”", text=_preview(unsent.text))
            lines.append(whole if unsent.to else _("Whisper to whom?"))
            rows += grid(map(self._recipient, table.seats.players), 2)
        return Card(lines, [*rows, [done(_("Cancel"))]], table.seats.everyone)

    def add_part(self, said: Said) -> None:
        unsent, part = self.state, Prose(said.text, said.media)
        unsent.split = split_of(self.table, said)
        if unsent.sent_by is None:
            unsent.parts.append(part)
        else:
            _deliver(self.table, unsent.sent_by, unsent.to, part)

    def _recipient(self, seat: int) -> Choice:
        whole = replace(self.state, to=[seat], start=0)
        return Choice(self.table.seats.name(seat), str(seat), partial(self._send, whole))

    def _send(self, unsent: Unsent) -> None:
        self.erase()
        if unsent.is_empty:
            NewWhisper.offer(self.table, unsent)
        else:
            send(self.table, unsent)

    def edited(self, said: Said) -> None:
        if said.command == "whisper" and self.table.actor.seat and self.state.sent_by is None:
            self.erase()
            whisper(self.table, said)


def _preview(text: Mark) -> Text:
    return [excerpt(text, 0, PREVIEW), "…" * (len(plain(text)) > PREVIEW)]


class WhisperState(Struct):
    sender: int  # GM for any of the GMs; the journal entry has their own seat
    to: int
    text: Mark
    media: Media | None = None
    first: bool = True  # of its cards


class Whisper(Menu[WhisperState]):
    """A whisper as its recipient gets it."""

    kind = "whisper"
    State = WhisperState

    def settle(self) -> None:
        self.row.expires = None  # it may be held for as long as it takes

    def card(self, page: Page) -> Card | None:
        table, state = self.table, self.state
        if not self.uow.private or state.to not in table.actor.acting_seats:
            return None
        if page == ("media",):
            return Card([], media=state.media)
        if page == ("reply",):
            return _question(table, [state.sender], state.to)
        sender = _("from {name}", name=table.seats.name(state.sender))
        heading: Text = ["🤫 ", bold(table.game.title), " · ", sender]
        label = state.media.label if state.media and not plain(state.text).strip() else ""
        return Card([[heading, "\n", state.text, label]], [[opens(_("Reply"), "reply")]])

    def takes(self, said: Said) -> bool:
        if mine := self.state.to in self.table.actor.acting_seats:
            _send_whole(self.table, [self.state.sender], said, self.state.to)
        return mine

    def edited(self, said: Said) -> None:
        raise Refusal(_("That whisper has gone already. Send the correction as a new one."))

    def undeliverable(self, copy: Message) -> None:
        table = self.table
        if copy.page or not self.state.first:
            return
        text = _("{name}, a whisper is waiting for you.", name=table.seats.mention(self.state.to))
        link_to_private_chat(self.uow, text, "todo", table.game.chat, table.game.topic)
