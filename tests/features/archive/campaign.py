"""A game with one of everything in it, and the steps of taking it elsewhere."""

import gzip
import json

from core.features.archive.format import SECTIONS, Checksum, read_row
from tests.table import KNIFE, Table

# Each is planted where only the GM, or the GM and one player, may read it.
SECRETS = ("Zclock", "Zending", "Zpublicending", "Zdraft", "Zwhisper", "Zreply", "Zhidden", "937")


def styled(text, words, type, **more):
    return {"type": type, "offset": text.index(words), "length": len(words), **more}


async def play(table):
    """Leaves a scene, a vote, a draft and a roll of each dice system open."""
    gm, lucas, minerva, greg = table.people[:4]
    await lucas.say("/sheet Assault 1, Sneak 2, stress 3")
    await minerva.say("/sheet Diplomacy d8")
    await greg.say("/sheet Exploit 2")
    await gm.say("/clock Alarm 6 every 12h\nZpublicending")
    await gm.private.say("/clock Zclock 4 secret\nZending")
    await gm.private.say("/clock Zclock +1")
    await gm.say("/scene The customs house\nA lamp still burns upstairs. How do you get in?")
    post = "I go up the coal chute, while Greg keeps watch."
    named = [styled(post, "Greg", "text_mention", user=greg.user.json())]
    await lucas.say(post, reply_to=table.card("Reply to this card"), entities=named)
    await gm.say(KNIFE)
    table.dice.next(3, 1, 5)
    await lucas.tap("Roll")
    await lucas.tap("A · Take the knife")
    await gm.say("/clock Alarm +2")
    table.dice.next(4, 2, 17)
    await greg.say("/roll 2d6 keep watch")
    await gm.private.say("/roll d20 Zhidden")
    await minerva.tap("Ask GM")
    await minerva.answer("Is the door barred?")
    await gm.private.say("/status")
    await gm.private.tap("Is the door")
    await gm.private.say("It is.", reply_to=gm.private.last)
    await gm.private.say("/whisper @lucas Zwhisper")
    await lucas.private.say("/whisper Zreply")
    draft = "/scene Zdraft, with Greg in it"
    named = [styled(draft, "Greg", "text_mention", user=greg.user.json())]
    await gm.private.say(draft, entities=named)
    await gm.private.tap("In 1 day")
    await gm.say("/vote Which way?\nRoof\nCellar")
    await lucas.tap("Roof")
    await gm.say("/action @lucas Sneak\n+ Reach the stairs\n- Be seen (clock: Alarm)")
    await gm.private.say("/check @minerva Diplomacy secret 937 Talk the clerk round")
    await gm.say("/encounter Greg Exploit Crack the relay")


async def export(person, form="json"):
    """Gives the file, unpacked."""
    await person.say(f"/export {form}")
    assert person.last.file, person.last.text
    data = person.last.file.data
    return gzip.decompress(data) if form == "json" else data


async def send_file(person, data):
    """Gives the bot's answer."""
    await person.private.say("", document=("game.json", data))
    return person.private.last.text


async def another_group(stage, **how):
    """The same names, on other accounts."""
    names = ("Greta", "Lucas", "Minerva", "Greg", "Bo")
    table = Table(stage, users=[stage.server.user(name) for name in names], **how)
    await table.add_bot()
    return table


async def restore(stage, data):
    table = await another_group(stage)
    assert "is ready" in await send_file(table.gm, data), table.gm.private.last.text
    await table.gm.say("/import")
    await table.gm.tap("Start it here")
    return table


async def claim(table, *names):
    for player, name in zip(table.players, names or ("Lucas", "Minerva", "Greg"), strict=True):
        assert "You are" in await player.tap(f"I'm {name}")


async def finish_the_rolls(table):
    """By the buttons that are in the chat."""
    table.dice.next(6, 6, 6, 6)
    await table.lucas.tap("Roll", on=table.card("Reach the stairs"))
    assert "Waiting on Lucas to roll" not in table.card("Reach the stairs").text
    table.dice.next(5)
    await table.minerva.tap("Roll", on=table.card("Talk the clerk round"))
    assert "937" in table.card("Talk the clerk round").text
    table.dice.next(6, 2)
    await table.greg.tap("Roll", on=table.card("Crack the relay"))
    assert "Waiting on Greg" not in table.card("Crack the relay").text
    await table.minerva.tap("Roof")
    assert "Decided: Roof" in table.last.text
    assert not table.dice.faces


def sealed(game):
    """An edited game as a file, with its checksum put right."""
    checksum = Checksum()
    for row in (game["game"], *(row for name in SECTIONS for row in game.get(name, ()))):
        checksum.add(read_row(json.dumps(row)))
    return json.dumps(game | {"checksum": str(checksum)}).encode()


def lengthened(data, entries):
    """The same game after many more posts, and a finished roll for every five entries."""
    game = json.loads(data)
    result = next(entry for entry in game["journal"] if entry["kind"] == "result")
    roll = next(prompt for prompt in game["prompts"] if prompt["number"] == result["prompt"])
    roll = {"kind": "roll", "state": roll["state"] | {"narrated": True}}
    for place in range(entries - len(game["journal"])):
        entry = {
            "kind": "post",
            "seat": result["seat"],
            "text": [f"{place} " + "Words go on. " * 20],
        }
        if place % 5 == 0:
            game["game"]["numbered"] += 1
            game["prompts"].append(roll | {"number": game["game"]["numbered"]})
            entry = result | {"prompt": game["game"]["numbered"]}
        game["journal"].append(entry | {"at": result["at"] + place * 1500})
    return sealed(game)


def but_for_time(data):
    """Timers run down between one export and the next."""
    game = json.loads(data)
    for timer in game["timers"]:
        timer["left"] = round(timer["left"] / 600)
    return game | {"checksum": ""}
