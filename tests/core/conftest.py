"""The shared commands are tested on the tiny sixth game, whose rules fit in a line."""

import pytest


@pytest.fixture
async def empty(sit):
    """A channel with no fight."""
    return await sit("tests.sixth.cog", start=False)


@pytest.fixture
async def table(empty):
    """V is the player's and Jo the other's, 10 paces from Bandit 1 to 3."""
    await empty.gm("fight start")
    await empty.player("fight join", name="V", stats="aim 3, hp 20", weapons="Revolver, Derringer")
    await empty.other("fight join", name="Jo", stats="aim 2, hp 12", weapons="Revolver")
    await empty.gm("fight add", template="Bandit", count=3)
    return empty


@pytest.fixture
async def begun(table):
    """The order is V, Jo, the Bandits, and `table.last` is V's turn card."""
    await table.gm("fight next", rolled="20 15 10")
    return table
