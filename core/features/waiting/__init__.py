"""Waiting on people: nudges, deadlines, and going on without someone."""

from core.engine.features import Feature
from core.features.waiting import deadlines, idleness, nudges, stalls

FEATURE = Feature(
    prompts=[idleness.Idle, nudges.Nudge, stalls.Stalled],
    timers={
        "nudge": nudges.fall_due,
        "renudge": nudges.START_OVER.resume,
        "deadline": deadlines.fall_due,
        "idle": idleness.check_idleness,
    },
)
