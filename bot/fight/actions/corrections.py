"""Changes from outside the attack rules: stats, gear, harm, healing and conditions."""

import re
from typing import Annotated, Any

from msgspec import structs

from bot.fight import characters, names, roster, sheets, turns
from bot.fight.action import Action
from bot.fight.model import MAX_CONDITIONS, AnyCombatant, AnyWeapon, Edge, Timer
from bot.fight.options import Ammo, Mod, Option, Rolled, Stats, Suggest, UserId, Whom
from bot.fight.report import listing, plural
from bot.fight.scene import AnyScene
from bot.fight.stats import read as read_stats
from bot.refusal import Refusal

Named = Annotated[str, Option("Names with commas, or a group", Suggest.OWN, many=True)]
Amount = Annotated[int, Option("How much", low=0, high=999)]


class Set(Action, frozen=True, kw_only=True):
    """Correct stats, or the initiative, name, side or owner."""

    who: Whom = None
    stats: Stats = ""
    owner: Annotated[UserId | None, Option("Hand them to this player")] = None

    def run(self, scene: AnyScene) -> None:
        typed = sheets.read_stats(scene.game, self.stats, "initiative", "name", "owner", "side")
        if self.owner:
            typed["owner"] = str(self.owner)
        if not typed:
            raise Refusal("Say what to change in stats, such as hp 20, initiative 15 or name Rook.")
        if "initiative" in typed or "side" in typed:
            scene.require_gm("change an initiative or a side")
        named = scene.own(self.who)
        if "name" in typed and len(named) > 1:
            raise Refusal("Only one combatant can take a name at a time.")
        scene.carries_figures(*named)
        scene.title(f"{turns.squad_name(named)} corrected")
        for who in named:
            self._set(scene, who, dict(typed))
        if scene.fight.round:
            turns.reorder(scene)

    def _set(self, scene: AnyScene, who: AnyCombatant, typed: dict[str, str]) -> None:
        if name := typed.pop("name", None):
            roster.require_free(scene, name := names.clean(name), besides=who)
            scene.change(f"{who.name} is now {name}")
            who.name, who.group = name, ""
        if side := typed.pop("side", None):
            who.side = roster.side_named(side)
            scene.change(f"{who.name} is on the side of {who.side}")
        if initiative := typed.pop("initiative", None):
            who.initiative = sheets.number("initiative", initiative, sheets.Between(-999, 999))
            who.waits_at = None
            scene.change(f"{who.name}: initiative {who.initiative}", who)
        owner = typed.pop("owner", None)
        before = structs.asdict(who.sheet) | who.extras
        sheets.apply(scene.game, who, typed)
        changes = [
            f"{name} {sheets.text_of(before.get(name, 'none'))} → {sheets.text_of(value)}"
            for name, value in (structs.asdict(who.sheet) | who.extras).items()
            if value != before.get(name)
        ]
        if typed:
            scene.change(f"{who.name}: {', '.join(changes) or 'no change'}", who)
        for remark in characters.kept(who, typed):
            scene.note(remark, who)
        if owner:
            who.owner, who.away = _user(owner), False
            scene.change(f"{who.name} is handed to {'another player' if who.owner else 'the GM'}")


def _user(text: str) -> int | None:
    if text.casefold() in ("none", "gm", "nobody"):
        return None
    found = re.fullmatch(r"<@!?([0-9]{1,19})>|([0-9]{15,19})", text)
    if not found or int(found[1] or found[2]) >= 1 << 63:
        raise Refusal("Pick the new player with the owner option, or write owner none for the GM.")
    return int(found[1] or found[2])


