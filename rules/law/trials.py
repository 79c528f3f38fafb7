"""Hold a trial, and give the suspect a criminal record."""

from rules.basics import formatting
from rules.basics.records import replace
from rules.engine import clock
from rules.engine.scene import Event, Scene
from rules.law import prison, sentences, throws
from rules.ship import life_support
from rules.state.campaign import Campaign
from rules.state.people import Case, Character, Record


def hold_trial(game: Campaign, scene: Scene, suspect: Character, case: Case) -> Campaign:
    """Wait for the day of the trial and throw the verdict. Release the suspect, or leave them to be sentenced."""
    if (days := case.until - game.day) > 0:
        game = clock.advance(game, scene, days)
        suspect = game.character(suspect.id)  # a salary may have changed their wallet during the wait
        scene.say(f"{formatting.count(days, 'day')} in custody", "Waited")
        life_support.warn_if_low(game, scene)
    trial_inputs = case.law, suspect.admin_or(case.admin), case.lawyer
    check = throws.trial_check(scene.dice, *trial_inputs)
    scene.show(check.meaning("acquitted" if check.passed else "convicted"))
    counts = [] if check.passed else ["First count"]
    if case.bribe_refused:
        counts.append("Bribing the judge")
    sentence = 0
    for label in counts:
        thrown, years = throws.throw_sentence(scene.dice, label, *trial_inputs)
        scene.show(thrown.meaning(f"counts {years}"))
        sentence += years
        if thrown.total < 0 or case.bribe_refused:
            scene.cite("counts")
    if check.passed:
        case = replace(case, why="bribing a judge" if case.bribe_refused else f"{case.why} (acquitted)")
    suspect, case = _add_record(game, scene, suspect, replace(case, sentence=sentence, pause=scene.position))
    if not sentence:
        scene.headline(f"{suspect.name} stands trial{game.at_world(case.world)}, and walks free", "good")
        return prison.release(game, scene, suspect, case)
    terms = f"{formatting.credits(sentences.fine(case))} or {formatting.count(sentence, 'year')}"
    scene.headline(f"{suspect.name} is found guilty{game.at_world(case.world)}: {terms}", "bad")
    scene.cite("sentence")
    return game.with_character(replace(suspect, case=replace(case, stage="sentencing")))


def _add_record(game: Campaign, scene: Scene, suspect: Character, case: Case) -> tuple[Character, Case]:
    """Give the suspect a record on the case's world, unless they have one there or the case has no world."""
    world = case.world
    scene.say(
        f"{suspect.name} has a record{game.at_world(world)} now, so any failure at customs means arrest.",
        "Record",
    )
    if world is None or suspect.record_on(world):
        return suspect, case
    records = (*suspect.records, Record(world, game.day, case.why))
    return replace(suspect, records=records), replace(case, left_record=True)


def _trial_days(game: Campaign) -> list[int]:
    return [member.case.until for member in game.crew if member.case and member.where == "custody"]


def _announce_trials(game: Campaign, scene: Scene) -> Campaign:
    """Announce each trial that is due today, and show its decision again."""
    for member in game.crew:
        if member.case and member.case.stage == "custody" and member.case.until == game.day:
            scene.say(f"{member.name}'s trial{game.at_world(member.case.world)} is due.", formatting.date(game.day))
            scene.facts.recalled.append(member.case.pause)
    return game


TRIAL_DATE = Event(_trial_days, _announce_trials, awaits="a trial")
