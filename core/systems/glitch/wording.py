"""How the terms, the pool and its odds read."""

from core.cards import Card, done
from core.systems.base import Table
from core.systems.glitch import rules
from core.systems.glitch.rules import CRIT, ERROR, HIT, RESULTS, RISKS, SNAG
from core.systems.glitch.stakes import Stakes, Terms, pool_size, rating
from core.text import Text, bold, counted, italic, percent


def say_dice(dice: int) -> str:
    return f"{dice:+}d".replace("-", "−") if dice else "±0d"


def say_terms(table: Table, stakes: Stakes) -> list[Text]:
    terms, agreed = stakes.terms, stakes.agreed
    now = _parts(table, stakes, terms)
    before = _parts(table, stakes, agreed) if agreed else now
    lines: list[Text] = [italic(stakes.description) if stakes.description else ""]
    if agreed and agreed.trait != terms.trait:
        lines.append(f"Instead of {table.traits.name(agreed.trait)} · proposed")
    for part, line in now.items():
        lines.append(line if line == before[part] else f"{line or f'No {part}'} · proposed")
    if any(stakes.assets):
        lines.append("Assets: " + ", ".join(name or "another" for name in stakes.assets))
    if stakes.edge:
        lines.append(f"Edge: {stakes.ability or 'a Hit becomes a Crit'}")
    return lines


def _parts(table: Table, stakes: Stakes, terms: Terms) -> dict[str, str]:
    kind = stakes.kind
    variables = f"Variables: {say_dice(terms.variables)} {terms.reason}".strip()
    clock = f"⏱ {table.clocks.name(terms.clock)}" if terms.clock else ""
    if terms.project:
        clock = "⏱ {} (new, {} segments)".format(*terms.project)
    return {
        "risk": _danger(stakes, terms.risk),
        "cost": f"{kind.cost.title()}: {terms.cost}" if terms.cost else "",
        "clock": clock,
        "variables": variables if terms.variables or terms.reason else "",
    }


def _danger(stakes: Stakes, risk: int) -> str:
    if stakes.kind.risky:
        levels = dict.fromkeys(str(rules.severity(risk, result)) for result in (SNAG, ERROR))
        return f"Risk: {RISKS[risk]} · severity {'-'.join(levels)}"
    return "For the enclave · risks trouble" if stakes.kind.cost else "Downtime · no consequences"


def say_pool(table: Table, stakes: Stakes) -> list[Text]:
    rated, size = rating(table, stakes), pool_size(table, stakes)
    if rated is None:
        return []
    assets, variables = len(stakes.assets), stakes.terms.variables
    sum_ = f"{table.traits.name(stakes.terms.trait)} {rated}"
    sum_ += f" + {counted(assets, 'asset')}" if assets else ""
    sum_ += {-1: " − 1d", 0: "", 1: " + 1d"}[variables]
    sum_ += f" = {size}d" + " (never under 1)" * (rated + assets + variables < size)
    odds = rules.odds(size, stakes.edge)

    def shares(*results: int) -> str:
        return " · ".join(f"{RESULTS[r]} {percent(odds.results[r] / odds.ways)}" for r in results)

    glitch = f"Glitch {percent(odds.glitches.total() / odds.ways)}"
    return [sum_, f"{shares(CRIT, HIT)} · {glitch}", shares(SNAG, ERROR)]


def full_odds(size: int, edge: bool) -> Card:
    odds = rules.odds(size, edge)
    counts = {RESULTS[result]: odds.results[result] for result in (CRIT, HIT, SNAG, ERROR)}
    counts["Glitch"] = odds.glitches.total()
    counts["Token for the roller"] = odds.glitches.total() - odds.glitches[ERROR]
    counts["Token for the GM"] = odds.glitches[ERROR]
    lines = [f"{name}: {n}/{odds.ways} ({percent(n / odds.ways)})" for name, n in counts.items()]
    return Card([bold(f"Odds on {size}d" + " with edge" * edge), *lines], [[done()]])
