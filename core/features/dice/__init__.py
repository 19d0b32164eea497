"""Free dice."""

from core.engine.features import Command, Feature
from core.features.dice import free_dice
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command("roll", free_dice.roll, N_("Roll any dice, such as 2d6+1"), "nothing"),
        Command("r", free_dice.roll, N_("Roll any dice"), "nothing"),
    ],
    prompts=[free_dice.Tray, free_dice.HiddenRoll],
)
