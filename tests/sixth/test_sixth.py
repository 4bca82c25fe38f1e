import cogs
from tests.process import ROOT


async def test_a_new_folder_under_cogs_is_a_whole_game(sit, monkeypatch, tmp_path):
    (tmp_path / "sixth").symlink_to(ROOT / "tests" / "sixth")
    monkeypatch.setattr(cogs, "__path__", [*cogs.__path__, str(tmp_path)])
    table = await sit(start=False)
    assert len(table.bot.games) == 6
    await table.gm("fight start", system="showdown")
    await table.player("fight join", name="Kid", stats="aim 3", weapons="Revolver")
    await table.gm("fight add", template="Bandit")
    assert "67% to hit · 2.3 damage" in await table.player("odds")
    await table.gm("showdown shoot", as_="Kid", target="Bandit", rolled="3 5")
    assert table["Bandit"].sheet.hp == 8 - 5
