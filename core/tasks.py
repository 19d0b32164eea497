"""What a prompt can wait on someone to do."""

from enum import StrEnum, auto

from core.i18n import N_, _
from core.text import Text


class Task(StrEnum):
    ROLL = auto()
    POST = auto()
    GO_ON = auto()
    VOTE = auto()
    SETTLE_TIE = auto()
    ANSWER = auto()
    CHECK_IN = auto()
    NARRATE = auto()
    APPROVE = auto()
    SET_STAKES = auto()
    ASSIGN = auto()
    PUSH = auto()
    SET_UP_CHECK = auto()
    PICK_DIE = auto()
    PICK_OPPONENT_DIE = auto()
    SET_DIFFICULTY = auto()
    ACCEPT_OR_GET_HELP = auto()
    WEIGH_BACKING = auto()
    NAME_CONSEQUENCE = auto()
    NAME_TROUBLE = auto()
    ACCEPT_RESULT = auto()

    @property
    def label(self) -> str:
        """For a list of one person's own moves."""
        return _(_TEXTS[self][0])

    def waiting_on(self, names: Text) -> Text:
        return _(_TEXTS[self][1], names=names)


_TEXTS = {
    Task.ROLL: (N_("roll"), N_("Waiting on {names} to roll")),
    Task.POST: (N_("post"), N_("Waiting on {names} to post")),
    Task.GO_ON: (N_("go on"), N_("Waiting on {names} to go on")),
    Task.VOTE: (N_("vote"), N_("Waiting on {names} to vote")),
    Task.SETTLE_TIE: (N_("settle the tie"), N_("Waiting on {names} to settle the tie")),
    Task.ANSWER: (N_("answer"), N_("Waiting on {names} to answer")),
    Task.CHECK_IN: (N_("check in"), N_("Waiting on {names} to check in")),
    Task.NARRATE: (N_("narrate"), N_("Waiting on {names} to narrate")),
    Task.APPROVE: (N_("approve"), N_("Waiting on {names} to approve")),
    Task.SET_STAKES: (N_("set the stakes"), N_("Waiting on {names} to set the stakes")),
    Task.ASSIGN: (N_("assign the dice"), N_("Waiting on {names} to assign the dice")),
    Task.PUSH: (N_("accept, or push"), N_("Waiting on {names} to accept, or push")),
    Task.SET_UP_CHECK: (N_("set up the check"), N_("Waiting on {names} to set up the check")),
    Task.PICK_DIE: (N_("pick a die"), N_("Waiting on {names} to pick a die")),
    Task.PICK_OPPONENT_DIE: (
        N_("pick the opponent's die"),
        N_("Waiting on {names} to pick the opponent's die"),
    ),
    Task.SET_DIFFICULTY: (N_("set the difficulty"), N_("Waiting on {names} to set the difficulty")),
    Task.ACCEPT_OR_GET_HELP: (
        N_("accept, or get help"),
        N_("Waiting on {names} to accept, or get help"),
    ),
    Task.WEIGH_BACKING: (N_("weigh the backing"), N_("Waiting on {names} to weigh the backing")),
    Task.NAME_CONSEQUENCE: (
        N_("name the consequence"),
        N_("Waiting on {names} to name the consequence"),
    ),
    Task.NAME_TROUBLE: (N_("name the trouble"), N_("Waiting on {names} to name the trouble")),
    Task.ACCEPT_RESULT: (N_("accept the result"), N_("Waiting on {names} to accept the result")),
}
