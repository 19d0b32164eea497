"""Fights: scenes with foes and a turn order."""

from core.engine.features import Command, Feature
from core.features.fights import command, fight
from core.i18n import N_

FEATURE = Feature(
    commands=[Command("fight", command.fight, N_("Start a fight"), "gm", takes="media")],
    prompts=[fight.Fight, command.FightMenu],
)
