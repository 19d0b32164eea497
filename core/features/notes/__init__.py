"""Notes, NPCs, and the GM speaking as one."""

from core.engine.features import Command, Feature
from core.features.notes import menu, showing, voices
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command(
            "note", menu.note, N_("Keep a note, or the post you reply to"), "seat", takes="media"
        ),
        Command("npc", menu.npc, N_("Keep a note about a person"), "seat", takes="media"),
        Command(
            "notes",
            menu.notes,
            N_("People, places, clues and handouts"),
            "seat",
            reads_ended=True,
            takes="nothing",
        ),
        Command("as", voices.speak_as, N_("Speak as an NPC"), "gm", takes="media"),
    ],
    prompts=[menu.Notebook, showing.ShownNote, voices.Speech, voices.WhoSpeaks],
)
