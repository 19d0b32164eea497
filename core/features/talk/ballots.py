"""Reading a typed vote. Every word ends up in its question, an option or its deadline."""

import re
from collections.abc import Iterator

from msgspec import Struct

from core.i18n import _
from core.keyword_patterns import pattern
from core.refusal import Refusal
from core.timing.durations import as_duration, read_duration
from core.typed import NAME_LIMIT, limited, named

MOST_OPTIONS = 10

_BRACKET = r"(?m) ?[(\[](?:(<<deadline>>:?) |in |for )?([^()\[\]\n]*)(?:[)\]]|$)"
_UNSPLIT = re.compile(r'"[^"]*"|\([^()]*\)|\[[^\[\]]*\]')
_QUOTED = re.compile(r'"[^"]+"(?: "[^"]+")+')
_BULLET = re.compile(r"(?:[-*]|[0-9]+[.)]) ")
# A comma or slash between digits may be part of a number.
_LISTED = r"(?:,(?![0-9])|(?<![0-9]),)(?: <<or>> )?| <<or>> | / "
_SEPARATORS = (r"[;|](?: <<or>> )?", _LISTED, rf"{_LISTED}|,(?![0-9]{{3}}\b)|/", "[,/]")
_LEAD_IN = re.compile(
    r"(?:shall|should|do|does|will|would|can|is|are) (?:we|i|you|it|they) (?:go (?!or ))?", re.I
)
_OPEN_QUESTION = r"\b<<which|what|where|who|whom|when|how>>\b"
_CLAUSE = r"\b<<i|we|you|he|she|it|they|there|is|are|was|and|but|so>>\b"
_RUNS_ON = ", <<and|but|so|because>> "
_OR_NOT = r",? <<or>> <<not|no>>\W*$"


def _has(template: str, words: str) -> bool:
    return bool(pattern(template, "votes").search(words))


class Reading(Struct, frozen=True):
    """One way to understand a typed vote."""

    question: str
    options: list[str]  # none for yes or no
    seconds: float = 0  # until its deadline, if one was typed


def read_vote(words: str) -> list[Reading]:
    """The readings that the words allow, likeliest first."""
    found: list[Reading] = []
    refusals = []
    for rest, seconds in _deadlines(words):
        for question, options in _questions(rest):
            try:
                reading = Reading(limited(question, _("Question")), _checked(options), seconds)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                found += [reading] * (reading not in found)
    # With its list refused, a vote mustn't turn into one for yes or no unasked.
    if refusals and len(found) < 2:
        raise refusals[0]
    return found


def _checked(options: list[str] | None) -> list[str]:
    if options is None:
        return []
    names = list(dict.fromkeys(named(option, _("Option")) for option in options))
    if not 2 <= len(names) <= MOST_OPTIONS:
        raise Refusal(
            _("A vote takes 2 to {most} options. Put each on a line of its own.", most=MOST_OPTIONS)
        )
    return names


def _deadlines(words: str) -> list[tuple[str, float]]:
    """The words without their deadline, and its length. A duration may belong to an option."""
    durations = [
        each for each in pattern(_BRACKET, "votes").finditer(words) if as_duration(each[2])
    ]
    alone = len(durations) == 1

    def is_deadline(bracket: re.Match[str]) -> bool:
        before, after = words[: bracket.start()], words[bracket.end() :]
        ends_line, first_line = after[:1] in ("", "\n"), "\n" not in before
        after_question = first_line and before.endswith(("?", ":"))
        placed = ends_line and (before.endswith("\n") or (first_line and (alone or bool(after))))
        return bool(bracket[1]) or after_question or placed

    def without(bracket: re.Match[str]) -> tuple[str, float]:
        return words[: bracket.start()] + words[bracket.end() :], read_duration(bracket[2])

    sure = [each for each in durations if is_deadline(each)]
    if len(sure) > 1:
        raise Refusal(
            _("That gives the vote more than one deadline. Keep one, after the question.")
        )
    if sure:
        return [without(sure[0])]
    return [(words, 0), without(durations[0])] if alone else [(words, 0)]


def _questions(words: str) -> Iterator[tuple[str, list[str] | None]]:
    """Each question that the words may ask, with its options, or None for yes or no."""
    lines = [line.strip() for line in words.split("\n") if line.strip()]
    if len(lines) > 2:
        question, *options = lines
        bulleted = all(map(_BULLET.match, options))
        yield question, [option.partition(" ")[2] for option in options] if bulleted else options
        return
    line = " ".join(lines)
    end = re.search(r"[?:](?= )", _masked(line))
    cut = len(lines[0]) if len(lines) == 2 else end.end() if end else 0
    question, listed = line[:cut] or line, line[cut:].strip().rstrip("?").lstrip("¿")
    if not cut and (lead_in := _LEAD_IN.match(listed)):
        listed = listed[lead_in.end() :]
    is_open = bool(cut and _has(_OPEN_QUESTION, question))
    splits = _splits(listed)
    runs_on = _has(_RUNS_ON, listed) and not _has(" <<or>> ", listed) and not is_open
    one_question = line.endswith("?") and not _has("[;|/]| <<or>> ", line)
    if not splits or runs_on or (not cut and (one_question or _has(_OR_NOT, listed))):
        yield line, None
    elif _is_list(listed, splits[0], is_open, bool(cut)):
        yield question, splits[0]
    else:
        fitting = [split for split in splits if max(map(len, split)) <= NAME_LIMIT or is_open]
        yield from ((question, split) for split in fitting)
        yield line, None


def _masked(words: str) -> str:
    """The same length of text, with nothing to split at inside quotes and brackets."""
    return _UNSPLIT.sub(lambda found: "_" * len(found[0]), words)


def _splits(listed: str) -> list[list[str]]:
    """The ways to cut a line into options, at the clearest separators first."""
    if _QUOTED.fullmatch(listed):
        return [re.findall('"[^"]+"', listed)]
    splits = []
    for separator in _SEPARATORS:
        gaps = pattern(separator, "votes").finditer(_masked(listed))
        cuts = [at for gap in gaps for at in gap.span()]
        edges = zip([0, *cuts[1::2]], [*cuts[::2], len(listed)], strict=True)
        splits.append([option for start, end in edges if (option := listed[start:end].strip())])
    # Only a line with no other separator is cut within what looks like a thousand.
    return [split for split in splits[:-1] if len(split) > 1] or splits[-1:] * (len(splits[-1]) > 1)


def _is_list(listed: str, options: list[str], is_open: bool, after_question: bool) -> bool:
    """Whether these are surely the options, and not a sentence or a number cut in pieces."""
    bare = _masked(listed)
    if re.search("[;|]", bare) and not _has(_CLAUSE, bare):
        return True
    if not _has(_LISTED, bare) and re.search("[0-9][,/][0-9]", bare):
        return False
    if re.search(r"[0-9],(?![0-9]{3}\b)[0-9]|\?", bare) or _has(_CLAUSE, bare):
        return False
    terse = all(len(_masked(option).split()) <= 2 for option in options)
    return is_open or (terse and (after_question or "," not in bare))
