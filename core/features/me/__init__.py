"""A person's own settings and absences."""

from core.engine.features import Command, Feature
from core.features.me import away, me
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command("away", away.away, N_("Let play go on without you for a while"), "nothing"),
        Command("back", away.come_back, N_("You are back"), "nothing"),
        Command("me", me.me, N_("Your time zone, quiet hours and standing orders"), "nothing"),
    ],
    prompts=[away.Away, me.Me],
    timers={"back": away.absence_changed},
)
