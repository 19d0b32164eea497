"""Safety tools: the X, lines and veils."""

from core.engine.features import Command, Feature
from core.features.safety import lines, x_card
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command(
            "lines",
            lines.lines,
            N_("Lines and veils: see them, or add one with no name"),
            "game",
            takes="media",
        ),
        Command("line", lines.lines, N_("Keep something out of the game"), "seat", takes="media"),
        Command("veil", lines.lines, N_("Keep something off screen"), "seat", takes="media"),
        Command(
            "x", x_card.x, N_("Pause the scene, without saying who asked"), "game", takes="media"
        ),
    ],
    prompts=[lines.LinesAndVeils, x_card.WhichX, x_card.XCard],
)
