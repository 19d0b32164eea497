"""Setting the difficulty. The group sees these buttons, so none is ever marked as chosen."""

from functools import partial

from core.cards import CLOSE, Answer, Card, Choice, Keyboard, Page, done, grid, opens
from core.refusal import Refusal
from core.sheets import GM
from core.systems.checks.check import CHART, HIGHEST
from core.systems.checks.moves import Moves
from core.systems.checks.typed import read_difficulty


def choice(moves: Moves, label: str, number: int, secret: bool, to: Page | None = None) -> Choice:
    pick = partial(moves.set_difficulty, number, secret)
    who = {GM} if secret else moves.judges
    # On a card that waits on the GM, the tap also approves what the players asked for.
    staked = to is None and moves.check.with_the_gm and moves.check.author != GM
    return Choice(label, f"{'secret' if secret else 'known'}.{number}", pick, to, who, "", staked)


def other(moves: Moves, label: str, secret: bool) -> Choice:
    return opens(label, "keypad", who={GM}) if secret else opens(label, "number", who=moves.judges)


def chart(moves: Moves, secret: bool, to: Page | None = None) -> Keyboard:
    steps = [choice(moves, f"{n} {word}", n, secret, to) for n, word in CHART.items()]
    return grid([*steps, other(moves, "Other number…", secret)], 2)


def peek(moves: Moves) -> list[Choice]:
    shown = moves.check.secret and moves.check.difficulty
    return [Choice("👁 Secret", "peek", moves.peek, who={GM})] if shown else []


def page(moves: Moves, path: Page) -> Card | None:
    check = moves.check
    match path:
        case ("difficulty", "known"):
            last = [opens("Secret", "difficulty", "secret", who={GM}), done("Cancel")]
            rows = [*chart(moves, False, CLOSE), last]
            return Card(["How difficult? Everyone will see it."], rows, moves.judges)
        case ("difficulty", "secret"):
            reveal = Choice("Reveal it", "reveal", partial(_reveal, moves), CLOSE)
            last = [opens("Known", "difficulty", "known"), done("Cancel")]
            rows = [*chart(moves, True, CLOSE), peek(moves) and [*peek(moves), reveal], last]
            return Card(["How difficult? Nobody sees what you tap."], rows, {GM})
        case ("number",):
            question = "What is the difficulty? Everyone will see it."
            return Card([question], who=moves.judges, on_reply=partial(_typed, moves))
        case ("keypad",):
            keys = [Choice(key, f"key.{key}", partial(_key, moves, key)) for key in "1234567890"]
            last = [
                Choice("Set", "set", partial(_set, moves), CLOSE, style="primary"),
                Choice("Clear", "clear", partial(setattr, check, "keyed", 0)),
                Choice("Cancel", "cancel", partial(setattr, check, "keyed", 0), CLOSE),
            ]
            ask = "Key in the secret difficulty, then Set. Nobody sees what you tap."
            return Card([ask], [*grid(keys, 5), last], {GM})
    return None


def _reveal(moves: Moves) -> None:
    moves.check.secret = False
    moves.advance()


def _typed(moves: Moves, words: str) -> Answer:
    number = read_difficulty(words)
    if number is None:
        raise Refusal("Reply with a number, such as 10. For a secret one, use the Secret button.")
    moves.set_difficulty(number, False)
    return Answer(to=CLOSE)


def _key(moves: Moves, digit: str) -> str:
    keyed = int(f"{moves.check.keyed}{digit}")
    if keyed > HIGHEST:
        raise Refusal(f"A difficulty goes up to {HIGHEST}. Tap Set, or Clear to start again.")
    moves.check.keyed = keyed
    return f"{keyed} so far"


def _set(moves: Moves) -> Answer:
    return moves.set_difficulty(moves.check.keyed, True)
