import pytest


@pytest.fixture
async def table(sit):
    """Ava, the player's, with Foe 10 m away. Foe dodges on 30, and shrugs off most hits."""
    table = await sit("ep")
    await table.player(
        "fight join",
        name="Ava",
        stats="guns 70, fray 60, athletics 50, interface 45, perceive 40, som 20, dur 40, armor Light Vest",
        weapons="Medium Pistol",
    )
    await table.gm("fight add", name="Foe", stats="guns 50, fray 60, dur 500", weapons="Submachine Gun", at="10")
    return table
