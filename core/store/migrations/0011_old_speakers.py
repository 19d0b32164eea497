"""A post keeps the voice that it was written in: a character's name, or none for a GM's.

The first release didn't note who was a GM when, but its journal, always in English, tells.
"""

import re
from typing import Any

import msgspec

from core.store.upgrading import Json

FOUNDER = 1  # the seat of whoever started the game
NEWS = re.compile(
    r"(?P<joined>.+) joined\.|(?P<old>.+) is now called (?P<new>.+)\."
    r"|(?P<heir>.+) now runs the game\.|(?P<helper>.+) is now a co-GM\."
    r"|A group admin has made (?P<named>.+) the GM\."
    r"|(?P<out>.+?) (is no longer a GM|has left the game|is out of the game)\..*"
)
ENTRIES = """
SELECT "id", "kind", "seat", CASE WHEN "kind" = 'table' THEN "text" ELSE '[]' END FROM "entry"
WHERE "game" = ? AND "kind" IN ('post', 'table', 'scene', 'round') ORDER BY "id"
"""


class Speakers:
    """Takes one game's seats, and then its journal in order."""

    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        self.seats: dict[str, int] = {}  # by the name that each had at the time
        self.gms = {FOUNDER}
        self.playing: set[int] = set()  # now, or at some time before the entry in hand

    def seat(self, number: int, name: str, playing: bool) -> None:
        self.names[number], self.seats[name] = name, number
        if playing:
            self.playing.add(number)

    def entry(self, kind: str, seat: int | None, text: Any) -> str:
        if kind in ("scene", "round") and seat:
            self.gms.add(seat)
        elif kind == "table" and (news := NEWS.fullmatch(_plain(msgspec.to_builtins(text))[:300])):
            self._follow(news, seat or 0)
        voiced = kind == "post" and seat in self.playing and seat not in self.gms
        return self.names.get(seat or 0, "") if voiced else ""

    def _follow(self, news: re.Match[str], actor: int) -> None:
        if news["joined"]:
            self.seats[news["joined"]] = actor
            self.playing.add(actor)
        elif news["old"]:
            self.seats[news["new"]] = self.seats.get(news["old"], actor)
        elif news["out"]:
            self.gms.discard(self.seats.get(news["out"], 0))
        else:
            self.gms -= {*self.gms} if news["named"] else {actor} if news["heir"] else set()
            self.gms.add(self.seats.get(news["heir"] or news["helper"] or news["named"], 0))


def _plain(text: Json | list[Any] | str) -> str:
    if isinstance(text, str):
        return text
    return "".join(map(_plain, text["parts"] if isinstance(text, dict) else text))


def up(migrator: Any, db: Any) -> None:
    for (game,) in list(db.execute_sql('SELECT "id" FROM "game"')):
        speakers = Speakers()
        seats = 'SELECT "number", "name", "playing" FROM "seat" WHERE "game" = ?'
        for seat in db.execute_sql(seats, (game,)):
            speakers.seat(*seat)
        for id, kind, seat, text in list(db.execute_sql(ENTRIES, (game,))):
            if name := speakers.entry(kind, seat, msgspec.json.decode(text)):
                db.execute_sql('UPDATE "entry" SET "speaker" = ? WHERE "id" = ?', (name, id))
