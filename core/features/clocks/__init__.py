"""Progress clocks."""

from core.engine.features import Command, Feature
from core.features.clocks import cards, command
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command(
            "clocks",
            cards.show_all,
            N_("Show the clocks"),
            "game",
            reads_ended=True,
            takes="nothing",
        ),
        Command("clock", command.clock, N_("Start, tick or edit a clock"), "seat"),
    ],
    prompts=[cards.ClockCard, cards.Picture, cards.Ticks, command.ClockMenu],
    timers={"tick": cards.tick_on_schedule},
)
