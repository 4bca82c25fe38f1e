"""Fights and sheets as JSON that people can read and edit. `docs/formats.md` describes it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, structs

from bot.fight import characters, names, sheets, stats, switches, turns
from bot.fight.game import AnyGame
from bot.fight.geometry import FARTHEST, MAX_SIDE, Grid, Point
from bot.fight.model import (
    ENEMIES,
    MAX_COMBATANTS,
    MAX_CONDITIONS,
    PLAYERS,
    AnyCharacter,
    AnyCombatant,
    AnyFight,
    AnyWeapon,
    Combatant,
    Condition,
    Fight,
    Score,
    Timer,
)
from bot.refusal import Refusal

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_SHEETS = 500

D = TypeVar("D")
_Small = Annotated[int, Meta(ge=-99_999, le=99_999)]
_Count = Annotated[int, Meta(ge=0, le=99_999)]
_Id = Annotated[int, Meta(ge=1, le=1 << 48)]
_Place = Annotated[float, Meta(ge=-10 * FARTHEST, le=10 * FARTHEST)]
_Side = Annotated[int, Meta(ge=2, le=MAX_SIDE)]
_Value = int | float | bool | str | list[str] | None


class WeaponFile(Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    loaded: int | None = None
    spare: int | UnsetType | None = UNSET
    ammo: str = ""
    stats: dict[str, _Value] = {}
    stowed: dict[str, _Count | None] = {}
    fault: str = ""


class Effect(Struct, omit_defaults=True):
    mod: _Small = 0
    timer: Timer | None = None


class SheetFile(Struct, kw_only=True, forbid_unknown_fields=True):
    name: str
    system: str | UnsetType = UNSET
    stats: dict[str, _Value] = {}
    conditions: Annotated[list[str], Meta(max_length=MAX_CONDITIONS)] = []
    weapons: list[WeaponFile | str] = []


class CombatantFile(SheetFile, kw_only=True, forbid_unknown_fields=True):
    effects: dict[str, Effect] = {}
    id: _Id | None = None
    npc: bool = True
    owner: Annotated[str, Meta(pattern="^[0-9]{1,19}$")] | None = None
    side: str = ""
    group: str = ""
    at: tuple[_Place, _Place] | None = None
    cover: str = ""
    held: str = ""
    initiative: _Small | None = None
    waits_at: _Small | None = None
    begun: bool = False
    done: bool = False
    moved: _Place = 0
    away: bool = False
    stance: dict[str, Any] = {}
    score: Score = msgspec.field(default_factory=Score)


class GridFile(Struct):
    width: _Side
    height: _Side
    scale: Annotated[float, Meta(ge=0.5, le=1000)]


class FightFile(Struct, kw_only=True):
    format: int
    system: str
    round: _Count = 0
    turn: str | None = None
    phase: _Count = 0
    rules: dict[str, str] = {}
    setting: dict[str, Annotated[float, Meta(ge=0, le=1000)]] = {}
    grid: GridFile | None = None
    combatants: Annotated[list[CombatantFile], Meta(max_length=MAX_COMBATANTS)]


class SheetsFile(Struct):
    format: int
    characters: Annotated[list[SheetFile], Meta(max_length=MAX_SHEETS)]


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where in the file a refusal comes from."""
    try:
        yield
    except (Refusal, msgspec.ValidationError) as problem:
        raise Refusal(f"{place}: {str(problem).replace('`', '')}") from problem


def dump(file: Struct) -> bytes:
    data = msgspec.json.encode(file)
    readable = msgspec.json.format(data)
    return readable if len(readable) <= MAX_BYTES else data


def parse(data: bytes, kind: type[D]) -> D:
    try:
        found = json.loads(data)
    except (ValueError, RecursionError) as problem:
        raise Refusal(f"That file is not JSON: {problem}.") from problem
    if isinstance(found, dict) and isinstance(found.get("format"), int) and found["format"] > FORMAT:
        raise Refusal(f"That file is in format {found['format']}, from a newer Firefight. This one reads {FORMAT}.")
    with at("That file is not the export that this command reads"):
        try:
            return msgspec.convert(found, kind, strict=False)
        except UnicodeError as problem:
            raise Refusal("it holds a broken character.") from problem


