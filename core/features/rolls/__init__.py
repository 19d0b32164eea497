"""The dice systems' rolls, and undoing moves."""

from core.engine.features import Command, Feature
from core.engine.prompts import time_out
from core.features.rolls import drafts, prompt, undo
from core.i18n import N_
from core.systems import ROLLS

FEATURE = Feature(
    commands=[
        *(
            Command(name, drafts.call, roll.about, "seat", takes="words")
            for name, roll in ROLLS.items()
        ),
        Command("undo", undo.undo, N_("Take back a move"), "seat", takes="words"),
    ],
    prompts=[drafts.RollDraft, prompt.RollPrompt, undo.Undo],
    timers={"timeout": time_out},
)
