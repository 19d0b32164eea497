from tests.table import Table, button, labels


async def test_a_group_reaches_its_first_roll_by_buttons_alone(stage):
    table = Table(stage)
    await table.add_bot(admin=False)
    assert "As an admin I could also pin the board" in table.last.text
    await table.gm.tap("Start: Outcomes")
    await table.lucas.tap("Join")
    await table.gm.tap("Set a scene")
    await table.gm.answer("The museum is dark.")
    await table.lucas.tap("Act")
    await table.lucas.answer("I climb to the skylight")
    for label in ("Sneak", "2", "Roll if approved"):
        await table.lucas.tap(label)
    table.dice.next(6, 1, 1)
    await table.gm.tap("Approve")
    assert "Success (6) I climb to the skylight" in table.last.text


async def test_a_command_with_no_game_is_kept_until_one_starts(stage):
    table = Table(stage)
    await table.add_bot()
    await table.gm.say("/clock Alarm 6")
    await table.gm.tap("Outcomes", on=table.last)
    assert "Alarm 0/6" in table.last.text


async def test_the_game_chooses_the_menu_and_the_board_is_pinned(stage):
    table = Table(stage)
    await table.add_bot()
    await table.gm.say("/newgame GLITCH  The Relay")
    assert table.group.pinned.text.startswith("📌 The Relay")
    menu = [c for c in table.server.calls if c.method == "setMyCommands"][-1].params["commands"]
    names = {each["command"] for each in menu}
    assert "encounter" in names
    assert "action" not in names
    await table.gm.say("/newgame")
    assert "is being played here" in table.last.text


async def test_joining_names_the_character_and_offers_the_private_chat(table):
    await table.bystander.say("/join Lucas")
    assert "is taken" in table.last.text
    await table.bystander.say("/join “Vex Marrow”")
    assert button(table.last, "Open private chat")["url"].endswith("?start=todo")
    await table.gm.say("/action vex Sneak\n+ Hide")
    assert table.last.text.startswith("Vex Marrow · Sneak")


async def test_help_explains_each_system_and_lists_every_menu_command(table):
    await table.lucas.say("/help")
    for page in ("Outcomes", "Checks", "Glitch", "Playing", "Running a game", "All commands"):
        await table.lucas.tap(page, on=table.last)
        assert len(table.last.text) > 200
        await table.lucas.tap("Back")
    await table.lucas.private.say("/start")
    assert "Playing" in labels(table.lucas.private.last)


async def test_a_refused_command_is_obeyed_once_it_is_edited(table):
    typo = await table.lucas.say("/roll 1d1!")
    table.dice.next(4)
    await table.lucas.edit(typo, "/roll 1d6")
    assert table.last.text.endswith("= 4")
    assert "1d1" not in table.text


async def test_free_dice_by_buttons(table):
    await table.bystander.say("/r")
    table.dice.next(17)
    await table.bystander.tap("d20")
    assert table.last.text.endswith("= 17")
