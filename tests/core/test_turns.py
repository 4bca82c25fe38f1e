async def test_before_the_first_turn_anyone_acts_and_after_it_only_the_gm_acts_out_of_turn(table):
    await table.other("showdown shoot", target="Bandit 1")
    await table.gm("fight next", rolled="20 15 10")
    assert "not Jo's turn" in await table.other.refused("showdown shoot", target="Bandit 1")
    assert "The GM allows it" in await table.gm("showdown shoot", as_="Jo", target="Bandit 1")
    await table.gm("fight rule", name="turns", value="loose")
    assert "Turns are loose" in await table.other("showdown shoot", target="Bandit 1")


async def test_taking_cover_out_of_turn_says_both(begun):
    await begun.gm("fight rule", name="turns", value="loose")
    reply = await begun.other("cover", grade="wall")
    assert "Jo takes cover: wall" in reply
    assert "Turns are loose" in reply


async def test_the_turn_card_pings_only_whoever_is_due(begun):
    assert begun.pinged() == [begun.player.id]
    await begun.player("showdown shoot", target="Bandit 1")
    assert begun.pinged() == []
    assert "Round 1: Jo" in await begun.player("showdown shoot", target="Bandit 1", end=True)
    assert begun.pinged() == [begun.other.id]


async def test_a_group_attacks_with_one_command_and_one_card_and_takes_the_targets_in_rotation(table):
    await table.gm("fight gear", who="Bandit 2", loaded=0)
    reply = await table.gm("showdown shoot", as_="Bandit", target="V, Jo", rolled="6 1 6 2")
    assert len([message for message in reply.messages if not message.ephemeral]) == 1
    assert "Bandit 2 does nothing" in reply.public
    assert (table["V"].sheet.hp, table["Jo"].sheet.hp) == (20 - 1 - 2, 12)


async def test_rolled_is_the_gms_and_must_fit_the_dice(table):
    assert "Only the GM" in await table.player.refused("showdown shoot", target="Bandit 1", rolled="6")
    await table.gm("fight rule", name="rolled", value="anyone")
    assert "has no face 7" in await table.player.refused("showdown shoot", target="Bandit 1", rolled="7")
    assert "left over" in await table.player.refused("showdown shoot", target="Bandit 1", rolled="1 4")
    assert "entered by hand" in await table.player("showdown shoot", target="Bandit 1", rolled="6")


async def test_a_late_joiner_whose_place_has_passed_waits_for_the_next_round(begun):
    await begun.gm("fight next")
    await begun.gm("fight add", name="Early", rolled="18")
    await begun.gm("fight add", name="Late", rolled="12")
    order = [(await begun.gm("fight next"), begun.turn[0])[1] for _ in range(5)]
    assert order == ["Late", "Bandit 1", "V", "Early", "Jo"]


async def test_a_delayed_turn_comes_back_with_its_actions_as_they_were(begun):
    await begun.player("showdown shoot", target="Bandit 1")
    await begun.player("fight delay", after="Bandit")
    order = [begun.turn[0]] + [(await begun.gm("fight next"), begun.turn[0])[1] for _ in range(2)]
    assert (order, begun.fight.round, begun["V"].stance.shots) == (["Jo", "Bandit 1", "V"], 1, 1)
    assert "V (20)" in begun.last
    await begun.gm("fight next")
    assert (begun.fight.round, begun.turn) == (2, ["V"])


async def test_leaving_and_rejoining_gives_no_second_turn(begun):
    await begun.player("fight next")
    await begun.player("fight remove", who="V")
    begun.load_dice(0)
    await begun.player("fight join")
    await begun.gm("fight next")
    await begun.gm("fight next")
    assert (begun.fight.round, begun.turn) == (2, ["Jo"])


async def test_going_away_with_ones_own_question_open_passes_the_turn_once_it_is_answered(begun):
    await begun.other("fight set", stats="duck ask")
    await begun.player("showdown shoot", target="Jo")
    await begun.player("fight away")
    await begun.other("fight answer", choice="duck")
    assert begun.turn == ["Jo"]


