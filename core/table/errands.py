"""The answers to jobs."""

from core.store.models import Job, PromptRow
from core.table.prompts import load
from core.table.turn import Turn


def report(turn: Turn, id: int, answer: object) -> None:
    """The answer is None if Telegram refused."""
    job = turn.rows.get(Job, id)
    if job is None:
        return
    turn.rows.drop(job)
    if row := turn.rows.get(PromptRow, job.prompt or 0):
        turn.chat, turn.topic = row.chat, row.topic if row.chat < 0 else 0
        prompt = load(turn, row)
        prompt.move(lambda: prompt.reported(answer))
