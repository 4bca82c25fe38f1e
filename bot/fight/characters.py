"""Making characters, resting them, and carrying what a fight did back to the saved sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import structs

from bot.fight import names, sheets
from bot.fight.game import AnyGame, Template
from bot.fight.library import Library, Saved, Shelf
from bot.fight.model import AnyCharacter, AnyCombatant, AnyFight, AnyWeapon, Carry, Character, Condition
from bot.fight.report import listing


def encode(who: AnyCharacter) -> str:
    """The JSON of a character, or of the part of a combatant that is one."""
    own = Character(**{name: getattr(who, name) for name in Character.__struct_fields__})
    return msgspec.json.encode(own).decode()


def decode(game: AnyGame, body: str) -> AnyCharacter:
    return msgspec.json.decode(body, type=game.character_type)


@dataclass
class Catalogue:
    """The templates and weapons that one user can name: the game's, then the server's own."""

    game: AnyGame
    library: Library
    user: int
    staff: bool

    def templates(self) -> dict[str, Template | Saved]:
        return {
            **self.game.templates,
            **self.library.shelf(self.game.key, self.user, self.staff, Shelf.TEMPLATE),
        }

    def armoury(self) -> Mapping[str, Any]:
        own = self.library.shelf(self.game.key, self.user, self.staff, Shelf.WEAPON)
        decoded = {name: msgspec.json.decode(item.body, type=self.game.arms) for name, item in own.items()}
        return {**self.game.weapons, **decoded}


@dataclass
class Made:
    character: AnyCharacter
    remarks: list[str] = field(default_factory=list)
    """What was left out, and what was kept for `check`."""


def make(catalogue: Catalogue, name: str, template: str | None, typed: dict[str, str], weapons: str, npc: bool) -> Made:
    game = catalogue.game
    who = sheets.blank(game, name)
    typed, start = game.expand(sheets.with_maximums(game, typed)), {}
    found = names.pick(template, catalogue.templates(), "template") if template else None
    if isinstance(found, Template):
        start = game.expand(sheets.read_stats(game, found.stats))
        weapons = weapons or found.weapons
    elif found:
        model = decode(game, found.body)
        start = {name: sheets.text_of(value) for name, value in (structs.asdict(model.sheet) | model.extras).items()}
        who.weapons = [] if weapons else model.weapons
    for stat in typed:
        start.pop(f"max_{stat}", None)
        start.pop(stat.removeprefix("max_"), None)
    given = sheets.apply(game, who, start | typed, new=True)
    game.enlist(who.sheet, given if npc else given & typed.keys(), npc)
    sheets.arm(game, who, weapons, catalogue.armoury())
    made = Made(who, kept(who, typed))
    ordinary = structs.asdict(game.sheet())
    left_out = [
        f"{name} {sheets.text_of(value)}"
        for name, value in structs.asdict(who.sheet).items()
        if name not in given and name not in game.wear and not name.startswith("max_") and "" != value == ordinary[name]
    ]
    if left_out and not found:
        made.remarks.append(f"Left out, so an ordinary person's: {', '.join(left_out)}.")
    return made


def kept(who: AnyCharacter, typed: Mapping[str, str]) -> list[str]:
    extras = [f"{name} {value}" for name, value in who.extras.items() if name in typed]
    return [f"No attack uses {listing(extras, most=30)}: kept for check."] if extras else []


def edit(
    catalogue: Catalogue, who: AnyCharacter, typed: dict[str, str], weapons: str, keeps: bool = False
) -> list[str]:
    """Change stats and, if any are listed, carry these weapons: in place of the others, unless it `keeps` them."""
    sheets.apply(catalogue.game, who, typed)
    if weapons:
        carried = {weapon.name: weapon for weapon in who.weapons}
        armoury = {name: weapon.stats for name, weapon in carried.items()} | dict(catalogue.armoury())
        who.weapons = []
        sheets.arm(catalogue.game, who, weapons, armoury)
        who.weapons = [carried.pop(weapon.name, weapon) for weapon in who.weapons]
        for weapon in carried.values() if keeps else ():
            sheets.give(who, weapon)
    return kept(who, typed)


def rest(game: AnyGame, who: AnyCharacter) -> None:
    """Heal, repair and resupply. Nobody ends with fewer rounds than they had."""
    game.rest(who.sheet)
    who.conditions = []
    for weapon in who.weapons:
        fresh = game.issue(weapon.name, weapon.stats)
        weapon.loaded, weapon.fault = max(weapon.loaded, fresh.loaded), ""
        if weapon.spare is not None:
            weapon.spare = max(weapon.spare, 3 * fresh.loaded if fresh.spare is None else fresh.spare)


def carry_out(game: AnyGame, fight: AnyFight, who: AnyCombatant) -> None:
    """Note how a saved character leaves the fight.

    Any GM can enter an absent player's character, so unless its owner took part only wear leaves with it.
    """
    if who.link is None:
        return
    left = decode(game, encode(who))
    left.conditions = [Condition(c.name, c.mod) for c in who.conditions if c.name in game.lasting]
    if who.link.owner not in fight.present:
        entered = decode(game, who.link.entered)
        left.sheet = structs.replace(entered.sheet, **{name: getattr(left.sheet, name) for name in game.wear})
        used = {weapon.name: weapon for weapon in left.weapons}
        left.weapons = [structs.replace(used.get(w.name, w), stats=w.stats) for w in entered.weapons]
        for weapon in left.weapons:
            sheets.refit(game, weapon)
        left.extras = entered.extras
    fight.carried.append(Carry(who.link, encode(left)))


def transfers(before: AnyFight | None, after: AnyFight) -> list[tuple[str, str, str]]:
    """What going from one state to the other does to saved characters: each one's id, from what and to what."""
    if before is None or before.id != after.id:
        return []
    undone = [(c.link.id, c.left, c.link.entered) for c in reversed(before.carried[len(after.carried) :])]
    return undone + [(c.link.id, c.link.entered, c.left) for c in after.carried[len(before.carried) :]]


