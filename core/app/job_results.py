"""The answers to jobs."""

from core.engine.prompts import load
from core.engine.unit_of_work import UnitOfWork
from core.store.models import Job, PromptRow


def report(uow: UnitOfWork, id: int, answer: object) -> None:
    """The answer is None if Telegram refused."""
    job = uow.session.get(Job, id)
    if job is None:
        return
    uow.session.drop(job)
    if row := uow.session.get(PromptRow, job.prompt or 0):
        uow.chat, uow.topic = row.chat, row.topic if row.chat < 0 else 0
        prompt = load(uow, row)
        prompt.move(lambda: prompt.reported(answer))
