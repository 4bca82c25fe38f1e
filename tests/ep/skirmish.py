"""Eclipse Phase's cast in a fight without Discord."""

from cogs.ep.game import GAME
from tests.skirmish import BareFight


class Skirmish(BareFight):
    """Ava has Guns 70. Foe, 10 m away, dodges on 30, has no armour and takes a wound for each 100 damage."""

    def __init__(self, weapons="Medium Pistol", ava="", foe="", at=10):
        super().__init__(GAME, seed=1, secrecy="open")
        stats = "guns 70, athletics 50, interface 45, perceive 40, som 20, dur 500"
        self("fight add", name="Ava", stats=stats, weapons=weapons, side="players")
        self.add("Foe", at, foe)
        if ava:
            self("fight set", who="Ava", stats=ava)

    def add(self, name, at, stats="", **options):
        self("fight add", name=name, stats="fray 60, dur 500", weapons="Submachine Gun", at=str(at), **options)
        if stats:
            self("fight set", who=name, stats=stats)

    __call__ = BareFight.gm

    def action(self, command, /, **options):
        """The game's own commands are Ava's, and her attacks are at Foe."""
        fields = self.kind(command).__struct_fields__
        usual = {"as_": "Ava"} if "as_" in fields else {}
        if "distance" in fields:
            usual["target"] = "Foe"
        return super().action(command, **usual | options)

    def forecast(self, command, **options):
        return self.action(command, **options).forecast(self.scene(), self["Ava"], self["Foe"])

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
