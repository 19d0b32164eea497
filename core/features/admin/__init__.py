"""Starting, configuring, pausing and ending a game, and who runs it."""

from core.engine.features import Command, Feature
from core.features.admin import endings, forgetting, games, pausing, people, settings
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command(
            "endgame",
            endings.end_game,
            N_("End the game and archive it"),
            "gm",
            after_the_end=True,
            takes="nothing",
        ),
        Command(
            "forgetme",
            forgetting.forget_me,
            N_("Delete what is stored about you"),
            "nothing",
            takes="nothing",
        ),
        Command("newgame", games.new_game, N_("Start a game here, as its GM"), "nothing"),
        Command("join", games.join, N_("Join the game"), "game"),
        Command("pause", pausing.pause, N_("Freeze every nudge, deadline and clock"), "gm"),
        Command("resume", pausing.resume, N_("Start the timers again"), "gm", takes="nothing"),
        Command(
            "leave",
            people.leave,
            N_("Leave the game; your character is kept"),
            "seat",
            takes="nothing",
        ),
        Command("gm", people.gm, N_("Co-GMs, handing over, removing a player"), "game"),
        Command(
            "settings",
            settings.settings,
            N_("Pace, trust, time zone and more"),
            "seat",
            takes="nothing",
        ),
    ],
    prompts=[
        endings.GameEnd,
        forgetting.Forgetting,
        games.Lobby,
        games.Joined,
        people.People,
        settings.Settings,
    ],
    timers={"resume": pausing.time_is_up},
)
