"""Every command, button, autocomplete and import, from the gateway's event to Discord's receipt of the answer.

Each is undone after it is timed, so that the fight stays the same. Attacks take turns with the floor's command.
`BENCH_ALL=1` prints every door, and `BENCH_GAMES=red,ep` picks games.
"""

import asyncio
import gc
import os
import zlib
from collections import defaultdict
from operator import truediv
from statistics import median

from benchmarks.pictures import GAMES
from benchmarks.rig import GM, PLAYER, rig
from benchmarks.timing import header, ms, p99, row
from bot.client import Firefight
from bot.fight.files import encoding, fight_files
from tests.every_game.conftest import gunman
from tests.every_game.test_authority import filler
from tests.standin import CHANNELS, Member
from tests.walk import leaves

FOE, SPARE = "Foea 1", CHANNELS[-1]
OLD = 5000
DRAWN = ("odds", "map")
DEFERRALS = (5, 6)
ENDS = {"stand": "prone", "extinguish": "burning", "pickup": "disarmed"}


class Doors:
    """Each door is a name and a coroutine that goes through it and returns the exchange to time."""

    def __init__(self, bot, game, channel, card, commands):
        self.bot, self.game, self.channel, self.card, self.commands = bot, game, channel, card, commands
        self.depth = bot.depth(channel)
        self.shoot = f"{game.key} {next(iter(game.commands))}"

    def typed(self, command, user=GM, first=None, channel=None, **options):
        async def door():
            if first:
                await first()
            return await self.bot.type(channel or self.channel, command, user, **options)

        return door

    def pressed(self, label, *values, user=PLAYER, on=None, **fields):
        async def door():
            discord = self.bot.discord
            exchange = await discord.ask(discord.click(user, await on() if on else self.card, label, *values))
            return await discord.ask(discord.submit(user, exchange, **fields)) if fields else exchange

        return door

    async def attack(self):
        exchange = await self.bot.type(self.channel, self.shoot, PLAYER, target=FOE)
        while "GM: cancel" in str(exchange.parts):
            exchange = await self.bot.type(self.channel, "fight answer", choice="default")
        return exchange

    async def put_back(self):
        for channel, depth in ((self.channel, self.depth), (SPARE, 0)):
            if steps := self.bot.depth(channel) - depth:
                assert not (await self.bot.type(channel, "fight undo", steps=steps)).failed

    def shared(self):
        typed, game, template = self.typed, self.game, gunman(self.game)
        gone = typed("fight remove", who="Ally 3")
        yield "attack", typed(self.shoot, PLAYER, target=FOE)
        yield "attack by a group", typed(self.shoot, as_="Foea", target="Ally")
        yield "fight start", typed("fight start", channel=SPARE, system=game.key)
        yield "fight start load", typed("fight start", channel=SPARE, system=game.key, load=f"All{self.channel}")
        yield "fight join", typed("fight join", 3, gone, name="Jo", template=template)
        yield "fight add", typed("fight add", first=gone, name="Late", template=template)
        yield "fight undo", typed("fight undo", first=self.attack)
        yield "fight redo", typed("fight redo", first=typed("fight undo", first=self.attack))
        yield "fight fix", typed("fight fix", first=self.attack, mod=1)
        yield "fight gm", self._seat()
        yield "map show", typed("map show", first=typed("map new"))
        yield "map clear", typed("map clear", first=typed("map new"))
        yield "map turn card", typed("fight next", first=typed("map new"))
        new = {"name": "New", "system": game.key, "template": template}
        yield "character create", typed("character create", 4, typed("character delete", 4, confirm=True), **new)
        yield "character delete", typed("character delete", 4, typed("character create", 4, **new), confirm=True)
        for command, options in {
            "fight next": {}, "fight status": {}, "fight log": {}, "fight export": {}, "fight delay": {},
            "fight set": {"who": FOE, "stats": "zeal 3"}, "fight gear": {"who": FOE, "loaded": 0},
            "fight rule": {"name": "turns", "value": "loose"}, "fight save": {"name": "Again"},
            "fight away": {"who": "Ally 1"}, "fight remove": {"who": FOE}, "fight end": {"confirm": True},
            "move": {"to": "closer"}, "cover": {"grade": game.cover_grades[0]}, "damage": {"who": FOE, "amount": 3},
            "heal": {"who": FOE, "amount": 3}, "effect": {"who": FOE, "name": "pinned", "rounds": 2}, "map new": {},
            "odds": {"target": FOE}, "roll": {"dice": "4d6kh3"}, "help": {}, "config show": {},
            "config system": {"system": game.key, "scope": "channel"}, "config gm-role": {},
            "config rule": {"name": "rolled", "value": "gm"},
        }.items():  # fmt: skip
            yield command, typed(command, **options)
        own = {"name": "V", "system": game.key}
        for command, options in {
            "show": own,
            "rest": own,
            "edit": own | {"stats": "zeal 2"},
            "list": {},
            "export": {},
        }.items():
            yield f"character {command}", typed(f"character {command}", PLAYER, **options)

    async def of_the_game(self):
        """Each with a weapon, and at a range, that the rules allow it."""
        for command, options in self.commands.items():
            if command.startswith(self.game.key) and (condition := ENDS.get(command.split()[1])):
                yield command, self.typed(command, first=self.typed("effect", who="V", name=condition))
            elif command.startswith(self.game.key):
                names = {option["name"] for option in options}
                given = {o["name"]: FOE if o["name"] == "target" else filler(o) for o in options if o["required"]}
                given |= {"stat": "5"} if "stat" in given else {}
                ranges = [{}, {"distance": 1.0}] if "distance" in names else [{}]
                rounds = {"loaded": 0} if command.endswith("reload") else {}
                for weapon, where in [(weapon, where) for where in ranges for weapon in self.game.weapons]:
                    door = self.typed(
                        command, first=self.typed("fight gear", who="V", weapon=weapon, **rounds), **given, **where
                    )
                    failed = (await door()).failed
                    await self.put_back()
                    if not failed:
                        break
                yield command, door

    def controls(self):
        pressed, attack = self.pressed, self.attack
        yield "Attack menu", pressed("Attack", self.card.control("Attack")["options"][0]["value"])
        yield "Attack form", pressed("Attack", "form:")
        yield "More menu", pressed("More", self.card.control("More")["options"][0]["value"])
        yield "Move form", pressed("Move", to="closer 2")
        yield "Cover form", pressed("Cover", grade=self.game.cover_grades[0])
        yield "End turn", pressed("End turn")
        yield "Reload", pressed("Reload", on=self._emptied)
        for label in ("Again", "Details", "Undo"):
            yield label, pressed(label, user=GM, on=attack)
        yield "Fix form", pressed("Fix", user=GM, on=attack, target=FOE, mod="1")

    def _seat(self):
        async def door():
            await self.bot.type(self.channel, "fight gm", user_=Member(9))
            return await self.bot.type(self.channel, "fight gm", user_=Member(9), remove=True)

        return door

    async def _emptied(self):
        await self.bot.type(self.channel, "fight gear", who="V", loaded=0)
        return self.card

    def autocompletes(self):
        seen = set()
        for command, options in self.commands.items():
            for option in options:
                own = command.split()[0] not in GAMES or command.startswith(self.game.key)
                key = (option["name"], option["description"], command if option["name"] == "target" else "")
                if own and option.get("autocomplete") and key not in seen:
                    seen.add(key)
                    asked = {"focused": option["name"], option["name"]: ""}
                    yield f"autocomplete {command} {option['name']}", self.typed(command, PLAYER, **asked)

    def imports(self, fight_file):
        game = self.game
        yield "import of the fight", self.typed("fight import", channel=SPARE, file=("fight.json", fight_file))
        for count in (5, 200):
            rows = "".join(f"Hero {n},{game.key},{next(iter(game.weapons))},{n % 5}\n" for n in range(count))
            file = ("sheets.csv", f"name,system,weapons,zeal\n{rows}".encode())
            user = 1000 + list(GAMES).index(game.key)
            yield f"import of {count} sheets", self.typed("character import", user, file=file, replace=True)

    async def every(self):
        await self.bot.type(self.channel, "fight save", name=f"All{self.channel}")
        ((snapshot,),) = self.bot.sql(
            "SELECT snapshot FROM states WHERE (channel, depth) = (?, ?)", self.channel, self.depth
        )
        file = encoding.dump(fight_files.fight_file(self.game, self.game.decoder.decode(zlib.decompress(snapshot))))
        of_the_game = [door async for door in self.of_the_game()]
        return dict([*self.shared(), *of_the_game, *self.controls(), *self.autocompletes(), *self.imports(file)])

    def serial(self):
        return self.bot.sql("SELECT serial FROM channels WHERE id = ?", self.channel)[0][0]

    async def age(self):
        """Attacks and their undoing fill the log, and then moves fill the undo stack."""
        while self.serial() < OLD - 100:
            for _ in range(20):
                await self.attack()
                await self.bot.type(self.channel, "fight undo")
            await self.put_back()
        for step in range(100):
            await self.bot.type(self.channel, "move", who="Ally 1", to=str(1 - step % 2))
        self.depth = self.bot.depth(self.channel)


