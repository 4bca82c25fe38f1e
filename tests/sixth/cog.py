from bot.commands.cog import extension
from tests.sixth.game import GAME

setup = extension(GAME)
