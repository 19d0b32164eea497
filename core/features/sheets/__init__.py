"""Character sheets."""

from core.engine.features import Command, Feature
from core.features.sheets import applying, command, giving
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command(
            "sheet",
            command.sheet,
            N_("Show or edit a character sheet"),
            "seat",
            reads_ended=True,
            takes="media",
        ),
        Command("give", giving.give, N_("Hand over an item, or some coin"), "seat"),
    ],
    prompts=[command.SheetMenu, giving.GiveMenu, applying.Applied],
)
