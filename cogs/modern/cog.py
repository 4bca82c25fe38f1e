"""The slash commands of /modern."""

from bot.commands.cog import extension
from cogs.modern.game import GAME

setup = extension(GAME)
