"""The slash commands of /ep."""

from bot.commands.cog import extension
from cogs.ep.game import GAME

setup = extension(GAME)
