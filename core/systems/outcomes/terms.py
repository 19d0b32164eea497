"""Before the dice: the card on which player and GM agree what is at stake."""

from dataclasses import dataclass
from functools import partial

import msgspec

from core.cards import Card, Choice, Rows, grid, opens, ticked
from core.sheets import GM
from core.systems.asks import rating_row, started, trait_choices
from core.systems.base import Table
from core.systems.outcomes import doubts, odds, results, rules, typed
from core.systems.outcomes.stakes import (
    ACTIONS,
    STANDARD,
    WEIGHTS,
    Outcome,
    Stakes,
    at_the_table,
    dots,
    say_bonus,
    say_outcome,
)
from core.text import Text, italic, short
from core.typed import alike


@dataclass
class Terms:
    table: Table
    stakes: Stakes

    def fingerprint(self) -> str:
        """Everything that a roll agrees to, apart from the effect."""
        stakes = self.stakes
        terms = stakes.action, stakes.forced, stakes.outcomes, stakes.bonuses
        return msgspec.json.encode(terms).decode()

    @property
    def rated(self) -> bool:
        return dots(self.table, self.stakes) is not None

    @property
    def can_roll(self) -> bool:
        stakes = self.stakes
        return (
            stakes.stage == "ready" and self.rated and not (stakes.needs_approval or stakes.doubts)
        )

    def advance(self) -> None:
        """Take every step that needs nobody's tap."""
        stakes = self.stakes
        if stakes.doubts or not stakes.action:
            return
        if stakes.stage == "draft" and stakes.typed_whole and stakes.outcomes:
            self.send()
        elif stakes.stage != "draft" and self.table.trust:
            self._accept()

    def send(self, roll: bool = False) -> None:
        stakes = self.stakes
        stakes.stage = "asked"
        stakes.roll_if_approved = self.fingerprint() if roll else ""
        if self.table.is_gm or self.table.trust:
            self._accept()

    def approve(self, effect: int) -> str:
        stakes = self.stakes
        # A player who would roll on these terms hasn't agreed to worse ones.
        roll = stakes.roll_if_approved == self.fingerprint() and effect >= stakes.effect
        stakes.effect = effect
        self._accept()
        return results.cast(self.table, stakes) if roll and self.can_roll else "Approved."

    def _accept(self) -> None:
        stakes = self.stakes
        for request in stakes.requests:
            request.proposed = False
            if isinstance(request, Outcome) and request.wanted:
                request.auto = request.wanted = False
        for outcome in stakes.outcomes:
            if outcome.planned:
                outcome.link(started(self.table, *outcome.planned))
                outcome.planned = None
        stakes.agreed_action, stakes.stage, stakes.roll_if_approved = stakes.action, "ready", ""

    def turn_down(self, number: int) -> None:
        stakes = self.stakes
        request = next(each for each in stakes.requests if each.number == number)
        if isinstance(request, Outcome) and not request.proposed:
            request.wanted = False
        else:
            stakes.drop(request)
        if not stakes.needs_approval:
            stakes.stage, stakes.roll_if_approved = "ready", ""

    def withdraw(self) -> None:
        self.stakes.action = self.stakes.agreed_action
        for request in self.stakes.requests:
            self.turn_down(request.number)
        self._accept()

    def pick_action(self, action: str) -> None:
        stakes = self.stakes
        word, _, rest = stakes.description.partition(" ")
        if not stakes.action and alike(word, [self.table.trait_name(action)]):
            stakes.description = rest
        stakes.action = action
        if self.table.is_gm and stakes.agreed_action:
            stakes.agreed_action = action
        self.advance()

    def back_out(self) -> None:
        self.stakes.stage = "backed out"

    def give_in(self) -> None:
        self.withdraw()
        results.resolve(self.table, self.stakes, {})

    def offers(self) -> list[Choice]:
        """What the player may take or leave: optional and automatic outcomes, and abilities."""
        stakes = self.stakes

        def toggle(outcome: Outcome, flag: str, verb: str, on: bool) -> Choice:
            def flip() -> None:
                setattr(outcome, flag, on)
                self.advance()

            return Choice(f"{verb}: {outcome.name}", f"{flag}.{outcome.number}.{on}", flip)

        offers = []
        for each in stakes.outcomes:
            if each.optional:
                verb = "Accept" if each.refused else "Refuse"
                offers.append(toggle(each, "refused", verb, not each.refused))
            if each.auto and not each.wanted:
                offers.append(toggle(each, "wanted", "Roll for", True))
        for ability in self.table.sheet(stakes.seat).noted("ability"):
            used = next((each for each in stakes.bonuses if each.reason == ability.name), None)
            use = partial(stakes.add_bonus, 1, ability.name, False)
            label = ticked(f"+1d {ability.name}", bool(used))
            offers.append(Choice(label, label, partial(stakes.drop, used) if used else use))
        return offers

    def card(self) -> Card:
        table, stakes = self.table, self.stakes
        question, rows = self._next_step()
        changed = stakes.agreed_action not in ("", stakes.action)
        lines: list[Text] = [
            italic(stakes.description) if stakes.description else "",
            f"Instead of {table.trait_name(stakes.agreed_action)}" if changed else "",
            f"Effect: {WEIGHTS[stakes.effect]}" if stakes.effect != STANDARD else "",
            "Forced: roll, or take every consequence" if stakes.forced else "",
            *(say_outcome(table, each) for each in stakes.outcomes if not each.dropped),
            *(say_bonus(each) + " · proposed" * each.proposed for each in stakes.bonuses),
            *odds.summary(table, stakes),
            question,
        ]
        asking = stakes.stage == "draft" or stakes.doubts
        return Card(lines, rows, {self.editor, GM} if asking else {stakes.seat})

    @property
    def editor(self) -> int:
        """Who settles a doubt: the author of a draft, and later whoever raised it."""
        stakes = self.stakes
        if stakes.stage == "draft":
            return stakes.author
        return stakes.seat if stakes.stage == "ready" and stakes.requests else GM

    def _next_step(self) -> tuple[str, Rows]:
        table, stakes = self.table, self.stakes
        if stakes.doubts:
            return doubts.ask(table, stakes, self.advance)
        if not stakes.action:
            word = stakes.description.partition(" ")[0]
            actions = trait_choices(table, "actions", self.pick_action, word)
            return "Which action?", grid(actions, 3)
        if stakes.stage == "asked":
            return self._for_the_gm()
        if stakes.stage == "draft" and not stakes.outcomes:
            return "What is at stake?", self._first_outcome()
        if stakes.stage == "draft" and stakes.author == GM:
            call = Choice("Call the roll", "send", self.send, style="primary")
            return "", [[call], self._adding(), [opens("Edit stakes", "edit")]]
        return self._for_the_player()

    def _adding(self) -> list[Choice]:
        return [opens("+ Benefit", "add", "+"), opens("− Consequence", "add", "-")]

    def _first_outcome(self) -> Rows:
        stakes = self.stakes

        def aim_for_it() -> None:
            typed.read_outcome(self.table, stakes, "+", stakes.description)
            stakes.description = ""

        goal = Choice(short(f"Goal: {stakes.description}", 30), "goal", aim_for_it, style="primary")
        return [[goal] if stakes.description else [], self._adding()]

    def _rating(self) -> tuple[str, list[Choice]]:
        table, stakes = self.table, self.stakes
        question = (
            f"How many dots has {table.name(stakes.seat)} in {table.trait_name(stakes.action)}?"
        )
        return question, rating_row(table, stakes.seat, stakes.action, ACTIONS)

    def _roll_if_approved(self) -> Choice:
        send = partial(self.send, roll=True)
        return Choice("🎲 Roll if approved", "send.roll", send, style="primary", staked=True)

    def _for_the_player(self) -> tuple[str, Rows]:
        table, stakes = self.table, self.stakes
        question = ""
        if not self.rated:
            question, first = self._rating()
        elif stakes.needs_approval and not table.trust:
            first = [self._roll_if_approved(), Choice("Ask GM", "send", self.send)]
        else:
            size = sum(rules.pool(stakes, dots(table, stakes) or 0))
            label = f"🎲 Roll {size}d" if stakes.at_stake else "Go ahead"
            first = [Choice(label, "roll", self._roll, style="primary", staked=True)]
        offers = self.offers()
        if len(offers) > 2:
            offers = [offers[0], opens("Options…", "offers")]
        both = at_the_table(stakes)
        changes = [
            opens("Change action", "action", who=both),
            opens("Add outcome", "add", who=both),
        ]
        return question, [first, offers, changes, [self._way_out()]]

    def _roll(self) -> str:
        self._accept()
        return results.cast(self.table, self.stakes)

    def _way_out(self) -> Choice:
        stakes = self.stakes
        if stakes.agreed_action and stakes.needs_approval:
            return Choice("Withdraw request", "withdraw", self.withdraw)
        if stakes.forced and stakes.agreed_action:
            return Choice("Take consequences", "give in", self.give_in, staked=True)
        return Choice("Back out", "back out", self.back_out)

    def _for_the_gm(self) -> tuple[str, Rows]:
        stakes = self.stakes

        def approval(label: str, effect: int) -> Choice:
            approve = partial(self.approve, effect)
            return Choice(label, f"approve.{effect}", approve, who={GM}, staked=True)

        yes = approval("Approve", stakes.effect)
        yes.style = "success"
        others = [
            approval(f"As {word}", effect)
            for effect, word in WEIGHTS.items()
            if effect != stakes.effect and stakes.action != stakes.agreed_action
        ]
        second = [opens("Add outcome", "add", who=at_the_table(stakes))]
        if len(stakes.requests) == 1:
            number = stakes.requests[0].number
            refuse = partial(self.turn_down, number)
            second.append(Choice("Refuse", f"refuse.{number}", refuse, who={GM}))
        elif stakes.requests:
            second.append(opens("Refuse…", "refuse", who={GM}))
        question, third = "", [self._roll_if_approved()]
        if stakes.roll_if_approved == self.fingerprint():
            question, third = "Approval rolls the dice", []
        elif not self.rated:
            question, third = self._rating()
        return question, [[yes, *others], second, third, [self._way_out()]]
