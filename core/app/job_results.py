"""The game's side of stored jobs: their work, one slice at a time, and their results."""

from collections.abc import Callable, Iterator
from functools import partial

from core import languages
from core.app.features import REGISTRY
from core.engine.prompts import load
from core.engine.unit_of_work import Host, UnitOfWork
from core.features.admin import tags
from core.features.admin.erasing import erase_next
from core.features.admin.sweeping import sweep
from core.features.archive.importing import fill_next
from core.features.archive.reading import GameFile, require_size
from core.features.archive.slices import slices
from core.features.search.index import index_next
from core.features.seats import chats
from core.features.talk.help import is_ephemeral, menu
from core.i18n import Language, _, listing, using
from core.store.models import Game, Job, PromptRow, Seat
from core.store.session import Session, recall, remember
from core.timing.durations import HOUR, phrase, say_duration
from core.timing.moments import say_moment

__all__ = ["Job", "require_size", "tags"]

type Slice = Callable[[UnitOfWork], bool]  # False once there is no more to do
PRIVATE_CHATS, GROUPS = "all_private_chats", "all_group_chats"


def pending() -> list[Job]:
    return Session().find(Job)


def add_at_start(uow: UnitOfWork) -> None:
    for scope in (PRIVATE_CHATS, GROUPS):
        uow.job("menu", 0, scope)
    uow.job("profile", 0)
    if recall("restored"):
        remember("restored", False)
        uow.job("restored", 0, "0")


def app_languages(host: Host, chat: int = 0) -> dict[str, Language]:
    """By the language_code of the apps that get each. The first is for all the others."""
    uow = UnitOfWork(host, 0)
    uow.chat = chat
    default = uow.language(uow.group_language() if chat else "")
    ours = {code[:2]: uow.language(code) for code in languages.codes()}
    return {"": default} | {code: each for code, each in ours.items() if each is not default}


def command_menu(job: Job, language: Language) -> list[dict[str, object]]:
    private = job.detail == PRIVATE_CHATS
    with using(language):
        listed = menu(REGISTRY, job.detail if job.chat else "", private)
    return [
        {"command": name, "description": about, "is_ephemeral": not private and is_ephemeral(name)}
        for name, about in listed.items()
    ]


def load_languages() -> None:
    """Reading the catalogs and Babel's data would hold up the first tap that needs them."""
    for code in languages.codes():
        with using(languages.load(code)):
            say_moment(0, "")
            phrase(say_duration(HOUR))
            listing([languages.name(code), ""])


def description(language: Language) -> str:
    with using(language):
        return _(
            "I run tabletop games by post: scenes, rolls, nudges and clocks. Add me to a group."
        )


def has_seat(host: Host, user: int) -> bool:
    """In a game whose group is served."""
    session = Session()
    games = (
        session.get(Game, seat.game) for seat in session.find(Seat, user=user) if not seat.gone
    )
    return any(game and game.chat < 0 and chats.served(host, game.chat) for game in games)


class FileImport:
    """A downloaded game file, which is checked and then stored."""

    def __init__(self, job: Job, data: bytes) -> None:
        self._file = GameFile(data)
        self.checks: Iterator[object] = slices(self._file.check(REGISTRY))
        self.store: Slice = partial(fill_next, id=job.prompt or 0, file=self._file)


def _announce_restore(uow: UnitOfWork, id: int) -> bool:
    """To the next game. Its cards have changed since the backup, so they are posted again."""
    job = uow.session.get(Job, id)
    assert job
    live = Game.status.in_(["playing", "paused"]) & (Game.id > int(job.detail))
    game = Game.select(Game.id).where(live).order_by(Game.id).limit(1).scalar()
    if game is None:
        return False
    job.detail = str(game)
    uow.speak(table := uow.table(game))
    table.announce(
        _(
            "My host has restored me from a backup, so any moves made after it are lost. "
            "Please go on from the cards below, and check your sheets."
        )
    )
    chats.post_again(table)
    return True


SLICED: dict[str, Callable[[UnitOfWork, int], bool]] = {
    "sweep": lambda uow, id: sweep(),
    "index": index_next,
    "erase": erase_next,
    "restored": _announce_restore,
}


def report(uow: UnitOfWork, id: int, answer: object) -> None:
    """End a job, and give its prompt the answer, which is None if Telegram refused."""
    job = uow.session.get(Job, id)
    if job is None:
        return
    uow.session.drop(job)
    if job.what == "rights" and answer is not None:
        chats.note_rank(uow, job.chat, bool(answer))
    if row := uow.session.get(PromptRow, job.prompt or 0):
        uow.chat, uow.topic = row.chat, row.topic if row.chat < 0 else 0
        uow.speak()
        prompt = load(uow, row)
        prompt.move(lambda: prompt.reported(answer))


def report_fault(uow: UnitOfWork, id: int) -> None:
    """Tell a failed job's sender. Work that nobody can ask for twice is kept for a later start."""
    job = uow.session.get(Job, id)
    if job is None:
        return
    if job.what not in SLICED:
        sorry = _("Sorry, that ran into a fault of mine, and I have given it up.")
        report(uow, id, sorry if job.what == "import" else None)
    elif job.chat:
        sorry = _(
            "Sorry, a fault of mine stopped me from finishing that deletion. Please tell whoever "
            "hosts me. I will try again when I am restarted."
        )
        uow.mail.enqueue(job.chat, 0, sorry)
        job.chat = 0
