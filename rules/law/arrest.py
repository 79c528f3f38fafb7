"""From custody to sentence, in the order of `/help arrest`."""

from dataclasses import replace
from math import ceil

from rules.core import checks, formatting
from rules.core.checks import Bribe
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state import Campaign, Case, Character, Record
from rules.core.steps import Heading, Throw, throw
from rules.law import bribery, prison
from rules.money import purse
from rules.ship import life_support, waiting

FINE_A_YEAR = 10_000
LAWYER_PERCENT_A_LEVEL = 10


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
        f"+{skill} at the trial, -{skill} on each count, for {LAWYER_PERCENT_A_LEVEL * skill}% of the fine", "Lawyer"
    )
    return game.with_character(replace(suspect, case=replace(case, lawyer=skill)))


def _lawyer(skill: int) -> str:
    return f"a lawyer of skill {skill}" if skill else "no lawyer"


def trial_check(dice: Dice, law: int, admin: int, lawyer: int) -> Throw:
    return checks.law_check(dice, "Trial", law, ("Admin", admin), ("lawyer", lawyer))


def weigh_count(dice: Dice, label: str, law: int, admin: int, lawyer: int) -> tuple[Throw, int]:
    thrown = throw(dice, label, ("", -7), ("law", law), ("Admin", -admin), ("lawyer", -lawyer))
    return thrown, max(thrown.total, 0)


def hold_trial(game: Campaign, scene: Scene, suspect: Character, case: Case) -> Campaign:
    if (days := case.until - game.day) > 0:
        waiting.require_free(game, scene)
        waiting.require_supplies(game, scene, days, "Waiting for the trial", "the referee can `/wait` with force:True")
        game = waiting.advance(game, scene, days)
        scene.say(f"{formatting.count(days, 'day')} in custody", "Waited")
        life_support.report_outlook(game, scene)
    figures = case.law, suspect.admin_or(case.admin), case.lawyer
    check = trial_check(scene.dice, *figures)
    scene.show(check.meaning("acquitted" if check.passed else "convicted"))
    counts = ["First count"] * (not check.passed) + ["Bribing the judge"] * case.bribe_refused
    sentence = 0
    for label in counts:
        thrown, weight = weigh_count(scene.dice, label, *figures)
        scene.show(thrown.meaning(f"counts {weight}"))
        sentence += weight
        if thrown.total < 0 or case.bribe_refused:
            scene.cite("counts")
    if check.passed:
        case = replace(case, why="bribing a judge" if case.bribe_refused else f"{case.why} (acquitted)")
    suspect, case = _record(game, scene, suspect, replace(case, sentence=sentence, pause=scene.position))
    if not sentence:
        scene.headline(f"Trial{game.at_world(case.world)}: {suspect.name} walks free", "good")
        return prison.release(game, scene, suspect, case)
    terms = f"{formatting.credits(fine(case))} or {formatting.count(sentence, 'year')}"
    scene.headline(f"Trial{game.at_world(case.world)}: {suspect.name} is guilty, {terms}", "bad")
    scene.cite("sentence")
    return game.with_character(replace(suspect, case=replace(case, stage="sentencing")))


def _record(game: Campaign, scene: Scene, suspect: Character, case: Case) -> tuple[Character, Case]:
    world = case.world or game.here
    scene.say(f"{suspect.name} is persona non grata{game.at_world(world) or ' on this world'}, for good.", "Record")
    if world is None or suspect.record_on(world):
        return suspect, case
    records = (*suspect.records, Record(world, game.day, case.why))
    return replace(suspect, records=records), replace(case, world=world, left_record=True)


def fine(case: Case) -> int:
    return case.sentence * FINE_A_YEAR


def lawyers_fee(case: Case) -> int:
    return fine(case) * LAWYER_PERCENT_A_LEVEL * case.lawyer // 100


def impose_fine(game: Campaign, scene: Scene, convict: Character, case: Case, as_debt: bool) -> Campaign:
    due = fine(case) + lawyers_fee(case)
    if not purse.covers(game, due) and not as_debt:
        scene.headline(f"Nothing paid: the purse cannot cover {formatting.credits(due)}", "warning")
        scene.cite("sentence")
        if case.debt_offered:
            scene.repost(scene.title, case.pause)
        return game.with_character(replace(convict, case=replace(case, debt_offered=True)))
    scene.headline(f"{convict.name} is fined {formatting.credits(fine(case))}", "warning")
    game, case = _charge(game, scene, case, fine(case), f"{convict.name}'s fine")
    game, case = _charge(game, scene, case, lawyers_fee(case), f"{convict.name}'s lawyer")
    return prison.release(game, scene, convict, case)


def impose_prison(game: Campaign, scene: Scene, convict: Character, case: Case) -> Campaign:
    scene.headline(f"{convict.name} goes to prison for {formatting.count(case.sentence, 'year')}", "bad")
    game, case = _charge(game, scene, case, lawyers_fee(case), f"{convict.name}'s lawyer")
    return prison.imprison(game, scene, convict, case)


def _charge(game: Campaign, scene: Scene, case: Case, amount: int, memo: str) -> tuple[Campaign, Case]:
    paid = case.paid + (0 if game.cash is None else amount)
    return purse.pay(game, scene, amount, memo), replace(case, paid=paid)


def overrule(game: Campaign, scene: Scene, suspect: Character, case: Case) -> Campaign:
    scene.headline(f"Overruled: {suspect.name}'s {'sentence' if case.sentence else 'arrest'} is dismissed", "good")
    records = tuple(record for record in suspect.records if not (case.left_record and record.world == case.world))
    free = replace(suspect, case=None, records=records)
    scene.say(f"{free.name} is {free.where}{', with no record from this case' * case.left_record}.")
    scene.say("Flags and lots stand, and the dice stay in the log.")
    if case.paid:
        game = purse.receive(game, scene, case.paid, f"Refund in {suspect.name}'s case")
    return game.with_character(free)
