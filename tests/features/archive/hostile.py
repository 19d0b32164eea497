"""Game files made to stall the bot or fill its memory, each with the words of its refusal."""

import gzip
import json
import zlib

from tests.features.archive.campaign import sealed

MB = 2**20


def journal(rows, pack=bytes):
    """The sample, with this text at the head of its journal."""
    return lambda sample: pack(sample.replace(b'"journal":[', b'"journal":[' + rows() + b",", 1))


def packed(data):
    return gzip.compress(data, 1)


def changed(change):
    def make(sample):
        change(game := json.loads(sample))
        return packed(sealed(game))

    return make


def prompt(game, word):
    return next(row for row in game["prompts"] if word in json.dumps(row))


def number(game):
    game["game"]["numbered"] += 1
    return game["game"]["numbered"]


def crowded_check(game):
    seats = [4, 5, 6, *(number(game) for _ in range(46))]
    game["seats"] += [
        {"number": n, "name": f"P{n}", "sheet": {}, "playing": True} for n in seats[3:]
    ]
    roll = prompt(game, "clerk")["state"]["roll"]
    roll["parts"] = [
        roll["parts"][0] | {"seat": seat, "helpers": [each for each in seats if each != seat]}
        for seat in seats
    ]


def heavy_sheets(game):
    sheet = {"notes": [{"kind": "item", "name": "x" * 2000}] * 100}
    game["seats"] += [
        {"number": number(game), "name": "P", "sheet": sheet, "gone": "left"} for _ in range(30)
    ]


def open_votes(game):
    vote = prompt(game, "Cellar")
    game["prompts"] += [vote | {"number": number(game)} for _ in range(450)]


def long_roll(game):
    entry = {"at": 0, "kind": "stake", "prompt": prompt(game, "stairs")["number"]}
    game["journal"] += [entry] * 3000


def posts(game, count, text):
    game["journal"] += [{"at": 0, "kind": "post", "text": text}] * count


HOSTILE = {
    "19 MB of 0,0,…": (journal(lambda: b"0," * (19 * MB // 2) + b"0"), "isn't JSON"),
    "deep nesting": (journal(lambda: b'{"text":' + b"[" * 9 * MB), "nested more than"),
    "a huge row": (journal(lambda: b'{"text":["%b"]}' % (b"x" * 19 * MB)), "longer than 256 KB"),
    "a dense row": (journal(lambda: b'{"text":[%b]}' % (b"1.0," * 60_000)), "10,000 values"),
    "endless spaces": (journal(lambda: b" " * 19 * MB), "longer than 256 KB"),
    "a bomb of a million KB": (lambda sample: _bomb(), "unpacks to more than 64 MB"),
    "endless gzip members": (lambda sample: packed(b"") * 900_000, "can't be unpacked"),
    "millions of tiny rows": (
        journal(lambda: b",".join([b'{"at":0,"kind":"post"}'] * 2_500_000), packed),
        "more than 200,000 rows",
    ),
    "49 rollers of 48 helpers": (changed(crowded_check), "damaged, at prompts["),
    "heavy sheets": (changed(heavy_sheets), "damaged, at seats["),
    "450 open votes": (changed(open_votes), "more than 400"),
    "a roll with 3,000 entries": (changed(long_roll), "more than 4 MB"),
    "heavy entries": (changed(lambda game: posts(game, 30, ["x" * 30_000] * 8)), "more than 4 MB"),
}

# Legal, and as large as the limits allow.
LARGEST = {
    "60 MB of posts": (changed(lambda game: posts(game, 15_000, ["x" * 4000])), "is ready"),
    "199,000 tiny rows": (changed(lambda game: posts(game, 199_000, [])), "is ready"),
    "the densest rows": (
        changed(lambda game: posts(game, 60, [{"style": "bold", "parts": ["x"] * 990}] * 10)),
        "is ready",
    ),
}


def _bomb():
    stream = zlib.compressobj(1, wbits=31)
    return b"".join(stream.compress(b" " * MB) for _ in range(1000)) + stream.flush()
