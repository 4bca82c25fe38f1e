"""Undo, redo and Fix. They move along the stack of saved states, so no die is ever rolled again."""

from dataclasses import replace
from typing import Annotated

from bot.cards import forms, reports, results
from bot.cards.parts import Card, control_id
from bot.commands import path, showing
from bot.commands.call import Call, Channel, Reply, Request
from bot.fight import play, sheets
from bot.fight.model import AnyFight, Attempt
from bot.fight.options import Distance, Option, Suggest
from bot.fight.report import Kind, Line, Report, plural
from bot.refusal import Refusal
from bot.store.fights import UNDO_DEPTH, Entry

_QUESTION = [Line(Kind.TITLE, "An action that was waiting for an answer")]
_MOST_STRUCK = 5


def _require_gm(channel: Channel, fight: AnyFight | None, what: str) -> AnyFight:
    fight = fight or channel.running()
    if channel.call.user not in fight.gms:
        raise Refusal(f"Only the GM can {what}.")
    return fight


async def _reports(channel: Channel, stack: dict[int, int], depth: int) -> dict[int, Report]:
    """Those of the steps above `depth`, oldest first."""
    call = channel.call
    serials = sorted(serial for serial, at in stack.items() if depth < at <= channel.depth)
    entries = await call.host.fights.entries_among(call.place.channel, serials)
    return dict.fromkeys(serials, _QUESTION) | {entry.serial: entry.report for entry in entries}


async def _undo(channel: Channel, steps: int, pressed: int | None = None) -> Reply:
    call, fights = channel.call, channel.call.host.fights
    fight, depth = _require_gm(channel, channel.latest, "undo"), channel.depth - steps
    stack = await fights.stack(call.place.channel)
    reach = channel.depth - max(min(stack.values()) - (min(stack.values()) == 1), stack.get(fight.id, 0) - 1)
    if steps > reach:
        raise Refusal(f"Undo can go back {plural(reach, 'more action')} here. It reaches {UNDO_DEPTH} at most.")
    state = await fights.state_at(call.place.channel, depth)
    earlier, undone = state and call.fight_in(state), await _reports(channel, stack, depth)
    headlines = [reports.headline(report) for report in undone.values()]
    report = [
        Line(Kind.TITLE, f"The GM takes back {plural(steps, 'action')}"),
        *(Line(Kind.CHANGE, h) for h in headlines),
    ]
    same = earlier if earlier and earlier.id == fight.id else fight
    await path.write(channel, fight, path.commit_of(channel, depth, play.Result(same, report))._replace(moves=True))
    call.struck = {
        serial: results.undone(undone[serial]) for serial in list(undone)[-_MOST_STRUCK:] if serial != pressed
    }
    follows = Card([])
    if state and earlier and not earlier.ended and (earlier.pending or fight.ended or _turn_differs(fight, earlier)):
        follows = await showing.prompt(channel, earlier, state.serial)
    told = results.result(report, None, 1800)
    if pressed is None or not call.on_public_card:
        return [told.extend(follows)]
    card = results.undone(undone[pressed])
    card.replaces = True
    if steps == 1 and not follows.parts:
        return [card]
    return [card, told.extend(follows)]


def _turn_differs(one: AnyFight, other: AnyFight) -> bool:
    return (one.turn_number, one.turn) != (other.turn_number, other.turn)


class Undo(Request, frozen=True, kw_only=True):
    """Take back the last action, ammunition included."""

    steps: Annotated[int, Option("How many actions", low=1, high=UNDO_DEPTH)] = 1

    async def answer(self, call: Call) -> Reply:
        async with call.lock() as channel:
            return await _undo(channel, self.steps)


async def undo_card(call: Call, serial: str, asked_at: str | None = None, sure: str = "") -> Reply:
    """The Undo button. On an older card it asks first, and the answer holds only while nothing else happens."""
    async with call.lock() as channel:
        fight = _require_gm(channel, channel.latest, "undo")
        stack = await call.host.fights.stack(call.place.channel)
        depth = stack.get(int(serial))
        if depth is None or depth > channel.depth or int(serial) < fight.id:
            raise Refusal("That action is already undone or corrected, or is too far back.")
        steps = channel.depth - depth + 1
        if steps > 1 and asked_at is None:
            undone = await _reports(channel, stack, depth - 1)
            id = control_id("undo", serial, channel.loaded.serial)
            return forms.undo(id, [reports.headline(report) for report in undone.values()])
        if asked_at and (sure != "yes" or int(asked_at) != channel.loaded.serial):
            raise Refusal(
                "Nothing was undone." + (" The fight has moved on: press Undo again." if sure == "yes" else "")
            )
        return await _undo(channel, steps, int(serial))


