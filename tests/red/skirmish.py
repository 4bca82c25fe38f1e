"""RED's cast in a fight without Discord."""

import pytest

from bot.refusal import Refusal
from cogs.red.game import GAME
from tests.skirmish import PLAYER, BareFight

SHOOTER = (
    "REF 7, DEX 6, BODY 6, WILL 6, MOVE 6, TECH 4, LUCK 5, Handgun 6, Autofire 5, Shoulder Arms 6, Heavy Weapons 5, "
    "Archery 4, Athletics 5, Melee 6, Evasion 4, First Aid 3"
)
"""40 HP. d10 + 13 with a handgun or a shoulder arm, + 12 on autofire, heavy weapons or melee, and + 11 to throw."""
WEAPONS = "Heavy Pistol, SMG, Shotgun, Assault Rifle, Bow, Grenade Launcher, Grenade, Heavy Melee, Very Heavy Pistol"
GANGER = {"name": "Ganger", "stats": "REF 6, Handgun 4, hp 40", "weapons": "Heavy Pistol, SMG", "at": "10"}


class Skirmish(BareFight):
    """V, a player's, and a hidden Ganger 10 m away with 40 HP and no armour, before the first turn."""

    def __init__(self):
        super().__init__(GAME, rolled="anyone")
        self.player("fight join", name="V", stats=SHOOTER, weapons=WEAPONS)
        self.gm("fight add", **GANGER)

    def player(self, command, /, **options):
        return self.play(self.action(command, **options), PLAYER)

    def refused(self, command, /, by=PLAYER, **options):
        with pytest.raises(Refusal) as refusal:
            self.play(self.action(command, **options), by)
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

    def hp(self, name="Ganger"):
        return self[name].sheet.hp

    def conditions(self, name="Ganger"):
        return [condition.name for condition in self[name].conditions]

    def weapon(self, name, who="V"):
        return {weapon.name: weapon for weapon in self[who].weapons}[name]

    @property
    def asked(self):
        return [self.fight.find(q.who).name for q in self.fight.pending.questions] if self.fight.pending else []
