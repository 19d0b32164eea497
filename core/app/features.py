"""The one list of features."""

from core.app.messages import Anonymous, Refused
from core.engine.bulk import CLOSE_ALL, REFRESH
from core.engine.commands import UnusedInput, WhichGame
from core.engine.features import Feature, Registry
from core.engine.private_chat import PrivateChatLink
from core.features import (
    admin,
    archive,
    clocks,
    dice,
    fights,
    language,
    me,
    notes,
    rolls,
    safety,
    scenes,
    search,
    seats,
    sheets,
    talk,
    waiting,
)

REGISTRY = Registry(
    waiting.FEATURE,
    seats.FEATURE,
    clocks.FEATURE,
    sheets.FEATURE,
    scenes.FEATURE,
    fights.FEATURE,
    safety.FEATURE,
    dice.FEATURE,
    rolls.FEATURE,
    talk.FEATURE,
    language.FEATURE,
    notes.FEATURE,
    search.FEATURE,
    me.FEATURE,
    admin.FEATURE,
    archive.FEATURE,
    Feature(
        prompts=[WhichGame, UnusedInput, PrivateChatLink, Refused, Anonymous],
        timers={each.name: each.resume for each in (REFRESH, CLOSE_ALL)},
    ),
)
