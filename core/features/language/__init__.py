"""Choosing a table's language, or one's own."""

from core.engine.features import Command, Feature
from core.features.language import menu
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command("language", menu.language, N_("The table's language, or your own"), "nothing")
    ],
    prompts=[menu.LanguageMenu],
)
