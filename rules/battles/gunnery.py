"""Work out a round between two ships: who fires, what a shot does, which parts are hit, and who gives up.

These functions tell no story, so that a real fight and the forecast of one can share them.
"""

from typing import Literal, NamedTuple

from rules.basics.records import remembered
from rules.dice.sources import Dice
from rules.dice.throws import Throw, throw
from rules.engine.editions import Edition
from rules.people import skill_checks, wounds
from rules.ship import arms, damage
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.vessel import Design, Foe, Part, Ship, ShipWeapon, Turret

HITS_ON = 8
HITS: tuple[Part, ...] = ("hull", "hull", "hull", "manoeuvre", "jump", "plant")  # read with 1D
Ending = Literal["", "caught", "strikes", "flees"]  # the first is for a fight that goes on


class Side(NamedTuple):
    """Hold one ship as it stands in a fight."""

    design: Design
    hull: int
    failed: frozenset[Part]
    hands: tuple[Character, ...] = ()  # the crew's, who were conscious as the round began
    skill: int | None = None  # of a foe's gunners
    nerve: int = 0  # a foe's


class Shot(NamedTuple):
    turret: Turret
    gunner: str
    skill: int


def side_of(ship: Ship) -> Side:
    return Side(ship.design, ship.hull or 0, frozenset(damage.failed_on(ship)))


def crews_side(game: Campaign) -> Side:
    return side_of(game.require_ship())._replace(hands=game.hands)


def foes_side(foe: Foe) -> Side | None:
    return side_of(foe.ship)._replace(skill=foe.skill, nerve=foe.nerve) if foe.ship else None


def shots(side: Side, edition: Edition) -> tuple[Shot, ...]:
    """List the turrets that fire, each with its gunner. The best of the crew take the first, and lasers need power."""
    turrets = [
        turret
        for turret in side.design.turrets
        if (figures := arms.WEAPONS[turret.weapon]).dice and not (figures.is_laser and "plant" in side.failed)
    ]
    if side.skill is not None:
        return tuple(Shot(turret, "", side.skill) for turret in turrets)
    gunners = [
        (each.name, skill_checks.best_of(each, edition, ("Gunner",), ("DEX",))[1])
        for each in side.hands
        if each.conscious
    ]
    gunners.sort(key=lambda gunner: -gunner[1])
    return tuple(Shot(turret, *gunner) for turret, gunner in zip(turrets, gunners, strict=False))


def armour_against(target: Design, weapon: ShipWeapon) -> int:
    sand = sum(turret.count for turret in target.turrets if turret.weapon == "sand")
    return target.armour + (sand if arms.WEAPONS[weapon].is_laser else 0)


def throw_to_hit(dice: Dice, shot: Shot, label: str, evading: int = 0) -> Throw:
    modifiers = (
        ("gunner", shot.skill),
        (shot.turret.weapon, arms.WEAPONS[shot.turret.weapon].to_hit),
        ("evading", evading),
    )
    return throw(dice, label, *modifiers).at_least(HITS_ON, "hits", "misses")


def throw_damage(dice: Dice, shot: Shot, effect: int, target: Design) -> Throw:
    """Throw the damage of a shot that has hit. A total below 0 does none."""
    count = arms.WEAPONS[shot.turret.weapon].dice
    modifiers = (
        ("more weapons", count * (shot.turret.count - 1)),
        ("Effect", effect),
        ("armour", -armour_against(target, shot.turret.weapon)),
    )
    return throw(dice, "Damage", *modifiers, count=count)


def fire(dice: Dice, shot: Shot, target: Design, label: str = "", evading: int = 0) -> tuple[int, list[Throw]]:
    """Fire one turret. Return the damage that it does, and its throws."""
    aim = throw_to_hit(dice, shot, label, evading)
    if not aim.passed:
        return 0, [aim]
    hurt = throw_damage(dice, shot, aim.total - HITS_ON, target)
    return max(hurt.total, 0), [aim, hurt]


def quarters_lost(side: Side, hull: int) -> int:
    """Count the whole quarters of its full hull points that a ship lacks when it has this many left."""
    full = side.design.hull_points or 1
    return 4 * (full - hull) // full


def until_a_hit(side: Side) -> int:
    """Return the damage that would take a ship down to the next quarter of its hull points."""
    full = side.design.hull_points or 1
    return side.hull - full * (3 - quarters_lost(side, side.hull)) // 4


def throw_a_hit(dice: Dice, label: str = "Hit") -> tuple[Part, Throw]:
    thrown = throw(dice, label, count=1)
    return HITS[thrown.total - 1], thrown


def struck_by(dice: Dice, side: Side, points: int, throws: list[Throw]) -> tuple[Side, list[Part]]:
    """Take a round's damage off a ship, and throw a hit for each quarter that it loses. Add the dice to `throws`."""
    if not points and side.hull:
        return side, []
    hull, hands, parts = max(side.hull - points, 0), side.hands, []
    if not hull:
        return side._replace(hull=0, failed=frozenset(damage.NAMES)), list(damage.NAMES)
    for _ in range(quarters_lost(side, hull) - quarters_lost(side, side.hull)):
        part, thrown = throw_a_hit(dice)
        parts.append(part)
        throws.append(thrown)
        if part == "hull" and (awake := [each for each in hands if each.conscious]):
            who, wound = throw(dice, "Who is hurt", count=1), throw(dice, "Wound")
            victim = awake[(who.total - 1) % len(awake)]
            hands = tuple(_wounded(each, wound.total) if each is victim else each for each in hands)
            throws += who, wound
    return Side(side.design, hull, side.failed.union(parts), hands, side.skill, side.nerve), parts


_wounded = remembered(wounds.damaged)  # since a forecast deals the same few wounds many times


def g_of(side: Side) -> int | None:
    return 0 if "manoeuvre" in side.failed else side.design.g


def throw_nerve(dice: Dice, crew: Side, foe: Side, throws: list[Throw]) -> Ending:
    """Throw the foe's nerve. One that loses it gets away if it is the faster ship, and otherwise strikes."""
    throws.append(throw(dice, "Nerve").at_least(foe.nerve, "fights on", "loses its nerve"))
    if throws[-1].passed:
        return ""
    own_g = g_of(crew)
    return "flees" if own_g is not None and (g_of(foe) or 0) > own_g else "strikes"


def ending(dice: Dice, crew: Side, foe: Side, foe_was_hit: bool, throws: list[Throw]) -> Ending:
    """Decide whether a round has ended the fight."""
    if not crew.hull:
        return "caught"
    if "plant" in foe.failed:
        return "strikes"
    return throw_nerve(dice, crew, foe, throws) if foe_was_hit else ""
