"""/as: the GM posts under an NPC's name."""

import re
from functools import partial

import msgspec
from msgspec import Struct, structs
from peewee import SQL

from core.cards import Answer, Card, Choice, Page, done, grid, opens
from core.engine.events import Said
from core.engine.prompts import Menu, SharedPrompt, numbered, open_of, prompt_of
from core.engine.table import Table
from core.features.dice import inline
from core.features.notes import keeping
from core.features.notes.reading import attachment
from core.features.scenes.answers import replied_to
from core.features.scenes.prose import unspoiled
from core.features.scenes.scenes import CAPTION, Scene
from core.i18n import _
from core.media import Media
from core.refusal import Refusal
from core.sheets import GM
from core.store import notebook
from core.store.models import Entry, PromptRow
from core.store.notebook import NoteRow
from core.store.session import GIVEN, prepared
from core.text import Mark, Text, bold, excerpt, plain
from core.typed import NAME_LIMIT, named, same, spoilers, tidy

LOOK_BACK = 2000  # prompts, among which earlier speeches are looked for
MOST_OFFERED = 8
MOST_GUESSED = 3  # words that a new name may have, unless it is set apart

_WORD = re.compile(r"[^\s,:：]+")
_GAP = re.compile(r"\s*[,:：]?\s*")
_SET_APART = re.compile(r"""\s*(?:["“«](.+?)["”»](?=[\s:]+\S)|(\S+?) ?[:：]|(\S+) *\n)""")
_HEAD = re.compile(r"[^:：\n]+(?=[:：\n])")

_speeches = prepared(
    PromptRow.select(PromptRow.scene, PromptRow.state)
    .where(PromptRow.game == GIVEN, PromptRow.number > GIVEN, PromptRow.kind == SQL("'speech'"))
    .order_by(PromptRow.number.desc())
)


class Voice(Struct):
    name: str


class Unspoken(Struct, omit_defaults=True):
    """What /as was given, and the speaker once that is known."""

    text: Mark
    media: Media | None = None
    scene: int = 0
    name: str = ""


def speak_as(table: Table, said: Said) -> None:
    wanted = _read(table, Unspoken(said.text, attachment(said), _scene(table, said)))
    _go_on(table, wanted)


def _go_on(table: Table, wanted: Unspoken) -> None:
    if wanted.name and (plain(wanted.text).strip() or wanted.media):
        _speak(table, wanted)
    else:
        WhoSpeaks.offer(table, wanted)


def _scene(table: Table, said: Said) -> int:
    """The one replied to, or else the newest that is open, by preference in this topic."""
    scenes, card = open_of(table, Scene), prompt_of(table.uow, replied_to(table.uow, said))
    meant = [each for each in scenes if card and each.number in (card.number, card.row.scene)]
    scenes = meant or [each for each in scenes if each.row.topic == table.topic] or scenes
    return scenes[-1].number if scenes else 0


def _people(table: Table, reader: int) -> dict[str, int]:
    """NPCs' numbers by name, newest first. Of two with one name, the older counts."""
    found = sorted(notebook.titles(table.game.id, reader), reverse=True)
    return {title: number for number, kind, title in found if kind == "person"}


def _opening(text: Mark) -> str:
    """The words before any spoiler, which are all that may be a name."""
    return unspoiled(text).partition("…")[0] if spoilers(text) else plain(text)


def _taking(wanted: Unspoken, name: str, end: int) -> Unspoken:
    gap = _GAP.match(plain(wanted.text), end)
    assert gap
    return structs.replace(wanted, name=named(tidy(name)), text=excerpt(wanted.text, gap.end()))


def _guesses(words: str) -> list[str]:
    """The starts of a text that are short enough for a name, shortest first."""
    line = words.partition("\n")[0]
    return [line[: word.end()] for word in _WORD.finditer(line) if word.end() <= NAME_LIMIT]


def _read(table: Table, wanted: Unspoken) -> Unspoken:
    """A name is sure if it is an NPC's, or in quotes, or one word before a colon or a new line."""
    words, people = _opening(wanted.text), _people(table, table.uow.user)
    spelt = {name.casefold(): name for name in people}
    known = [start for start in _guesses(words) if tidy(start).casefold() in spelt]
    head = _HEAD.match(words)
    if known:
        longer = head and len(known[-1].split()) < len(head[0].split()) <= MOST_GUESSED
        if longer and head and head[0].istitle():  # "Old Tom: …", when there is also an "Old"
            return wanted
        return _taking(wanted, spelt[tidy(known[-1]).casefold()], len(known[-1]))
    if apart := _SET_APART.match(words):
        return _taking(wanted, apart[apart.lastindex or 0], apart.end())
    return wanted


def _spoken(table: Table) -> list[tuple[int, str]]:
    """The scene and the name of each recent speech, newest first."""
    found = _speeches(table.game.id, table.game.numbered - LOOK_BACK)
    return [(scene, msgspec.json.decode(state, type=Voice).name) for scene, state in found]


