"""Settings, privacy, and what is forgotten when."""

import json
import time
import zlib

import msgspec

from bot.store.upkeep import DAY


async def test_the_system_is_the_channels_then_its_parents_then_the_servers(sit):
    table = await sit("red", "ep", "v20", start=False)
    assert "Which game?" in await table.gm.refused("fight start")
    await table.admin("config system", system="Cyberpunk")
    await table.admin("config system", system="EP", scope="channel")
    parent = table.bot.get_channel(table.channel.id)
    await table.gm("fight start")
    assert table.fight.system == "ep"
    table.channel = await table.thread_of(parent)
    await table.gm("fight start")
    assert table.fight.system == "ep"
    table.move_to("elsewhere")
    await table.gm("fight start")
    assert table.fight.system == "red"


async def test_a_fights_rule_is_over_the_servers_and_default_unsets_one(table):
    shot = {"target": "Bandit 1", "rolled": "1"}
    await table.admin("config rule", name="rolled", value="ANYONE")
    await table.player("showdown shoot", **shot)
    assert "rolled: anyone" in await table.admin("config show")
    await table.admin("config rule", name="rolled", value="default")
    await table.player.refused("showdown shoot", **shot)
    await table.admin("config rule", name="rolled", value="anyone", scope="channel")
    await table.gm("fight rule", name="rolled", value="gm")
    await table.player.refused("showdown shoot", **shot)


async def test_an_admin_cannot_open_a_running_fights_secrets(table):
    await table.admin("config rule", name="secrecy", value="open")
    assert "8/8 HP" not in await table.admin("fight status")
    table.move_to("elsewhere")
    await table.gm("fight start")
    assert "8/8 HP" in (await table.gm("fight add", template="Bandit")).public


async def test_config_needs_manage_server_even_where_an_admin_has_opened_the_command(table):
    table.open_command("config show")
    for seat in (table.gm, table.player, table.other, table.bystander):
        for command, options in (
            ("system", {"system": "showdown"}),
            ("rule", {"name": "turns", "value": "loose"}),
            ("gm-role", {}),
            ("show", {}),
        ):
            assert "Manage Server" in await seat.refused(f"config {command}", **options)


async def test_the_gm_role_may_claim_the_seat(table):
    role = table.guild.create_role("referees")
    referee = table.seat("referee", role)
    await referee.refused("fight gm")
    await table.admin("config gm-role", role=role)
    await referee("fight gm")
    assert table.fight.gms == [table.gm.id, referee.id]


def everything_stored(table):
    rows = [row for name in ("log", "saved", "settings", "channels") for row in table.sql(f"SELECT * FROM {name}")]
    states = [
        msgspec.msgpack.decode(zlib.decompress(snapshot)) for (snapshot,) in table.sql("SELECT snapshot FROM states")
    ]
    attempts = [msgspec.msgpack.decode(attempt) for (attempt,) in table.sql("SELECT attempt FROM log") if attempt]
    return repr([rows, states, attempts])


async def test_privacy_export_has_mine_and_delete_leaves_no_trace_of_my_id(table):
    await table.player("showdown shoot", target="Bandit 1")
    await table.gm("fight set", who="V", stats="duck ask")
    await table.gm("fight set", who="Bandit 1", owner=table.player)
    await table.gm("fight save", name="Drones", what="encounter")
    await table.gm("showdown shoot", as_="Bandit 2", target="V")
    mine = json.loads(await (await table.player("privacy export")).file())
    assert [item["name"] for item in mine["saved"]] == ["V"]
    assert mine["actions"][1]["lines"][0].startswith("V fires")
    assert str(table.player.id) in everything_stored(table)
    await table.player.click(await table.player("privacy delete"), "Delete my data")
    assert str(table.player.id) not in everything_stored(table)
    assert "Jo ·" in await table.other("character list")
    await table.gm("fight answer", choice="default")
    await table.gm("fight undo", steps=4)
    assert table["V"].owner is None


async def test_a_servers_data_goes_thirty_days_after_the_bot_leaves_and_not_if_it_comes_back(table):
    await table.admin("config system", system="showdown")
    upkeep, now, kept = table.bot.upkeep, int(time.time()), table.stored()
    await upkeep.note_servers([], now)
    await upkeep.note_servers([table.guild.id], now + DAY)
    await upkeep.note_servers([], now + 2 * DAY)
    await upkeep.prune(now + 31 * DAY)
    assert table.stored() == kept
    assert table.sql("SELECT * FROM handled") == []
    await upkeep.prune(now + 32 * DAY)
    assert everything_stored(table) == "[[], [], []]"
