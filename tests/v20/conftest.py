import pytest

from tests.v20.cast import ANA, add


@pytest.fixture
async def table(sit):
    """Ana, a player's mortal with a pool of 6, and 10 yards off the Mark, a hidden mortal with nothing to soak with."""
    table = await sit("v20")
    await table.player("fight join", name="Ana", stats=ANA, weapons="Heavy Pistol, Large SMG, Bow, Thrown Weapon")
    await add(table, "Mark")
    return table
