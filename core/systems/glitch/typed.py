"""The typed form of /encounter, /organize and /downtime."""

import re
from functools import partial

from core.refusal import Refusal
from core.sheets import GM
from core.systems.glitch.bargain import Bargain
from core.systems.glitch.rules import MOST_ASSETS, RISKS, STANDARD
from core.systems.glitch.stakes import COST_LIMIT, Doubt, assets_at_hand
from core.typed import alike, leading, limited, named, same, take_notes

DESCRIPTION_LIMIT = 1000
MOST_DOUBTS = 10
_RISKS = {word: risk for risk, word in RISKS.items()} | {str(risk): risk for risk in RISKS}
_RISKS |= dict.fromkeys(("normal", "medium"), STANDARD)
_COUNTS = {"no": "0", "an": "1", "one": "1", "two": "2"}
_KEYWORDS = ("risk", "assets", "edge", "clock", "project", "consequence", "trouble")

_RISK = re.compile(rf"risk(?: ?[:=] ?| )(\w+)|({'|'.join(_RISKS)})[ -]risk|risky?", re.I)
_VARIABLES = re.compile(
    r"(?:variables?:? ?)?([+-]) ?([0-9]{1,6})(?: ?(?:d6?|die|dice)\b[ :-]*(.*))?", re.I
)
_COUNT = rf"([0-9]{{1,6}}|{'|'.join(_COUNTS)})"
_ASSETS = re.compile(rf"assets?(?: ?[:=]? ?\+?{_COUNT}d?)?|\+?{_COUNT} ?assets?", re.I)
_ASSET = re.compile(r"assets? ?: ?(.+)", re.I)
_EDGE = re.compile(r"(?:with |has )?edge(?: ?: ?(.+))?", re.I)
_COST = re.compile(r"(?:consequence|trouble)s?( ?: ?| )(.+)", re.I)
_CLOCK = re.compile(r"(?:clock|project)(?: ?: ?| )(.+)|(.+) (?:clock|project)", re.I)
_LOOSE_DICE = re.compile(r"(?<!\S)[+-][0-9]{1,6}d6?\b,?", re.I)
_LOOSE_NOTE = re.compile(
    r"(?<!\S)(?:risk:? (?:low|standard|high)|(?:low|standard|high)[ -]risk"
    r"|with edge|(?<!the )edge$|[+-][0-9](?: die| dice)?"
    r"|assets:? [0-9]|[0-9] assets?|(?:clock|project|consequence|trouble): [^,;]+)(?!\w)",
    re.I,
)


def read_call(bargain: Bargain, words: str) -> None:
    table, stakes = bargain.table, bargain.stakes
    traits = {name: trait for trait, name in table.traits.of(stakes.kind.group).items()}
    first, *lines = (
        take_notes(line, partial(_read_bracketed, bargain, line)) for line in words.split("\n")
    )
    name, first = leading(first, traits)
    bargain.change(trait=traits[name] if name else "")
    prose = [_read_line(bargain, re.sub("^- ", "", first))]
    for line in lines:
        if not (_VARIABLES.fullmatch(line) and read_note(bargain, line)):
            prose.append(_read_line(bargain, line))
    describe(bargain, " ".join(prose))
    stakes.typed_whole = bool(words)


def describe(bargain: Bargain, words: str) -> None:
    whole = f"{bargain.stakes.description} {words}".strip()
    bargain.stakes.description = whole and limited(whole, "description", DESCRIPTION_LIMIT)


def _read_bracketed(bargain: Bargain, line: str, note: str) -> bool:
    if read_note(bargain, note):
        return True
    longer = f"{bargain.stakes.terms.cost}, {note}"
    if bargain.stakes.terms.cost and note and longer in line:
        # That comma was part of the consequence.
        return read_note(bargain, f"consequence: {longer}")
    clock = same(note, bargain.table.clocks.names().values())
    if meant := f"clock: {clock}" if clock else _mended(note):
        _doubt(bargain, note, f"Does “{note}” mean “{meant}”?", [meant])
    return bool(meant)


def _read_line(bargain: Bargain, line: str) -> str:
    """What is left as description. Outside brackets, only an unmistakable note is taken."""
    whole = any(each.fullmatch(line) for each in (_ASSETS, _ASSET, _EDGE, _LOOSE_NOTE))
    if whole and read_note(bargain, line):
        return ""
    for dice in _LOOSE_DICE.findall(line):
        read_note(bargain, dice.rstrip(","))
    line = _LOOSE_DICE.sub("", line).strip()
    for note in _LOOSE_NOTE.findall(line):
        _doubt(bargain, note, f"Is “{note}” a note for the roll?", [note], in_prose=True)
    return line


