"""Between Unix time and what the clock on someone's wall shows."""

from datetime import date, datetime, time
from functools import cache
from zoneinfo import ZoneInfo


@cache  # ZoneInfo keeps only eight, and reads any other from the disk again
def _zone(name: str) -> ZoneInfo:
    return ZoneInfo(name or "UTC")


def local(at: float, zone: str) -> datetime:
    return datetime.fromtimestamp(at, _zone(zone))


def instant(day: date, minutes: int, zone: str) -> float:
    """A time that the clocks repeat is its first showing; one that they skip comes after it."""
    return datetime.combine(day, time(*divmod(minutes, 60)), _zone(zone)).timestamp()


def next_showing(minutes: int, now: float, zone: str) -> float:
    """When this time of day next comes."""
    today = local(now, zone).toordinal()
    showings = (instant(date.fromordinal(today + days), minutes, zone) for days in range(3))
    return next(at for at in showings if at > now)


def offset(at: float, zone: str) -> float:
    """Seconds ahead of UTC."""
    ahead = local(at, zone).utcoffset()
    return ahead.total_seconds() if ahead else 0
