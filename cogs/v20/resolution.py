"""From a prepared shot to the levels that it does: the rules that both the table and the odds roll."""

from typing import NamedTuple

from bot.dice.protocol import NOBODY, Dice
from bot.fight.forecast import Forecast, Step
from cogs.v20 import damage, pools
from cogs.v20.damage import Soak
from cogs.v20.defence import Defence, dodge
from cogs.v20.gear import TABLES
from cogs.v20.pools import Pool, Roll
from cogs.v20.sheet import BOXES
from cogs.v20.shots import Share, Shot


class Outcome(NamedTuple):
    extra: int | None
    """The dice that the attack added to the damage pool, or None for a miss."""
    rolled: int = 0
    levels: int = 0
    staked: bool = False


def share_of(successes: int, share: Share) -> int:
    return successes // 2 if share.of == 1 else pools.portion(successes, share.of, share.place)


def extra_dice(successes: int, dodged: int, share: Share | None) -> int | None:
    """What an attack adds to the damage pool, or None if it misses."""
    if share is None or (share.of == 1 and successes == 1):
        return successes - dodged - 1 if successes > dodged else None
    own = share_of(max(0, successes), share)
    return own - dodged if own > dodged else None


def finds_the_heart(extra: int) -> bool:
    return extra + 1 >= TABLES.stake.successes


def _staked(shot: Shot, extra: int, levels: int) -> bool:
    return shot.stakes and finds_the_heart(extra) and levels >= TABLES.stake.levels


def resolve(dice: Dice, shot: Shot, defence: Defence, successes: int) -> Outcome:
    """All that follows the attack roll, which a strafe's targets share."""
    extra = extra_dice(successes, dodge(dice, defence), shot.share)
    if extra is None:
        return Outcome(None)
    harm = shot.harm
    rolled = damage.roll_damage(dice, harm.dice.total + extra, harm.who, harm.soak)
    damage.show_damage(dice, harm, extra, rolled, defence.who)
    levels = damage.after_soak(dice, harm.soak, rolled)
    return Outcome(extra, rolled, levels, _staked(shot, extra, levels))


def forecast(shots: list[Shot], defence: Defence, boxes: int) -> Forecast:
    """For shots at one target with this many boxes filled."""
    first = shots[0]
    return Forecast(
        hit=(_hits, first.pool.bare, defence.pool.bare, first.share),
        steps=tuple([(_step, shot) for shot in shots]),
        out_at=max(1, BOXES - boxes),
        start=defence,
    )


def _hits(dice: Dice, attack: Roll, dodge: Roll, share: Share | None) -> bool:
    successes = dice.stage(pools.successes, attack, "attack", NOBODY)
    dodged = dice.stage(pools.successes, dodge, "dodge", NOBODY)
    return extra_dice(successes, max(0, dodged), share) is not None


def _step(dice: Dice, defence: Defence, shot: Shot) -> Step:
    """`resolve` in two stages that each forget what the next does not need, which keeps 18 dice cheap."""
    extra = dice.stage(_connect, shot.pool, defence, shot.share)
    if extra is None:
        return Step(False, 0, shot.rounds, defence.after(0, False))
    levels = dice.stage(_levels, shot.harm.dice.total + extra, shot.harm.soak)
    staked = _staked(shot, extra, levels)
    return Step(True, levels, shot.rounds, defence.after(levels, staked), staked)


def _connect(dice: Dice, pool: Pool, defence: Defence, share: Share | None) -> int | None:
    return extra_dice(dice.stage(pools.roll, pool), dice.stage(dodge, defence), share)


def _levels(dice: Dice, count: int, soak: Soak) -> int:
    return dice.stage(damage.after_soak, soak, dice.stage(damage.roll_damage, count, NOBODY, soak))
