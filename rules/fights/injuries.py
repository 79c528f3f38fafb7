"""Let the referee wound or heal anyone: one of the crew, or a foe in a fight."""

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice import notation
from rules.engine.scene import Scene
from rules.fights import sides
from rules.gear import catalogue
from rules.health import treatment
from rules.people import characters, wounds
from rules.ship import crew
from rules.state.campaign import Campaign
from rules.state.people import Character


def _put(game: Campaign, scene: Scene, patient: Character) -> Campaign:
    """Put back a sheet, and say how one of the crew now is. A foe's figures are not shown."""
    if not sides.is_foe(game, patient):
        scene.say(wounds.in_words(patient), patient.name)
        scene.facts.affected.append(patient)
        scene.offer(treatment.TREAT, treatment.HOSPITAL, about=patient.id)
    return sides.with_fighter(game, patient)


def hurt(game: Campaign, scene: Scene, name: str, damage: str) -> Campaign:
    """Do some points of damage, or throw for them. No armour applies."""
    victim, formula = sides.find(game, name, sides.everyone(game)), notation.read(catalogue.read_damage(damage))
    characters.require_alive(victim)
    crew.require_not_presenting(game, victim)
    if formula.most < 1:
        raise Refusal("Damage is 1 or more. `/crew heal` gives points back.", code="out_of_range")
    points = max(scene.show(formula.throw(scene.dice, "Damage")).total, 0) if formula.dice else formula.constant
    victim = wounds.damaged(victim, points)
    scene.headline(f"{victim.name} takes {points} damage, and is {wounds.IN_WORDS[victim.condition]}", "bad")
    return _put(game, scene, victim)


def heal(game: Campaign, scene: Scene, name: str, points: int | None) -> Campaign:
    """Give back some points or, with None, all of them and even life."""
    patient = sides.find(game, name, sides.everyone(game))
    if not patient.wounds and not patient.dead:
        raise Refusal(f"{patient.name} is not hurt. `/crew list` shows who is.", code="not_hurt")
    if points is None:
        scene.headline(f"{patient.name} is {'alive after all' if patient.dead else 'whole again'}", "good")
        return _put(game, scene, replace(patient.moved("aboard") if patient.dead else patient, wounds=None))
    if patient.dead:
        raise Refusal(f"{patient.name} is dead. Leave `points` out to bring them back.", code="dead")
    scene.headline(f"The referee heals {patient.name} by {formatting.count(points, 'point')}", "good")
    return _put(game, scene, wounds.healed(patient, points))
