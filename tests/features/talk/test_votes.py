import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.features.talk.ballots import read_vote
from core.refusal import Refusal
from core.timing.durations import DAY, HOUR, as_duration
from tests.features.scenes.rough import EXTRAS, hidden, spoiler
from tests.table import labels

PLAIN = [
    ("Pay? 1,000 gold, 2,500 gold", ["1,000 gold", "2,500 gold"], 0),
    ('Pay? "Yes, in full", "No, run"', ["Yes, in full", "No, run"], 0),
    ('Which? "red one" "blue one"', ["red one", "blue one"], 0),
    (
        "Which route?\nThe road (3 days)\nThe river (1 day)",
        ["The road (3 days)", "The river (1 day)"],
        0,
    ),
    ("Which route? road (3 days), river (1 day)", ["road (3 days)", "river (1 day)"], 0),
    (
        "Which route? (12h)\nroad (3 days)\nriver (1 day)",
        ["road (3 days)", "river (1 day)"],
        12 * HOUR,
    ),
    ("Which way? roof, river (12h)", ["roof", "river"], 12 * HOUR),
    ("Which way?\nroof\nriver\n(2 days)", ["roof", "river"], 2 * DAY),
    ("Which way?\nroof, river", ["roof", "river"], 0),
    ("Which way? roof (slow, safe) or river", ["roof (slow, safe)", "river"], 0),
    ("Which way? up, then left | down", ["up, then left", "down"], 0),
    ("Which way? left/right", ["left", "right"], 0),
    ("Which share? 1/2 or 1/3", ["1/2", "1/3"], 0),
    ("Which?\n1. roof\n2. river", ["roof", "river"], 0),
    ("Which?\n- 5 gold\n+ 5 gold", ["- 5 gold", "+ 5 gold"], 0),
    ("Do we trust Sable or not?", [], 0),
    ("Rest here? (8h)", [], 8 * HOUR),
    ("Pay 1,000 gold?", [], 0),
    ("Ready, everyone?", [], 0),
]


@pytest.mark.parametrize(("typed", "options", "seconds"), PLAIN)
def test_a_vote_with_one_reading(typed, options, seconds):
    assert [(each.options, each.seconds) for each in read_vote(typed)] == [(options, seconds)]


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("Rest here? It's late, we're tired", [["It's late", "we're tired"], []]),
        ("How many? 100,200", [["100", "200"], []]),
        ("Which?\nroad\nriver (1 day)", [["road", "river (1 day)"], ["road", "river"]]),
        ("Should we tell Wick or Moth about it?", [["tell Wick", "Moth about it"], []]),
    ],
)
def test_a_vote_with_several(typed, readings):
    assert [each.options for each in read_vote(typed)] == readings


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Rest? (1h)\nyes\nno\n(2h)", "more than one deadline"),
        ("Which? a, a", "2 to 10 options"),
        ("Which? a,b,c,d,e,f,g,h,i,j,k", "2 to 10 options"),
        ("(12h)", "missing"),
    ],
)
def test_a_vote_with_none(typed, why):
    with pytest.raises(Refusal, match=why):
        read_vote(typed)


@given(st.sampled_from([each[0] for each in PLAIN]), st.sampled_from(EXTRAS), st.data())
def test_whatever_is_added_to_a_vote_is_in_every_reading(typed, extra, data):
    at = data.draw(st.sampled_from([gap.start() for gap in re.finditer(r"^|\s|$", typed)]))
    try:
        readings = read_vote(f"{typed[:at]} {extra} {typed[at:]}".strip())
    except Refusal:
        return
    for reading in readings:
        kept = extra in " ".join([reading.question, *reading.options])
        assert kept or reading.seconds == as_duration(extra)


@pytest.mark.parametrize("ephemeral", ["ignores"])
async def test_an_unclear_vote_is_shown_to_its_author_first(table):
    await table.lucas.say("/vote Rest here? It's late, we're tired")
    assert "to vote" not in table.shown
    assert "someone else's" in await table.minerva.tap("Yes / No")
    await table.lucas.tap("Yes / No")
    assert table.last.text.startswith("🗳 Rest here? It's late, we're tired")
    assert labels(table.last) == ["Yes", "No", "More"]
    assert "Which vote" not in table.shown


async def test_an_edit_changes_a_vote_only_until_someone_has_voted(table):
    sent = await table.gm.say("/vote Which way? roof, rivr")
    card = table.last
    await table.gm.edit(sent, "/vote Which way? roof, river")
    await table.lucas.tap("river")
    await table.gm.edit(sent, "/vote Which way? roof, sewer")
    assert "Votes have been cast" in table.last.text
    assert labels(card) == ["roof", "river", "More"]


async def test_a_spoiler_in_a_vote_stays_covered(table):
    typed = "/vote Who hears of Odalys?\nthe Duke\nnobody"
    await table.gm.say(typed, entities=[spoiler(typed, "Odalys"), spoiler(typed, "Duke")])
    assert hidden(table.last) == ["Odalys", "Duke"]
    assert labels(table.last) == ["1. the …", "2. nobody", "More"]
    assert "Odalys" not in table.board.text
    assert await table.lucas.tap("1. the …") == "You voted: 1. the …"
    await table.minerva.tap("1. the …")
    assert hidden(table.last) == ["Odalys", "Duke", "Duke"]
    await table.greg.say("/recap")
    assert hidden(table.last) == ["Odalys", "Duke", "Duke"]


async def test_a_player_who_has_left_decides_nothing_and_a_settled_tie_says_so(table):
    await table.gm.say("/vote Which way? roof, river")
    await table.lucas.tap("roof")
    await table.lucas.say("/leave")
    await table.minerva.tap("roof")
    await table.greg.tap("river")
    assert "A tie: roof / river" in table.last.text
    await table.gm.tap("river")
    assert "Decided: river. The GM settled a tie." in table.last.text


async def test_a_refusal_that_quotes_a_spoiler_covers_it(table):
    typed = "/scene @odalys waits"
    await table.gm.say(typed, entities=[spoiler(typed, "@odalys")])
    assert hidden(table.last) == ["@odalys"]
