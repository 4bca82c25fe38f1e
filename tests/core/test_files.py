"""Imports and exports."""

import csv
import io
import json

import pytest

CLEAN = 'name,aim,hp,weapons\nZoë,3,20,"Revolver, Derringer"\nJo,2,12,Revolver\n'


async def imported(table, data, name="sheets.csv", seat=None):
    seat = seat or table.player
    await seat("character import", file=(name, data if isinstance(data, bytes) else data.encode()))
    return json.loads(await (await seat("character export")).file())["characters"]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.replace("20", "2.00E+01").replace("12", "１２") + "Total,5,32,\n",
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Name;AIM;HP;Weapons\nZoë;3;20,0;revolver, derringer\nJo;2;12;REVOLVER",
        "weapons\thp\taim\tname\nRevolver, Derringer\t20\t3\tZoë\nRevolver\t12\t2\tJo\n",
        "sep=,\nThe Tuesday party,,,,\n,,,,\nname, aim, hp, weapons,\n"
        'Zoë , 3, 20.0, "Revolver; Derringer",\n,,,,\n\nJo,+2,12,Revolver,\n',
    ],
)
async def test_a_spreadsheet_as_people_save_it(empty, data):
    sheets = await imported(empty, data)
    found = [(s["name"], s["stats"]["aim"], s["stats"]["max_hp"], [w["name"] for w in s["weapons"]]) for s in sheets]
    assert found == [("Jo", 2, 12, ["Revolver"]), ("Zoë", 3, 20, ["Revolver", "Derringer"])]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CLEAN.replace("Jo,2", "Jo,two"), "Row 3, column aim: aim takes a number"),
        (CLEAN.replace("12", "twelve"), "Row 3, column hp: hp takes a number"),
        (CLEAN.replace("12,Revolver", "12,Revolvr"), "Row 3, column weapons: There is no weapon called “Revolvr”"),
        (CLEAN.replace("Jo,", ","), "Row 3, column name"),
        (CLEAN.replace("Jo,", "ZOË,"), "Row 3: ZOË is in the file twice"),
        (CLEAN.replace('"', ""), "Row 2 has more cells than the header"),
        (CLEAN.replace("name", "who"), "no header row"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        ("name,aim\n" + "".join(f"N{n},1\n" for n in range(501)), "at most 500 sheets"),
        ("name,aim\n" + "".join(f"N{n},1\n" for n in range(201)), "at most 200 sheets"),
        ("x" * 1_000_001, "at most 1,000,000 bytes"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
async def test_a_bad_file_names_the_place_and_imports_nothing(empty, data, cause):
    file = ("sheets.csv", data if isinstance(data, bytes) else data.encode())
    assert cause in await empty.player.refused("character import", file=file)


@pytest.mark.parametrize("format", ["csv", "json"])
async def test_an_export_imports_back_unchanged_and_a_formula_stays_text(table, format):
    for name in ("=1+1", "'=2", "@x", "-2", 'a,"b"'):
        await table.player("character create", name=name, stats="aim 2, cool -3", weapons="Revolver, Revolver")
    await table.player("fight gear", weapon="=Big, Bad", stats="base Revolver, dice 4", loaded=2)
    await table.gm("damage", who="V", amount=3)
    await table.gm("fight end", confirm=True)
    data = await (await table.player("character export", format=format)).file()
    if format == "csv":
        cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
        assert "'=1+1" in cells
        assert [cell for cell in cells if cell.startswith(("=", "+", "@"))] == []
    mine = json.loads(await (await table.player("character export")).file())["characters"]
    assert await imported(table, data, f"characters.{format}", table.bystander) == mine


async def test_an_import_overwrites_only_when_told_to(table):
    file = ("sheets.csv", b"name,aim\nv,9\n")
    assert "already have a different V" in await table.player.refused("character import", file=file)
    await table.player("character import", file=file, replace=True)
    assert "aim 9" in await table.player("character show")


async def test_a_fight_is_restored_in_another_channel(begun):
    await begun.gm("effect", who="Jo", name="pinned", rounds=2, mod=-1)
    await begun.player("showdown shoot", target="Bandit 1", end=True)
    data = await (await begun.gm("fight export")).file()
    file = json.loads(data)
    assert (file["format"], file["system"], file["round"], file["turn"]) == (1, "showdown", 1, "Jo")
    assert "already has a fight" in await begun.gm.refused("fight import", file=("fight.json", data))
    begun.move_to("elsewhere")
    reply = await begun.bystander("fight import", file=("fight.json", data))
    assert reply.messages[0].ephemeral
    assert json.loads(await (await begun.bystander("fight export")).file()) == file
    await begun.other("showdown shoot", target="Bandit 1")


async def test_the_least_that_a_fight_file_needs(sit):
    table = await sit("red", start=False)
    v = {"name": "V", "stats": {"hp": 40, "sp_body": 11}, "conditions": ["suppressed"]}
    v["weapons"] = [{"name": "SMG", "loaded": 20, "spare": 90}]
    file = {"format": 1, "system": "red", "round": 0, "turn": None, "combatants": [v]}
    newer = ("fight.json", json.dumps(file | {"format": 2}).encode())
    assert "newer Firefight" in await table.gm.refused("fight import", file=newer)
    await table.gm("fight import", file=("fight.json", json.dumps(file).encode()))
    who = table["V"]
    assert (who.sheet.hp, who.sheet.sp_body, who.has("suppressed"), who.weapons[0].loaded) == (40, 11, True, 20)
