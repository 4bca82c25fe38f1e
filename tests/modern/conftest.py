import pytest


@pytest.fixture
async def table(sit):
    """Falke attacks at +5 with +3 damage. Three militants (AC 14, +2 to hit) stand 30 ft away."""
    table = await sit("modern")
    await table.player(
        "fight join",
        name="Falke",
        stats="DEX 16, WIS 14, AC 15, HP 40",
        weapons="Carbine, Pistol, PDW, SMG, Machine Gun, Bolt Rifle",
    )
    await table.gm("fight add", name="Militant", count=3, stats="ac 14, hp 100", weapons="Carbine, Pistol")
    return table


@pytest.fixture
async def squad(table):
    """With Mara, a second player's character, beside Falke."""
    await table.other("fight join", name="Mara", stats="DEX 12, WIS 16, AC 12, HP 20", weapons="Pistol")
    return table
