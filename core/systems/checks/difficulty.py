"""Setting the difficulty. The group sees these buttons, so none is ever marked as chosen."""

from functools import partial

from core.cards import CLOSE, Answer, Card, Choice, Keyboard, Page, done, grid, opens
from core.i18n import _
from core.refusal import Refusal
from core.sheets import GM
from core.systems.checks.check import CHART, HIGHEST
from core.systems.checks.moves import Moves
from core.systems.checks.typed import DIFFICULTY


def choice(moves: Moves, label: str, number: int, secret: bool, to: Page | None = None) -> Choice:
    pick = partial(moves.set_difficulty, number, secret)
    who = {GM} if secret else moves.judges
    staked = not moves.check.approved  # the tap then approves the proposal too
    return Choice(label, f"{'secret' if secret else 'known'}.{number}", pick, to, who, "", staked)


def change(moves: Moves, label: str = "") -> Choice:
    mode = "secret" if moves.check.secret else "known"
    return opens(label or _("Difficulty…"), "difficulty", mode, who=moves.judges)


def chart(moves: Moves, secret: bool, to: Page | None = None) -> Keyboard:
    steps = [choice(moves, f"{n} {_(word)}", n, secret, to) for n, word in CHART.items()]
    page, who = ("keypad", {GM}) if secret else ("number", moves.judges)
    return grid([*steps, opens(_("Other number…"), page, who=who)], 2)


def peek(moves: Moves) -> list[Choice]:
    shown = moves.check.secret and moves.check.difficulty
    return [Choice(_("👁 Secret"), "peek", moves.peek, who={GM})] if shown else []


def question(moves: Moves) -> tuple[str, Keyboard, list[Choice]]:
    """The card's question, its answers, and the other ways to answer it."""
    check = moves.check

    def keep_secret(secret: bool) -> None:
        check.secret, check.exposed = secret, 0

    rows = chart(moves, check.secret)
    if number := check.exposed:
        asked = _(
            "Everyone can read the {number} typed here, so it is no secret. "
            "Tap a difficulty instead: nobody sees which.",
            number=number,
        )
        return asked, rows, [choice(moves, _("Keep {number}, known", number=number), number, False)]
    if check.secret:
        known = Choice(_("Known"), "known", partial(keep_secret, False), who={GM})
        return _("How difficult? Nobody sees what you tap."), rows, [known]
    secret = Choice(_("Secret"), "secret", partial(keep_secret, True), who={GM})
    contest = [opens(_("Contest…"), "contest", who={GM, check.author})] * (len(check.parts) == 1)
    return _("How difficult?"), rows, [secret, *contest]


def page(moves: Moves, path: Page) -> Card | None:
    check, cancel = moves.check, done(_("Cancel"))
    match path:
        case ("difficulty", "known"):
            last = [opens(_("Secret"), "difficulty", "secret", who={GM}), cancel]
            rows = [*chart(moves, False, CLOSE), last]
            return Card([_("How difficult? Everyone will see it.")], rows, moves.judges)
        case ("difficulty", "secret"):
            show = Choice(_("Reveal it"), "reveal", partial(setattr, check, "secret", False), CLOSE)
            last = [opens(_("Known"), "difficulty", "known"), cancel]
            rows = [*chart(moves, True, CLOSE), peek(moves) and [*peek(moves), show], last]
            return Card([_("How difficult? Nobody sees what you tap.")], rows, {GM})
        case ("number",):
            asked = _("What is the difficulty? Everyone will see it.")
            return Card([asked], who=moves.judges, on_reply=partial(_typed, moves))
        case ("keypad",):
            keys = [Choice(key, f"key.{key}", partial(_key, moves, key)) for key in "1234567890"]
            clear = partial(setattr, check, "keyed", 0)
            enter = partial(moves.set_difficulty, check.keyed, True)
            last = [
                Choice(_("Set"), "set", enter, CLOSE, style="primary"),
                Choice(_("Clear"), "clear", clear),
                Choice(_("Cancel"), "cancel", clear, CLOSE),
            ]
            asked = _("Key in the secret difficulty, then Set. Nobody sees what you tap.")
            return Card([asked], [*grid(keys, 5), last], {GM})
    return None


def _typed(moves: Moves, words: str) -> Answer:
    reading = DIFFICULTY.read(words.strip(" ."))
    if not reading:
        raise Refusal(_("Reply with a number, such as 10. For a secret one, tap Secret."))
    moves.set_difficulty(reading.number, False)
    return Answer(to=CLOSE)


def _key(moves: Moves, digit: str) -> str:
    keyed = int(f"{moves.check.keyed}{digit}")
    if keyed > HIGHEST:
        raise Refusal(_("A difficulty goes up to {most}. Tap Set, or Clear.", most=HIGHEST))
    moves.check.keyed = keyed
    return _("{number} so far", number=keyed)
