"""The typed form of /action."""

import re
from functools import partial
from typing import cast

from core.refusal import Refusal
from core.systems.base import Table
from core.systems.outcomes.stakes import (
    FAILURE,
    MOST_DICE,
    MOST_OUTCOMES,
    OUTCOME_LIMIT,
    PARTIAL,
    SUCCESS,
    WEIGHTS,
    Doubt,
    Outcome,
    Sign,
    Stakes,
    dots,
    proposing,
)
from core.typed import PHRASE_LIMIT, alike, leading, limited, named, take_notes

MOST_LINES = 60
_WEIGHTS = {word: weight for weight, word in WEIGHTS.items()}
_GRADES = {"6": SUCCESS, "success": SUCCESS, "4-5": PARTIAL, "partial": PARTIAL}
_GRADES |= {"1-3": FAILURE, "failure": FAILURE, "fail": FAILURE}
_TEXT = re.compile(rf"(?:on (?:an? )?)?({'|'.join(_GRADES)})(?: success)? ?: ?(.+)", re.I)
_BONUS = re.compile(r"([+-]) ?([0-9]{1,6}) ?(?:d6?|die|dice)\b[ :,-]*(.*)", re.I)
_HARM = re.compile(
    r"(?:harm:? ?(?:level ?|lvl ?)?([0-9]{1,6})?|(?:level|lvl)? ?([0-9]{1,6}) ?harm)"
    r"(?![^\W\d])[ :-]*(.*)",
    re.I,
)
_CLOCK = re.compile(r"clock(?: ?: ?| )(.+)|(.+) clock", re.I)
_NUMBERED = re.compile(r"([+-][0-9]) (.{1,64})")
_LOOSE = re.compile(
    r"(.+?)([,;·:-]?) ((?:harm:? ?[0-9]|(?:level )?[0-9] harm)(?: ?[:-].+)?|clock ?:.+)", re.I
)
_NEXT_OUTCOME = re.compile(r"[,;] (?=[+-] )(?![^(]*\))")


def read_call(table: Table, stakes: Stakes, words: str) -> None:
    first, *lines = words.split("\n")
    if not lines and re.search(r"(^| )\+( |[^\W\d])", first):
        first, *lines = re.split(r" (?=[+=-] |[+-][^\W\d]|[+-][0-9]+d\b)", f" {first}")
    if len(lines) > MOST_LINES:
        raise Refusal(f"That has over {MOST_LINES} lines. Keep one for each outcome.")
    if first[:1] in ("+", "-", "="):
        first, lines = "", [first, *lines]
    first = take_notes(first, partial(read_note, table, stakes, None))
    actions = {name: trait for trait, name in table.traits.of("actions").items()}
    action, rest = leading(first, actions)
    stakes.action = actions[action] if action else ""
    if bonus := _BONUS.fullmatch(rest):
        _add_bonus(table, stakes, bonus)
    elif rest.lower() in flags(None):
        read_note(table, stakes, None, rest)
    elif rest.startswith("- ") and not lines:  # a consequence, or only a dash
        read_line(table, stakes, rest.lstrip("-+= ") or "-")
    else:
        describe(stakes, rest.lstrip("- "))
    for line in filter(None, lines):
        for part in _NEXT_OUTCOME.split(line):
            read_line(table, stakes, part)
    size = len(stakes.at_stake) + (dots(table, stakes) or 0) + stakes.bonus_dice
    if size > MOST_DICE:
        raise Refusal(f"That is {size} dice, and a roll takes up to {MOST_DICE} dice. Give fewer.")
    stakes.typed_whole = bool(stakes.outcomes or stakes.doubts)


def describe(stakes: Stakes, words: str) -> None:
    if words:
        stakes.description = limited(f"{stakes.description} {words}", "description", 1000)


def read_line(table: Table, stakes: Stakes, line: str, unsigned: Sign | None = None) -> None:
    if bonus := _BONUS.fullmatch(line):
        _add_bonus(table, stakes, bonus)
    elif (text := _TEXT.fullmatch(line)) and stakes.outcomes:
        write_text(stakes.outcomes[-1], _GRADES[text[1].lower()], text[2])
    elif not unsigned and (numbered := _NUMBERED.fullmatch(line)):
        stakes.doubts.append(Doubt("number", line, meant=f"{numbered[1]}d {numbered[2]}"))
    elif line[0] in "+-=":
        read_outcome(table, stakes, cast(Sign, line[0]), line.lstrip("+-= "))
    elif unsigned:
        read_outcome(table, stakes, unsigned, line)
    else:
        stakes.doubts.append(Doubt("line", limited(line, "line", PHRASE_LIMIT)))
        if len(stakes.doubts) > 2 * MOST_OUTCOMES:
            raise Refusal("Too many lines have no sign. Start each outcome with + or -.")


