"""Regular expressions whose keywords also match in the language in use."""

import re
from functools import lru_cache

from core.i18n import Language, language
from core.keywords import spelt


def pattern(template: str, *subjects: str) -> re.Pattern[str]:
    """`<<hp|health>>` matches those and their other spellings. Case is ignored."""
    return _compiled(template, subjects, language())


@lru_cache(1024)  # some hold the names of a table's own traits
def _compiled(template: str, subjects: tuple[str, ...], _chosen: Language) -> re.Pattern[str]:
    def group(found: re.Match[str]) -> str:
        words = found[1].split("|")
        foreign = {word for subject in subjects for word in spelt(subject, *words)} - {*words}
        known = sorted([*words, *map(re.escape, sorted(foreign))], key=len, reverse=True)
        return f"(?:{'|'.join(known)})"

    return re.compile(re.sub("<<(.+?)>>", group, template), re.I)
