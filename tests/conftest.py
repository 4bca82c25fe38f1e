import logging
from contextlib import AsyncExitStack

import pytest

pytest.register_assert_rewrite("tests.table", "tests.wire")

from tests.table import open_table  # noqa: E402


@pytest.fixture(autouse=True)
def no_errors_are_logged(caplog, request):
    """discord.py only logs what goes wrong in a button or an autocomplete."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors or request.node.get_closest_marker("logs_errors"), caplog.text


@pytest.fixture
async def sit(tmp_path):
    """`await sit("red")` is a table with that game loaded and its fight started by `table.gm`."""
    async with AsyncExitStack() as stack:

        async def sit(*games, start=True):
            cogs = [game if "." in game else f"cogs.{game}.cog" for game in games]
            table = await stack.enter_async_context(open_table(tmp_path / "fights.db", *cogs))
            if start:
                await table.gm("fight start", system=next(iter(table.bot.games)))
            return table

        yield sit
