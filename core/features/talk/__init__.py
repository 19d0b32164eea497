"""Votes, whispers, recaps, to-do lists and help."""

from core.engine.features import Command, Feature
from core.features.talk import help, recap, todo, votes, whispers
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command("start", help.start, N_("Say hello"), "nothing"),
        Command("help", help.help_, N_("How to play"), "nothing"),
        Command(
            "recap",
            recap.recap,
            N_("Catch up on what you missed"),
            "seat",
            takes="nothing",
        ),
        Command(
            "todo",
            todo.todo,
            N_("What waits on you, in all your games"),
            "nothing",
            takes="nothing",
        ),
        Command("vote", votes.vote, N_("Ask the table to choose"), "seat", takes="words"),
        Command(
            "whisper",
            whispers.whisper,
            N_("A private note between the GM and a player"),
            "seat",
            takes="media",
        ),
    ],
    prompts=[
        help.Help,
        recap.Recap,
        todo.Todo,
        votes.NewVote,
        votes.WhichVote,
        votes.Vote,
        whispers.NewWhisper,
        whispers.Whisper,
    ],
)
