"""Free dice."""

from core.engine.features import Command, Feature
from core.features.dice import free_dice, inline, saved
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command("roll", free_dice.roll, N_("Roll any dice, such as 2d6+1"), "nothing"),
        Command("r", free_dice.roll, N_("Roll any dice"), "nothing"),
        Command("macro", saved.macro, N_("Save a roll by name, for /r axe"), "seat"),
    ],
    prompts=[free_dice.Tray, free_dice.HiddenRoll, saved.SavedRolls, inline.NotRolled],
)
