"""Work out an attack's modifiers and odds, and throw it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import get_args

from rules.basics import formatting, skill_names
from rules.basics.records import remembered, replace
from rules.dice import chance, formulas, notation
from rules.dice.formulas import Formula
from rules.dice.throws import Modifier, Throw
from rules.engine import editions
from rules.engine.editions import Edition
from rules.engine.scene import Scene
from rules.fights import sides
from rules.gear import catalogue, holdings
from rules.people import skill_checks, wounds
from rules.state.campaign import Campaign
from rules.state.fight import Band, Stance
from rules.state.gear import Gear, Reach, Weapon
from rules.state.people import Character

TARGET, AIM, COVER = 8, 3, -2
TELLING_EFFECT = 6  # from this Effect on, a hit does at least 1 damage
BANDS: tuple[Band, ...] = get_args(Band)
METRES = (2, 10, 30, 150, 400)  # of each band
# The modifier in each band, as far as the weapon reaches.
BY_REACH: dict[Reach, tuple[int, ...]] = {
    "melee": (0,),
    "pistol": (0, 0, -2, -4),
    "shotgun": (0, -2, -2, -4),
    "assault": (0, 0, 0, -2, -4),
    "rifle": (-2, 0, 0, 0, -2),
}
BY_SHARE_OF_RANGE = ((0.25, 1), (1, 0), (2, -2), (4, -4))  # for a weapon whose range is in metres
NAMED = 20  # letters of a fighter's name, in a line that tells a blow


def range_modifier(weapon: Weapon, band: Band) -> int | None:
    """Return a weapon's modifier at a range, or None if it does not reach."""
    at = BANDS.index(band)
    if isinstance(weapon.reach, int):
        return next((value for share, value in BY_SHARE_OF_RANGE if METRES[at] <= share * weapon.reach), None)
    return next(iter(BY_REACH[weapon.reach][at:]), None)


@dataclass(frozen=True, eq=False)
class Arm:
    """Hold a weapon that reaches, with the modifiers that its holder and the range give it."""

    item: Gear
    weapon: Weapon
    own: tuple[Modifier, ...]  # the skill and the characteristic
    for_range: int
    strength: int  # what it adds to the damage

    @property
    def is_melee(self) -> bool:
        return self.weapon.reach == "melee"


@remembered
def arms(fighter: Character, edition: Edition, band: Band, is_crew: bool) -> list[Arm]:
    """List a fighter's weapons that reach, in the order of their gear, with Unarmed last."""
    found = []
    for item in (*fighter.gear, catalogue.UNARMED):
        if (weapon := item.weapon) and (for_range := range_modifier(weapon, band)) is not None:
            is_melee = weapon.reach == "melee"
            skills = [skill_names.spelled(weapon.skill, each) for each in weapon.specialities or ("",)]
            name, level = skill_checks.skill_modifier(fighter, *skills, skill_names.spelled(item.name))
            name = name if name.startswith("unskilled") else "skill"
            level = max(level, 0) if is_crew and edition.people.crew_know_every_weapon else level
            score = skill_checks.characteristic_modifier(edition, fighter, *(("STR", "DEX") if is_melee else ("DEX",)))
            strength = edition.people.modifier(fighter.scores.STR) * (
                is_melee and edition.people.adds_strength_in_melee
            )
            found.append(Arm(item, weapon, ((name, level), score), for_range, strength))
    return found


def arms_of(game: Campaign, fighter: Character, is_crew: bool) -> list[Arm]:
    return arms(fighter, editions.of(game), sides.require_fight(game).range, is_crew)


@dataclass(frozen=True)
class Defence:
    """Hold all about a target that bears on an attack, so that those who are alike share their odds."""

    in_cover: bool
    dodge: int  # what it takes off a ranged attack
    parry: int  # and off one in melee
    protection: int
    against_lasers: int


def defence_of(game: Campaign, target: Character) -> Defence:
    stance = sides.stances(sides.require_fight(game))[target.id]
    return _defence(target, editions.of(game), stance.in_cover, stance.dodges)


@remembered
def _defence(target: Character, edition: Edition, in_cover: bool, dodges: bool) -> Defence:
    dodge, melee = (edition.people.dodge(target), target.level_in("Melee") or 0) if dodges else (0, 0)
    worn = [item.armour for item in target.gear if item.armour]
    protection, against_lasers = (
        max((getattr(each, kind) for each in worn), default=0) for kind in ("protection", "against_lasers")
    )
    return Defence(in_cover, dodge, max(dodge, melee), protection, against_lasers)


def _circumstances(arm: Arm, stance: Stance, defence: Defence, dm: int) -> list[Modifier]:
    return [
        ("the range", arm.for_range),
        ("aiming", AIM * (stance.aims and not arm.is_melee)),
        ("cover", COVER * (defence.in_cover and not arm.is_melee)),
        ("the target's dodge", -(defence.parry if arm.is_melee else defence.dodge)),
        ("having dodged", -stance.dodged),
        ("DM", dm),
    ]


