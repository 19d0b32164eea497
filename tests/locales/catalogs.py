"""Every translatable text, extracted from the code, the templates and the data files.

To bring the catalogs up to date, or start one: python -m tests.locales.catalogs [CODE]
"""

import sys
import tomllib
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from core.keywords import subjects
from core.languages import codes
from core.systems import SYSTEMS
from tgbot.practice.samples import samples

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "data" / "locales"
SOURCES = [
    ("core/**.py", "python"),
    ("tgbot/**.py", "python"),
    ("data/chronicle/story.*", "jinja2.ext:babel_extract"),
    ("tgbot/practice/page/*.html", "jinja2.ext:babel_extract"),
    ("tgbot/practice/page/*.js", "javascript"),
]
IDS = ("id", "prefix")  # the keys of a system's data file that aren't prose


def _prose(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _prose(each)
    elif isinstance(value, dict):
        yield from _prose([each for key, each in value.items() if key not in IDS])


def _is_source(folder):
    return Path(folder).relative_to(ROOT).parts[0] in ("core", "tgbot", "data")


@cache
def template():
    catalog = Catalog(project="Slowdice")
    found = extract_from_dir(ROOT, SOURCES, keywords=DEFAULT_KEYWORDS, directory_filter=_is_source)
    for path, _line, message, _comments, context in found:
        catalog.add(message, locations=[(path, None)], context=context)
    for path in (ROOT / "data" / f"{system}.toml" for system in SYSTEMS):
        for message in filter(None, _prose(tomllib.loads(path.read_text("utf-8")))):
            catalog.add(message, locations=[(f"data/{path.name}", None)])
    for name, sample in ((name, each) for name, each in samples().items() if each.translated):
        said = [text for step in sample.steps for text in (step.say, step.reply, step.tap)]
        for message in filter(None, [sample.name, sample.about, sample.group, *said]):
            catalog.add(message, locations=[(f"data/practice/{name}.toml", None)])
    for subject, keywords in subjects().items():
        for keyword, example in keywords.items():
            where = [(f"data/keywords/{subject}.toml", None)]
            catalog.add(keyword, None, where, auto_comments=[example], context=f"typed {subject}")
    for message in catalog:
        message.flags.clear()  # Babel takes a percentage for a format
    return catalog


def read(code):
    with (FOLDER / f"{code}.po").open("rb") as source:
        return read_po(source)


def write(catalog):
    with (FOLDER / f"{catalog.locale}.po").open("wb") as target:
        write_po(target, catalog, width=None, ignore_obsolete=True, include_lineno=False)


def update(code):
    catalog = read(code) if code in codes() else Catalog(code, project="Slowdice", fuzzy=False)
    catalog.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    write(catalog)


if __name__ == "__main__":
    for each in sys.argv[1:] or codes()[1:]:
        update(each)