def read_note(bargain: Bargain, note: str) -> bool:
    """Take one note. False if it isn't one."""
    table, stakes = bargain.table, bargain.stakes
    at_hand = assets_at_hand(table, stakes)
    if name := same(note, at_hand):
        _read_asset(bargain, note, name)
    elif found := _RISK.fullmatch(note):
        _read_risk(bargain, note, (found[1] or found[2] or "").lower())
    elif found := _ASSETS.fullmatch(note):
        count = (found[1] or found[2] or "1").lower()
        _read_count(bargain, note, int(_COUNTS.get(count, count)))
    elif found := _ASSET.fullmatch(note):
        _read_asset(bargain, note, same(found[1], at_hand) or named(found[1], "asset's name"))
    elif found := _VARIABLES.fullmatch(note):
        _read_variables(bargain, note, int(found[1] + found[2]), found[3] or "")
    elif found := _EDGE.fullmatch(note):
        bargain.claim_edge(True, named(found[1], "source of edge") if found[1] else "")
    elif found := _COST.fullmatch(note):
        _read_cost(bargain, note, found[2], labelled=":" in found[1])
    elif found := _CLOCK.fullmatch(note):
        read_clock(bargain, found[1] or found[2])
    else:
        return False
    return True


def read_clock(bargain: Bargain, words: str) -> None:
    name = named(words, "clock's name")
    if number := bargain.table.clocks.find(name):
        bargain.link(number)
    else:
        _doubt(bargain, name, "", [])


def _read_risk(bargain: Bargain, note: str, word: str) -> None:
    if not bargain.stakes.kind.risky:
        _doubt(bargain, note, f"Only an encounter has a risk. What of “{note}”?", [])
    elif word in _RISKS:
        bargain.change(risk=_RISKS[word])
    else:
        _doubt(bargain, note, f"Which risk is “{note}”?", [f"{w} risk" for w in RISKS.values()])


def _read_cost(bargain: Bargain, note: str, name: str, labelled: bool) -> None:
    cost = bargain.stakes.kind.cost
    if not cost:
        _doubt(bargain, note, f"Downtime has no consequences. What of “{note}”?", [])
    elif labelled:
        bargain.change(cost=limited(name, cost, COST_LIMIT))
    else:
        _doubt(bargain, note, f"Does “{note}” name the {cost}?", [f"{cost}: {name}"])


def _read_count(bargain: Bargain, note: str, count: int) -> None:
    if count <= MOST_ASSETS:
        bargain.count_assets(count)
    else:
        _too_many_assets(bargain, note, [f"{MOST_ASSETS} assets"])


def _read_asset(bargain: Bargain, note: str, name: str) -> None:
    if len({*bargain.stakes.assets, name} - {""}) <= MOST_ASSETS:
        bargain.use_asset(name, True)
    else:
        _too_many_assets(bargain, note, [])


def _too_many_assets(bargain: Bargain, note: str, readings: list[str]) -> None:
    _doubt(bargain, note, f"A roll takes up to {MOST_ASSETS} assets. What of “{note}”?", readings)


def _read_variables(bargain: Bargain, note: str, dice: int, reason: str) -> None:
    terms = bargain.stakes.terms
    room = max(-1, min(terms.variables + dice, 1)) - terms.variables
    if room == dice:
        reason = ", ".join(filter(None, (terms.reason, reason)))
        bargain.change(variables=terms.variables + dice, reason=reason and named(reason, "reason"))
    else:
        question = f"Variables run from −1d to +1d in all. What of “{note}”?"
        _doubt(bargain, note, question, [f"{room:+}d {reason}".strip()] if room else [])


def _mended(note: str) -> str:
    """The note that this one is a near miss of, if any."""
    if same(note, RISKS.values()):
        return f"risk {note}"
    for word in re.findall(r"[^\W\d]+", note)[:2]:
        for keyword in alike(word, _KEYWORDS):
            meant = note.replace(word, keyword, 1)
            labelled = re.match(rf"{keyword} ?: ?\S", meant)
            if labelled or any(each.fullmatch(meant) for each in (_RISK, _ASSETS, _EDGE)):
                return meant if meant.lower() != note.lower() else ""
    return ""


def _doubt(
    bargain: Bargain, words: str, question: str, readings: list[str], in_prose: bool = False
) -> None:
    stakes = bargain.stakes
    if len(stakes.doubts) >= MOST_DOUBTS:
        raise Refusal(f"Over {MOST_DOUBTS} notes are unclear. Send fewer, and use the buttons.")
    seat = GM if bargain.table.actor.is_gm else stakes.seat
    stakes.doubts.append(Doubt(seat, limited(words, "note"), question, readings, in_prose))
