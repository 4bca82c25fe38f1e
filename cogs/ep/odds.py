"""Hands the stages that roll an attack to the odds, which assume that no point is spent after the roll."""

from collections.abc import Sequence

from bot.dice.protocol import Dice
from bot.fight.forecast import Forecast, Step
from cogs.ep.arms import DV
from cogs.ep.contest import Contest, resolve
from cogs.ep.damage import Blow, Body, Edge, blow_of, body_of, edge_of, roll_damage, scatter, wound_check
from cogs.ep.sheet import Fighter
from cogs.ep.shots import Shot


def forecast(shots: Sequence[Shot], rounds: int, target: Fighter) -> Forecast:
    sheet, body = target.sheet, body_of(target)
    steps = tuple((_step, shot, rounds, sheet.armor(shot.payload.armor), sheet.wt, body) for shot in shots)
    harmless = all(shot.payload.harmless for shot in shots)
    left = min(sheet.dur, sheet.dr) - sheet.damage
    return Forecast((_hits, shots[0].contest), () if harmless else steps, max(1, left), start=body.wounds)


def _hits(dice: Dice, contest: Contest) -> bool:
    verdict = dice.stage(resolve, contest)
    return verdict.on_target and verdict.fates[0].lands


def _step(dice: Dice, wounds: int, shot: Shot, rounds: int, armor: int, wt: int, body: Body) -> Step:
    hit, damage = dice.stage(_strike, shot, armor)
    out = dice.stage(_knocks_out, body, wounds, damage // wt)
    return Step(hit, damage, rounds, wounds + damage // wt, out)


def _knocks_out(dice: Dice, body: Body, earlier: int, wounds: int) -> bool:
    return wound_check(dice, body._replace(wounds=earlier), wounds).unconscious


def _strike(dice: Dice, shot: Shot, armor: int) -> tuple[bool, int]:
    hit, landed = dice.stage(_landing, shot, armor)
    return hit, dice.stage(_damage, shot.dvs, *landed) if landed else 0


def _landing(dice: Dice, shot: Shot, armor: int) -> tuple[bool, tuple[Edge, Blow] | None]:
    """A blast that goes wide is as far from its target as it scatters."""
    verdict = dice.stage(resolve, shot.contest)
    if not verdict.fates[0].lands:
        return False, None
    if shot.payload.harmless:
        return verdict.on_target, None
    edge, wide = edge_of(verdict, shot.called), 0 if verdict.on_target else scatter(dice, verdict.failures)
    return verdict.on_target, (edge, blow_of(shot.payload, edge, verdict.fates[0], armor, wide))


def _damage(dice: Dice, dvs: tuple[DV, ...], edge: Edge, blow: Blow) -> int:
    return blow.through(dice.stage(roll_damage, dvs, edge)[0])
