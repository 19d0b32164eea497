"""Who is at the table, the chat that it is in, and the board."""

from core.engine.features import Command, Feature
from core.features.seats import board, chats, seating
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command("status", board.status, N_("Who is awaited, and for what"), "game", takes="nothing")
    ],
    timers={"excuse": seating.EXCUSE.resume},
    prompts=[board.Board, board.Status, chats.Welcome],
)
