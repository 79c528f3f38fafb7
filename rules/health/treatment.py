"""Give first aid, surgery, or a hospital's care."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.basics.skill_names import SkillName
from rules.dice import chance
from rules.dice.sources import Dice
from rules.dice.throws import Modifier, Throw, throw
from rules.engine import editions
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import Viewer
from rules.engine.rights import BUSINESS
from rules.engine.scene import Scene
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.money import bills
from rules.people import characters, skill_checks, wounds
from rules.state.campaign import Campaign
from rules.state.money import Bill
from rules.state.people import Character
from rules.worlds import ports

TARGET, ON_ONESELF = 8, -2
HOSPITALS, HOSPITAL_FEE = "ABC", 5_000  # the starports that have one, and its bill


def modifiers(game: Campaign, medic: Character, patient: Character) -> tuple[Modifier, ...]:
    skill = skill_checks.skill_modifier(medic, SkillName("Medic"))
    education = skill_checks.characteristic_modifier(editions.of(game), medic, "EDU")
    return skill, education, ("treating oneself", ON_ONESELF if medic.id == patient.id else 0)


def bonus(game: Campaign, medic: Character, patient: Character) -> int:
    return sum(value for _, value in modifiers(game, medic, patient))


def _throw(dice: Dice, label: str, *parts: Modifier) -> Throw:
    return throw(dice, label, *parts).with_effect(TARGET)


def needs_aid(member: Character) -> bool:
    return member.wounds is not None and not member.wounds.aided and not member.dead


def _with_care(game: Campaign, scene: Scene, patient: Character, **care: bool | int) -> Campaign:
    """Note the care on a patient who is still hurt, say how they are, and offer whatever could be done next."""
    if patient.wounds:
        patient = replace(patient, wounds=replace(patient.wounds, **care))  # type: ignore[arg-type]
    scene.say(wounds.in_words(patient), patient.name)
    scene.offer(TREAT, HOSPITAL, about=patient.id)
    return game.with_character(patient)


@dataclass(frozen=True)
class FirstAid(Terms):
    """State who treats whom, and the sum that their throw gets."""

    medic: int
    patient: int
    bonus: int

    name: ClassVar[str] = "First aid"

    @property
    def chance(self) -> Fraction:
        return chance.of_2d(TARGET - self.bonus)

    def thrown(self, game: Campaign, scene: Scene) -> tuple[Throw, int]:
        """Make the throw. Return it with the points that it heals, which are 0 if it fails."""
        medic, patient = game.character(self.medic), game.character(self.patient)
        thrown = scene.show(_throw(scene.dice, self.name, *modifiers(game, medic, patient)))
        return thrown, max((thrown.total - TARGET) * editions.of(game).people.heals_an_effect, 1) * thrown.passed

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        medic, patient = game.character(self.medic), game.character(self.patient)
        points = min(self.thrown(game, scene)[1], wounds.points_lost(patient))
        whom = "themselves" if medic is patient else patient.name
        how = f"which heals {formatting.count(points, 'point')}" if points else "in vain"
        scene.headline(f"{medic.name} gives {whom} first aid, {how}", "good" if points else "warning")
        return _with_care(game, scene, wounds.healed(patient, points), aided=True)

    def label(self, game: Campaign) -> str:
        medic = formatting.shorten(game.character(self.medic).name, 14)
        return f"{self.name} by {medic}, {formatting.percent(self.chance)}"

    def prospect(self, game: Campaign) -> str:
        return f"{formatting.percent(self.chance)} with {game.character(self.medic).name}"


@dataclass(frozen=True)
class Surgery(FirstAid):
    """State who operates on whom, and the chance that it kills."""

    kills: Fraction

    name = "Surgery"

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        medic, patient = game.character(self.medic), game.character(self.patient)
        thrown, points = self.thrown(game, scene)
        scene.explain(f"It had {self.prospect(game)}.")
        if points:
            scene.headline(
                f"{medic.name} operates on {patient.name}, which heals {min(points, wounds.points_lost(patient))}",
                "good",
            )
            return _with_care(game, scene, wounds.healed(patient, points), operated_on=game.day)
        harm = _harm(game, thrown.total)
        patient = wounds.damaged(patient, harm, allows_aid=False)
        scene.headline(
            f"{medic.name}'s surgery {'kills' if patient.dead else f'does {harm} damage to'} {patient.name}", "bad"
        )
        return _with_care(game, scene, patient, operated_on=game.day)

    def label(self, game: Campaign) -> str:
        return f"Surgery: {formatting.percent(self.chance)} heals, {formatting.percent(self.kills)} kills"

    def prospect(self, game: Campaign) -> str:
        return f"a chance of {formatting.percent(self.chance)} to heal, and of {formatting.percent(self.kills)} to kill"


def _harm(game: Campaign, total: int) -> int:
    return TARGET - total + editions.of(game).people.surgery_harm


def _require_hurt(game: Campaign, patient: Character) -> None:
    characters.require_alive(patient)
    if not patient.wounds:
        raise Refusal(f"{patient.name} is not hurt. `/crew list` shows who is.", code="not_hurt")
    if patient.where not in ("aboard", "ashore"):
        raise Refusal(
            f"{patient.name} is {characters.whereabouts(game, patient)}, and out of reach.", code="not_together"
        )


def _medic(game: Campaign, patient: Character, by: Character | None, operates: bool) -> Character:
    """Return the named medic, or else whoever has the best sum among the conscious crew there."""
    there = [each for each in game.crew if each.conscious and characters.are_together(game, each, patient)]
    able = [each for each in there if not operates or (each is not patient and each.level_in("Medic") is not None)]
    if found := max(
        (each for each in able if not by or each.id == by.id), key=lambda each: bonus(game, each, patient), default=None
    ):
        return found
    needs = (
        "Surgery needs another character there who is conscious and has Medic"
        if operates
        else "First aid needs someone conscious in the same place"
    )
    remedy = (
        f"{by.name} will not do. Leave `by` out for the best there is" if by and able else "A hospital is the other way"
    )
    raise Refusal(f"{needs}. {remedy}.", code="no_medic")


def plan(game: Campaign, scene: Scene, patient: Character, by: Character | None = None) -> FirstAid:
    """Plan whichever of first aid and surgery is due."""
    _require_hurt(game, patient)
    if needs_aid(patient):
        medic = _medic(game, patient, by, operates=False)
        if by and not patient.played_by(scene.actor):  # a poor medic would waste the one attempt
            scene.act_for(by)
        return FirstAid(medic.id, patient.id, bonus(game, medic, patient))
    if not patient.is_serious:
        raise Refusal(
            f"{patient.name} has had first aid, and now heals a little each day. `/wait` passes time.",
            code="aided_already",
        )
    if patient.wounds and patient.wounds.operated_on == game.day:
        raise Refusal(f"{patient.name} has had surgery today. Wait a day, or try a hospital.", code="operated_today")
    surgeon = _medic(game, patient, by, operates=True)
    if not patient.played_by(scene.actor):
        scene.act_for(surgeon)
    sum_ = bonus(game, surgeon, patient)

    def kills(dice: Dice) -> bool:
        total = sum(dice.roll(2)) + sum_
        return total < TARGET and wounds.damaged(patient, _harm(game, total)).dead

    return Surgery(surgeon.id, patient.id, sum_, chance.chance(kills))


@dataclass(frozen=True)
class Hospital(Terms):
    """State whom a hospital takes in, and the points that it heals."""

    patient: int
    points: int

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        patient = game.character(self.patient)
        scene.headline(f"The hospital{game.at_this_world()} puts {patient.name} out of danger", "good")
        scene.cite("hospital")
        game = _with_care(game, scene, wounds.healed(patient, self.points))
        return bills.charge(game, scene, Bill(f"Hospital for {patient.name}", HOSPITAL_FEE, "other"))

    def sums(self) -> Sequence[Sum]:
        return [Sum("Hospital", -HOSPITAL_FEE)]


def plan_a_hospital(game: Campaign, scene: Scene, patient: Character) -> Hospital:
    """Plan to have a hospital fill the score that lacks the fewest points."""
    _require_hurt(game, patient)
    if not patient.is_serious:
        raise Refusal(f"A hospital is for the seriously hurt. {patient.name} heals by resting.", code="not_serious")
    if not game.is_here(patient):
        raise Refusal(
            f"{patient.name} is {characters.whereabouts(game, patient)}. The referee can heal them.",
            code="not_together",
        )
    ports.require(game, HOSPITALS, "A hospital")
    return Hospital(patient.id, wounds.least_lacking(patient))


def _button_outside_a_fight(game: Campaign, viewer: Viewer) -> list[Control]:
    return [Control(shown=not game.fight)]


def _treat(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Have the best medic there give first aid, or operate if that is due."""
    return plan(game, scene, characters.with_id(game, int(tap.token)))


def _to_hospital(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Take someone who is seriously hurt to a hospital."""
    return plan_a_hospital(game, scene, characters.with_id(game, int(tap.token)))


TREAT = Action("treat", "Treat", BUSINESS, _treat, _button_outside_a_fight, lasting=True)
HOSPITAL = Action("hospital", "Hospital", BUSINESS, _to_hospital, _button_outside_a_fight, lasting=True)
