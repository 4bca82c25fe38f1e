"""Throughput over busy channels, and memory and start-up with many live fights."""

import asyncio
import re
import time
from pathlib import Path
from statistics import median

from benchmarks.pictures import GAMES
from benchmarks.rig import rig, tidy
from benchmarks.timing import header, row
from tests.standin import CHANNELS

BUSY, LIVE, SHOTS = 200, 2000, 2


async def _rate(channels, act):
    async def play(channel):
        answers.extend([await act(channel) for _ in range(SHOTS)])

    answers, began = [], time.perf_counter()
    await asyncio.gather(*map(play, channels))
    rate = len(answers) / (time.perf_counter() - began)
    assert sum(answer.failed for answer in answers) < len(answers) / 10  # A few guns jam.
    return rate


def _megabytes(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1000


def _memory(name, *processes):
    mine, bare = map(_megabytes, processes)
    row(name, f"{mine:.0f} MB", f"{bare:.0f} MB", f"{mine / bare:.2f}×")


async def _start(process, first_command):
    await process.kill()
    began = time.perf_counter()
    await process.start()
    await first_command()
    return time.perf_counter() - began


async def main():
    header("Measure", "Firefight", "Floor", "Ratio")
    async with rig() as (bot, floor):
        games = {}

        def attack(channel):
            game = games[channel]
            return bot.type(channel, f"{game.key} {next(iter(game.commands))}", as_="V", target="Foea 1")

        for number, game in enumerate(GAMES.values()):
            source, channels = CHANNELS[LIVE + number], CHANNELS[:LIVE][number :: len(GAMES)]
            await bot.set_up(source, game, 10)
            await bot.type(source, "fight away", who="Foea")  # Nobody is asked anything.
            games |= dict.fromkeys(channels, game)
            rates = []
            for _ in range(21):
                bot.sql("DELETE FROM log WHERE channel < ?", CHANNELS[LIVE])
                bot.copy(source, channels)
                await tidy(bot, floor)
                rates.append((await _rate(channels[:BUSY], attack), await _rate(channels[:BUSY], floor.ping)))
            mine, bare = map(median, zip(*rates, strict=True))
            row(
                f"{game.key}: attacks a second over {BUSY} busy channels",
                f"{mine:.0f}",
                f"{bare:.0f}",
                f"{mine / bare:.2f}×",
            )
        starts = []
        for _ in range(15):
            bot.sql("DELETE FROM facts WHERE name = 'crashes'")
            starts.append(
                (await _start(bot, lambda: bot.type(CHANNELS[0], "fight log")), await _start(floor, floor.ping))
            )
        mine, bare = map(median, zip(*starts, strict=True))
        row(f"Start to first answer, with {LIVE:,} fights", f"{mine:.2f} s", f"{bare:.2f} s", f"{mine / bare:.2f}×")
        for channel in CHANNELS[:LIVE]:
            await attack(channel)
            await floor.ping(channel)
        _memory("Memory, after an attack in each", bot, floor)
        for channel in CHANNELS[:LIVE]:
            if channel % 20 < len(GAMES):
                for command in ("odds", "map new", "fight next"):
                    await bot.type(channel, command)
        _memory("Memory, after odds and a map in a quarter of them", bot, floor)
