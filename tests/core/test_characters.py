"""Saved characters and the shelf."""


async def saved(table, seat=None):
    return (await (seat or table.player)("character show", name="V")).text


async def wound(table, damage):
    await table.gm("damage", who="V", amount=damage)
    await table.player("showdown shoot", target="Bandit 1")


async def test_wounds_and_ammunition_carry_to_the_next_fight_until_a_rest(table):
    await wound(table, 7)
    await table.gm("fight end", confirm=True)
    await table.gm("fight start")
    await table.player("fight join")
    assert (table["V"].sheet.hp, table["V"].weapons[0].loaded) == (13, 5)
    await table.gm("fight end", confirm=True)
    rested = await table.player("character rest")
    assert "hp 20, max_hp 20" in rested
    assert "Revolver: 6/6, 18 spare" in rested


async def test_undoing_the_end_of_a_fight_wounds_nobody_twice(table):
    await wound(table, 7)
    await table.gm("fight end", confirm=True)
    await table.player("character edit", stats="aim 5")
    await table.gm("fight undo")
    assert "aim 5, hp 20" in await saved(table)
    await table.gm("fight redo")
    await table.gm("fight undo")
    await wound(table, 1)
    await table.gm("fight end", confirm=True)
    assert "aim 5, hp 12" in await saved(table)
    assert "Revolver: 4/6" in await saved(table)


async def test_two_fights_at_once_both_leave_their_mark(table):
    first = table.channel
    await wound(table, 7)
    table.move_to("elsewhere")
    await table.gm("fight start")
    await table.player("fight join", character="V")
    await table.gm("fight add", template="Bandit", count=2)
    await wound(table, 4)
    await table.gm("fight end", confirm=True)
    table.channel = first
    await table.gm("fight end", confirm=True)
    assert "hp 9," in await saved(table)
    assert "Revolver: 4/6, 18 spare" in await saved(table)


async def test_a_gm_who_enters_an_absent_players_character_cannot_rewrite_the_sheet(table):
    table.move_to("elsewhere")
    await table.bystander("fight start")
    assert "only its player" in await table.bystander.refused(
        "fight join", player=table.player, character="V", stats="aim 0"
    )
    await table.bystander("fight join", player=table.player, character="V")
    await table.bystander("fight set", who="V", stats="aim 0")
    await table.bystander("fight end", confirm=True)
    assert "aim 3" in await saved(table)


async def test_a_stat_block_pasted_into_the_form(empty):
    form = await empty.player("character create")
    await empty.player.submit(form, name="V", stats="AIM: 4\nHP 15/18\nWeapons: Derringer", weapons=["Revolver"])
    sheet = await saved(empty)
    assert "aim 4, hp 15, max_hp 18" in sheet
    assert sheet.index("Revolver") < sheet.index("Derringer")
    assert "already have a V" in await empty.player.refused("character create", name="v", template="Bandit")


async def test_characters_are_their_owners_alone_and_deleting_asks_first(table):
    assert "no such saved character" in await table.bystander.refused("character show", name="V")
    assert "V ·" not in await table.other("character list")
    asked = await table.player("character delete", name="V")
    assert "V ·" in await table.player("character list")
    await table.player.click(asked, "Delete")
    await table.gm("fight end", confirm=True)
    assert "None yet" in await table.player("character list")


async def test_a_party_and_encounters_come_back_from_the_shelf(table):
    await table.gm("fight save", name="Crew", what="party")
    await table.gm("fight save", name="Ambush", what="encounter")
    await wound(table, 7)
    await table.gm("fight end", confirm=True)
    assert list((await table.gm.suggest("fight start", "load")).values()) == ["Ambush", "Crew"]
    await table.gm("fight start", load="crew, ambush")
    await table.gm("fight add", load="Ambush", at="30")
    assert [who.name for who in table.fight.combatants] == ["V", "Jo", *(f"Bandit {n}" for n in range(1, 7))]
    assert (table["V"].sheet.hp, table["V"].owner, table["Bandit 1"].sheet.hp, table["Bandit 6"].at.x) == (
        13,
        table.player.id,
        8,
        30,
    )


async def test_a_gms_npcs_cannot_be_loaded_and_read_by_a_player(table):
    await table.gm("fight save", name="Ambush", what="encounter")
    await table.gm("fight save", name="Boss", what="template", who="Bandit 1")
    table.move_to("elsewhere")
    assert await table.player.suggest("fight start", "load") == {}
    await table.player.refused("fight start", load="Ambush")
    assert "no template called" in await table.player.refused("character create", template="Boss")


async def test_a_servers_templates_and_weapons_stand_beside_the_stock_ones(table):
    await table.gm("fight gear", who="Bandit 1", weapon="Old Betsy", stats="base Buffalo Gun, magazine 2")
    await table.gm("fight save", name="Old Betsy", what="weapon")
    await table.gm("fight save", name="Sheriff", what="template", who="Bandit 1")
    assert {"Revolver", "Old Betsy"} <= set((await table.player.suggest("fight gear", "weapon")).values())
    assert set((await table.gm.suggest("fight add", "template")).values()) == {"Bandit", "Sheriff"}
    await table.gm("fight add", template="sher")
    assert [(w.name, w.stats.dice, w.loaded) for w in table["Sheriff"].weapons][1] == ("Old Betsy", 3, 2)
    await table.gm("fight save", name="Sheriff", remove=True)
    assert set((await table.gm.suggest("fight add", "template")).values()) == {"Bandit"}


async def test_undoing_a_whole_fight_takes_its_wounds_back(table):
    await table.gm("damage", who="V", amount=6)
    await table.gm("fight end", confirm=True)
    await table.gm("fight undo", steps=6)
    assert (table.fight, "hp 20," in await saved(table)) == (None, True)
    for _ in range(6):
        await table.gm("fight redo")
    assert "hp 14," in await saved(table)


async def test_weapons_given_on_joining_are_added_to_a_saved_characters(table):
    await table.player("fight remove", who="V")
    await table.player("fight join", character="V", weapons="Buffalo Gun, Revolver")
    assert [weapon.name for weapon in table["V"].weapons] == ["Buffalo Gun", "Revolver", "Derringer"]


async def test_an_encounter_keeps_how_it_was_set_up_and_names_its_game(sit):
    table = await sit("tests.sixth.cog", "red")
    await table.gm("fight add", name="Dog", owner=table.player, stats="initiative 7")
    await table.gm("cover", who="Dog", grade="wall")
    await table.gm("fight save", name="Yard")
    await table.player("fight join", name="V")
    assert "already has the encounter Yard" in await table.gm.refused("fight save", name="Yard", what="party")
    table.move_to("elsewhere")
    assert list((await table.gm.suggest("fight start", "load")).values()) == ["Yard"]
    await table.gm("fight start", load="yard")
    assert (table["Dog"].owner, table["Dog"].cover, table["Dog"].initiative) == (table.player.id, "wall", 7)
    assert "takes only at" in await table.gm.refused("fight add", load="Yard", count=3)


async def test_trying_out_a_shelved_template_is_private(table):
    await table.gm("fight save", name="Boss", what="template", who="Bandit 1")
    table.move_to("elsewhere")
    assert not (await table.gm("showdown shoot", as_="Boss", target="Bandit")).public
