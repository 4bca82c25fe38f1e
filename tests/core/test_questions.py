import pytest


@pytest.fixture
async def asked(table):
    """Bandit 1 fans V and Jo, and each roll is a 7: a hit on whoever does not duck."""
    await table.gm("fight set", who="V, Jo", stats="duck ask")
    table.load_dice(0.8)
    await table.gm("showdown fan", as_="Bandit 1", target="V, Jo")
    return table


def wounds(table):
    return 20 - table["V"].sheet.hp, 12 - table["Jo"].sheet.hp


async def test_all_defenders_are_asked_at_once_and_the_whole_is_one_undo_step(asked):
    card = asked.last
    assert asked.pinged() == [asked.player.id, asked.other.id]
    assert "A question is waiting for V and Jo" in await asked.player.refused("move", to="2")
    assert "not yours" in (await asked.bystander.click(card, "Duck", may_refuse=True)).private
    card = await asked.player.click(card, "Duck")
    assert "not yours" in (await asked.player.click(card, "Duck", may_refuse=True)).private
    assert wounds(asked) == (0, 0)
    await asked.restart()
    await asked.other.click(card, "Stand")
    assert wounds(asked) == (0, 5)
    await asked.gm("fight undo")
    assert (wounds(asked), asked.fight.pending, asked["Bandit 1"].weapons[0].loaded) == ((0, 0), None, 6)


async def test_always_and_never_set_a_standing_order(asked):
    await asked.player("fight answer", choice="ALWAYS")
    await asked.other("fight answer", choice="never")
    await asked.gm("showdown fan", as_="Bandit 1", target="V, Jo")
    assert (wounds(asked), asked.fight.pending) == ((0, 10), None)


async def test_the_gm_answers_for_anyone(asked):
    await asked.gm("fight answer", choice="duck", who="Jo")
    await asked.gm.click(asked.last, "GM: use defaults")
    assert wounds(asked) == (5, 0)


async def test_only_the_gm_cancels_and_the_old_buttons_never_answer_a_new_question(asked):
    card = asked.last
    assert "Only the GM" in (await asked.player.click(card, "GM: cancel", may_refuse=True)).private
    await asked.gm("fight undo")
    await asked.gm("showdown fan", as_="Bandit 1", target="V, Jo")
    assert "closed" in (await asked.player.click(card, "Duck", may_refuse=True)).private
    await asked.gm("fight answer", choice="cancel")
    assert (wounds(asked), asked.fight.pending) == ((0, 0), None)


async def test_a_hidden_npcs_question_is_behind_the_gms_screen(table):
    await table.gm("fight set", who="Bandit 1", stats="duck ask")
    card = await table.player("showdown shoot", target="Bandit 1")
    assert "Duck" not in card.raw
    assert table.pinged() == [table.gm.id]
    assert "Only the GM" in (await table.player.click(card, "Decide", may_refuse=True)).private
    assert "V fires at Bandit 1" in (await table.gm.click(await table.gm.click(card, "Decide"), "Duck")).public
