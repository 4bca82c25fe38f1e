"""The rules without Discord, which is quick enough to give each table cell and each edge a fight of its own."""

import random
from dataclasses import replace

import msgspec
import pytest

from bot.dice.random import RandomFaces
from bot.fight.actions import SHARED
from bot.fight.context import Context
from bot.fight.model import Fight
from bot.fight.play import play
from bot.fight.scene import Scene
from bot.refusal import Refusal
from cogs.red.game import GAME

GM, PLAYER = 1, 2

SHOOTER = (
    "REF 7, DEX 6, BODY 6, WILL 6, MOVE 6, TECH 4, LUCK 5, Handgun 6, Autofire 5, Shoulder Arms 6, Heavy Weapons 5, "
    "Archery 4, Athletics 5, Melee 6, Evasion 4, First Aid 3"
)
"""40 HP. d10 + 13 with a handgun or a shoulder arm, + 12 on autofire, heavy weapons or melee, and + 11 to throw."""
WEAPONS = "Heavy Pistol, SMG, Shotgun, Assault Rifle, Bow, Grenade Launcher, Grenade, Heavy Melee, Very Heavy Pistol"
GANGER = {"name": "Ganger", "stats": "REF 6, Handgun 4, hp 40", "weapons": "Heavy Pistol, SMG", "at": "10"}


class Skirmish:
    """V, a player's, and a hidden Ganger 10 m away with 40 HP and no armour, before the first turn."""

    def __init__(self):
        self.context = Context(GAME, GM, RandomFaces(random.Random(0).randbytes))
        self.fight = Fight(id=1, system="red", gms=[GM], rules={"rolled": "anyone"})
        self.public = ""
        self.player("fight join", name="V", stats=SHOOTER, weapons=WEAPONS)
        self.gm("fight add", **GANGER)

    def _play(self, user, command, options):
        kind = SHARED.get(command) or GAME.commands[command]
        self.context = replace(self.context, user=user, serial=self.context.serial + 1)
        copy = GAME.decoder.decode(msgspec.msgpack.encode(self.fight))
        result = play(self.context, copy, msgspec.convert(options, kind))
        self.fight = result.fight
        self.public = "\n".join(line.read(everything=False) for line in result.report)
        return "\n".join(line.text for line in result.report)

    def gm(self, command, /, **options):
        """The report as the GM reads it. `public` is then what players read. RED's commands go without `red`."""
        return self._play(GM, command, options)

    def player(self, command, /, **options):
        return self._play(PLAYER, command, options)

    def refused(self, command, /, by=PLAYER, **options):
        with pytest.raises(Refusal) as refusal:
            self._play(by, command, options)
        return str(refusal.value)

    def attack(self, command, rolled, target="Ganger", **options):
        return self.player(command, target=target, rolled=rolled, **options)

    def set(self, who, stats):
        self.gm("fight set", who=who, stats=stats)

    def begin(self):
        """V's turn, with everyone else in the order of their entry."""
        for place, who in enumerate(self.fight.combatants):
            self.set(who.name, f"initiative {30 - place}")
        self.gm("fight next")

    def __getitem__(self, name):
        return {who.name: who for who in self.fight.combatants}[name]

    def hp(self, name="Ganger"):
        return self[name].sheet.hp

    def conditions(self, name="Ganger"):
        return [condition.name for condition in self[name].conditions]

    def weapon(self, name, who="V"):
        return {weapon.name: weapon for weapon in self[who].weapons}[name]

    @property
    def asked(self):
        return [self.fight.find(q.who).name for q in self.fight.pending.questions] if self.fight.pending else []

    def scene(self):
        return Scene(self.context, self.fight)
