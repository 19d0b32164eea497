"""Each roller in a check has a negotiation, and its doubts are clarifications."""

from typing import Any

import msgspec

from core.store.upgrading import Json, rewrite_prompts

GM = 0


def up(migrator: Any, db: Any) -> None:
    rewrite_prompts(db, prompts)


def prompts(row: Json) -> None:
    if row["kind"] != "roll" or row["state"]["command"] != "check":
        return
    check = row["state"]["roll"]
    author, size = check["author"], len(check["parts"])
    approved = check.pop("approved", False) or author == GM
    check.pop("numbered", 0)
    authorised = [part.get("roll_if_approved") for part in check["parts"]]
    check["parts"] = [_part(part, author, approved) for part in check["parts"]]
    for part, terms in zip(check["parts"], authorised, strict=True):
        if terms:
            _consent(check, part, msgspec.json.decode(terms))
    check["need"] = min(check.get("need", 0), size)
    if skipped := check.pop("closing_skip", None):
        check |= {"left": [_part(skipped, author, approved)], "closing_skip": size}
        if check.get("kind") == "share":  # the result stays as it was given
            check["need"] = check["need"] or (size + 1) // 2
    check["description"] = f"{check.pop('misspelt', '')} {check.get('description', '')}".strip()
    check["unclear"] = [_clarification(word, author) for word in check.pop("doubts", [])]


def _part(part: Json, author: int, approved: bool) -> Json:
    stat, sides, old = part.pop("stat", ""), part.pop("sides", 0), part.pop("bonuses", [])
    bonuses = [bonus for bonus in old if bonus["number"]]  # 0 was the background's
    granted = [bonus for bonus in bonuses if not bonus.pop("proposed", False)]
    faces = [bonus.pop("face") for bonus in bonuses if "face" in bonus]
    for bonus in bonuses:
        if (bonus["kind"], bonus.get("reason")) == ("die", "proficiency"):
            bonus["source"] = bonus.pop("reason")
    terms = {"trait": stat, "die": [stat if sides else "", sides], "bonuses": bonuses}
    agreed = terms | {"trait": part.pop("former_stat", "") or stat, "bonuses": granted}
    stage = "ready" if approved and terms == agreed else "asked"
    part.pop("roll_if_approved", "")
    if part.get("name") == "Opponent":
        del part["name"]
    negotiation = {
        "seat": part.pop("seat"),
        "author": author,
        "terms": terms,
        "agreed": agreed if approved else None,
        "stage": "rolled" if part.get("chains") else stage,
        "items_made": max((bonus["number"] for bonus in bonuses), default=0),
    }
    cast = {"sides": part.pop("cast_sides", 0), "background": old != bonuses, "faces": faces}
    return part | cast | {"negotiation": negotiation}


def _consent(check: Json, part: Json, authorised: list[Any]) -> None:
    """Roll if approved holds if the terms are still the ones that the player tapped it on."""
    negotiation, terms = part["negotiation"], part["negotiation"]["terms"]
    seats = [each["negotiation"]["seat"] for each in check["parts"]]
    shape = [check.get("kind", ""), check.get("need", 0), seats]
    bonuses = [[bonus["kind"], bonus.get("amount", 0)] for bonus in terms["bonuses"]]
    background = authorised[-1] == [*bonuses, ["modifier", 2]]
    if authorised[:-1] != [*shape, terms["trait"]] or not (background or authorised[-1] == bonuses):
        return
    others = [each["negotiation"] for each in check["parts"] if each is not part]
    known = shape[0] == "contest" and (others[0]["seat"] != GM or others[0]["terms"]["die"][1])
    negotiation["consent"] = {"terms": terms, "rating": None}
    part["seen"] = {
        "shape": shape,
        "background": background,
        "difficulty": None if check.get("secret") else check.get("difficulty", 0),
        "rival": others[0]["terms"] if known else None,
    }


def _clarification(word: str, seat: int) -> Json:
    if word.isdigit():
        question, reading = "number", {"option": "difficulty", "number": int(word), "words": word}
    elif word.lower() == "secret":
        question, reading = "prose", {"option": "secrecy", "number": 1, "words": "secret"}
    else:
        lean = "disadvantage" if word.lower().startswith(("di", "ds", "is")) else "advantage"
        question, reading = "prose", {"option": lean, "words": lean}
    asked = {"question": question, "words": word, "seat": seat, "readings": [reading]}
    return asked | {"in_prose": True}