async def _tidy(*processes):
    """Between doors, so that no timing includes this process collecting its garbage."""
    await asyncio.sleep(0.05)
    for process in processes:
        process.discord.forget()
    gc.collect()


async def _time(bot, floor, game, size, commands, channels):
    """By age and door, the samples of each; the floor's; and the doors that the rules refuse in this fight."""
    tables = {}
    for age in ("new", "old"):
        channel = next(channels)
        table = Doors(bot, game, channel, await bot.set_up(channel, game, size), commands)
        if age == "old":
            await table.age()
        tables[age] = table, await table.every()
    samples, floors, refused = defaultdict(list), [], set()
    ages = {table.channel: table.serial() for table, _ in tables.values()}
    for name in tables["new"][1]:
        await _tidy(bot, floor)
        for table, doors in tables.values():
            await doors[name]()
            await table.put_back()
            bot.sql("DELETE FROM log WHERE channel = ? AND serial > ?", table.channel, ages[table.channel])
        for turn in range(100 if name == "attack" or (size == 100 and not name.startswith(("import", *DRAWN))) else 15):
            for age, (table, doors) in tables.items():
                if age == "new" or turn < 15 or name == "attack":
                    exchange = await doors[name]()
                    samples[age, name].append(exchange.seconds)
                    refused |= {name} if exchange.failed else set()
                    assert exchange.requests[0]["type"] not in DEFERRALS, f"{name} took a second request"
                    await table.put_back()
            if name == "attack":
                floors.append((await floor.ping()).seconds)
    return samples, median(floors), refused


