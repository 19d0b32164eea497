"""Settings, from the environment."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from platformdirs import user_data_path

from core.refusal import Refusal
from core.typed import alike

NAMES = [
    f"SLOWDICE_{name}"
    for name in ("TOKEN", "TOKEN_FILE", "DB", "API_URL", "RATE_LIMIT", "ALLOWED_CHATS")
]
GET_A_TOKEN = (
    "To get one, open @BotFather in Telegram, send /newbot and copy the token that it gives you.\n"
    "Then set SLOWDICE_TOKEN to it, or SLOWDICE_TOKEN_FILE to a file that holds it.\n"
    "To try the bot with no token, run: slowdice try"
)
CHECK_THE_URL = (
    "Check SLOWDICE_API_URL, which is a server's root, with no /bot. Unset it for Telegram."
)


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    db: Path
    api_url: str = "https://api.telegram.org"
    rate_limit: bool = True
    allowed_chats: frozenset[int] = frozenset()
    proxy: str | None = field(default=None, repr=False)  # it may hold a password

    @property
    def bot(self) -> int:
        """The bot's id, which its token starts with."""
        return int(self.token.partition(":")[0])


def database_path(env: Mapping[str, str] = os.environ) -> Path:
    chosen = env.get("SLOWDICE_DB", "").strip()
    return _path("SLOWDICE_DB", chosen) if chosen else user_data_path("slowdice") / "slowdice.db"


def _path(name: str, chosen: str) -> Path:
    try:
        return Path(chosen).expanduser()
    except RuntimeError:
        raise Refusal(f"{name} starts with ~ and no user's name. Did you mean ~/ ?") from None


def from_environment(env: Mapping[str, str] = os.environ) -> Settings:
    """No refusal quotes a value, which may be the token, put in the wrong variable."""
    for name in env:
        if name.startswith("SLOWDICE_") and name not in NAMES:
            for meant in alike(name, NAMES, 0.9):
                raise Refusal(f"{name} isn't a setting. Did you mean {meant}?")
    url = env.get("SLOWDICE_API_URL", "").strip().rstrip("/") or Settings.api_url
    if not _is_address(url):
        raise Refusal("SLOWDICE_API_URL must be an address such as http://127.0.0.1:8081.")
    limit = env.get("SLOWDICE_RATE_LIMIT", "").strip().lower() or "on"
    if limit not in ("on", "off"):
        raise Refusal("SLOWDICE_RATE_LIMIT must be on or off.")
    listed = env.get("SLOWDICE_ALLOWED_CHATS", "").strip()
    chats = listed.replace(",", " ").split()
    if listed and not (chats and all(re.fullmatch("-[0-9]{1,18}", chat) for chat in chats)):
        raise Refusal("SLOWDICE_ALLOWED_CHATS must list group ids, such as -1001234567890,-42.")
    token = read_token(env)
    allowed = frozenset(map(int, chats))
    return Settings(token, database_path(env), url, limit == "on", allowed, proxy_for(url))


def proxy_for(url: str) -> str | None:
    """From the usual variables. One that can't be used is refused, never gone round."""
    server, proxies = urlsplit(url), getproxies()
    kind = server.scheme if server.scheme in proxies else "all"
    local = server.hostname in ("localhost", "127.0.0.1", "::1")
    if local or kind not in proxies or proxy_bypass(server.netloc):
        return None
    name, proxy = f"{kind.upper()}_PROXY", proxies[kind].strip()
    if proxy.lower().startswith("socks"):
        raise Refusal(
            f"{name} names a SOCKS proxy, which Slowdice can't use. Set "
            f"{server.scheme.upper()}_PROXY to an HTTP proxy, or list the server in NO_PROXY."
        )
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    if not _is_address(proxy):
        raise Refusal(f"{name} must be an address such as http://127.0.0.1:3128.")
    return proxy


def _is_address(url: str) -> bool:
    try:
        split = urlsplit(url)
        return split.scheme in ("http", "https") and bool(split.hostname) and split.port != 0
    except ValueError:
        return False


def read_token(env: Mapping[str, str]) -> str:
    token = env.get("SLOWDICE_TOKEN", "").strip()
    if not token and (path := env.get("SLOWDICE_TOKEN_FILE")):
        try:
            token = _path("SLOWDICE_TOKEN_FILE", path).read_text(
                encoding="utf-8-sig", errors="replace"
            )
        except OSError as error:
            why = f"The file named by SLOWDICE_TOKEN_FILE can't be read: {error.strerror}."
            raise Refusal(f"{why}\n{GET_A_TOKEN}") from None
    token = token.strip().strip("\"'")
    if not token:
        raise Refusal(f"Slowdice needs a bot token.\n{GET_A_TOKEN}")
    if not re.fullmatch(r"[0-9]{1,18}:[\w-]+", token, re.ASCII):
        raise Refusal(f"That isn't a bot token: one looks like 123456:ABC-def.\n{GET_A_TOKEN}")
    return token