def _npc(table: Table, name: str) -> NoteRow:
    """The table's NPC of that name, or else the GM's secret one, or else a new one."""
    for reader in (0, table.uow.user):
        people = _people(table, reader)
        if known := same(name, people):
            return table.uow.session.find(NoteRow, game=table.game.id, number=people[known])[0]
    return keeping.add(table, False, kind="person", title=name)


def _speak(table: Table, wanted: Unspoken) -> None:
    keeping.require_length(wanted.text)
    npc, scene = _npc(table, wanted.name), numbered(table, wanted.scene)
    first = (wanted.scene, npc.title) not in _spoken(table)
    portrait = npc.media if npc.media and npc.media.kind == "photo" and not npc.readers else None
    media = wanted.media or (portrait if first else None)
    topic = scene.row.topic if scene and table.uow.private else table.topic
    speech = Speech.create(table, Voice(npc.title), wanted.scene, topic=topic)
    text = inline.roll(table, wanted.text, echo=False)
    entry = table.journal.record("post", text, prompt=speech.number, media=media, speaker=npc.title)
    if media and not _captioned(entry):
        speech.copies.enqueue(table.game.chat, topic, ("media",))
    table.note_activity()
    if table.uow.private:
        table.uow.confirm(_("Posted in the group."))


def _captioned(entry: Entry) -> bool:
    units = len((entry.speaker + plain(entry.text)).encode("utf-16-le")) // 2
    return bool(entry.media and entry.media.takes_caption and units <= CAPTION)


class Speech(SharedPrompt[Voice]):
    """An NPC's post, drawn from its journal entry."""

    kind = "speech"
    State = Voice

    @property
    def entry(self) -> Entry | None:
        return next(iter(self.table.journal.of(self.number)), None)

    @property
    def spent(self) -> bool:
        return True

    def title(self) -> str:
        return self.state.name

    def card(self, page: Page) -> Card | None:
        if not (entry := self.entry):
            return None
        if page:
            return Card([], media=entry.media) if entry.media else None
        line: Text = [bold(entry.speaker), ": " * bool(plain(entry.text)), entry.text]
        return Card([line], media=entry.media if _captioned(entry) else None)

    def replied(self, said: Said) -> None:
        """A reply to it is a post in its scene."""
        if isinstance(scene := numbered(self.table, self.row.scene), Scene):
            scene.move(partial(scene.replied, said))

    def edited(self, said: Said) -> None:
        table, entry = self.table, self.entry
        if not (entry and said.command == "as" and table.actor.is_gm):
            return
        wanted, captioned = _read(table, Unspoken(said.text)), _captioned(entry)
        keeping.require_length(wanted.text)
        if not (wanted.name and (plain(wanted.text).strip() or entry.media)):
            raise Refusal(_("Write it as /as Name: speech."))
        entry.text = inline.edited(table, entry.text, wanted.text)
        entry.speaker = self.state.name = _npc(table, wanted.name).title
        if captioned != _captioned(entry):
            raise Refusal(_("That changes its length too much. Send it as a new post."))
        self.touch()


class WhoSpeaks(Menu[Unspoken]):
    """Asks for the name or the speech that /as lacks."""

    kind = "who speaks"
    State = Unspoken

    def card(self, page: Page) -> Card:
        table, wanted = self.table, self.state
        if wanted.name:
            question = _("What does {name} say?", name=bold(wanted.name))
            return Card([question], who={GM}, on_reply=self._said, takes_media=True)
        if page:
            return Card([_("Their name:")], who={GM}, on_reply=self._named)
        words = _opening(wanted.text)
        head, starts = _HEAD.match(words), _guesses(words)
        starts = [s for at, s in enumerate(starts) if at < MOST_GUESSED or (head and s == head[0])]
        guesses = [
            Choice(f"{start}: …", f"first.{len(start)}", partial(self._take, start, len(start)))
            for start in starts
        ]
        recent = [name for _scene, name in _spoken(table)]
        names = dict.fromkeys([*recent, *_people(table, keeping.reader(table))])
        others = [
            Choice(name, f"as.{name}", partial(self._named, name))
            for name in list(names)[:MOST_OFFERED]
        ]
        lines = [_("Who speaks?")]
        if guesses:
            lines.append(_("Pick the words that are the name, or someone who says all of it."))
        last = [opens(_("Someone new"), "name"), done(_("Cancel"))]
        return Card(lines, [*grid(guesses, 1), *grid(others, 2), last], {GM})

    def _take(self, name: str, end: int) -> Answer:
        return self._with(_taking(self.state, name, end))

    def _named(self, name: str) -> Answer:
        return self._with(structs.replace(self.state, name=named(name)))

    def _said(self, words: str) -> Answer:
        said = self.uow.said
        assert said
        return self._with(structs.replace(self.state, text=said.text, media=attachment(said)))

    def _with(self, wanted: Unspoken) -> Answer:
        self.erase()
        if self.uow.said is None:  # a tap, so an edit of the command is still the one to follow
            self.uow.message, self.uow.typed = self.row.source, self.row.typed
        _go_on(self.table, wanted)
        return Answer()

    def edited(self, said: Said) -> None:
        if said.command == "as" and self.table.actor.is_gm:
            self.erase()
            speak_as(self.table, said)
