"""Regular expressions whose keywords also match in the language in use."""

import re
from functools import cache

from core.i18n import Language, language
from core.spellings import spelt


def pattern(template: str, *subjects: str) -> re.Pattern[str]:
    """`<<hp|health>>` matches those and their other spellings. Case is ignored."""
    return _compiled(template, subjects, language())


@cache
def _compiled(template: str, subjects: tuple[str, ...], _chosen: Language) -> re.Pattern[str]:
    def group(found: re.Match[str]) -> str:
        words = found[1].split("|")
        foreign = {word for subject in subjects for word in spelt(subject, *words)} - {*words}
        return f"(?:{'|'.join([*words, *map(re.escape, sorted(foreign, key=len, reverse=True))])})"

    return re.compile(re.sub("<<(.+?)>>", group, template), re.I)
