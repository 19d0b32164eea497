"""Settings as people really write them."""

import subprocess
import sys

import pytest

from core.refusal import Refusal
from tests.operations.host import CHECKOUT
from tgbot.settings import from_environment

TOKEN = "42:hush-hush"


def test_stray_spaces_quotes_and_capitals_are_forgiven():
    settings = from_environment(
        {
            "SLOWDICE_TOKEN": f' "{TOKEN}"\r\n',
            "SLOWDICE_API_URL": "http://127.0.0.1:8081/ ",
            "SLOWDICE_RATE_LIMIT": "OFF",
            "SLOWDICE_ALLOWED_CHATS": "-100, -200 -300",
        }
    )
    assert (settings.token, settings.bot, settings.rate_limit) == (TOKEN, 42, False)
    assert settings.api_url == "http://127.0.0.1:8081"
    assert settings.allowed_chats == {-100, -200, -300}
    assert TOKEN not in repr(settings)


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        ({"SLOWDICE_TOKEN": f"bot {TOKEN}"}, "isn't a bot token"),
        ({"SLOWDICE_TOKEN": "", "SLOWDICE_TOKEN_FILE": TOKEN}, "can't be read"),
        ({"SLOWDICE_API_URL": "127.0.0.1:8081"}, "SLOWDICE_API_URL"),
        ({"SLOWDICE_API_URL": "http://127.0.0.1:port"}, "SLOWDICE_API_URL"),
        ({"SLOWDICE_RATE_LIMIT": "fast"}, "on or off"),
        ({"SLOWDICE_ALLOWED_CHATS": "@heist"}, "group ids"),
        ({"SLOWDICE_ALLOWED_CHATS": f"-1005 {TOKEN}"}, "group ids"),
        ({"SLOWDICE_ALLOWED_CHATS": ","}, "group ids"),
        ({"SLOWDICE_ALLOWED_CHAT": "-1005"}, "Did you mean SLOWDICE_ALLOWED_CHATS"),
        ({"SLOWDICE_RATE_LIMIT": TOKEN}, "on or off"),
        ({"SLOWDICE_DB": "~no-such-user/a.db"}, "Did you mean ~/"),
    ],
)
def test_a_bad_setting_is_named_without_the_token(wrong, why):
    with pytest.raises(Refusal, match=why) as refusal:
        from_environment({"SLOWDICE_TOKEN": TOKEN} | wrong)
    assert "hush" not in str(refusal.value)


async def test_the_command_loads_no_heavy_library_until_it_needs_one(host):
    code = "import sys, tgbot.cli; print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code], cwd=CHECKOUT, env=host.environment(), text=True
    )
    assert not {"aiohttp", "peewee", "telegram", "PIL", "jinja2"} & set(loaded.split())
