"""Let a character study one skill, in jump and in other free weeks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from rules.basics import formatting, limits, parsing, skill_names
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice import chance
from rules.engine import editions
from rules.engine.actions import Action, Control, Tap, always, plain
from rules.engine.controls import Field, Viewer
from rules.engine.decisions import Decision, Prompt
from rules.engine.reports import Fate
from rules.engine.rights import BUSINESS
from rules.engine.scene import Scene
from rules.engine.terms import Terms
from rules.people import characters, skill_checks, skills
from rules.people.skill_lists import TypedSkill
from rules.state.campaign import Campaign
from rules.state.people import Character, Study

TARGET = 8


def weeks_needed(game: Campaign, member: Character, study: Study) -> int:
    """Return the weeks that earn a throw or, where nothing is thrown, the level itself."""
    return editions.of(game).people.study_period or max(sum(each.level for each in member.skills) + study.level, 1)


def in_words(game: Campaign, member: Character, study: Study) -> str:
    told = (
        f"{study.skill} {study.level}: {study.weeks} of {formatting.count(weeks_needed(game, member, study), 'week')}"
    )
    return told + (
        f" for a throw, and {study.passes} of {max(study.level, 1)} passed"
        if editions.of(game).people.study_period
        else ""
    )


def begin(game: Campaign, scene: Scene, member: Character, typed: str) -> Campaign:
    """Set the skill that a character studies, at the next level. Another skill loses the progress."""
    scene.act_for(member)
    characters.require_alive(member)
    old = member.study
    if parsing.means_none(typed):
        scene.headline(f"{member.name} studies nothing now")
        return game.with_character(replace(member, study=None))
    name = skill_checks.read(game, typed).skill
    known = member.level_in(skill_names.read(name)) if name else None
    if name in ("", skill_checks.JACK) or known == limits.SKILL:
        raise Refusal(
            f"{parsing.quote(typed)} cannot be learned by study. Name another skill.", code="cannot_be_learned"
        )
    study = Study(name, 0 if known is None else known + 1, scene.position)
    if old and (old.skill, old.level) == (study.skill, study.level):
        scene.repost(f"{member.name} is studying {name} already", old.opened)
        scene.say(in_words(game, member, old))
        return game
    scene.headline(f"{member.name} begins to study {name} {study.level}")
    scene.explain("Each week in jump counts, and each whole week of a wait.")
    scene.say(in_words(game, member, study), "Study")
    if old and (old.weeks or old.passes):
        scene.warn(f"The progress in {old.skill} is lost.")
    return game.with_character(replace(member, study=study))


def count_weeks(game: Campaign, scene: Scene, weeks: int) -> Campaign:
    """Add free weeks to each study, but for those of the frozen, the seriously hurt and the dead."""
    by_throws = editions.of(game).people.study_period
    for member in game.crew:
        if member.study and not (member.frozen or member.is_serious or member.dead):
            study = replace(member.study, weeks=member.study.weeks + weeks)
            needed = weeks_needed(game, member, study)
            game = game.with_character(replace(member, study=study))
            if study.weeks >= needed and not by_throws:
                game = _learn(game, scene, member, study)
            elif member.study.weeks < needed <= study.weeks:
                scene.facts.affected.append(member)
    return game


def _learn(game: Campaign, scene: Scene, member: Character, study: Study) -> Campaign:
    skill, known = skill_names.read(study.skill), member.level_in(skill_names.read(study.skill))
    told = f"{member.name} has learned {study.skill} {study.level}"
    scene.say(f"{told}.", "Study")
    scene.facts.fates.append(Fate("other", told, (member.id,)))
    scene.facts.affected.append(member)
    if known is None or known < study.level:
        # With no speciality named it is the best one that rises, since a bare skill would count for them all.
        member = (
            skills.edited(member, [TypedSkill(skill, study.level)])
            if skill.speciality
            else skills.with_best(member, (skill.name,), study.level)
        )
    return game.with_character(replace(member, study=None))


@dataclass(frozen=True)
class StudyDue(Decision):
    """Ask a character who has studied long enough to throw for it."""

    whose: int
    study: Study

    waits = False

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        studies = [(member.id, member.study) for member in game.crew if member.study and not member.dead]
        period = editions.of(game).people.study_period if studies else None
        return [cls(study.opened, id, study) for id, study in studies if period and study.weeks >= period]

    def prompt(self, game: Campaign) -> Prompt:
        member, study = game.character(self.whose), self.study
        told = f"{member.name} has studied {study.skill} long enough for a throw"
        return Prompt(told, member.player or game.first_referee, about=member.name, reminder=told)


@dataclass(frozen=True)
class Studying(Terms):
    """State who throws for what they have studied, and their modifier."""

    who: int
    bonus: int
    study: Study = field(compare=False)

    def require(self, game: Campaign, scene: Scene) -> None:
        member = game.character(self.who)
        scene.act_for(member)
        characters.require_conscious(member)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        member, study = game.character(self.who), self.study
        passed = scene.show(scene.throw("Study", ("EDU", self.bonus)).at_least(TARGET)).passed
        study = replace(study, weeks=study.weeks - weeks_needed(game, member, study), passes=study.passes + passed)
        if study.passes >= max(study.level, 1):
            scene.headline(f"{member.name} learns {study.skill} {study.level}", "good")
            return _learn(game, scene, member, study)
        scene.headline(
            f"{member.name} {'makes' if passed else 'makes no'} progress in {study.skill}",
            "good" if passed else "plain",
        )
        scene.say(in_words(game, member, study), "Study")
        return game.with_character(replace(member, study=study))

    def prospect(self, game: Campaign) -> str:
        odds, study = formatting.percent(chance.of_2d(TARGET - self.bonus)), self.study
        return f"{odds} for pass {study.passes + 1} of the {max(study.level, 1)} that level {study.level} needs"


def _throw_for_it(game: Campaign, scene: Scene, tap: Tap[StudyDue]) -> Terms:
    """Spend eight weeks of study on a throw to learn."""
    _, bonus = skill_checks.characteristic_modifier(editions.of(game), game.character(tap.about.whose), "EDU")
    return Studying(tap.about.whose, bonus, tap.about.study)


def _choose(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Choose the skill that your character studies."""
    return begin(game, scene, characters.with_id(game, int(tap.token)), tap.answer.field("skill") or "")


_SKILL = Field("skill", "The skill to study in jump, or none", "Gun Combat (slug)")

STUDY = Action("study", "Study", BUSINESS, _throw_for_it, always(Control(style="usual")), StudyDue)
TRAIN = Action("train", "Train", BUSINESS, plain(_choose), always(Control(form=(_SKILL,))), lasting=True)
