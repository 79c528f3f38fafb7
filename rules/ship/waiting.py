"""The one game clock, and everything that happens as it moves."""

from dataclasses import replace

from rules.core import formatting, limits
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.steps import Heading
from rules.encounters import raids
from rules.law import prison
from rules.money import courier
from rules.ship import life_support


def wait(game: Campaign, scene: Scene, days: int, force: bool) -> Campaign:
    """`/lsu week` and `/wait`: stops on a trial date, and when the stores run out."""
    require_free(game, scene, force)
    wanted = game.day + days
    stop = min([wanted, *(day for day in _trial_days(game) if day > game.day)])
    later = advance(game, scene, stop - game.day, stop_when_empty=not force)
    passed = later.day - game.day
    if not passed:
        raise Refusal(
            "The stores cannot supply another day. Resupply with `/lsu buy`, or add `force:True` to go on without."
        )
    verb = "passes" if passed in (1, 7) else "pass"
    title, early = f"{formatting.span(passed)} {verb}: it is {formatting.date(later.day)}", later.day < wanted
    if later.day < stop:
        title += ", stopped early as the stores run out"
        scene.cite("running-out")
        scene.hint("`/lsu buy` resupplies. With force:True time goes on without.")
    elif later.day in _trial_days(later):
        title += ", stopped early for a trial" if early else ", and a trial is due"
    scene.headline(title, "warning" if early else scene.tone)
    if game.ship:
        _report_use(game, later, scene)
    else:
        scene.hint(
            "There is no ship to use life support. "
            f"`{'/ship edit' if game.started else '/campaign start'}` sets one up."
        )
    return later


def _report_use(before: Campaign, after: Campaign, scene: Scene) -> None:
    was, now = before.require_ship(), after.require_ship()
    scene.say(f"{formatting.lsu(was.stores - now.stores)} LSU", "Used")
    scene.steps += [life_support.gauge("Before", was), life_support.gauge("After", now)]
    life_support.report_outlook(after, scene)
    uses = life_support.uses(before)
    if uses:
        scene.steps += [Heading("Weekly use"), *life_support.describe_uses(uses)]
    for ruling in life_support.rulings_behind(uses):
        scene.cite(ruling)
    if (after.day - before.day) % 7:
        scene.cite("part-weeks")


def require_free(game: Campaign, scene: Scene, force: bool = False) -> None:
    if game.doomed:
        raise Refusal("The referee has yet to say whether the ship is lost. `/status` has the buttons.")
    if game.inspection and not force:
        raise Refusal(
            f"{'An inspection' if game.inspection.stage == 'officer_offer' else 'A boarding'} is open, "
            "so the clock cannot move. `/status` has its buttons; the referee can also add `force:True`."
        )
    if game.inspection:
        scene.cite("open-inspection")


def require_supplies(game: Campaign, scene: Scene, days: int, what: str, remedy: str) -> None:
    reached = advance(game, scene.rehearsal(), days, stop_when_empty=True).day
    if reached < game.day + days:
        raise Refusal(
            f"{what} takes {formatting.count(days, 'day')}, and the life support stores last only "
            f"{formatting.count(reached - game.day, 'day')}. Resupply with `/lsu buy`, or {remedy}."
        )


def advance(game: Campaign, scene: Scene, days: int, stop_when_empty: bool = False) -> Campaign:
    """Goes from event to event, since someone who is released starts to use life support again."""
    start, end = game.day, game.day + days
    if end >= (limits.YEAR + 1) * formatting.DAYS_A_YEAR:
        raise Refusal(f"The calendar ends with the year {limits.YEAR}. Use a shorter time.")
    ran_out, shortfall = None, 0
    while game.day < end:
        stop = min([end, *(day for day in _event_days(game) if day > game.day)])
        weekly = life_support.weekly_use(game)
        ship = game.ship
        if ship and weekly * (stop - game.day) > ship.stores:
            ran_out = game.day + ship.stores // weekly if ran_out is None else ran_out
            if stop_when_empty:
                stop = end = ran_out
        if ship:
            left = ship.stores - weekly * (stop - game.day)
            shortfall += max(-left, 0)
            ship = replace(ship, stores=max(left, 0))
        game = replace(game, day=stop).with_ship(ship)
        for event in (prison.end_terms, courier.land_transfers, raids.follow):
            game = event(game, scene)
    if shortfall and ran_out is not None:
        scene.warn(
            f"Life support ran out after {formatting.date(ran_out)}, {formatting.lsu(shortfall)} LSU short. "
            "The effects are the referee's."
        )
        scene.cite("running-out")
    _call_trials(game, scene, start)
    return game


def _trial_days(game: Campaign) -> list[int]:
    return [member.case.until for member in game.crew if member.case and member.case.stage == "custody"]


def _event_days(game: Campaign) -> list[int]:
    terms = [member.case.until for member in game.crew if member.case and member.where in ("prison", "brig")]
    return [*terms, *(transfer.arrives for transfer in game.transfers), *raids.milestones(game)]


def _call_trials(game: Campaign, scene: Scene, since: int) -> None:
    for member in game.crew:
        if member.case and member.case.stage == "custody" and since < member.case.until <= game.day:
            scene.say(
                f"{member.name}'s trial{game.at_world(member.case.world)} is due.", formatting.date(member.case.until)
            )
            scene.recalled.append(member.case.pause)
