"""Looking at a fight without changing it: its status, its map and the odds."""

import asyncio
from dataclasses import replace
from typing import Annotated

from bot.cards import odds, questions, results, tracker, turn
from bot.cards.parts import Card, Colour, box, control_id, paged, text
from bot.cards.pictures import battle_map
from bot.commands import showing
from bot.commands.call import Call, Channel, Reply, Request
from bot.fight import menus, practice
from bot.fight.geometry import distance
from bot.fight.model import AnyCombatant
from bot.fight.options import As, Distance, Mod, Option, Situation, Suggest, System, WeaponName
from bot.fight.scene import AnyScene
from bot.refusal import Refusal


class Status(Request, frozen=True, kw_only=True):
    """The tracker and the turn's controls, or one sheet."""

    who: Annotated[str | None, Option("Whose sheet", Suggest.ANYONE)] = None

    async def answer(self, call: Call) -> Reply:
        channel = await call.read()
        scene = channel.scene()
        return [_sheet(scene, scene.targets(self.who)[0], 0) if self.who else await _status(channel, 0)]


def _sheet(scene: AnyScene, who: AnyCombatant, page: int) -> Card:
    return paged(tracker.combatant(scene, who, scene.is_gm), page, control_id("sheet", who.id))


async def _status(channel: Channel, page: int) -> Card:
    call, scene, state = channel.call, channel.scene(), channel.loaded.state
    fight = scene.fight
    assert state
    missed = await showing.missed(channel)
    gms = f"-# GM: {' '.join(f'<@{gm}>' for gm in fight.gms) or 'nobody'}"
    lines = [f"### {tracker.heading(scene)}", gms, *tracker.lines(scene, scene.is_gm)]
    if fight.pending:
        waiting = questions.card(scene, fight.pending, state.serial, call.user, everything=scene.is_gm)
    else:
        waiting = await showing.prompt(channel, fight, state.serial, announce=False)
    room = 3800 - (questions.MOST if fight.pending else turn.MOST_UNANNOUNCED)
    if missed.parts:
        room -= results.MOST_MISSED
    card = missed.extend(paged(lines, page, "status", room)).extend(waiting)
    card.private, card.pings = True, []
    return card


async def status_page(call: Call, page: str) -> Reply:
    card = await _status(await call.read(), int(page))
    card.replaces = True
    return [card]


async def sheet_page(call: Call, who: str, page: str) -> Reply:
    scene = (await call.read()).scene()
    card = _sheet(scene, scene.get(int(who)), int(page))
    card.replaces = True
    return [card]


class MapShow(Request, frozen=True, kw_only=True):
    """Show the whole map."""

    async def answer(self, call: Call) -> Reply:
        scene = (await call.read()).scene()
        if scene.fight.grid is None:
            raise Refusal("There is no map. The GM can lay one out with `/map new`.")
        drawn = await asyncio.to_thread(battle_map, scene, True)
        caption = text([f"-# A square is {scene.length(scene.fight.grid.scale)}."])
        return [Card([box(Colour.TURN, *drawn.parts, caption)], files=drawn.files)]


class Odds(Request, frozen=True, kw_only=True):
    """Compare every legal attack on a target, in private."""

    target: Annotated[str | None, Option("Default: the nearest enemy", Suggest.TARGET)] = None
    as_: As = None
    weapon: WeaponName = None
    distance: Distance = None
    mod: Mod = 0
    situation: Situation = ""
    system: System = None

    async def answer(self, call: Call) -> Reply:
        channel = await call.read()
        if channel.fight:
            scene, actor, target = channel.scene(), self.as_, self.target
        else:
            context = replace(channel.context(channel.game(self.system), await call.library()), practice=True)
            scene, actor, target = practice.stage(context, self.as_, self.target)
        attacker = scene.actors(actor)[0]
        found = scene.targets(target) if target else scene.enemies(attacker)
        if not found or found[0] is attacker:
            raise Refusal("Name a target, other than the attacker, to work out the odds against.")
        return [await asyncio.to_thread(self._card, scene, attacker, found[0])]

    def _card(self, scene: AnyScene, actor: AnyCombatant, target: AnyCombatant) -> Card:
        seen = menus.as_seen(scene, target, scene.is_gm)
        if self.weapon:
            actor.held = scene.weapon(actor, self.weapon).name
        given = {"distance": self.distance, "mod": self.mod or None, "situation": self.situation or None}
        rows = menus.compare(menus.unbound(scene), actor, seen, **{k: v for k, v in given.items() if v is not None})
        notes = ["Damage is the mean after armour, misses included, and ★ has the most. Out is out of the fight."]
        if seen is not target:
            notes.insert(0, f"{target.name}'s figures are hidden, so this is against an ordinary unarmoured person.")
        gap = scene.length(distance(actor.at, target.at) if self.distance is None else self.distance)
        held = f", {scene.weapon(actor, None).name}" if actor.weapons else ""
        return odds.card(f"{actor.name} against {target.name}: {gap}{held}", rows, notes)
