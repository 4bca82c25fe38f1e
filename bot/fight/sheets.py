"""Makes and changes sheets from stats in text.

A field of a game's sheet or weapon stats is an `int` or `float` annotated with `Between`, a `bool`, a `str`,
a `StrEnum`, or a tuple of one `StrEnum` (typed `SA/BF`). The bounds hold for what users enter, never for
what is stored, so no rule can write a fight that will not load.
"""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from enum import Enum, EnumType
from functools import cache, lru_cache
from typing import Annotated, Any, NamedTuple, cast, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

from bot.fight import names, stats
from bot.fight.game import AnyGame
from bot.fight.model import AnyCharacter, Character
from bot.refusal import Refusal

MAX_EXTRAS = 100
_WEAPONS_LINE = re.compile(r"\bweapons? *[:=] *+(?![0-9]+ *(?:$|[,;]))([^\n]*)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Between:
    low: float
    high: float


_WORN = Between(-99_999, 99_999)


class Field(NamedTuple):
    kind: Any
    bounds: Between


def fields(struct: type[Struct]) -> dict[str, Field]:
    return _fields(cast(Hashable, struct))


@cache
def _fields(struct: Any) -> dict[str, Field]:
    found = {}
    hints = get_type_hints(struct, include_extras=True)
    for name in struct.__struct_fields__:
        kind, *notes = get_args(hints[name]) if get_origin(hints[name]) is Annotated else (hints[name],)
        found[name] = Field(kind, next((note for note in notes if isinstance(note, Between)), Between(-999, 999)))
    return found


def vocabulary(game: AnyGame, struct: type[Struct], *also: str) -> stats.Vocabulary:
    return _vocabulary(game, cast(Hashable, struct), also)


@cache
def _vocabulary(game: AnyGame, struct: Any, also: tuple[str, ...]) -> stats.Vocabulary:
    kinds = {name: field.kind for name, field in fields(struct).items()}
    known = [*also, *kinds, *(game.shorthands if struct is game.sheet else ())]
    spellings = {alias: name for alias, name in game.aliases.items() if name in known}
    spellings |= {name.replace("armor", "armour"): name for name in known} | {name: name for name in known}
    enums: dict[str, Any] = {name: kind for name, kind in kinds.items() if isinstance(kind, EnumType)}
    values = [(member.value, name) for name, kind in enums.items() for member in kind]
    return stats.Vocabulary(
        names={spelling.replace("_", ""): name for spelling, name in spellings.items()},
        numbers={name for name, kind in kinds.items() if kind in (int, float)} | {"initiative"},
        flags={name for name, kind in kinds.items() if kind is bool},
        harmless=game.other_stats,
        words={word: name for word, name in values if [w for w, _ in values].count(word) == 1 and word not in known},
    )


def number(name: str, text: str, bounds: Between, whole: bool = True) -> Any:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}(\.[0-9]{1,9})?%?", text):
        raise Refusal(f"{name} takes a number, not “{text[:32]}”.")
    value = float(text.rstrip("%"))
    if whole and not value.is_integer():
        raise Refusal(f"{name} takes a whole number, not {text}.")
    if not bounds.low <= value <= bounds.high:
        raise Refusal(f"{name} must be from {bounds.low:g} to {bounds.high:g}, not {text}.")
    return int(value) if whole else value


@lru_cache(maxsize=4096)
def value_of(name: str, text: str, field: Field) -> Any:
    kind = field.kind
    if kind is bool:
        if (flag := stats.yes_or_no(text)) is None:
            raise Refusal(f"{name} takes yes or no, not “{text[:32]}”.")
        return flag
    if kind in (int, float):
        return number(name, text, field.bounds, whole=kind is int)
    if get_origin(kind) is tuple:
        each = Field(get_args(kind)[0], field.bounds)
        if text.casefold() in ("", "none"):
            return ()
        spaced = any(" " in member.value for member in each.kind)
        words = re.findall(r"[^/+]+" if spaced else r"[^/+\s]+", text)
        return tuple(dict.fromkeys(value_of(name, word.strip(), each) for word in words))
    if issubclass(kind, Enum):
        return names.pick(text, {member.value: member for member in kind}, f"value of {name}")
    return names.clean(text, f"value of {name}") if text else ""


def text_of(value: object) -> str:
    """A stat's value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return "/".join(map(str, value)) or "none"
    return f"{value:g}" if isinstance(value, float) else str(value)


def read_stats(game: AnyGame, text: str, *also: str) -> dict[str, str]:
    return stats.read(text, vocabulary(game, game.sheet, *also))


def read_block(game: AnyGame, text: str, weapons: str, *also: str) -> tuple[dict[str, str], str]:
    """Stats and weapons from a pasted stat block, which may have a `Weapons:` line of its own."""
    listed = [weapons, *_WEAPONS_LINE.findall(text)]
    return read_stats(game, _WEAPONS_LINE.sub("", text), *also), ", ".join(filter(None, listed))


def with_maximums(game: AnyGame, typed: Mapping[str, str]) -> dict[str, str]:
    """`hp 30/40` gives `max_hp` too."""
    found = dict(typed)
    for name, text in typed.items():
        if "/" in text and f"max_{name}" in fields(game.sheet):
            found[name], _, found[f"max_{name}"] = text.partition("/")
    return found


def as_restored(game: AnyGame, name: str) -> Field:
    """A sheet from a file may be worn past the bounds of what can be typed."""
    field = fields(game.sheet)[name]
    return Field(field.kind, _WORN) if name in game.wear else field


def apply(
    game: AnyGame, who: AnyCharacter, typed: Mapping[str, str], new: bool = False, restored: bool = False
) -> set[str]:
    """Write stats to a sheet, and say which fields they gave."""
    known, given = fields(game.sheet), set()
    for name, text in game.expand(with_maximums(game, typed)).items():
        if field := known.get(name):
            setattr(who.sheet, name, value_of(name, text, as_restored(game, name) if restored else field))
            given.add(name)
        else:
            who.extras[name] = number(name, text.partition("/")[0], Between(-9999, 9999))
    if len(who.extras) > MAX_EXTRAS:
        raise Refusal(f"A sheet keeps at most {MAX_EXTRAS} stats that no attack uses.")
    game.settle(who.sheet, given, new)
    return given


def blank(game: AnyGame, name: str) -> AnyCharacter:
    return Character(name=names.clean(name), sheet=game.sheet())


def stat(who: AnyCharacter, name: str) -> tuple[str, int]:
    """A number on the sheet, extras included, with its name: for `check`."""
    return names.pick(name, {name: (name, value) for name, value in numbers(who).items()}, "stat")


def terms(text: str) -> list[str]:
    """The stats or numbers in `wits + alertness`, or in a list with commas."""
    return names.pieces(text.replace("+", ","))


def numbers(who: AnyCharacter) -> dict[str, int]:
    return {name: value for name, value in structs.asdict(who.sheet).items() if type(value) is int} | who.extras


def spell_out(stats: Struct) -> str:
    """Stats as they would be typed, without those that are switched off."""
    values = structs.asdict(stats).items()
    return ", ".join(f"{name} {text_of(value)}" for name, value in values if value or type(value) is int)
