"""The page's HTML in one language, with the texts that its scripts need."""

from importlib.resources import files
from io import BytesIO

from babel.messages.extract import extract
from jinja2 import Environment

from core import languages
from core.i18n import gettext, using

PAGE = files("tgbot.practice") / "page"


def index(code: str) -> str:
    scripts = (BytesIO(each.read_bytes()) for each in PAGE.iterdir() if each.name.endswith(".js"))
    said = [str(found[1]) for script in scripts for found in extract("javascript", script)]
    template = Environment(autoescape=True).from_string((PAGE / "index.html").read_text("utf-8"))
    with using(languages.load(code)):
        return template.render(
            _=gettext,
            code=code,
            tag=languages.load(code).locale.replace("_", "-"),
            languages={each: languages.name(each) for each in languages.codes()},
            texts={text: gettext(text) for text in said},
        )
