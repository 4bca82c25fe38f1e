"""The slash commands of /v20."""

from bot.commands.cog import extension
from cogs.v20.game import GAME

setup = extension(GAME)
