"""Every catalog is complete and current."""

from string import Formatter

import pytest

from core.languages import codes
from tests.locales import catalogs

pytestmark = pytest.mark.parametrize("code", codes()[1:])


def keys(catalog):
    return {(message.context, message.id) for message in catalog if message.id}


def places(text):
    return {(place, spec) for _text, place, spec, _how in Formatter().parse(text) if place}


def test_it_has_every_text_and_no_other(code):
    found, wanted = keys(catalogs.read(code)), keys(catalogs.template())
    assert not wanted - found, "missing: run python -m tests.locales.catalogs"
    assert not found - wanted, "stale: run python -m tests.locales.catalogs"


def test_each_text_is_translated_with_the_places_of_the_english(code):
    catalog = catalogs.read(code)
    for message in (each for each in catalog if each.id):
        english = message.id[-1] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        assert all(forms) and not message.fuzzy, english
        assert len(forms) == (catalog.num_plurals if message.pluralizable else 1), english
        for form in forms:
            optional = {("count", "")} if message.pluralizable else set()
            assert places(form) | optional == places(english) | optional, english
