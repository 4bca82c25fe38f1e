"""Pool points: one a test, before the roll or after it."""

from collections.abc import Sequence

from bot.dice.protocol import Question
from bot.refusal import Refusal
from cogs.ep.contest import Contest, Fate, Rolls, Verdict, judge, undefended
from cogs.ep.percentile import Test, swapped
from cogs.ep.sheet import Boost, EpScene, Fighter, Spend

SWAP, RAISE, KEEP = "swap", "raise", "keep"
PHYSICAL, MENTAL = ("vigor", "flex"), ("insight", "flex")


def pools_for(test: Test) -> tuple[str, ...]:
    """Those that can pay, in the order that they do."""
    return MENTAL if test.skill[0].endswith(("Interface", "Perceive")) else PHYSICAL


def _purse(who: Fighter, test: Test) -> str | None:
    return next((pool for pool in pools_for(test) if getattr(who.sheet, pool) > 0), None)


def require_point(who: Fighter, test: Test) -> None:
    if test.boost and not _purse(who, test):
        raise Refusal(f"{who.name} has no {' or '.join(map(str.title, pools_for(test)))} to spend. Leave out pool.")


def _pay(scene: EpScene, who: Fighter, test: Test, bought: str) -> None:
    if pool := _purse(who, test):
        left = getattr(who.sheet, pool) - 1
        setattr(who.sheet, pool, left)
        scene.change(f"{who.name} spends 1 {pool.title()} {bought}, {left} left", who)


def pay_before(scene: EpScene, who: Fighter, test: Test) -> None:
    if test.boost:
        _pay(scene, who, test, "on a bonus" if test.boost is Boost.PLUS_20 else "to ignore modifiers")


def _decide(scene: EpScene, who: Fighter, test: Test, key: str, rolled: str, gains: dict[str, str]) -> str:
    """Which of `gains`, the best first, they spend a point on."""
    pool = _purse(who, test)
    if not gains or not pool or test.boost or who.sheet.spend is Spend.NEVER:
        return KEEP
    if who.sheet.spend is Spend.ALWAYS:
        return next(iter(gains))
    prompt = f"{rolled} Spend 1 {pool.title()} to {', or '.join(gains.values())}?"
    choice = scene.dice.ask(Question(key, who.id, prompt, (*gains, KEEP), KEEP, order="spend"))
    return choice if choice in gains else KEEP


def _worth(verdict: Verdict) -> tuple[int, ...]:
    landed = sum(fate.lands for fate in verdict.fates)
    return verdict.on_target, landed, verdict.critical, verdict.superior, -verdict.failures


def _swap(scene: EpScene, who: Fighter, test: Test, roll: int) -> None:
    _pay(scene, who, test, "to swap the digits")
    scene.dice.show(who.id, "{who} swaps {:02} to {:02}: {}", roll, swapped(roll), test[swapped(roll)])


def improvements(contest: Contest, rolls: Rolls) -> dict[str, Rolls]:
    """What the attacker's point could make of the rolls: only what does better, and the best first."""
    ways = {SWAP: rolls._replace(attack=swapped(rolls.attack)), RAISE: rolls._replace(raised=True)}
    known = undefended(contest.attack, contest.graded) if contest.kept else contest
    worth = {choice: _worth(judge(known, way)) for choice, way in ways.items()}
    as_rolled = _worth(judge(known, rolls))
    return {way: ways[way] for way in sorted(ways, key=worth.__getitem__, reverse=True) if worth[way] > as_rolled}


def escapes(contest: Contest, rolls: Rolls) -> list[Fate | None]:
    """Each defender's fate with their digits swapped, where that is a better one."""
    otherwise = judge(contest, rolls._replace(frays=tuple(roll and swapped(roll) for roll in rolls.frays))).fates
    return [new if new < old else None for new, old in zip(otherwise, judge(contest, rolls).fates, strict=True)]


def improve_roll(scene: EpScene, who: Fighter, contest: Contest, rolls: Rolls, key: str = "pool") -> Rolls:
    """The attacker's chance to swap the digits or raise a success, where either would do better."""
    test, roll, ways = contest.attack, rolls.attack, improvements(contest, rolls)
    words = {SWAP: f"swap it to {swapped(roll):02} ({test[swapped(roll)]})", RAISE: "raise it one superior step"}
    gains = {choice: words[choice] for choice in ways}
    choice = _decide(scene, who, test, key, f"{who.name} rolled {roll:02} against {test.target}.", gains)
    if choice == SWAP:
        _swap(scene, who, test, roll)
    elif choice == RAISE:
        _pay(scene, who, test, "to raise the success")
    return ways.get(choice, rolls)


def improve_frays(scene: EpScene, targets: Sequence[Fighter], contest: Contest, rolls: Rolls, key: str) -> Rolls:
    """Each defender's chance to swap the digits, where that would spare them."""
    frays, better = list(rolls.frays), escapes(contest, rolls)
    for index, (who, mark, roll) in enumerate(zip(targets, contest.marks, rolls.frays, strict=True)):
        if mark.fray and roll is not None and better[index] is not None:
            gain = "halve the damage" if better[index] is Fate.HALVED else "dodge"
            rolled = f"{who.name} is hit, with a Fray roll of {roll:02}."
            if _decide(scene, who, mark.fray, key, rolled, {SWAP: f"swap it to {swapped(roll):02} and {gain}"}) == SWAP:
                _swap(scene, who, mark.fray, roll)
                frays[index] = swapped(roll)
    return rolls._replace(frays=tuple(frays))
