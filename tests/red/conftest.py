import pytest

from tests.red.skirmish import GANGER, SHOOTER, WEAPONS, Skirmish


@pytest.fixture
def red():
    return Skirmish()


@pytest.fixture
async def table(sit):
    """The same two as in a `Skirmish`, on Discord."""
    table = await sit("red")
    await table.player("fight join", name="V", stats=SHOOTER, weapons=WEAPONS)
    await table.gm("fight add", **GANGER)
    return table
