"""Character sheets."""

from core.engine.features import Command, Feature
from core.features.sheets import command
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command(
            "sheet", command.sheet, N_("Show or edit a character sheet"), "seat", reads_ended=True
        )
    ],
    prompts=[command.SheetMenu],
)
