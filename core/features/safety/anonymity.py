"""Keeping a safety command apart from its sender's name."""

from msgspec import structs

from core.engine.events import Said
from core.engine.table import Table
from core.engine.unit_of_work import UnitOfWork

# None is a word that another bot is likely to have for a command, as /link and /live are.
_SLIPS = "lien liens lin lins linee lnie ilne viel viels vail vei veli veils".split()  # noqa: SIM905


def mended(said: Said) -> Said:
    """A mistyped /line or /veil is taken as /lines, which asks which of them it is."""
    return structs.replace(said, command="lines") if said.command in _SLIPS else said


def is_exposed(said: Said) -> bool:
    """Whether it is a safety command that stands in a group. A bare /lines only reads."""
    adds = said.command == "lines" and bool(said.words or said.media)
    return said.chat < 0 and (adds or said.command in ("x", "line", "veil"))


def withdraw(uow: UnitOfWork, said: Said) -> Said:
    """Delete a command from the group, whatever comes of it. Nothing then replies to it."""
    uow.mail.remove_theirs(said.chat, said.message)
    uow.message = 0
    return structs.replace(said, message=0, sender=None)


def anonymously(table: Table, thanks: str = "") -> None:
    """Thank the sender if that is private, and go on as if nobody had spoken."""
    uow = table.uow
    if uow.private:
        uow.mail.enqueue(uow.chat, 0, uow.for_actor(thanks)).cause = 0
    uow.person, uow.message, uow.typed = None, 0, ""
    uow.chat, uow.topic = table.game.chat, table.topic
