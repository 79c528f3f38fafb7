"""From custody to sentence, in the order of `/help arrest`."""

from dataclasses import replace
from math import ceil

from rules.core import checks, formatting
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Case, Character
from rules.core.steps import Heading
from rules.law import bribery, prison, sentences
from rules.law.throws import Bribe


def take_into_custody(
    game: Campaign, scene: Scene, suspect: Character, why: str, law: int, admin: int | None
) -> Campaign:
    case = Case("custody", scene.position, scene.position, why, game.here, game.day, law, admin)
    divisor = max(suspect.admin_or(case.admin), 1)
    if scene.steps:
        scene.steps.append(Heading("Arrest"))
    scene.say(why, "Charge")
    thrown = scene.throw("Custody", ("law", law))
    days = ceil(thrown.total / divisor)
    divided = f"divided by Admin {divisor} is " if divisor > 1 else ""
    scene.show(thrown.meaning(f"{divided}{formatting.count(days, 'day')}, trial on {formatting.date(game.day + days)}"))
    if thrown.total % divisor or not suspect.admin_or(case.admin):
        scene.cite("custody")
    thrown, mood = checks.reaction(scene.dice, "Judge", hears_on=checks.JUDGE_HEARS_AN_OFFER)
    scene.show(thrown)
    return game.with_character(replace(suspect, case=replace(case, until=game.day + days, judge=mood)))


def judge_will_listen(case: Case) -> bool:
    return case.stage == "custody" and case.judge >= checks.JUDGE_HEARS_AN_OFFER and not case.bribe_refused


def bribe_judge(game: Campaign, scene: Scene, suspect: Character, case: Case, bribe: Bribe) -> Campaign:
    if not judge_will_listen(case):
        reason = "has refused one bribe already" if case.bribe_refused else "will hear no offer"
        raise Refusal(f"{suspect.name}'s judge {reason}. `/status` shows what can still be done.")
    game, taken = bribery.offer(game, scene, suspect, bribe)
    if taken:
        scene.headline(f"The judge takes the bribe: {suspect.name} is free, with no record", "good")
        scene.cite("bought-judge")
        game = prison.release(game, scene, suspect, case)
        return game.with_character(replace(game.character(suspect.id), case=None))
    scene.headline(f"The judge refuses the bribe: one more count against {suspect.name}", "bad")
    return game.with_character(replace(suspect, case=replace(case, bribe_refused=True)))


def hire_lawyer(game: Campaign, scene: Scene, suspect: Character, case: Case, skill: int) -> Campaign:
    if case.stage != "custody":
        raise Refusal(f"{suspect.name} has no trial ahead, so a lawyer cannot help. `/status` shows the case.")
    if skill == case.lawyer:
        raise Refusal(f"{suspect.name} already has {_lawyer(skill)}. `/status` has the trial button.")
    scene.title = scene.title or f"{suspect.name} now has {_lawyer(skill)}"
    scene.say(
        f"+{skill} at the trial, -{skill} on each count, for {sentences.LAWYER_PERCENT_A_LEVEL * skill}% of the fine",
        "Lawyer",
    )
    return game.with_character(replace(suspect, case=replace(case, lawyer=skill)))


def _lawyer(skill: int) -> str:
    return f"a lawyer of skill {skill}" if skill else "no lawyer"
