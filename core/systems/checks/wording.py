"""How a check reads. Nothing here tells of a secret difficulty until the check is done."""

from core.systems.base import Table
from core.systems.checks import forecast, rules
from core.systems.checks.check import CHART, Bonus, Check, Part
from core.text import Text, bold, italic, joined, struck


def name(table: Table, part: Part) -> str:
    return part.name or table.seats.name(part.seat)


def names(table: Table, seats: list[int]) -> str:
    return ", ".join(map(table.seats.name, seats))


def say_difficulty(number: int) -> str:
    word = CHART.get(min(number, max(CHART)))
    return f"{number} · {word}" if word else str(number)


def say_bonus(bonus: Bonus) -> str:
    if bonus.kind == "modifier":
        return f"{bonus.amount:+} {bonus.reason}".strip()
    if bonus.kind == "die":
        return f"+d{bonus.amount} {bonus.reason}".strip()
    return bonus.kind.title() + f": {bonus.reason}" * bool(bonus.reason)


def dice_line(part: Part) -> Text:
    kept = rules.kept(part)
    chains: list[Text] = []
    for chain in part.chains:
        faces = "+".join(map(str, chain))
        chains.append(faces if chain is kept else [struck(faces), " (dropped)"])
    added = [
        *(each.amount for each in part.having("modifier")),
        *(die.face for die in part.having("die")),
    ]
    return [
        "🎲 ",
        joined(", ", chains),
        *(f" {'−' if amount < 0 else '+'} {abs(amount)}" for amount in added),
        *(f" + {part.help_faces[helper]} (help)" for helper in part.helpers),
        " = ",
        bold(str(rules.total(part))),
    ]


def lines(table: Table, check: Check) -> list[Text]:
    return [
        italic(check.description) if check.description else "",
        _kind(table, check),
        _difficulty(check),
        f"Backed up by {names(table, check.backers)}" if check.backers else "",
        *(line for part in check.parts for line in _part(table, check, part)),
        forecast.of_all(table, check),
        *_overall(table, check),
    ]


def _kind(table: Table, check: Check) -> str:
    if check.kind == "contest":
        return f"Contest: {name(table, check.parts[-1])} defends, and wins a tie"
    if not check.teamwork:
        return ""
    if check.kind == "sum":
        return "Group check: the totals are added"
    return f"Group check: {check.needed} of {len(check.parts)} must pass"


def _difficulty(check: Check) -> str:
    if check.secret and check.ending != "done":
        return "Difficulty: secret"
    if not check.difficulty:
        return ""
    before = " (was secret)" if check.secret else f" (was {check.was})" if check.was else ""
    return f"Difficulty {say_difficulty(check.difficulty)}{before}"


def _part(table: Table, check: Check, part: Part) -> list[Text]:
    sides = rules.sides(table, part) if part.stat else part.sides
    stat = [table.traits.name(part.stat) if part.stat else "", f"d{sides}" if sides else ""]
    several = len(check.parts) > 1
    head = joined(": ", [bold(name(table, part)) if several else "", " ".join(filter(None, stat))])
    cancel = part.having("advantage") and part.having("disadvantage")
    return [
        head if several or sides else "",
        f"Instead of {table.traits.name(part.former_stat)} · asked for" if part.former_stat else "",
        *(say_bonus(each) + " · asked for" * each.proposed for each in rules.bonuses(table, part)),
        "The two cancel out" if cancel else "",
        f"Help from {names(table, part.helpers)}" if part.helpers else "",
        dice_line(part) if part.chains else forecast.of_part(table, check, part),
        _verdict(check, part) if part.chains and check.kind in ("each", "share") else "",
    ]


def _verdict(check: Check, part: Part) -> Text:
    if check.ending == "done":
        by = rules.margin(check, part)
        return [bold(rules.grade(check, part)), f" by {abs(by)}" if by else ": just enough"]
    if check.secret:
        return ""
    short = rules.gap(check, part)
    return f"{short} short so far" if short > 0 else "Enough to pass"


def _overall(table: Table, check: Check) -> list[Text]:
    if check.unrolled or check.kind == "each":
        return []
    done = check.ending == "done"
    if check.kind == "sum":
        together = sum(map(rules.total, check.parts))
        return [f"Together: {together}", _verdict(check, check.parts[0])]
    if check.kind == "share":
        passes = rules.passes(check)
        group = bold("Success" if passes >= check.needed else "Failure")
        return [[group, f" for the group: {passes} of {len(check.parts)} passed"]] if done else []
    winner = min(check.parts, key=lambda part: rules.gap(check, part))
    by = rules.margin(check, winner)
    how = f" by {by}" if by else " on a tie"
    if not done:
        return [f"{name(table, winner)} leads{how}"]
    grades = [joined(": ", [name(table, p), bold(rules.grade(check, p))]) for p in check.players]
    return [[bold(f"{name(table, winner)} wins"), how], *grades]


def result(table: Table, check: Check) -> list[Text]:
    if check.ending == "backed out":
        who = table.seats.name(check.seats[0]) if len(check.seats) == 1 else "One side"
        return [f"{who} backs out. Nothing is rolled."]
    return [line for line in lines(table, check) if line]
