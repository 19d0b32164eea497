"""Exporting a game as a chronicle or a file, and importing one."""

from core.engine.features import Command, Feature
from core.features.archive import claims, exporting, importing
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command(
            "export",
            exporting.export,
            N_("The game's story, as a file"),
            "seat",
            after_the_end=True,
        ),
        Command(
            "import",
            importing.import_,
            N_("Restore a game from its file"),
            "nothing",
            takes="media",
        ),
    ],
    prompts=[
        claims.Claims,
        exporting.FormMenu,
        exporting.ExportedFile,
        importing.Import,
        importing.Starting,
    ],
)
