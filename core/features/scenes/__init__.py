"""Scenes, posts and questions for the GM."""

from core.engine.features import Command, Feature
from core.engine.prompts import time_out
from core.features.scenes import answers, commands, drafts, posts, queries, scenes
from core.i18n import N_

FEATURE = Feature(
    commands=[
        Command("scene", commands.scene, N_("Set a scene"), "gm"),
        Command("next", commands.next_round, N_("Start the scene's next round"), "gm"),
    ],
    prompts=[
        answers.Unsure,
        commands.SceneMenu,
        commands.WhichScene,
        drafts.Draft,
        posts.Photo,
        queries.Query,
        scenes.Scene,
    ],
    timers={"post": time_out},
)
