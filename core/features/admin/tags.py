"""Member tags: whose character's name should stand beside their own, and which we have set."""

import re
import unicodedata

from core.engine.unit_of_work import UnitOfWork
from core.features.seats import chats
from core.store.models import Fact, Game, Person, Seat
from core.store.session import Session, recall, remember
from core.text import short
from core.typed import tidy

LONGEST = 16  # characters, set by Telegram, which allows no emoji
_EMOJI_PARTS = re.compile("[\u200d\u20e3\ufe0f\u203c\u2049\u2139\u2194\u25fb-\u25fe\u3030\u303d]")


def tag_for(name: str) -> str:
    kept = (each for each in name if unicodedata.category(each) not in ("So", "Sk", "Cn"))
    return short(tidy(_EMOJI_PARTS.sub("", "".join(kept))), LONGEST)


def _key(chat: int) -> str:
    """It outlasts the group's becoming a supergroup."""
    return f"tags {recall(f'before {chat}') or chat}"


def _ours(chat: int) -> dict[int, str]:
    return {int(user): tag for user, tag in (recall(_key(chat)) or {}).items()}


def changes(chat: int) -> list[tuple[int, str, str]]:
    """Each person whose tag is out of date, with the one that we gave them and the one now due."""
    session, ours, wanted = Session(), _ours(chat), {}
    for game in session.find(Game, chat=chat) if chats.is_admin(chat) else []:
        for seat in session.find(Seat, game=game.id, gone="", playing=True):
            person = session.get(Person, seat.user or 0)
            if person and seat.name != person.name and game.status != "ended":
                wanted[person.id] = tag_for(seat.name)
    both = ((user, ours.get(user, ""), wanted.get(user, "")) for user in ours | wanted)
    return [(user, old, new) for user, old, new in both if old != new]


def note(uow: UnitOfWork, chat: int, user: int, tag: str) -> None:
    """With no tag, nothing is kept about them."""
    if ours := {each: it for each, it in (_ours(chat) | {user: tag}).items() if it}:
        remember(_key(chat), ours)
    elif fact := uow.session.one(Fact, name=_key(chat)):
        uow.session.drop(fact)
