"""The names of days, months and units in the language in use."""

from datetime import date
from functools import lru_cache
from typing import Literal

lazy from babel.dates import get_day_names, get_month_names
lazy from babel.lists import format_list
lazy from babel.units import format_unit

from core.i18n import language

Unit = Literal["week", "day", "hour", "minute"]


def say_weekday(day: date) -> str:
    return _calendar(language().locale)[0][day.weekday()]


def say_month(day: date) -> str:
    return _calendar(language().locale)[1][day.month]


def say_amounts(amounts: dict[Unit, int], length: Literal["long", "narrow"] = "long") -> str:
    """Such as "1 day 6 hours", or when narrow, "1d 6h"."""
    return _amounts(tuple(amounts.items()), length, language().locale)


@lru_cache
def _calendar(locale: str) -> tuple[dict[int, str], dict[int, str]]:
    locale = "en" if locale == "en_GB" else locale  # whose September alone has four letters
    return (
        dict(get_day_names("abbreviated", locale=locale)),
        dict(get_month_names("abbreviated", locale=locale)),
    )


@lru_cache(1024)
def _amounts(
    amounts: tuple[tuple[Unit, int], ...], length: Literal["long", "narrow"], locale: str
) -> str:

    said = [format_unit(many, f"duration-{unit}", length, locale=locale) for unit, many in amounts]
    return format_list(said, "unit-narrow", locale)