def bonus(arm: Arm, stance: Stance, defence: Defence, dm: int = 0) -> int:
    return sum(value for _, value in (*arm.own, *_circumstances(arm, stance, defence, dm)))


def chance_to_hit(arm: Arm, stance: Stance, defence: Defence, dm: int = 0) -> Fraction:
    return chance.of_2d(TARGET - bonus(arm, stance, defence, dm))


def _stopped(arm: Arm, defence: Defence) -> int:
    return max((defence.against_lasers if arm.weapon.laser else defence.protection) - arm.weapon.ap, 0)


def _damage(total: int, effect: int) -> int:
    return max(total, int(effect >= TELLING_EFFECT))


@lru_cache(maxsize=1024)
def _mean_damage(dice: str, to_hit: int, added: int) -> float:
    throws, results = chance.outcomes(lambda dice: sum(dice.roll(2))), formulas.chances(notation.read(dice))
    effects = {total + to_hit - TARGET: float(share) for total, share in throws.items() if total + to_hit >= TARGET}
    return sum(
        share * odds * _damage(result + effect + added, effect)
        for effect, share in effects.items()
        for result, odds in results.items()
    )


def best_arm(options: list[Arm], stance: Stance, defence: Defence) -> Arm | None:
    """Return the weapon that would do the most on average, or None if nothing reaches."""

    def mean(arm: Arm) -> float:
        return _mean_damage(arm.weapon.damage, bonus(arm, stance, defence), arm.strength - _stopped(arm, defence))

    return max(options, key=mean) if options[1:] else next(iter(options), None)


@dataclass(frozen=True)
class Blow:
    """Describe one attack that is about to be thrown."""

    attacker: Character
    target: Character
    arm: Arm
    burst: bool = False
    dm: int = 0


def verb_for_a_hit(target: Character) -> str:
    """Say what a hit did, given its target afterwards."""
    return "kills" if target.dead else "hits" if target.conscious else "fells"


def strike(game: Campaign, scene: Scene, blow: Blow) -> tuple[Campaign, int | None]:
    """Throw an attack and any damage. Return the campaign, and the damage done or None for a miss."""
    attacker, target, arm, fight = blow.attacker, blow.target, blow.arm, sides.require_fight(game)
    stances, defence, is_foe = sides.stances(fight), defence_of(game, target), sides.is_foe(game, attacker)
    # A foe's skill and characteristic are the referee's to know, so they are shown as one.
    own = [("", sum(value for _, value in arm.own))] if is_foe else arm.own
    circumstances = _circumstances(arm, stances[attacker.id], defence, blow.dm)
    thrown = scene.throw(f"{attacker.name} attacks {target.name} with {arm.item.name}", *own, *circumstances)
    thrown = scene.show_behind_why(thrown.at_least(TARGET, f"hit, Effect {thrown.total - TARGET:+}", "miss"))
    if defence.parry if arm.is_melee else defence.dodge:
        game = sides.with_stance(game, target.id, dodged=stances[target.id].dodged + 1)
    if not is_foe and not fight.used_a_banned_weapon and holdings.is_banned(arm.item, game.world):
        game = sides.changed(game, used_a_banned_weapon=True)
    names = [formatting.shorten(each.name, NAMED) for each in (attacker, target)]
    if not thrown.passed:
        return sides.with_blow(game, f"{names[0]} misses {names[1]}: {_faces(thrown)}, total {thrown.total}"), None
    harm, points = _throw_damage(scene, blow, defence, thrown.total - TARGET, is_foe)
    target = wounds.damaged(target, points)
    game = sides.with_stance(sides.with_fighter(game, target), attacker.id, dealt=stances[attacker.id].dealt + points)
    game = sides.changed(game, anyone_died=True) if target.dead else game
    verb = verb_for_a_hit(target)
    told = f"{names[0]} {verb} {names[1]}: {_faces(thrown)}, total {thrown.total}; {_faces(harm)} {points} damage"
    return sides.with_blow(game, told), points


def _faces(thrown: Throw) -> str:
    return "`" + "".join(f"[{face}]" for face in thrown.faces) + "`" if thrown.faces else ""


def _throw_damage(scene: Scene, blow: Blow, defence: Defence, effect: int, is_foe: bool) -> tuple[Throw, int]:
    arm, formula = blow.arm, notation.read(blow.arm.weapon.damage)
    if blow.burst:
        burst: Formula = notation.read(arm.weapon.burst)
        formula = formula.plus(replace(burst, text=f"+{burst.text}"))
    parts = ("the Effect", effect), ("" if is_foe else "STR", arm.strength), ("armour", -_stopped(arm, defence))
    thrown = formula.throw(scene.dice, "Damage", *parts)
    points = _damage(thrown.total, effect)
    return scene.show_behind_why(thrown.meaning(f"{points} to {blow.target.name}")), points
