"""The ways to type a keyword: in English, and in the language in use."""

from core.keywords import vocabulary


def spelt(subject: str, *keywords: str) -> list[str]:
    known = vocabulary(subject).english
    return [*keywords, *(spelling for spelling in known if known[spelling] in keywords)]
