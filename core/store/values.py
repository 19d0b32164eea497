"""The typed JSON inside rows."""

from typing import Literal

from msgspec import Struct

from core.tasks import Task
from core.timing.durations import DAY


class GameSettings(Struct, omit_defaults=True):
    """How one table likes to play."""

    trust: bool = False
    pace: float = DAY  # between nudges; 0 for none
    round_length: float = 0  # 0 for rounds with no deadline
    weekends: bool = True  # count towards the pace
    zone: str = ""
    language: str = ""  # a catalog's code; by default English
    any_post: bool = False  # a post counts even if it isn't a reply
    tidy: bool = True  # an admin bot removes spent commands and answers
    personal_menus: bool = True  # as ephemeral messages, which only their owner sees
    options: list[str] = []  # the ids of the dice system's optional rules that are on
    traits: dict[str, str] = {}  # renamed and added ones, by id
    dropped: list[str] = []  # trait ids no longer offered
    lines: list[str] = []
    veils: list[str] = []
    line_spoilers: dict[str, list[str]] = {}  # the covered words of a line or veil


class Orders(Struct, omit_defaults=True):
    roll: Literal["", "now", "deadline"] = ""
    aim: Literal["", "goal", "safety"] = ""


class Wait(Struct, omit_defaults=True, gc=False):
    """A prompt waiting on one seat."""

    since: float
    what: Task
    nudges: int = 0
    reminded: bool = False  # a message about it may still stand in a chat
    warned: bool = False  # of its deadline
    gm_asked: bool = False
