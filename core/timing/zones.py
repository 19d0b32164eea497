"""Time zones by name, by place, by offset, or by the time that they show."""

import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from importlib.resources import files
from itertools import chain

lazy from babel.core import Locale, get_global

from core.i18n import ENGLISH, Language, _, language, listing
from core.refusal import Refusal
from core.text import sentences, short
from core.timing.names import say_weekday
from core.timing.places import ABBREVIATIONS, PLACES, WELL_KNOWN
from core.timing.wall import local, offset
from core.typed import alike

ZONES_PER_TIME = 6
ZONES_PER_COUNTRY = 8

_JANUARY_AND_JULY = (1_800_000_000, 1_815_000_000)
_OFFSET = re.compile(
    r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?:[:.,]?(\d\d)|[.,](5))? ?h?(?: ?(?:utc|gmt))?"
)
# The database has fixed zones for whole hours only. These are the places that keep the others.
_ODD_OFFSETS = {
    "-9:30": ["Pacific/Marquesas"],
    "-3:30": ["America/St_Johns"],
    "-2:30": ["America/St_Johns"],
    "+3:30": ["Asia/Tehran"],
    "+4:30": ["Asia/Kabul"],
    "+5:30": ["Asia/Kolkata"],
    "+5:45": ["Asia/Kathmandu"],
    "+6:30": ["Asia/Yangon"],
    "+8:45": ["Australia/Eucla"],
    "+9:30": ["Australia/Adelaide", "Australia/Darwin"],
    "+10:30": ["Australia/Adelaide", "Australia/Lord_Howe"],
    "+12:45": ["Pacific/Chatham"],
    "+13:45": ["Pacific/Chatham"],
}


def find_zones(words: str) -> list[str]:
    """One zone when it is sure, and several to ask about. A near miss is never sure."""
    words = short(words.strip(' "'), 80)
    found = _by_offset(words) or _by_name(words) or _by_city_and_country(words)
    if found:
        return list(found)
    parts = [_('I don\'t know the time zone "{words}".', words=words)]
    if near := alike_zones(words):
        parts.append(_("Did you mean {zones}?", zones=listing(map(say_zone, near), either=True)))
    parts.append(
        _("Send a big city near you, a name such as Europe/Berlin, or an offset such as UTC+2.")
    )
    raise Refusal(sentences(*parts))


def alike_zones(words: str) -> list[str]:
    """Near misses, best first. They are for asking about, never for assuming."""
    known = _names_in(language())
    names = alike(_key(words[:80]), known)
    return list(dict.fromkeys(zone for name in names for zone in known[name]))[:ZONES_PER_TIME]


def abbreviated_zones(word: str) -> list[str]:
    """The zones of a word such as CET or UTC+2, if it is one."""
    return _abbreviations().get(word) or (_by_offset(word) if word[:1].isalpha() else [])


def local_times(now: float) -> dict[str, list[str]]:
    """Each time that clocks show now, from west to east, with well-known zones that show it."""
    groups = defaultdict(list)
    for zone in WELL_KNOWN:
        groups[offset(now, zone)].append(zone)
    walls = [(local(now, zones[0]), zones) for _ahead, zones in sorted(groups.items())]
    showing = Counter(wall.time() for wall, _zones in walls)
    times = {}
    for wall, zones in walls:
        weekday = say_weekday(wall) if showing[wall.time()] > 1 else ""
        times[f"{weekday} {wall:%H:%M}".strip()] = zones[:ZONES_PER_TIME]
    return times


def say_zone(zone: str) -> str:
    if fixed := re.fullmatch(r"Etc/GMT([+-][1-9]\d?)", zone):
        return f"UTC{-int(fixed[1]):+}"
    return _translated_cities(language()).get(zone) or _city(zone)


def _city(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ") or "UTC"


@cache
def _translated_cities(chosen: Language) -> dict[str, str]:
    if chosen == ENGLISH:
        return {}

    zones, aliases = Locale.parse(chosen.locale).time_zones, get_global("zone_aliases")
    cities = {z: zones.get(aliases.get(z, z), {}).get("city") for (z,) in _rows("zones")}
    return {zone: city for zone, city in cities.items() if city}


@cache
def _names_in(chosen: Language) -> dict[str, list[str]]:
    """Its own names for cities and countries, which mean what the English ones do."""
    names = _names()
    if chosen == ENGLISH:
        return names

    countries = Locale.parse(chosen.locale).territories
    pairs = [(city, _city(zone)) for zone, city in _translated_cities(chosen).items()]
    pairs += [(countries.get(code, name), name) for code, name in _rows("zoneinfo/iso3166.tab")]
    return {_key(own): names[_key(name)] for own, name in pairs if _key(name) in names} | names


def _by_offset(words: str) -> list[str]:
    found = _OFFSET.fullmatch(words.lower())
    if not found:
        return []
    sign, hours, minutes = found[1], int(found[2]), 30 if found[4] else int(found[3] or 0)
    if minutes:
        return _ODD_OFFSETS.get(f"{sign}{hours}:{minutes}", [])
    ahead = -hours if sign == "-" else hours
    # The database's signs are the reverse of everyone else's.
    return [f"Etc/GMT{-ahead:+}" if ahead else "UTC"] if -12 <= ahead <= 14 else []


def _by_name(words: str) -> list[str]:
    key = _key(words)
    bare = re.sub(r"( (standard|daylight|summer))? ?(time ?zone|time)$", "", key)
    known = _names_in(language())
    return known.get(key) or known.get(bare, [])


def _by_city_and_country(words: str) -> list[str]:
    """A place after the comma narrows the city down. If they disagree, both are offered."""
    city, _comma, country = words.partition(",")
    cities, countries = _by_name(city), _by_name(country)
    agreed = [zone for zone in cities if zone in countries]
    return agreed or (cities + countries if cities and countries else [])


def _key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in ".'")
    return " ".join(re.sub(r"[_/]|-(?!\d)", " ", bare).split())


def _listed(table: dict[str, str]) -> dict[str, list[str]]:
    zones = defaultdict(list)
    for zone, names in table.items():
        for name in names.split(", "):
            zones[_key(name)].append(zone)
    return zones


@cache
def _abbreviations() -> dict[str, list[str]]:
    return _listed(ABBREVIATIONS)


def _rows(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath(name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def _names() -> dict[str, list[str]]:
    """Later sources override earlier ones, so that a current name beats an old alias."""
    every = [zone for (zone,) in _rows("zones") if zone != "Factory"]
    current = defaultdict(list)
    for code, _position, zone, *_comments in _rows("zoneinfo/zone.tab"):
        current[code].append(zone)

    names = {_key(zone): [zone] for zone in every}
    # Aliases elsewhere, such as Brazil/East, aren't cities.
    cities = [zone for zone in every if zone.startswith(("America/", "Asia/", "Europe/"))]
    for zones in cities, [*chain(*current.values())]:
        names |= _listed({zone: _city(zone) for zone in zones})
    for code, country in _rows("zoneinfo/iso3166.tab"):
        known = [zone for zone in WELL_KNOWN if zone in current[code]]
        names[_key(country)] = _distinct(known + current[code])[:ZONES_PER_COUNTRY]
    names |= dict.fromkeys(("us", "usa", "america"), names["united states"])
    return names | _listed(PLACES) | _abbreviations()


def _distinct(zones: list[str]) -> list[str]:
    """The first zone of each set that keeps the same time all year."""
    firsts: dict[tuple[float, ...], str] = {}
    for zone in zones:
        firsts.setdefault(tuple(offset(at, zone) for at in _JANUARY_AND_JULY), zone)
    return list(firsts.values())