class Gear(Action, frozen=True, kw_only=True):
    """Give, ready, change or take a weapon."""

    who: Whom = None
    weapon: Annotated[str | None, Option("A weapon, or a name for a custom one", Suggest.GEAR)] = None
    loaded: Annotated[int | None, Option("Rounds in it", low=0, high=sheets.MAX_ROUNDS)] = None
    spare: Annotated[int | None, Option("Spare rounds", low=0, high=sheets.MAX_ROUNDS)] = None
    ammo: Ammo = None
    stats: Annotated[str, Option("Its own stats; base names a weapon to start from")] = ""
    remove: Annotated[bool, Option("Take it away")] = False

    uses_library = True

    def run(self, scene: AnyScene) -> None:
        game, named = scene.game, scene.own(self.who)
        typed = read_stats(self.stats, sheets.vocabulary(game, game.arms, "base"))
        changes = typed or self.ammo or self.loaded is not None or self.spare is not None
        if changes:
            scene.carries_figures(*named)
        for who in named:
            if self.remove:
                weapon = scene.weapon(who, self.weapon)
                who.weapons = [held for held in who.weapons if held is not weapon]
                scene.title(f"{who.name} no longer has the {weapon.name}")
                continue
            count = len(who.weapons)
            weapon = self._weapon(scene, who, dict(typed))
            sheets.load(game, weapon, self.loaded, self.spare, self.ammo)
            if len(who.weapons) > count:
                scene.title(f"{who.name} gets the {weapon.name}")
            else:
                scene.title(
                    f"{who.name}'s {weapon.name} is changed" if changes else f"{who.name} readies the {weapon.name}"
                )
            if not changes or len(who.weapons) > count:
                who.held = weapon.name
            if self.loaded is not None:
                weapon.fault = ""
            scene.change(scene.describe(weapon), who)
            if typed:
                scene.note(sheets.spell_out(weapon.stats), who)

    def _weapon(self, scene: AnyScene, who: AnyCombatant, typed: dict[str, str]) -> AnyWeapon:
        """The carried weapon that is meant, given first if it is new, with the typed stats."""
        game, armoury = scene.game, roster.catalogue(scene).armoury()
        base = names.pick(typed.pop("base"), armoury, "weapon") if "base" in typed else None
        carried = {weapon.name: weapon for weapon in who.weapons}
        name = self._name(scene, who, [*carried, *armoury], custom=bool(self.stats), based=base is not None)
        if weapon := carried.get(name):
            if self.stats:
                weapon.stats = sheets.weapon_stats(game, base or weapon.stats, typed)
                sheets.refit(game, weapon)
            return weapon
        start: Any = base or armoury.get(name) or armoury.get(name.rpartition(" ")[0]) or next(iter(armoury.values()))
        return sheets.give(who, game.issue(name, sheets.weapon_stats(game, start, typed) if typed else start))

    def _name(self, scene: AnyScene, who: AnyCombatant, known: list[str], custom: bool, based: bool) -> str:
        if not self.weapon:
            return scene.weapon(who, None).name
        text = names.unlabelled(self.weapon)
        exact = {names.key(name): name for name in reversed(known)}
        if names.key(text) in exact:
            return exact[names.key(text)]
        stem, _, number = text.rpartition(" ")
        if number.isdecimal() and names.key(stem) in exact:
            return names.clean(f"{exact[names.key(stem)]} {number}")
        begun = [name for name in dict.fromkeys(known) if names.key(name).startswith(names.key(text))]
        if based or (custom and not begun):
            return names.clean(text)
        carried = [weapon.name for weapon in who.weapons if weapon.name in begun]
        return names.choose(text, carried or known, "weapon")


def _damage_types(scene: AnyScene, actor: AnyCombatant | None) -> list[str]:
    return list(scene.game.damage_types)


class _Harm(Action, frozen=True, kw_only=True):
    who: Named
    amount: Amount
    type: Annotated[str | None, Option("The kind of damage", _damage_types)] = None
    rolled: Rolled = ""

    def _each(self, scene: AnyScene) -> tuple[list[AnyCombatant], str]:
        named = scene.own(self.who)
        scene.carries_figures(*named)
        return named, names.choose(self.type, scene.game.damage_types, "type of damage") if self.type else ""


class Damage(_Harm, frozen=True, kw_only=True):
    """Harm from elsewhere, through armour and the wound rules."""

    def run(self, scene: AnyScene) -> None:
        named, kind = self._each(scene)
        for who in named:
            harm = " ".join(filter(None, (str(self.amount), kind, "damage")))
            scene.title(f"{who.name} is hit for {harm}", who, public=f"{who.name} is hit")
            scene.game.harm(scene, who, self.amount, kind)


class Heal(_Harm, frozen=True, kw_only=True):
    """Heal someone."""

    def run(self, scene: AnyScene) -> None:
        named, kind = self._each(scene)
        for who in named:
            scene.title(f"{who.name} heals {self.amount} {kind}".strip(), who, public=f"{who.name} is healed")
            scene.game.heal(scene, who, self.amount, kind)


def _conditions(scene: AnyScene, actor: AnyCombatant | None) -> list[str]:
    return list(dict.fromkeys([*(c.name for c in (actor.conditions if actor else ())), *scene.game.conditions]))


class Effect(Action, frozen=True, kw_only=True):
    """Put on or take off a condition, timed or not."""

    who: Named
    name: Annotated[str, Option("The condition", _conditions)]
    rounds: Annotated[int | None, Option("How many of their turns it lasts", low=1, high=999)] = None
    mod: Mod = 0
    until: Annotated[Edge | None, Option("It ends at the start or the end (default) of a turn")] = None
    whose: Annotated[str | None, Option("Whose turn times it (default: theirs)", Suggest.ANYONE)] = None
    remove: Annotated[bool, Option("Take it off")] = False

    def run(self, scene: AnyScene) -> None:
        named = scene.own(self.who)
        borne = [condition.name for who in named for condition in who.conditions]
        if self.remove:
            name = names.choose(self.name, borne, "condition on them")
            scene.title(f"{listing([who.name for who in named if who.lose(name)])}: {name} ends")
            return
        name = names.clean(names.unlabelled(self.name))
        name = {names.key(known): known for known in (*borne, *scene.game.conditions)}.get(names.key(name), name)
        whose = scene.one(self.whose) if self.whose else None
        timed = self.rounds or self.until or whose
        edge, count = self.until or Edge.END, self.rounds or 1
        for who in named:
            who.gain(name, Timer((whose or who).id, edge, count) if timed else None, self.mod)
            if len(who.conditions) > MAX_CONDITIONS:
                raise Refusal(f"{who.name} can have at most {MAX_CONDITIONS} conditions.")
        scene.title(f"{turns.squad_name(named)}: {name}")
        if self.mod:
            scene.carries_figures(*named)
            scene.change(f"{self.mod:+} on their rolls", tuple(named))
        if timed:
            owner = f"{whose.name}'s" if whose else "their"
            turn = f"{owner} next turn" if count == 1 else f"the last of {owner} next {plural(count, 'turn')}"
            scene.change(f"Until the {edge} of {turn}")
