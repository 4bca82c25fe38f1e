import asyncio
import zlib

import pytest

from cogs.red.game import GAME
from tests.process import Process
from tests.standin import CHANNELS, StandIn

GM, PLAYER = 1, 2
HERE = CHANNELS[0]


class Hosted(Process):
    """With a RED fight in which each shot moves one round from the magazine, so that actions can be counted."""

    async def type(self, command, user=GM, channel=HERE, **options):
        return await self.discord.ask(self.discord.slash(user, channel, command, **options))

    async def set_up(self, channel=HERE):
        await self.type("fight start", channel=channel, system="red")
        await self.type("fight join", PLAYER, channel, name="V", stats="dodge never", weapons="Heavy Pistol")
        await (await self.type("fight add", channel=channel, name="Dummy", stats="hp 900, sp 50")).wait(2)
        await self.type("fight gear", channel=channel, who="V", stats="magazine 900", loaded=900)

    def shot(self, channel=HERE, user=PLAYER):
        return self.discord.slash(user, channel, "red shoot", target="Dummy", as_="V")

    def fight(self, channel=HERE):
        ((snapshot,),) = self.sql(
            "SELECT snapshot FROM channels JOIN states ON channel = id AND depth = head WHERE id = ?", channel
        )
        return GAME.decoder.decode(zlib.decompress(snapshot))

    def fired(self, channel=HERE):
        return 900 - next(who for who in self.fight(channel).combatants if who.name == "V").weapons[0].loaded


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@pytest.fixture
async def idle(tmp_path):
    """Not yet started."""
    async with StandIn() as discord:
        process = Hosted(discord, tmp_path)
        yield process
        await process.kill()


@pytest.fixture
async def hosted(idle):
    await idle.start()
    await idle.set_up()
    return idle
