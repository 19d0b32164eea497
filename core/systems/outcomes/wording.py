"""How an action roll's terms and odds read."""

from core.cards import Card, done
from core.i18n import N_, _, ngettext, pgettext
from core.systems.outcomes import rules
from core.systems.outcomes.terms import GREAT, LIMITED, MOST_DICE, STANDARD, Bonus, Outcome, Sign
from core.systems.roller import say_clock
from core.text import Text, bold, italic, joined, percent, short
lazy from core.systems.outcomes.roll import ActionRoll

SIGNS: dict[Sign, str] = {"+": "+", "-": "−", "=": "="}
KINDS: dict[Sign, str] = {"+": N_("Benefit"), "-": N_("Consequence"), "=": N_("Either way")}
WEIGHTS = {LIMITED: N_("Limited"), STANDARD: N_("Standard"), GREAT: N_("Great")}
GRADES = (N_("Failure"), N_("Partial"), N_("Success"))
_EFFECTS = {LIMITED: N_("Effect: limited"), GREAT: N_("Effect: great")}
_WEIGHT_NOTES = {LIMITED: N_("limited"), STANDARD: N_("standard"), GREAT: N_("great")}
_RANKS = (
    N_("Best die: {odds}"),
    N_("2nd die: {odds}"),
    N_("3rd die: {odds}"),
    N_("4th die: {odds}"),
    N_("5th die: {odds}"),
    N_("6th die: {odds}"),
    N_("7th die: {odds}"),
    N_("8th die: {odds}"),
)


def say_kind(sign: Sign) -> str:
    return f"{SIGNS[sign]} {_(KINDS[sign])}"


def say_harm(roll: ActionRoll) -> str:
    harm = ", ".join(f"{short(note.name, 30)} ({note.level})" for note in roll.harm[:3])
    return _("🩹 Harm: {harm}", harm=harm + "…" * (len(roll.harm) > 3)) if harm else ""


def say_bonus(bonus: Bonus) -> str:
    return f"{bonus.dice:+}d {bonus.reason}".strip()


def say_outcome(roll: ActionRoll, outcome: Outcome, in_full: bool = False) -> Text:
    harm = _("harm {level}", level=outcome.harm) if outcome.harm else ""
    asked = roll.negotiation.asks_for("outcomes", outcome.number)
    agreed = roll.negotiation.agreed.outcomes if roll.negotiation.agreed else ()
    was_automatic = any(each.auto and each.number == outcome.number for each in agreed)
    progress, danger = (say_clock(roll.table, each) for each in (outcome.progress, outcome.danger))
    notes = [
        _(_WEIGHT_NOTES[outcome.gain]) if outcome.gain else "",
        progress if danger else "",  # so that each weight stands before its own clock
        _(_WEIGHT_NOTES[outcome.loss]) if outcome.loss else "",
        f"{harm}: {outcome.harm_name}" if harm and outcome.harm_name and in_full else harm,
        danger or progress,
        _("automatic") if outcome.auto else "",
        _("optional") if outcome.optional else "",
        (_("asks to roll") if was_automatic else _("proposed")) if asked else "",
    ]
    head = joined(" · ", [f"{SIGNS[outcome.sign]} {outcome.name}", *notes])
    texts: list[Text] = [
        ["    ", italic(_(GRADES[g])), f": {t}"] for g, t in enumerate(outcome.texts) if t
    ]
    return joined("\n", [head, *reversed(texts)])


def say_terms(roll: ActionRoll) -> list[Text]:
    terms = roll.terms

    def marked(line: str, field: str, number: int = 0) -> Text:
        return joined(" · ", [line, _("proposed") * roll.negotiation.asks_for(field, number)])

    return [
        _(_EFFECTS[terms.effect]) if terms.effect in _EFFECTS else "",
        marked(_("Forced: roll, or take every consequence"), "forced") if terms.forced else "",
        *(say_outcome(roll, each, roll.drafting()) for each in terms.outcomes if not each.dropped),
        *(marked(say_bonus(each), "bonuses", each.number) for each in terms.bonuses),
    ]


def say_pool(roll: ActionRoll) -> list[str]:
    rating, outcomes, bonus = roll.rating, len(roll.terms.at_stake), roll.terms.bonus_dice
    if rating is None or not outcomes:
        return []
    size, missing = roll.pool
    total = ngettext("{count} outcome", "{count} outcomes", outcomes)
    total += " + " + ngettext("{count} dot", "{count} dots", rating)
    total += f" {'+' if bonus > 0 else '−'} {abs(bonus)}d" if bonus else ""
    total += f" = {size}d"
    if outcomes + rating + bonus > MOST_DICE:
        total = pgettext("dice", "{sum} (the limit)", sum=total)

    def reach(kth: int, face: int = 4) -> str:
        return percent(float(rules.chance(size, missing, kth, face)))

    if outcomes == 1:
        chances = _("4+: {four} · a 6: {six}", four=reach(1), six=reach(1, 6))
    elif outcomes == 2:
        chances = _("Both 4+: {all} · at least one: {one}", all=reach(2), one=reach(1))
    else:
        chances = _("All 4+: {all} · at least one: {one}", all=reach(outcomes), one=reach(1))
    short_by = _("{count} missing, each the lower of 2d6", count=missing) if missing else ""
    return [total, short_by, chances]


def full_odds(roll: ActionRoll) -> Card:
    lines = []
    for kth, rank in enumerate(_RANKS[: len(roll.terms.at_stake)], start=1):
        six, four = (rules.chance(*roll.pool, kth, face) for face in (6, 4))
        shares = (percent(float(share)) for share in (six, four - six, 1 - four))
        lines.append(_(rank, odds=" / ".join(shares)))
    return Card([bold(_("Odds of 6 / 4-5 / 1-3")), *lines], [[done()]])
