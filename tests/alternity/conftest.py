import pytest

pytest.register_assert_rewrite("tests.alternity.cards")


class Range:
    """Kade is the player's, with DEX 12 and no skill. Foes have DEX 10, CON 20 and no armour, 10 m away."""

    def __init__(self, table):
        self._table = table

    def __getattr__(self, name):
        return getattr(self._table, name)

    def __getitem__(self, name):
        return self._table[name]

    async def kade(self, stats, weapons):
        await self.player("fight join", name="Kade", stats=f"DEX 12, {stats}", weapons=weapons)

    async def foes(self, count=1, stats="", name="Foe", **options):
        options |= {"count": count} if count > 1 else {}
        await self.gm("fight add", name=name, stats=f"CON 20, {stats}", **options)

    async def act(self, command, **options):
        """The GM acts for Kade, to enter the dice."""
        return await self.gm(f"alternity {command}", **{"as_": "Kade", **options})

    async def miss(self, command="shoot", **options):
        """A Critical Failure, which shows the situation dice and hurts nobody."""
        return await self.act(command, **{"target": "Foe", "rolled": "20", **options})

    async def set(self, stats, who="Kade"):
        return await self.gm("fight set", who=who, stats=stats)


@pytest.fixture
async def table(sit):
    table = Range(await sit("alternity"))
    await table.gm("fight rule", name="secrecy", value="open")
    return table
