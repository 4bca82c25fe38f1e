"""Playing a declared attack out at the table, against one or two targets or a whole area."""

from bot.dice.protocol import Question
from bot.fight import names
from bot.fight.action import Aim
from bot.fight.game import State
from bot.fight.geometry import Point, distance
from bot.fight.model import Timer, distinct
from bot.fight.report import Mods, listing
from bot.refusal import Refusal
from cogs.red import shots, turns, weapons, wounds
from cogs.red.checks import Check
from cogs.red.conditions import SUPPRESSED, hindrances, skill_mods, state
from cogs.red.damage import Called
from cogs.red.defence import chosen_dodge
from cogs.red.gear import Arms
from cogs.red.prepare import NAMES, REACH, Declared, prepare
from cogs.red.sheet import Fighter, RedScene, Sheet, Stance
from cogs.red.shots import Mode, Shot

RedAim = Aim[Sheet, Arms, Stance]

NOBODY, EVERYONE = "nobody", "everyone"
_MOST_PICKS = 25
_TITLES = {
    Mode.SINGLE: "{actor} fires the {weapon} at {target}",
    Mode.AUTOFIRE: "{actor} autofires the {weapon} at {target}",
    Mode.SUPPRESS: "{actor} lays down suppressive fire with the {weapon}",
    Mode.SHELL: "{actor} fires a shell from the {weapon} at {target}",
    Mode.BLAST: "{actor} fires the {weapon} at {target}",
    Mode.THROW: "{actor} throws the {weapon} at {target}",
    Mode.MELEE: "{actor} swings the {weapon} at {target}",
}


def metres_to(declared: Declared, point: Point) -> float:
    return distance(declared.actor.at, point) if declared.distance is None else declared.distance


def prepare_each(scene: RedScene, declared: Declared, targets: list[Fighter]) -> list[Shot]:
    """A shot for each attack that is declared. It changes nothing, and refuses what the weapon cannot do."""
    weapon, attacks = declared.weapon, len(targets)
    if attacks > declared.rof:
        what = "An aimed attack" if declared.part else NAMES[declared.mode]
        what = f"The {weapon.name}" if declared.mode in (Mode.SINGLE, Mode.MELEE) and not declared.part else what
        most = "one target, once" if declared.rof == 1 else "one or two targets"
        raise Refusal(f"{what} is ROF {declared.rof}, so it cannot make {attacks} attacks. Name {most}.")
    for target in targets:
        if declared.called is Called.COVER and not target.cover:
            raise Refusal(f"{target.name} has no cover to hit. Leave out called.")
    what = "Firing twice" if attacks > 1 else NAMES[declared.mode]
    weapons.require_ready(scene, declared.actor, weapon, declared.rounds * attacks, what)
    return [prepare(scene, declared, metres_to(declared, who.at), not place) for place, who in enumerate(targets)]


