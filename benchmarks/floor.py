"""The floor: a bare discord.py bot that answers each command after one `synchronous=FULL` SQLite write."""

import asyncio
import os

import aiosqlite
import discord
import yarl
from discord.gateway import DiscordWebSocket


async def main():
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)
    async with aiosqlite.connect("floor.db", isolation_level=None) as database, client:
        await database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS pings (channel)"
        )

        @tree.command()
        async def ping(interaction: discord.Interaction):
            await database.execute_fetchall("INSERT INTO pings VALUES (?)", (interaction.channel_id,))
            await interaction.response.send_message("Pong")

        await client.start(os.environ["DISCORD_TOKEN"])


asyncio.run(main())