def write_text(outcome: Outcome, grade: int, words: str) -> None:
    outcome.texts[grade] = limited(words, "result text")


def read_outcome(table: Table, stakes: Stakes, sign: Sign, words: str) -> None:
    outcome = stakes.add_outcome(sign, "", proposing(table, stakes))
    name = take_notes(words, partial(read_note, table, stakes, outcome))
    if sign != "+" and (loose := _LOOSE.fullmatch(limited(name or "-", "outcome"))):
        name, apart, note = loose.groups()
        if apart:
            read_note(table, stakes, outcome, note)
        else:
            stakes.doubts.append(Doubt("note", note, outcome.number, note))
    outcome.name = limited(name or outcome.harm_name, "outcome", OUTCOME_LIMIT)


def flags(outcome: Outcome | None) -> list[str]:
    return [*_WEIGHTS, *(("auto", "automatic", "optional") if outcome else ("forced",))]


def read_note(table: Table, stakes: Stakes, outcome: Outcome | None, note: str) -> bool:
    """Take one bracketed note, of an outcome or of the first line. False leaves it as text."""
    word = re.sub(r"^effect:? | (effect|consequence)$", "", note.lower())
    if bonus := _BONUS.fullmatch(note):
        _add_bonus(table, stakes, bonus)
    elif word in flags(outcome):
        _set_flag(stakes, outcome, word)
    elif outcome and (harm := _HARM.fullmatch(note)):
        outcome.harm_name = named(harm[3], "harm's name") if harm[3] else ""
        level = int(harm[1] or harm[2] or 0)
        if 1 <= level <= 4:
            outcome.harm = level
        else:
            stakes.doubts.append(Doubt("harm", note, outcome.number))
    elif outcome and (clock := _CLOCK.fullmatch(note)):
        name = named(clock[1] or clock[2], "clock's name")
        if number := table.clocks.find(name):
            outcome.link(number)
        else:
            stakes.doubts.append(Doubt("clock", name, outcome.number))
    elif meant := _mended(outcome, note) or (outcome and _bare_clock(table, note)):
        stakes.doubts.append(Doubt("note", note, outcome.number if outcome else 0, meant))
    else:
        return False
    return True


def _bare_clock(table: Table, note: str) -> str:
    """The notes that a clock's name alone may stand for, as in “Alarm” or “Alarm +3”."""
    name, rest = leading(note, table.clocks.names().values())
    weights = {"": ""} | {f"+{weight}": f", {word}" for weight, word in WEIGHTS.items()}
    return f"clock: {name}{weights[rest]}" if name and rest in weights else ""


def _mended(outcome: Outcome | None, note: str) -> str:
    """The note that this one is a near miss of, if any."""
    head, rest = re.findall(r"([^\W\d]*)(.*)", note)[0]
    if not rest:
        near = alike(head, flags(outcome))
    else:
        near = alike(head, ["harm", "clock"]) if outcome and re.search("[:0-9]", rest) else []
    return near[0] + rest if near and near[0] != head.lower() else ""


def _set_flag(stakes: Stakes, outcome: Outcome | None, word: str) -> None:
    if outcome is None:
        stakes.forced |= word == "forced"
        stakes.effect = _WEIGHTS.get(word, stakes.effect)
    elif word in _WEIGHTS:
        outcome.weight = _WEIGHTS[word]
    elif word == "optional":
        outcome.optional = True
    elif outcome.sign == "+":
        outcome.auto = True
    else:
        raise Refusal("Only a benefit can be automatic. Start that line with +, or drop “auto”.")


def _add_bonus(table: Table, stakes: Stakes, bonus: re.Match[str]) -> None:
    reason = named(bonus[3], "reason") if bonus[3] else ""
    stakes.add_bonus(int(bonus[1] + bonus[2]), reason, proposing(table, stakes))
