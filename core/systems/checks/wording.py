"""How a check reads. Nothing here tells of a secret difficulty until the check is done."""

from core.i18n import N_, _
from core.systems.base import Table
from core.systems.checks import attacks, forecast, rules
from core.systems.checks.check import BACKGROUND, CHART, NPC, Bonus, Check, Lean, Part
from core.systems.checks.rules import Grade
from core.text import Text, bold, italic, joined, struck

LEANS: dict[Lean, str] = {"advantage": N_("Advantage"), "disadvantage": N_("Disadvantage")}
GRADES = {  # alone, and with its margin
    Grade.GREAT: (N_("Great success"), N_("Great success by {margin}")),
    Grade.SUCCESS: (N_("Success"), N_("Success by {margin}")),
    Grade.BARELY: (N_("Barely"), N_("Barely: just enough")),
    Grade.FAILURE: (N_("Failure"), N_("Failure by {margin}")),
    Grade.BAD: (N_("Bad failure"), N_("Bad failure by {margin}")),
}
MARKS = {Grade.GREAT: "✅ ", Grade.SUCCESS: "✅ ", Grade.BARELY: "⚠️ "}  # any other is a failure


def name(table: Table, part: Part) -> str:
    return part.name or (_("Opponent") if part.seat == NPC else table.seats.name(part.seat))


def charted(label: str, difficulty: int) -> str:
    word = CHART.get(min(difficulty, max(CHART)))
    return f"{label} · {_(word)}" if word else label


def say_bonus(bonus: Bonus) -> str:
    if bonus.kind == "advantage" or bonus.kind == "disadvantage":
        return ": ".join(filter(None, [_(LEANS[bonus.kind]), bonus.reason]))
    if bonus.source and not bonus.reason:
        return _("+d{sides} proficiency", sides=bonus.amount)
    amount = f"+d{bonus.amount}" if bonus.kind == "die" else f"{bonus.amount:+}"
    return f"{amount} {bonus.reason}".strip()


def dice_line(part: Part) -> Text:
    kept, chains = rules.kept(part), []
    for chain in part.chains:
        faces = "+".join(map(str, chain))
        chains.append(faces if chain is kept else _("{faces} (dropped)", faces=struck(faces)))
    added = [each.amount for each in part.terms.having("modifier")]
    added += [BACKGROUND] * part.background + part.faces
    return [
        ["🎲 ", joined(", ", chains)],
        *(f" {'−' if amount < 0 else '+'} {abs(amount)}" for amount in added),
        *([" + ", _("{face} (help)", face=part.help_faces[helper])] for helper in part.helpers),
        [" = ", bold(str(rules.total(part)))],
    ]


def lines(table: Table, check: Check) -> list[Text]:
    names = table.seats.names
    return [
        italic(check.description) if check.description else "",
        _kind(table, check),
        _difficulty(check),
        _("Backed up by {names}", names=names(check.backers)) if check.backers else "",
        *(line for part in check.parts for line in _part(table, check, part)),
        _("Not rolling: {names}", names=names([p.seat for p in check.left])) if check.left else "",
        *(attacks.stakes(table, check) if check.attack else []),
        forecast.of_all(table, check, name(table, check.parts[0])),
        *_overall(table, check),
    ]


def _kind(table: Table, check: Check) -> str:
    if check.attack:
        attacker, target = (name(table, part) for part in check.parts)
        said = _("{attacker} attacks {target}. A tie misses.", attacker=attacker, target=target)
        return "" if check.ending else said
    if check.kind == "contest" and not check.left:
        return _("Contest: {name} defends, and wins a tie", name=name(table, check.parts[-1]))
    if not check.teamwork:
        return ""
    if check.kind == "share":
        return _("Group check: {needed} of {size} must pass", needed=check.needed, size=check.size)
    penalty = rules.left_behind(check)
    stays = _("{penalty} stays from those not rolling", penalty=penalty) if penalty else ""
    return " · ".join(filter(None, [_("Group check: the totals are added"), stays]))


