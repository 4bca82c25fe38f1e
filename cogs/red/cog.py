"""The slash commands of /red."""

from bot.commands.cog import extension
from cogs.red.game import GAME

setup = extension(GAME)
