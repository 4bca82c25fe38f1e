"""A fight without Discord, for the many cases of one rule. Actions take the path that commands do."""

import random

import msgspec

from bot.dice.random import RandomFaces
from bot.fight.actions import SHARED
from bot.fight.context import Context
from bot.fight.model import Fight
from bot.fight.play import play
from bot.fight.scene import Scene
from cogs.ep.game import GAME

GM = 1


class Skirmish:
    """Ava has Guns 70. Foe, 10 m away, dodges on 30, has no armour and takes a wound for each 100 damage."""

    def __init__(self, weapons="Medium Pistol", ava="", foe="", at=10):
        self.fight = Fight(id=1, system="ep", gms=[GM], rules={"secrecy": "open"})
        self.context = Context(GAME, GM, RandomFaces(random.Random(1).randbytes))
        stats = "guns 70, athletics 50, interface 45, perceive 40, som 20, dur 500"
        self("fight add", name="Ava", stats=stats, weapons=weapons, side="players")
        self.add("Foe", at, foe)
        if ava:
            self("fight set", who="Ava", stats=ava)

    def add(self, name, at, stats="", **options):
        self("fight add", name=name, stats="fray 60, dur 500", weapons="Submachine Gun", at=str(at), **options)
        if stats:
            self("fight set", who=name, stats=stats)

    def __call__(self, command, **options):
        """The report's text. The game's own commands are Ava's, and her attacks are at Foe."""
        action = self.action(command, **options)
        self.context.serial += 1
        result = play(self.context, GAME.decoder.decode(msgspec.msgpack.encode(self.fight)), action)
        self.fight = result.fight
        return "\n".join(line.text for line in result.report)

    def action(self, command, **options):
        kind = SHARED.get(command) or GAME.commands[command]
        usual = {"as_": "Ava"} if "as_" in kind.__struct_fields__ else {}
        if "distance" in kind.__struct_fields__:
            usual["target"] = "Foe"
        return msgspec.convert(usual | options, kind)

    def __getitem__(self, name):
        return {who.name: who for who in self.fight.combatants}[name]

    def forecast(self, command, **options):
        return self.action(command, **options).forecast(Scene(self.context, self.fight), self["Ava"], self["Foe"])

    def needs(self, command="shoot", **options):
        """The attack's target number."""
        return self.forecast(command, **options).hit[1].attack.target

    def deals(self, command, rolled, **options):
        """The damage that Foe takes. Every entered face must be used."""
        before = self["Foe"].sheet.damage
        self(command, rolled=rolled, **options)
        return self["Foe"].sheet.damage - before

    def conditions(self, name="Foe"):
        return {condition.name for condition in self[name].conditions}

    def hurt(self):
        return {who.name: who.sheet.damage for who in self.fight.combatants if who.sheet.damage}

    def begin(self):
        """Start the turns, with Ava first."""
        self("fight set", who="Ava", stats="initiative 99")
        self("fight next")
        return self

    def on_map(self, ava, foe, **others):
        self("map new", width=52, height=52)
        self("move", who="Ava", to=ava)
        self("move", who="Foe", to=foe)
        for name, square in others.items():
            self.add(name, square)
        return self
