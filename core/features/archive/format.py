"""The game file, as docs/export.md describes it. Its rows are named like the tables' own."""

from hashlib import sha256
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from core.effects import Change, Luck
from core.engine import foes
from core.engine.clocks import LARGEST, SMALLEST
from core.media import Media
from core.sheets import Profile, Sheet
from core.store.models import Clock, Entry, Foe, PromptRow, Row, Seat, Timer
from core.store.notebook import NoteKind, NoteRow, Stats
from core.store.profiles import ProfileRow
from core.store.values import GameSettings, Wait
from core.text import Mark
from core.timing.schedules import Schedule
from core.typed import NAME_LIMIT, PHRASE_LIMIT

FORMAT, VERSION = "slowdice", 2
MB = 1024 * 1024
MOST_DOWNLOADED = 20 * MB  # by a bot
MOST_UNPACKED = 64 * MB
MOST_AT_ONCE = 4 * MB  # of rows that one move loads together
MOST_ROWS, MOST_PROMPTS, MOST_SCENES = 200_000, 50_000, 5000
GZIP_BITS = 31  # how zlib is asked for gzip

# Limits on one row.
LONGEST_ROW = 256 * 1024  # bytes
MOST_VALUES = 10_000
DEEPEST = 32
LONGEST_LIST = 1000
LONGEST_PROSE, LONGEST_STRING = 32_768, 8192  # characters
LARGEST_NUMBER = 2**53
LAST_MOMENT = 10**10  # in the year 2286

type Number = Annotated[int, Meta(ge=-1, le=10**9)]
GameTimer = Literal["nudge", "deadline", "timeout", "post", "tick", "unbench", "resume"]
type Seconds = Annotated[float, Meta(ge=0, le=LAST_MOMENT)]
type Name = Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT)]
type Phrase = Annotated[str, Meta(min_length=1, max_length=PHRASE_LIMIT)]


class Saved(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One row of the file."""


class SavedGame(Saved):
    title: Name
    system: str
    status: Literal["playing", "paused", "ended"]
    numbered: Number
    exporter: Number  # the seat that whoever imports it takes
    settings: GameSettings
    halts: list[Number] = []


class SavedSeat(Saved):
    number: Number
    name: Annotated[str, Meta(max_length=NAME_LIMIT)]  # empty once its player is forgotten
    sheet: Sheet
    gm: bool = False
    playing: bool = False
    gone: Literal["", "left", "removed", "retired"] = ""
    benched: bool = False  # until its timer, if it has one


class SavedProfile(Saved):
    seat: Number
    profile: Profile


class SavedClock(Saved):
    number: Number
    name: Phrase
    size: Annotated[int, Meta(ge=SMALLEST, le=LARGEST)]
    filled: Annotated[int, Meta(ge=0)] = 0
    laps: Number = 0
    down: bool = False
    repeats: bool = False
    secret: bool = False
    paused: bool = False
    schedule: Schedule | None = None
    ending: str = ""
    spoilers: list[str] = []


class SavedNote(Saved):
    number: Number
    kind: NoteKind
    title: Name
    seat: Number
    text: list[str | Mark] = []
    media: Media | None = None
    stats: Stats = Stats()
    quoted: Number | None = None
    private: bool = False  # the exporter's, and so the importer's


class SavedFoe(Saved):
    number: Number
    fight: Number
    name: Annotated[str, Meta(min_length=1, max_length=foes.LONGEST_NAME)]
    size: Annotated[int, Meta(ge=1, le=foes.MOST_HEALTH)]
    against: list[Number] = []
    filled: int = 0
    die: int = 0
    armour: Annotated[int, Meta(ge=0, le=foes.MOST_ARMOUR)] = 0
    hidden: bool = False
    gone: bool = False


class SavedPrompt(Saved):
    number: Number
    kind: str
    state: dict[str, Any]
    scene: Number = 0
    waits: dict[int, Wait] = {}


class SavedTimer(Saved):
    what: GameTimer
    subject: Number
    left: Seconds
    seat: Number = 0


class SavedEntry(Saved):
    at: Seconds
    kind: Name
    seat: Number | None = None
    prompt: Number = 0
    text: list[str | Mark] = []
    media: Media | None = None
    changes: list[Change] = []
    luck: list[Luck] = []
    audience: list[Number] = []
    undone: bool = False
    speaker: Annotated[str, Meta(max_length=NAME_LIMIT)] = ""


# In the order in which they are summed, and filled in: a prompt is drawn from those before it.
SECTIONS: dict[str, type[Saved]] = {
    "seats": SavedSeat,
    "profiles": SavedProfile,
    "clocks": SavedClock,
    "notes": SavedNote,
    "foes": SavedFoe,
    "prompts": SavedPrompt,
    "timers": SavedTimer,
    "journal": SavedEntry,
}
NEW_SECTIONS = ("profiles", "notes", "foes")  # since version 1
MODELS: dict[type[Saved], type[Row]] = {
    SavedSeat: Seat,
    SavedProfile: ProfileRow,
    SavedClock: Clock,
    SavedNote: NoteRow,
    SavedFoe: Foe,
    SavedPrompt: PromptRow,
    SavedTimer: Timer,
    SavedEntry: Entry,
}

_STYLES = ("bold", "italic", "underline", "strikethrough", "spoiler", "code", "pre", "link")
_STYLES_THAT_TRAVEL = (*_STYLES, "blockquote", "expandable_blockquote")


def _number(written: str) -> float:
    number = float(written)
    return int(number) if number.is_integer() else number


# To an editor, 1.0 and 1 are the same.
read_row = msgspec.json.Decoder(float_hook=_number).decode
_canonical = msgspec.json.Encoder(order="sorted").encode


class Checksum:
    """Of what the rows say, however they are laid out."""

    def __init__(self) -> None:
        self._sum = sha256()

    def add(self, row: object) -> None:
        """Takes what `read_row` gave."""
        self._sum.update(_canonical(row) + b"\n")

    def __str__(self) -> str:
        return self._sum.hexdigest()


def impersonal(value: Any) -> Any:
    """The same JSON, without what points at a person or a chat."""
    match value:
        case {"style": str(), "parts": list()}:
            return {"style": "", "parts": impersonal_text([value])}
        case {"kind": "query", "state": dict(state)}:
            return value | {"state": {key: state[key] for key in state if key != "answer"}}
        case dict():
            return {key: impersonal(each) for key, each in value.items()}
        case list():
            return [impersonal(each) for each in value]
    return value


def impersonal_text(parts: list[Any], within: tuple[str, ...] = ()) -> list[Any]:
    """Mentions become their words, and so does a style that adds nothing."""
    kept: list[Any] = []
    for part in parts:
        match part:
            case {"style": str(style), "parts": list(inner)}:
                personal = str(part.get("value")).lower().startswith("tg://user")
                travels = style in _STYLES_THAT_TRAVEL if style else part.get("value")  # a roll
                if travels and style not in within and not personal:
                    kept.append(part | {"parts": impersonal_text(inner, (*within, style))})
                    continue
                pieces = impersonal_text(inner, within)
            case _:
                pieces = [part]
        for piece in pieces:
            if isinstance(piece, str) and kept and isinstance(kept[-1], str):
                kept[-1] += piece
            elif piece != "":
                kept.append(piece)
    return kept