def _worst(samples, measure, wanted):
    figure, name = max(
        (measure(taken), name) for (age, name), taken in samples.items() if age == "new" and wanted(name)
    )
    return f"{ms(figure)} ({name.removeprefix('autocomplete ')})"


def _report(key, size, samples, floor, refused):
    typical = {door: median(taken) for door, taken in samples.items()}
    names = [name for age, name in typical if age == "new"]
    aged = {name: median(map(truediv, samples["old", name], samples["new", name])) for name in names}
    worst = max(aged, key=aged.get)
    attack = typical["new", "attack"]
    row(
        key, size, f"{len(names)} ({len(refused)})", ms(floor), f"{ms(attack)}, {attack / floor:.2f}×",
        _worst(samples, p99, lambda name: not name.startswith(("autocomplete", "import", *DRAWN))),
        _worst(samples, p99, lambda name: name.startswith("autocomplete")),
        _worst(samples, median, lambda name: name.startswith("import")),
        f"{aged['attack']:.2f}×", f"{aged[worst]:.2f}× ({worst})",
    )  # fmt: skip
    for name in sorted(names, key=lambda name: -typical["new", name]) if os.environ.get("BENCH_ALL") else ():
        times = (typical["new", name], p99(samples["new", name]), typical["old", name])
        print(f"    {name}{' (refused)' * (name in refused)}: median, p99, old median", *map(ms, times))


async def main():
    described = Firefight(None)
    await described.load_commands()
    commands, channels = dict(leaves(described)), iter(CHANNELS)
    header(
        "Game", "Size", "Doors (refused)", "Floor", "Attack", "Slowest command, p99", "Slowest autocomplete, p99",
        "Slowest import", "Old ÷ new: attack", "Old ÷ new: worst door",
    )  # fmt: skip
    gc.disable()
    async with rig() as (bot, floor):
        for key in os.environ.get("BENCH_GAMES", ",".join(GAMES)).split(","):
            for size in (10, 100):
                _report(key, size, *await _time(bot, floor, GAMES[key], size, commands, channels))
        assert "ERROR" not in bot.log, bot.log
    gc.enable()
