"""Large databases, made by copying the rows of a game that was really played."""

from dataclasses import replace

from peewee import IntegerField, TextField

from core.store.models import MODELS, Entry, Game, Person, PromptRow
from tests.table import Table

TELEGRAM_IDS = 2**32  # every user's id is above this, and every group's below its negative


def _copy(db, model, values, where="1"):
    """Insert each row once for each row of `copy`. `values` has SQL for the columns that differ."""
    columns = [field.column_name for field in model._meta.sorted_fields]
    names = ", ".join(f'"{column}"' for column in columns)
    selected = ", ".join(values.get(column, f'old."{column}"') for column in columns)
    table = model._meta.table_name
    db.execute(f'CREATE TEMP TABLE old AS SELECT * FROM "{table}" WHERE {where} ORDER BY id')
    # A game's rows lie among other games', and a lap's lie together, as they would by play.
    order = "old CROSS JOIN copy" if "game" in values else "copy CROSS JOIN old"
    db.execute(f'INSERT INTO "{table}" ({names}) SELECT {selected} FROM {order}')
    db.execute("DROP TABLE old")
    db.execute("DELETE FROM unindexed")  # or the bot would index every copy before it came to rest


def _list_copies(db, shifts):
    db.execute("DROP TABLE IF EXISTS temp.copy")
    db.execute("CREATE TEMP TABLE copy (n INTEGER PRIMARY KEY, shift)")
    db.executemany("INSERT INTO copy VALUES (?, ?)", enumerate(shifts, start=1))


def _one(db, query, *values):
    return db.execute(query, values).fetchone()[0]


def _distinct(field, tag):
    return (
        f"""iif(old."{field.column_name}" = '', '', old."{field.column_name}" || '_{tag}' || n)"""
    )


def copy_game(db, shifts):
    """Copy the only game and its people, once for each shift of their Telegram ids."""
    _list_copies(db, shifts)
    models = [m for m in MODELS if m in (Person, Game) or "game" in m._meta.fields]
    tables = [model._meta.table_name for model in models]
    last = {table: _one(db, f'SELECT coalesce(max(id), 0) FROM "{table}"') for table in tables}
    for model, table in zip(models, tables, strict=True):
        values = {}
        for field in model._meta.sorted_fields:
            old = f'old."{field.column_name}"'
            if isinstance(field, IntegerField):
                moved = f"{old} + iif({old} > 0, shift, -shift)"
                values[field.column_name] = f"iif(abs({old}) > {TELEGRAM_IDS}, {moved}, {old})"
            elif isinstance(field, TextField) and (field.unique or field is Person.username):
                values[field.column_name] = _distinct(field, "copy")
        links = {key[3]: key[2] for key in db.execute(f'PRAGMA foreign_key_list("{table}")')}
        for column, target in (links | ({} if model is Person else {"id": table})).items():
            values[column] = f'{last[target]} + (old."{column}" - 1) * {len(shifts)} + n'
        _copy(db, model, values)


def lengthen_journal(db, chat, entries):
    """Repeat a game's story so far, finished rolls and all, until it has that many entries."""
    game, numbered = db.execute("SELECT id, numbered FROM game WHERE chat = ?", [chat]).fetchone()
    ours = f"game = {game}"
    laps = -(-entries // _one(db, f"SELECT count(*) FROM entry WHERE {ours}")) - 1
    _list_copies(db, [lap * numbered for lap in range(1, laps + 1)])
    told = f"SELECT prompt FROM entry WHERE {ours} AND prompt > 0"
    finished = f"{ours} AND NOT open AND number IN ({told})"
    numbers = [row[0] for row in db.execute(f"SELECT number FROM prompt WHERE {finished}")]
    renumbered = f"old.prompt IN ({', '.join(map(str, numbers))})"
    prompt = {"id": "NULL", "key": _distinct(PromptRow.key, "lap"), "number": "old.number + shift"}
    _copy(db, PromptRow, prompt, finished)
    _copy(db, Entry, {"id": "NULL", "prompt": f"old.prompt + shift * ({renumbered})"}, ours)
    excess = f"SELECT id FROM entry WHERE {ours} ORDER BY id LIMIT -1 OFFSET {entries}"
    db.execute(f"DELETE FROM entry WHERE id IN ({excess})")
    db.execute("UPDATE game SET numbered = ? WHERE id = ?", [numbered * (laps + 1), game])


def copy_tables(db, table, count):
    """Copies that the server knows too, each with its own people and the bot's messages."""
    copies = [Table(table.stage) for _ in range(count)]
    for n, copy in enumerate(copies, start=1):
        group = copy.group
        group.bot_status, group.can_pin = table.group.bot_status, table.group.can_pin
        group.timeline = {m.id: replace(m, place=group.json()) for m in table.group.messages}
        group._last_id = table.group._last_id
        for person in copy.people:
            person.private.chat.started = True
            if person.user.username:  # as it is stored: Telegram never gives two people one
                person.user.username += f"_copy{n}"
    copy_game(db, [copy.gm.id - table.gm.id for copy in copies])
    return copies
