"""Waiting on people: nudges, deadlines, and going on without someone."""

from core.engine.features import Feature
from core.features.waiting import bench, deadlines, idleness, nudge_card, nudges, schedule, stalls

FEATURE = Feature(
    prompts=[idleness.Idle, nudge_card.Nudge, stalls.Stalled, stalls.Unreachable],
    timers={
        "nudge": nudges.fall_due,
        "snooze": nudges.snooze_ends,
        "renudge": schedule.START_OVER.resume,
        "deadline": deadlines.fall_due,
        "unbench": bench.time_is_up,
        "idle": idleness.check_idleness,
    },
)
