"""The slash commands of /alternity."""

from bot.commands.cog import extension
from cogs.alternity.game import GAME

setup = extension(GAME)
