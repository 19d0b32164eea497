import pytest

from tgbot.practice.server.chats import Chat


@pytest.fixture
def history(monkeypatch):
    """Every message posted in any chat, with those since deleted."""
    posted, post = [], Chat.post

    def record(chat, message):
        posted.append(message)
        return post(chat, message)

    monkeypatch.setattr(Chat, "post", record)
    return posted
