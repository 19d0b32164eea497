"""Outcomes and Glitch rolls keep their terms in the negotiation that all systems share."""

import json
import re
from typing import Any

from core.store.upgrading import Json, rewrite_prompts

GM = 0
STAGES = {"done": "rolled", "reopened": "rolled"}
WEIGHTS = {"limited": 1, "standard": 2, "great": 3}


def up(migrator: Any, db: Any) -> None:
    rewrite_prompts(db, prompts)
    # The same stakes now have another digest, which must not outdate the buttons in the chats.
    db.execute_sql("""UPDATE "prompt" SET "stakes" = '' WHERE "kind" = 'roll' """)


def prompts(row: Json) -> None:
    state = row["state"]
    if row["kind"] == "who rolls":
        row["state"] = {"typed": state}
    if row["kind"] != "roll" or state["command"] == "check":
        return
    old = state["roll"]
    stage = old.get("stage", "draft")
    new = {name: old[name] for name in ("description", "typed_whole", "dice") if name in old}
    new["negotiation"] = {"seat": old["seat"], "author": old["author"]}
    new["negotiation"]["stage"] = STAGES.get(stage, stage)
    if state["command"] == "action":
        _action(old, new)
        new["reopened"] = bool(state.get("reopened") and old.get("dice"))
    else:
        _glitch(old, new)
    if stage != "asked":
        new["negotiation"].pop("consent", None)
    state["roll"] = new


def _consent(terms: Json) -> Json:
    """The rating that the player saw wasn't kept."""
    return {"terms": terms, "rating": None}


def _action(old: Json, new: Json) -> None:
    negotiation = new["negotiation"]
    new |= {name: old[name] for name in ("pairs", "given", "by_hand", "lessened") if name in old}
    new["assigned"] = old.get("stage") == "done"
    outcomes, bonuses = old.get("outcomes", []), old.get("bonuses", [])

    def terms(action: str, asked: bool) -> Json:
        return {
            "trait": action,
            "effect": old.get("effect", 2),
            "forced": old.get("forced", False),
            "outcomes": [_outcome(o, asked) for o in outcomes if asked or not o.get("proposed")],
            "bonuses": [
                {name: bonus[name] for name in ("number", "dice", "reason") if name in bonus}
                for bonus in bonuses
                if asked or not bonus.get("proposed")
            ],
        }

    negotiation["terms"] = terms(old.get("action", ""), asked=True)
    negotiation["items_made"] = old.get("numbered", 0)
    if old.get("agreed_action"):
        negotiation["agreed"] = terms(old["agreed_action"], asked=False)
    seen = [old.get("action", ""), old.get("forced", False), outcomes, bonuses]
    if json.loads(old.get("roll_if_approved") or "null") == seen:
        negotiation["consent"] = _consent(negotiation["terms"])
    asking = old.get("stage") == "ready" and negotiation["terms"] != negotiation.get("agreed")
    seat = old["author"] if negotiation["stage"] == "draft" else old["seat"] if asking else GM
    new["unclear"] = [_action_doubt(doubt, seat, new) for doubt in old.get("doubts", [])]


def _outcome(old: Json, asked: bool) -> Json:
    kept = ("number", "sign", "name", "harm", "harm_name", "optional", "refused")
    new = {name: old[name] for name in kept if name in old}
    new["auto"] = old.get("auto", False) and not (asked and old.get("wanted"))
    new["texts"] = [old.get("texts", {}).get(grade, "") for grade in "012"]
    clock, weight = ("progress", "gain") if old["sign"] == "+" else ("danger", "loss")
    new[weight] = old.get("weight", 0)
    for name, its_weight in (("progress", "gain"), ("danger", "loss")):
        if old.get(name):
            new[name], new[its_weight] = [old[name], "", 0], old.get("weight", 0)
    if old.get("planned"):
        new[clock] = [0, *old["planned"]]
    return new


def _action_doubt(old: Json, seat: int, state: Json) -> Json:
    about, words, meant = old["about"], old["words"], old.get("meant", "")
    new = {"question": about, "words": words, "seat": seat, "target": old.get("outcome", 0)}
    if about in ("line", "number"):
        new["in_prose"] = True
        state["description"] = f"{state.get('description', '')} {words}".strip()[:1000]
    if about == "line":
        new["readings"] = [{"option": sign, "text": words} for sign in "+-"]
    elif about == "number":
        new["readings"] = [
            {"option": "bonus", "number": int(words[:2]), "text": words[3:]},
            {"option": words[0], "text": words[1:]},
        ]
    elif about == "harm":
        outcomes = state["negotiation"]["terms"]["outcomes"]
        name = "".join(o.get("harm_name", "") for o in outcomes if o["number"] == new["target"])
        new["readings"] = [{"option": "harm", "number": n, "text": name} for n in range(1, 5)]
    elif about == "note":
        new["question"] = "prose" if meant == words else "meant"
        new["readings"] = [{"option": "", "words": meant}]
        if weighted := re.fullmatch("clock: (.+), (limited|standard|great)", meant):
            number, text = WEIGHTS[weighted[2]], weighted[1]
            new["readings"][0] |= {"option": "weighted clock", "number": number, "text": text}
    return new


def _glitch(old: Json, new: Json) -> None:
    negotiation = new["negotiation"]
    new |= {name: old[name] for name in ("narration", "paid", "lost") if name in old}
    new["counted"] = old.get("stage") == "done"

    def terms(was: Json) -> Json:
        return {
            "trait": was.get("trait", ""),
            "risk": was.get("risk", 2),
            "variables": [was.get("variables", 0), was.get("reason", "")],
            "clock": [was.get("clock", 0), *(was.get("project") or ["", 0])],
            "cost": was.get("cost") or None,
            "assets": [[name, False] for name in old.get("assets", [])],
            "edge": [old.get("ability", ""), False] if old.get("edge") else None,
        }

    negotiation["terms"] = terms(old.get("terms", {}))
    if old.get("agreed") is not None:
        negotiation["agreed"] = terms(old["agreed"])
    if old.get("roll_if_approved") is not None:
        negotiation["consent"] = _consent(terms(old["roll_if_approved"]))
    new["unclear"] = [
        {
            "question": _glitch_question(doubt),
            "words": doubt["words"],
            "seat": doubt["seat"],
            "in_prose": doubt.get("in_prose", False),
            "readings": [{"option": "", "words": words} for words in doubt.get("readings", [])],
        }
        for doubt in old.get("doubts", [])
    ]


def _glitch_question(doubt: Json) -> str:
    starts = {
        "Does": "meant",
        "Is": "prose",
        "Which": "risk",
        "A": "assets",
        "Variables": "variables",
        "Only": "no risk",
        "Downtime": "no cost",
    }
    return starts.get(doubt.get("question", "").partition(" ")[0], "clock")
