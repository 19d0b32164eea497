"""Searching a game's notes and story."""

from core.engine.features import Command, Feature
from core.features.search import finding
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command(
            "find", finding.find, N_("Search the notes and the story"), "seat", reads_ended=True
        )
    ],
    prompts=[finding.Finding],
)
