"""A language that is English in other letters, so that any plain letter was left untranslated."""

import re
import string
from functools import cache
from gettext import GNUTranslations
from io import BytesIO

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from core.i18n import Language
from tests.locales.catalogs import template

# Armenian has both cases, and nothing that the tests type.
_LETTERS = "".join(chr(first + n) for first in (0x561, 0x531) for n in range(26))
_DISGUISE = str.maketrans(string.ascii_letters, _LETTERS)
_REVEAL = str.maketrans(_LETTERS, string.ascii_letters)


def disguised(text):
    return re.sub(r"(\{[^}]*\})|[^{]+", lambda part: part[1] or part[0].translate(_DISGUISE), text)


def revealed(text):
    return text.translate(_REVEAL)


@cache
def pseudo():
    """Dates, durations and lists come in Russian, which has no plain letters either."""
    catalog, compiled = Catalog(locale="en"), BytesIO()
    for message in template():
        if message.id:
            plural = message.pluralizable
            text = tuple(map(disguised, message.id)) if plural else disguised(message.id)
            catalog.add(message.id, text, context=message.context)
    write_mo(compiled, catalog)
    compiled.seek(0)
    return Language("ru", GNUTranslations(compiled))
