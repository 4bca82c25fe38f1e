"""Routes buttons, menus and forms by the verb that begins their id.

A handler takes the id's other parts as arguments, a menu's values as `picked`, and a form's fields by name.
"""

from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from bot.commands import (
    answering,
    characters,
    fight_controls,
    fixing,
    history,
    looking,
    playing,
    privacy,
    rolling,
    undoing,
)
from bot.commands.call import Call, Reply
from bot.refusal import Refusal

_HANDLERS: dict[str, Callable[..., Awaitable[Reply]]] = {
    "next": playing.end_turn,
    "attack": playing.from_menu,
    "more": playing.from_menu,
    "aimed": playing.from_form,
    "weapon": playing.weapon,
    "move": playing.move,
    "cover": playing.cover,
    "reload": playing.reload,
    "refill": playing.refill,
    "again": playing.again,
    "answer": answering.answer,
    "pick": answering.pick,
    "decide": answering.decide,
    "join": fight_controls.join,
    "end": fight_controls.end_fight,
    "undo": undoing.undo_card,
    "fix": fixing.fix_card,
    "details": history.details,
    "log": history.turn_page,
    "status": looking.status_page,
    "sheet": looking.sheet_page,
    "create": characters.create_from_form,
    "characters": characters.list_page,
    "character": characters.show_page,
    "delete": characters.delete_confirmed,
    "reveal": rolling.reveal,
    "forget": privacy.delete_confirmed,
}


def _inputs(components: list[Any]) -> Iterator[Any]:
    return (part["component"] for part in components if "component" in part)


def _fields(data: Any) -> dict[str, str]:
    """A list that is spread over several menus, whose ids end in `+`, comes back as one, with commas."""
    if "values" in data:
        return {"picked": ",".join(data["values"])}
    found: dict[str, list[str]] = {}
    for field in _inputs(data.get("components", [])):
        found.setdefault(field["custom_id"].rstrip("+"), []).extend(field.get("values") or [field.get("value") or ""])
    return {name: ",".join(filter(None, values)) for name, values in found.items()}


async def handle(call: Call) -> Reply:
    data: Any = call.interaction.data
    verb, *arguments = data["custom_id"].split(":")
    if verb not in _HANDLERS:
        raise Refusal("That control no longer works. `/fight status` has fresh ones.")
    return await _HANDLERS[verb](call, *arguments, **_fields(data))