def _values(struct: Struct) -> dict[str, _Value]:
    values: dict[str, _Value] = msgspec.to_builtins(structs.asdict(struct))
    return values


def _typed(values: Mapping[str, _Value], known: stats.Vocabulary) -> dict[str, str]:
    return {
        known.find(name) or known.extra(name): sheets.text_of(value).strip()
        for name, value in values.items()
        if value is not None
    }


def weapon_file(game: AnyGame, weapon: AnyWeapon) -> WeaponFile:
    own = {} if game.weapons.get(weapon.name) == weapon.stats else _values(weapon.stats)
    return WeaponFile(weapon.name, weapon.loaded, weapon.spare, weapon.ammo, own, weapon.stowed, weapon.fault)


def sheet_file(game: AnyGame, who: AnyCharacter) -> SheetFile:
    return SheetFile(
        name=who.name,
        system=game.key,
        stats=_values(who.sheet) | who.extras,
        conditions=[condition.name for condition in who.conditions],
        weapons=[weapon_file(game, weapon) for weapon in who.weapons],
    )


def _weapon(game: AnyGame, file: WeaponFile, armoury: Mapping[str, Any]) -> AnyWeapon:
    if file.stats:
        start = armoury.get(file.name) or next(iter(armoury.values()))
        typed = _typed(file.stats, sheets.vocabulary(game, game.arms))
        weapon = game.issue(names.clean(file.name), sheets.weapon_stats(game, start, typed))
    else:
        name = names.choose(file.name, armoury, "weapon")
        weapon = game.issue(name, armoury[name])
    sheets.load(game, weapon, file.loaded, None if file.spare is UNSET else file.spare, file.ammo)
    if file.spare is not UNSET:
        weapon.spare = file.spare
        weapon.stowed = {
            names.choose(a, game.ammunition(weapon.stats), "ammunition"): n for a, n in file.stowed.items()
        }
    weapon.fault = file.fault and names.clean(file.fault, "fault")
    return weapon


def read_sheet(game: AnyGame, file: SheetFile, armoury: Mapping[str, Any], npc: bool = False) -> AnyCharacter:
    who = sheets.blank(game, file.name)
    given = sheets.apply(game, who, _typed(file.stats, sheets.vocabulary(game, game.sheet)), new=True, restored=True)
    game.enlist(who.sheet, given, npc)
    for weapon in file.weapons:
        sheets.give(who, _weapon(game, WeaponFile(weapon) if isinstance(weapon, str) else weapon, armoury))
    known = {names.key(name): name for name in game.conditions}
    for name in file.conditions:
        who.gain(known.get(names.key(name)) or names.clean(name, "condition"))
    return who


def fight_file(game: AnyGame, fight: AnyFight) -> FightFile:
    acting = fight.acting()
    return FightFile(
        format=FORMAT,
        system=fight.system,
        round=fight.round,
        turn=(acting[0].group if len(acting) > 1 else acting[0].name) if acting else None,
        phase=fight.phase,
        rules=fight.rules,
        setting=fight.setting,
        grid=GridFile(*structs.astuple(fight.grid)) if fight.grid else None,
        combatants=[_combatant_file(game, who) for who in fight.combatants],
    )


_AS_THEY_ARE = ("id", "npc", "initiative", "waits_at", "begun", "done", "moved", "away", "score")
_WORDS = ("side", "group", "cover", "held")


def _combatant_file(game: AnyGame, who: AnyCombatant) -> CombatantFile:
    plain = structs.asdict(sheet_file(game, who)) | {name: getattr(who, name) for name in (*_AS_THEY_ARE, *_WORDS)}
    del plain["system"]
    return CombatantFile(
        **plain,
        effects={c.name: Effect(c.mod, c.timer) for c in who.conditions if c.mod or c.timer},
        owner=str(who.owner) if who.owner else None,
        at=who.at,
        stance=msgspec.to_builtins(who.stance),
    )


