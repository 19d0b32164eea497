"""Telling systemd how the bot is. Without NOTIFY_SOCKET this does nothing."""

import asyncio
import logging
import socket
from collections.abc import Mapping

log = logging.getLogger(__name__)


class Systemd:
    def __init__(self, env: Mapping[str, str]) -> None:
        address = env.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._patience = int(env.get("WATCHDOG_USEC") or 0) / 1e6

    def tell(self, *states: str) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.setblocking(False)
                line.sendto("\n".join(states).encode(), self._address)
        except OSError as error:
            log.warning("systemd can't be notified (%s).", error)

    async def reassure(self) -> None:
        """Feed the watchdog from the bot's own loop. Only a hang starves it, never an outage."""
        while self._patience:
            self.tell("WATCHDOG=1")
            await asyncio.sleep(self._patience / 4)
