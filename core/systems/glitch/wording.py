"""How the terms, the pool and its odds read."""

from core.cards import Card, done
from core.i18n import N_, _, ngettext
from core.systems.glitch import rules
from core.systems.glitch.rules import CRIT, ERROR, HIGH, HIT, LOW, SNAG, STANDARD
from core.systems.roller import say_clock
from core.text import Text, bold, joined, percent
lazy from core.systems.glitch.roll import GlitchRoll

RESULTS = (N_("Error"), N_("Snag"), N_("Hit"), N_("Crit"))
RISKS = {LOW: N_("Low risk"), STANDARD: N_("Standard"), HIGH: N_("High risk")}
_DANGERS = {
    LOW: N_("Risk: low · severity {levels}"),
    STANDARD: N_("Risk: standard · severity {levels}"),
    HIGH: N_("Risk: high · severity {levels}"),
}
_UNSET = {"cost": N_("No cost"), "clock": N_("No clock"), "variables": N_("No variables")}


def say_dice(dice: int) -> str:
    return f"{dice:+}d".replace("-", "−") if dice else "±0d"


def say_assets(count: int) -> str:
    return ngettext("{count} asset", "{count} assets", count)


def say_cost(label: str, name: str) -> str:
    return f"{label}: {name}" if name else _("{cost}: waived", cost=label)


def clauses(roll: GlitchRoll) -> dict[str, str]:
    """A line for each of the terms, by its field. Empty for one that isn't set."""
    terms, cost = roll.terms, roll.cost
    said = dict.fromkeys(("risk", "cost", "clock", "variables", "assets", "edge", "recovery"), "")
    if roll.risky:
        levels = dict.fromkeys(str(rules.severity(terms.risk, each)) for each in (SNAG, ERROR))
        said["risk"] = _(_DANGERS[terms.risk], levels="-".join(levels))
    else:
        said["risk"] = (
            _("For the enclave · risks trouble") if cost else _("Downtime · no consequences")
        )
    if cost and terms.cost is not None:
        said["cost"] = say_cost(_(cost.label), terms.cost)
    said["clock"] = say_clock(roll.table, terms.clock)
    if any(terms.variables):
        dice, reason = terms.variables
        variables = f"{say_dice(dice)} {reason}".strip()
        said["variables"] = _("Variables: {dice}", dice=variables)
    if any(each.name for each in terms.assets):
        names = ", ".join(each.name or _("another") for each in terms.assets)
        said["assets"] = _("Assets: {names}", names=names)
    if terms.edge:
        source = terms.edge.name
        said["edge"] = (
            _("Edge: {source}", source=source) if source else _("Edge: a Hit becomes a Crit")
        )
    if terms.recovery:
        said["recovery"] = _("🩹 Recovering from: {name}", name=terms.recovery)
    return said


def say_request(roll: GlitchRoll, field: str) -> str:
    return clauses(roll)[field] or _(_UNSET[field])


def say_terms(roll: GlitchRoll) -> list[Text]:
    return [
        joined(" · ", [say_request(roll, field), _("proposed")])
        if roll.negotiation.asks_for(field)
        else line
        for field, line in clauses(roll).items()
    ]


def say_pool(roll: GlitchRoll) -> list[Text]:
    terms, rating, size = roll.terms, roll.rating, roll.pool
    if rating is None:
        return []
    total = f"{roll.subject()} {rating}"
    total += f" + {say_assets(len(terms.assets))}" if terms.assets else ""
    total += {-1: " − 1d", 0: "", 1: " + 1d"}[terms.variables.dice] + f" = {size}d"
    if rating + len(terms.assets) + terms.variables.dice < size:
        total = _("{sum} (never under 1)", sum=total)
    odds = rules.odds(size, bool(terms.edge))
    crit, hit, snag, error = (
        f"{_(RESULTS[each])} {percent(odds.results[each] / odds.ways)}"
        for each in (CRIT, HIT, SNAG, ERROR)
    )
    glitch = _("Glitch {chance}", chance=percent(odds.glitches.total() / odds.ways))
    return [total, f"{crit} · {hit} · {glitch}", f"{snag} · {error}"]


def full_odds(size: int, edge: bool) -> Card:
    odds = rules.odds(size, edge)
    counts = {_(RESULTS[result]): odds.results[result] for result in (CRIT, HIT, SNAG, ERROR)}
    counts[_("Glitch")] = odds.glitches.total()
    counts[_("Token for the roller")] = odds.glitches.total() - odds.glitches[ERROR]
    counts[_("Token for the GM")] = odds.glitches[ERROR]
    lines = [f"{name}: {n}/{odds.ways} ({percent(n / odds.ways)})" for name, n in counts.items()]
    title = (
        _("Odds on {count}d with edge", count=size) if edge else _("Odds on {count}d", count=size)
    )
    return Card([bold(title), *lines], [[done()]])
