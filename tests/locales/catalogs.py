"""Every translatable text, as Babel extracts it from the code, the templates and the data files."""

import tomllib
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

ROOT = Path(__file__).parents[2]
SOURCES = [
    ("core/**.py", "python"),
    ("tgbot/**.py", "python"),
    ("data/chronicle/story.*", "jinja2.ext:babel_extract"),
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
    for path in sorted(ROOT.glob("data/*.toml")):
        for message in filter(None, _prose(tomllib.loads(path.read_text("utf-8")))):
            catalog.add(message, locations=[(f"data/{path.name}", None)])
    return catalog
