"""Scenes, posts and questions for the GM."""

from core.engine.features import Command, Feature
from core.engine.prompts import time_out
from core.features.scenes import answers, commands, drafts, posts, queries, scenes
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command("scene", commands.scene, N_("Set a scene"), "gm", takes="media"),
        Command(
            "next", commands.next_round, N_("Start the scene's next round"), "gm", takes="media"
        ),
    ],
    prompts=[
        answers.StrayMessage,
        commands.SceneMenu,
        commands.WhichScene,
        drafts.Draft,
        posts.Attachment,
        queries.Query,
        scenes.Scene,
    ],
    timers={"post": time_out} | {b.name: b.resume for b in (scenes.NARRATE, scenes.SUPERSEDE)},
)