def _sheet_of(game: AnyGame, file: CombatantFile, read: dict[bytes, str]) -> AnyCharacter:
    """Most of a large fight is groups of the same sheet, so each is read once."""
    npc = file.npc and not file.owner
    alike = msgspec.json.encode((file.stats, file.weapons, file.conditions, npc))
    if alike not in read:
        read[alike] = characters.encode(read_sheet(game, file, game.weapons, npc))
    return structs.replace(characters.decode(game, read[alike]), name=names.clean(file.name))


def _combatant(game: AnyGame, file: CombatantFile, grid: Grid | None, read: dict[bytes, str]) -> AnyCombatant:
    sheet = _sheet_of(game, file, read)
    at = Point(*(file.at or (game.typical_range if file.npc else 0.0, 0.0)))
    if file.owner and int(file.owner) >= 1 << 63:
        raise Refusal("owner is not a Discord user's id.")
    if not all(_fair(die, count) for die, (count, _) in file.score.dice.items()):
        raise Refusal("score holds dice that cannot be.")
    plain = structs.asdict(sheet) | {name: getattr(file, name) for name in _AS_THEY_ARE}
    plain |= {name: names.clean(word, name) if (word := getattr(file, name)) else "" for name in _WORDS}
    who: AnyCombatant = Combatant(
        **plain,
        owner=int(file.owner) if file.owner else None,
        at=grid.snap(at) if grid else Point(float(at.x), 0.0),
        stance=msgspec.convert(file.stance, game.stance),
    )
    game.check_stance(who.stance)
    who.side = who.side or (ENEMIES if who.npc else PLAYERS)
    effects = [file.effects.get(condition.name, Effect()) for condition in who.conditions]
    who.conditions = [Condition(c.name, e.mod, e.timer) for c, e in zip(who.conditions, effects, strict=True)]
    return who


def _fair(die: str, count: int) -> bool:
    low, _, high = die.partition("-")
    return count > 0 and low.isdecimal() and high.isdecimal() and len(die) < 10


def read_fight(game: AnyGame, file: FightFile, id: int, gm: int) -> AnyFight:
    """The fight as exported. It is tied to no saved character, so that ending it twice wounds nobody twice."""
    grid = Grid(*structs.astuple(file.grid)) if file.grid else None
    fight: AnyFight = Fight(id=id, system=game.key, gms=[gm], round=file.round, grid=grid, turn_number=id)
    fight.phase, fight.setting = min(file.phase, len(game.phases) - 1), file.setting
    for name, value in file.rules.items():
        fight.rules |= switches.settings(game.all_switches.values(), name, value)
    fight.last_id = max([entry.id or 0 for entry in file.combatants], default=0)
    taken: set[int | str] = set()
    read: dict[bytes, str] = {}
    for number, entry in enumerate(file.combatants, 1):
        with at(f"Combatant {number} ({names.one_line(entry.name)[:32]})"):
            if entry.id is None:
                entry.id = fight.last_id = fight.last_id + 1
            who = _combatant(game, entry, grid, read)
            if who.id in taken or names.key(who.name) in taken:
                raise Refusal("another combatant has the same name or id.")
            taken |= {who.id, names.key(who.name)}
            fight.combatants.append(who)
    if file.turn:
        with at("turn"):
            named = names.people(file.turn, fight.combatants)[0]
        fight.round = max(1, fight.round)
        fight.turn = [who.id for who in turns.squads([who for who in named if not who.done] or named)[0]]
    try:
        return game.decoder.decode(msgspec.msgpack.encode(fight))
    except OverflowError as problem:
        raise Refusal("That file holds a number that is too large.") from problem


def saved_sheet_file(game: AnyGame, body: str) -> SheetFile:
    return sheet_file(game, characters.decode(game, body))
