"""Start and end terms in prison or in the navy's brig."""

from rules.basics import formatting
from rules.basics.records import replace
from rules.engine.scene import Event, Scene
from rules.state.campaign import Campaign
from rules.state.people import Case, Character
from rules.state.world import World


def naval_arrest(
    game: Campaign, scene: Scene, prisoner: Character, why: str, admin: int | None, base: World | None
) -> Campaign:
    """Throw for years in the brig, with no trial, and send the prisoner there. A result of 0 frees them at once.

    `base` is the closest navy base, if one is known.
    """
    thrown = scene.throw("Years in the brig", ("", 2), ("Admin", -prisoner.admin_or(admin)))
    years = max(thrown.total, 0)
    scene.show(thrown.meaning(formatting.count(years, "year")))
    scene.cite("naval-arrest")
    until = game.day + years * formatting.DAYS_A_YEAR
    case = Case(
        stage="brig", opened=scene.position, pause=scene.position, why=why, world=game.here, until=until, sentence=years
    )
    if not years:
        return release(game, scene, prisoner, case)
    if base:
        game, case = game.with_world_name(base), replace(case, world=base.id)
    place = f"the navy base at {base.label}" if base else "the closest navy base"
    scene.say(f"{prisoner.name} is shipped frozen to {place}, until {formatting.date(until)}.", "Naval arrest")
    return game.with_character(prisoner.held(case))


def imprison(game: Campaign, scene: Scene, convict: Character, case: Case) -> Campaign:
    """Start the convict's prison term today."""
    until = game.day + case.sentence * formatting.DAYS_A_YEAR
    scene.say(f"{convict.name} is held{game.at_world(case.world)} until {formatting.date(until)}.", "Prison")
    return game.with_character(convict.held(replace(case, stage="prison", until=until)))


def release(game: Campaign, scene: Scene, prisoner: Character, case: Case) -> Campaign:
    """Close the case and free the prisoner: aboard if the ship is at their world, or else ashore there."""
    ashore = case.world != game.here
    where = f"ashore{game.at_world(case.world)}" if ashore else "back aboard"
    scene.say(f"{prisoner.name} is free on {formatting.date(game.day)}, and {where}.", "Released")
    freed = prisoner.moved("ashore", case.world) if ashore else prisoner.moved("aboard")
    return game.with_character(replace(freed, case=replace(case, stage="closed")))


def _prisoners(game: Campaign) -> list[tuple[Character, Case]]:
    return [(member, member.case) for member in game.crew if member.case and member.imprisoned]


def _release_days(game: Campaign) -> list[int]:
    return [case.until for _, case in _prisoners(game)]


def _end_terms(game: Campaign, scene: Scene) -> Campaign:
    for prisoner, case in _prisoners(game):
        if case.until == game.day:
            game = release(game, scene, prisoner, case)
    return game


END_OF_TERM = Event(_release_days, _end_terms, changes_use=True)