def merge(game: AnyGame, saved_body: str, old_body: str, new_body: str) -> str:
    """Make the change from old to new on the saved sheet, which another fight or an edit may have changed too."""
    saved, old, new = (decode(game, body) for body in (saved_body, old_body, new_body))
    worn = []
    for name, (_, bounds) in sheets.fields(game.sheet).items():
        now, was, becomes = (getattr(who.sheet, name) for who in (saved, old, new))
        if was != becomes:
            if now != was and name in game.wear and type(now) is int:
                becomes = int(max(bounds.low, min(bounds.high, now + becomes - was)))
                worn.append(name)
            setattr(saved.sheet, name, becomes)
    for name in worn:
        setattr(saved.sheet, name, min(getattr(saved.sheet, name), getattr(saved.sheet, f"max_{name}", 1 << 30)))
    saved.extras = _merged(saved.extras, old.extras, new.extras)
    saved.conditions = list(_merged(*({c.name: c for c in who.conditions} for who in (saved, old, new))).values())
    now_held, was_held, held = ({weapon.name: weapon for weapon in who.weapons} for who in (saved, old, new))
    for name in now_held.keys() & was_held.keys() & held.keys():
        if now_held[name] != was_held[name]:
            held[name] = _merged_weapon(game, now_held[name], was_held[name], held[name])
    saved.weapons = list(_merged(now_held, was_held, held).values())
    return encode(saved)


def _merged(saved: dict[str, Any], old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    changed = {name: value for name, value in new.items() if name not in old or old[name] != value}
    return {name: value for name, value in (saved | changed).items() if name in new or name not in old}


def _merged_weapon(game: AnyGame, saved: AnyWeapon, old: AnyWeapon, new: AnyWeapon) -> AnyWeapon:
    """The rounds that each fight spent are both gone."""
    if old == new:
        return saved
    loaded = saved.loaded + new.loaded - old.loaded
    merged = structs.replace(new, loaded=max(0, min(loaded, game.capacity(new.stats))))
    if saved.spare is not None and old.spare is not None and new.spare is not None:
        merged.spare = max(0, saved.spare + new.spare - old.spare + loaded - merged.loaded)
    return merged