class Redo(Request, frozen=True, kw_only=True):
    """Put back what was undone, with the same dice."""

    async def answer(self, call: Call) -> Reply:
        async with call.lock() as channel:
            state = await call.host.fights.state_at(call.place.channel, channel.depth + 1)
            if state is None:
                raise Refusal("There is nothing to redo.")
            before, fight = channel.latest, call.fight_in(state)
            _require_gm(
                channel, before if before and before.id == fight.id and call.user in before.gms else fight, "redo"
            )
            entry = await call.host.fights.entry(call.place.channel, state.serial)
            report = [Line(Kind.TITLE, f"The GM puts back: {reports.headline(entry.report if entry else _QUESTION)}")]
            commit = path.commit_of(channel, state.depth, play.Result(fight, report))
            await path.write(channel, before, commit._replace(moves=True))
            moved_on = not fight.ended and (before is None or bool(fight.pending) or _turn_differs(before, fight))
            buttons = entry and showing.handles(fight, state.serial, entry.attempt is not None, not moved_on)
            card = results.result(
                [*(entry.report if entry else ()), Line(Kind.NOTE, "Redone by the GM.")], buttons, 1800
            )
            call.shows = state.serial
            return [card.extend(await showing.prompt(channel, fight, state.serial)) if moved_on else card]


async def _last_attack(channel: Channel, serial: int | None) -> tuple[Entry, Attempt]:
    call, state = channel.call, channel.loaded.state
    _require_gm(channel, None, "fix an attack")
    entry = state and await call.host.fights.entry(call.place.channel, state.serial)
    if not entry or not entry.attempt or serial not in (None, entry.serial):
        raise Refusal("Only an attack that was the last action can be fixed. `/fight undo` what came after it first.")
    return entry, entry.attempt


class Fix(Request, frozen=True, kw_only=True):
    """Replay the last attack, corrected, with the same dice."""

    target: Annotated[str | None, Option("The right targets", Suggest.ANYONE, many=True, length=4000)] = None
    distance: Distance = None
    mod: Annotated[int | None, Option("The right modifier", low=-99, high=99)] = None
    situation: Annotated[str | None, Option("The right named modifiers", Suggest.SITUATION, many=True)] = None

    async def answer(self, call: Call) -> Reply:
        changes = {name: value for name in self.__struct_fields__ if (value := getattr(self, name)) is not None}
        if not changes:
            raise Refusal("Say what to correct: target, distance, mod or situation.")
        return await _fix(call, None, changes)


async def fix_card(call: Call, serial: str, **fields: str) -> Reply:
    if not fields:
        _, attempt = await _last_attack(await call.read(), int(serial))
        return forms.fix(control_id("fix", serial), attempt.options)
    distance = fields["distance"].lower().replace(",", ".").rstrip("abcdefghijklmnopqrstuvwxyz' ").strip()
    changes = {
        "target": fields["target"],
        "distance": sheets.number("distance", distance, sheets.Between(0, 100_000), False)
        if fields["distance"]
        else None,
        "mod": sheets.number("mod", fields["mod"].strip().replace("−", "-") or "0", sheets.Between(-99, 99)),
        "situation": fields["situation"],
    }
    return await _fix(call, int(serial), changes)


async def _fix(call: Call, serial: int | None, changes: dict[str, object]) -> Reply:
    async with call.lock() as channel:
        entry, attempt = await _last_attack(channel, serial)
        state = await call.host.fights.state_at(call.place.channel, channel.depth - 1)
        if state is None:
            raise Refusal("That attack is too far back to fix.")
        now, before = channel.running(), call.fight_in(state)
        attempt.options |= changes
        context = replace(channel.context(call.game(now.system)), user=attempt.user)
        fight = call.fight_in(state)
        fight.gms, fight.present = now.gms, now.present
        result = play.run(context, fight, attempt)
        result.report.append(Line(Kind.NOTE, "Fixed by the GM, with the same dice."))
        result.private, result.amends = False, True
        commit = path.commit_of(channel, channel.depth, result)._replace(corrects=entry.serial)
        await path.write(channel, now, commit._replace(report=None) if result.fight.pending else commit)
        cards = await showing.outcome(channel, before, result)
        if call.on_public_card and len(cards) == 1 and not cards[0].pings:
            cards[0].replaces = True
        else:
            call.struck = {entry.serial: results.undone(entry.report, "Fixed")}
        return cards
