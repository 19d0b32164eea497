from copy import copy

import pytest

from tgbot.practice.server.chats import Chat


@pytest.fixture
def history(monkeypatch):
    """Every message posted in any chat, as it was then."""
    posted, post = [], Chat.post

    def record(chat, message):
        posted.append(copy(post(chat, message)))
        return message

    monkeypatch.setattr(Chat, "post", record)
    return posted