def _difficulty(check: Check) -> str:
    if check.secret and check.ending != "done":
        return _("Difficulty: secret")
    said = charted(_("Difficulty {number}", number=check.difficulty), check.difficulty)
    was = _("(was secret)") if check.secret else _("(was {number})", number=check.was)
    return "" if not check.difficulty else f"{said} {was}" if check.secret or check.was else said


def _part(table: Table, check: Check, part: Part) -> list[Text]:
    terms, agreed, sides = part.terms, part.negotiation.agreed, rules.sides(table, part)
    stat = [table.traits.name(terms.trait) if terms.trait else "", f"d{sides}" if sides else ""]
    whose = bold(name(table, part)) if check.size > 1 else ""
    former = agreed.trait if agreed and agreed.trait != terms.trait else ""
    granted, asked = agreed.bonuses if agreed else (), " · " + _("asked for")
    cancel = terms.having("advantage") and terms.having("disadvantage")
    verdict = _verdict(check, part) if part.chains and check.kind in ("each", "share") else ""
    apart = " · " if check.size > 3 else "\n"  # so that a large group's card fits a phone
    return [
        joined(": ", [whose, " ".join(filter(None, stat))]) if whose or sides else "",
        _("Instead of {stat}", stat=table.traits.name(former)) + asked if former else "",
        *(say_bonus(each) + asked * (each not in granted) for each in terms.bonuses),
        _("+{amount} background", amount=BACKGROUND) if rules.background(table, part) else "",
        _("The two cancel out") if cancel else "",
        _("Help from {names}", names=table.seats.names(part.helpers)) if part.helpers else "",
        joined(apart, [dice_line(part), verdict]) if part.chains else "",
        "" if part.chains else forecast.of_part(table, check, part),
    ]


def _grade(check: Check, part: Part, whose: str = "") -> Text:
    """A contest has a line of its own for the margin."""
    grade, margin = rules.grade(check, part), abs(rules.margin(check, part))
    said = bold(_(GRADES[grade][check.kind != "contest"], margin=margin))
    return [MARKS.get(grade, "❌ "), joined(": ", [whose, said])]


def _verdict(check: Check, part: Part) -> Text:
    if check.ending == "done":
        return _grade(check, part)
    if check.secret:
        return ""
    short = rules.gap(check, part)
    return _("{gap} short so far", gap=short) if short > 0 else _("Enough to pass")


def _overall(table: Table, check: Check) -> list[Text]:
    done = check.ending == "done"
    if check.unrolled or check.kind == "each" or (check.kind == "share" and not done):
        return []
    if check.kind == "sum":
        together = sum(map(rules.total, check.parts)) + rules.left_behind(check)
        return [_("Together: {total}", total=together), _verdict(check, check.parts[0])]
    if check.kind == "share":
        passes = rules.passes(check)
        won = N_("Success for the group: {passes} of {size} passed")
        lost = N_("Failure for the group: {passes} of {size} passed")
        mark, said = ("✅ ", won) if passes >= check.needed else ("❌ ", lost)
        return [[mark, bold(_(said, passes=passes, size=check.size))]]
    if check.attack and done:
        return attacks.outcome(check, *(name(table, part) for part in check.parts))
    first = min(check.parts, key=lambda part: rules.gap(check, part))
    who, by = name(table, first), rules.margin(check, first)
    if check.left:
        return [["✅ ", bold(_("{name} wins unopposed", name=who))]]
    if not done:
        leads = N_("{name} leads by {margin}") if by else N_("{name} leads on a tie")
        return [_(leads, name=who, margin=by)]
    wins = N_("{name} wins by {margin}") if by else N_("{name} wins on a tie")
    graded = [_grade(check, part, name(table, part)) for part in check.players]
    return [bold(_(wins, name=who, margin=by)), *graded]


def result(table: Table, check: Check) -> list[Text]:
    if check.ending == "done":
        return [line for line in lines(table, check) if line]
    if check.ending == "foe out" and (npc := check.part(NPC)):
        return [_("{name} is out of the fight. Nothing is rolled.", name=npc.name)]
    if len(check.seats) > 1:
        return [_("One side backs out. Nothing is rolled.")]
    return [_("{name} backs out. Nothing is rolled.", name=table.seats.name(check.seats[0]))]