def _commit(scene: RedScene, declared: Declared, attacks: int = 1) -> None:
    turns.spend_action(scene, declared.actor, attacks * turns.ACTION // declared.rof)
    weapons.take_in_hand(scene, declared.actor, declared.weapon)
    turns.spend_luck(scene, declared.actor, declared.luck)


def _title(scene: RedScene, declared: Declared, target: str, metres: float | None = None) -> None:
    title = _TITLES[Mode.THROW if declared.thrown else declared.mode]
    title = title.format(actor=declared.actor.name, weapon=declared.weapon.name, target=target)
    scene.title(title if metres is None else f"{title}, {scene.length(metres)}")


def _close(scene: RedScene, declared: Declared, jams: bool) -> None:
    if jams:
        weapons.jam(scene, declared.actor, declared.weapon)
    if declared.mode is Mode.THROW:
        wounds.drop(declared.actor, declared.weapon)
    scene.rounds_left(declared.actor, declared.weapon)


def at_each(scene: RedScene, declared: Declared, targets: list[Fighter]) -> None:
    """One attack, or the two of ROF 2. Each is a check of its own."""
    actor, attacks = declared.actor, list(zip(prepare_each(scene, declared, targets), targets, strict=True))
    _commit(scene, declared, len(attacks))
    for place, (shot, target) in enumerate(attacks):
        there = declared.part or (declared.called and target.cover)
        aimed_at = f"{target.name}'s {declared.called}" if there else target.name
        metres = metres_to(declared, target.at)
        if place:
            scene.title(f"And {'again' if target is targets[0] else f'at {aimed_at}, {scene.length(metres)}'}")
        else:
            _title(scene, declared, aimed_at, metres)
            # Both defenders are asked before any die is rolled.
            for later, defender in attacks:
                chosen_dodge(scene, later.to_hit, defender)
        dodge = chosen_dodge(scene, shot.to_hit, target)
        weapons.fire(scene, actor, declared.weapon, shot.rounds)
        outcome = shots.resolve(scene.dice, shot, dodge)
        if outcome.hit:
            _hit(scene, actor, target, shot, outcome.damage, outcome.critical)
        else:
            scene.outcome(f"Miss: {target.name} dodges" if dodge else "Miss")
            scene.tally(actor, target, False)
        if outcome.jams:
            break
    _close(scene, declared, outcome.jams)


def _hit(scene: RedScene, actor: Fighter, target: Fighter, shot: Shot, damage: int, critical: bool) -> None:
    scene.tally(actor, target, True, damage, wounds.take_hit(scene, target, shot.harm, damage, critical))


def _within_reach(scene: RedScene, declared: Declared, aim: RedAim) -> tuple[Shot, list[Fighter]]:
    """Those of the named whom a shell or suppressive fire gets to."""
    others = [who for who in aim.targets if who is not declared.actor]
    reach = REACH[declared.mode]
    if not others:
        raise Refusal(
            f"{NAMES[declared.mode]} reaches {scene.length(reach)}, and would catch nobody. "
            "`/move` closer, or name those caught, with commas."
        )
    (shot,) = prepare_each(scene, declared, [min(others, key=lambda who: metres_to(declared, who.at))])
    return shot, [who for who in others if metres_to(declared, who.at) <= reach]


def _note_the_distant(scene: RedScene, declared: Declared, aim: RedAim, reached: list[Fighter]) -> None:
    ids = {declared.actor.id, *(who.id for who in reached)}
    if distant := [who.name for who in aim.targets if who.id not in ids]:
        scene.note(f"Beyond {scene.length(REACH[declared.mode])}, so not caught: {listing(distant)}.")


def shell(scene: RedScene, declared: Declared, aim: RedAim) -> None:
    shot, targets = _within_reach(scene, declared, aim)
    _commit(scene, declared)
    _title(scene, declared, listing([who.name for who in targets], most=3))
    _note_the_distant(scene, declared, aim, targets)
    _spread(scene, declared, shot, targets)


def blast(scene: RedScene, declared: Declared, aim: RedAim) -> None:
    metres, grid = metres_to(declared, aim.point), scene.fight.grid
    weapons.require_ready(scene, declared.actor, declared.weapon, declared.rounds, NAMES[declared.mode])
    shot = prepare(scene, declared, metres)
    _commit(scene, declared)
    _title(scene, declared, grid.name(aim.point) if grid and aim.mapped else aim.targets[0].name, metres)
    _spread(scene, declared, shot, aim.targets)


def _spread(scene: RedScene, declared: Declared, shot: Shot, targets: list[Fighter]) -> None:
    actor, to_hit = declared.actor, shot.to_hit
    dodges = tuple(chosen_dodge(scene, to_hit, who) for who in targets)
    weapons.fire(scene, actor, declared.weapon, shot.rounds)
    result = shots.spread(scene.dice, to_hit, dodges)
    escaped = {who.id: clear for who, clear in zip(targets, result.escaped, strict=True)}
    inside = targets
    if not result.on_target:
        scene.outcome("Miss: it goes off somewhere nearby" if shot.harm.blast else "Miss")
        inside = _caught_by_a_stray(scene, actor, targets) if shot.harm.blast else []
        bystanders = [(who, chosen_dodge(scene, to_hit, who, early=False)) for who in inside if who.id not in escaped]
        escaped |= {who.id: shots.escapes(scene.dice, to_hit, result.total, dodge) for who, dodge in bystanders}
    caught = {who.id: who for who in inside if not escaped[who.id]}
    if caught:
        damage, critical = shots.roll_damage(scene.dice, shot.dice, actor.id)
        for who in caught.values():
            _hit(scene, actor, who, shot, damage, critical)
    if clear := [who.name for who in inside if escaped[who.id]]:
        scene.outcome(f"Dodged by {listing(clear)}")
    elif not inside and shot.harm.blast:
        scene.outcome("Nobody is caught")
    for who in targets:
        if who.id not in caught:
            scene.tally(actor, who, False)
    _close(scene, declared, to_hit.jams(result.total))


def _caught_by_a_stray(scene: RedScene, actor: Fighter, targets: list[Fighter]) -> list[Fighter]:
    """A missed explosive lands where the GM says."""
    centre = targets[0].at if targets else actor.at
    nearest = sorted(scene.living(), key=lambda who: distance(centre, who.at))
    picks = tuple(dict.fromkeys(who.name for who in (*targets, *nearest)))[:_MOST_PICKS]
    prompt = "The explosive misses its mark and still goes off. Who is caught?"
    question = Question("caught", actor.id, prompt, (EVERYONE, NOBODY), NOBODY, gm=True, free=True, picks=picks)
    answer = scene.dice.ask(question)
    if names.key(answer) in (NOBODY, "none", "noone"):
        return []
    if names.key(answer) in (EVERYONE, "all"):
        return targets
    return distinct(scene.targets(answer))


def nerve(who: Fighter) -> Check | None:
    """The roll against suppressive fire, which those in cover or past caring do not make."""
    if who.cover or state(who) is not State.UP:
        return None
    return Check("nerve", who.id, Mods([*skill_mods(who, "concentration"), *hindrances(who)]))


def suppress(scene: RedScene, declared: Declared, aim: RedAim) -> None:
    shot, targets = _within_reach(scene, declared, aim)
    _commit(scene, declared)
    _title(scene, declared, "")
    _note_the_distant(scene, declared, aim, targets)
    weapons.fire(scene, declared.actor, declared.weapon, shot.rounds)
    exposed = [(who, check) for who in targets if (check := nerve(who))]
    total, failures = shots.suppress(scene.dice, shot.to_hit.check, tuple(check for _, check in exposed))
    pinned = [who for (who, _), fails in zip(exposed, failures, strict=True) if fails]
    steady = [who for (who, _), fails in zip(exposed, failures, strict=True) if not fails]
    for who in pinned:
        who.gain(SUPPRESSED, Timer(who.id))
    if not pinned:
        scene.outcome("Nobody is suppressed")
    sheltered = [who for who in targets if who.cover]
    for what, people in (("Suppressed", pinned), ("Unshaken", steady), ("Already in cover", sheltered)):
        if people:
            scene.outcome(f"{what}: {listing([who.name for who in people])}")
    if pinned:
        scene.change("The suppressed must get into cover on their next turn")
    _close(scene, declared, shot.to_hit.jams(total))