async def test_a_side_has_the_same_names_everywhere(table):
    await table.gm("fight set", who="Bandit 1", stats="side Allies")
    await table.gm("fight add", name="Dog", side="party")
    assert table["Bandit 1"].side == table["Dog"].side == table["V"].side


async def test_a_pick_that_opens_a_form_is_cleared_so_that_it_can_be_picked_again(begun):
    card = begun.last
    await begun.player.choose(card, "Another attack")
    edit = begun.env.http_requests[-1]
    assert (edit.method, edit.path.endswith(str(card.messages[-1].id))) == ("PATCH", True)
    assert card.now().options == card.options


async def test_timed_effects_end_at_the_start_or_end_of_the_named_turn(begun):
    await begun.gm("effect", who="V", name="dazzled", whose="Jo", until="start", mod=-2)
    await begun.gm("effect", who="V", name="winded", whose="Jo", until="end")
    await begun.gm("effect", who="V", name="blessed", rounds=2)
    assert "− 2 dazzled" in await begun.player("showdown shoot", target="Bandit 1")
    left = [(await begun.gm("fight next"), [c.name for c in begun["V"].conditions])[1] for _ in range(7)]
    assert left == [["winded", "blessed"], *[["blessed"]] * 5, []]


async def test_away_skips_turns_and_takes_the_defaults_until_they_are_back(begun):
    await begun.other("fight set", stats="duck ask")
    await begun.other("fight away")
    assert "Jo is away" in await begun.player("fight next")
    assert "Duck" not in (await begun.gm("showdown shoot", target="Jo")).buttons
    await begun.other("fight away")
    assert "Duck" in (await begun.gm("showdown shoot", target="Jo")).buttons
    await begun.other("fight away")
    assert begun.fight.pending is None


async def test_handing_a_character_over(begun):
    await begun.player("fight set", who="V", owner=begun.bystander)
    await begun.bystander("showdown shoot", target="Bandit 1")
    assert "not yours" in await begun.player.refused("showdown shoot", as_="V", target="Bandit 1")


async def test_manage_server_is_a_player_until_it_claims_the_seat_in_public(table):
    assert "Only the GM" in await table.admin.refused("fight add", name="X")
    assert f"<@{table.admin.id}>" in (await table.admin("fight gm")).public
    await table.admin("fight add", name="X")


async def test_the_turn_cards_controls(begun):
    card, player = begun.last, begun.player
    assert "Bandit 1 · unhurt · 10 paces" in card
    assert "Shoot: Bandit 1 (67% to hit · 10 paces · unhurt)" in card.options
    moved = await player.submit(await player.click(card, "Move"), to="closer 4")
    assert "Shoot: Bandit 1 (67% to hit · 6 paces · unhurt)" in moved.options
    await player.submit(await player.click(card, "Cover"), grade=["wall"])
    await player.submit(await player.choose(card, "Fan…"), offer=["Fan"], target=["Bandit 1", "Bandit 3"])
    assert (begun["V"].cover, begun["V"].weapons[0].loaded) == ("wall", 4)
    await player.click(card, "Reload")
    await player.choose(card, "Ready the Derringer")
    assert (begun["V"].weapons[0].loaded, begun["V"].held) == (6, "Derringer")


async def test_an_empty_guns_refusal_has_a_reload_button(table):
    shot = await table.player("showdown shoot", target="Bandit 1", weapon="Derringer")
    refusal = await table.player.click(shot, "Again", may_refuse=True)
    assert "the Derringer holds 0. /showdown reload first" in refusal.private
    assert "V reloads" in (await table.player.click(refusal, "Reload")).public
    assert (table["V"].weapons[1].loaded, table["V"].weapons[1].spare) == (1, 2)


async def test_another_games_command_is_pointed_to_this_ones(sit):
    table = await sit("tests.sixth.cog", "red")
    assert "Use /showdown shoot" in await table.gm.refused("red shoot", target="V")
