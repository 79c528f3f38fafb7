"""Run the game clock. Each subject brings its own events and supplies, which its rulebook lists."""

from collections.abc import Sequence

from rules.basics import formatting, limits
from rules.basics.records import remembered, replace
from rules.basics.refusal import Refusal
from rules.engine import situations
from rules.engine.scene import Event, Hooks, Scene, Supply
from rules.engine.sums import Posting
from rules.state.campaign import Campaign

WEEK = formatting.DAYS_A_WEEK


@remembered
def calendar(game: Campaign, hooks: Hooks) -> Sequence[tuple[int, Event]]:
    """List every day on which an event is due, each with that event."""
    return [(day, event) for event in hooks.events for day in event.days(game)]


def require_running(game: Campaign, scene: Scene, force: bool = False) -> None:
    """Refuse if the campaign is in a situation that stops the clock."""
    for situation in situations.open_in(game, scene.hooks.situations):
        if situation.stops_clock == "always" or (situation.stops_clock == "unless forced" and not force):
            forcing = "; the referee can also force it" if situation.stops_clock == "unless forced" else ""
            raise Refusal(
                f"{situation.says} Meanwhile the clock cannot move. `/status` has its buttons{forcing}.",
                code=situation.code,
            )
        if situation.stops_clock == "unless forced" and situation.holds_up:
            scene.cite("open-inspection")


def require_calendar(game: Campaign, days: int) -> None:
    """Refuse if this many days would run past the end of the calendar."""
    if game.day + days >= (limits.YEAR + 1) * formatting.DAYS_A_YEAR:
        raise Refusal(f"The calendar ends with the year {limits.YEAR}. Use a shorter time.", code="calendar_ends")


def advance(game: Campaign, scene: Scene, days: int) -> Campaign:
    """Let days pass, stopping at each event so that it sees the state of its own day.

    This never refuses, so check first that the time may pass.
    """
    supplies, end = scene.hooks.supplies, game.day + days
    shortfalls = [0 for _ in supplies]
    while game.day < end:
        stop, due = _next_stop(game, calendar(game, scene.hooks), end)
        for index, supply in enumerate(supplies):
            game, shortfall = supply.use(game, stop - game.day)
            shortfalls[index] += shortfall
        game = replace(game, day=stop)
        posted = len(scene.postings)
        for event in due:
            game = event.happen(game, scene)
        scene.by_the_clock += scene.postings[posted:]
    for supply, shortfall in zip(supplies, shortfalls, strict=True):
        if shortfall:
            supply.report_shortfall(game, scene, shortfall)
    return game


def advance_idly(game: Campaign, scene: Scene, days: int) -> Campaign:
    """Let days pass in jump or in a wait, whose whole weeks the crew have to themselves."""
    game = advance(game, scene, days)
    for spend in scene.hooks.after_free_weeks if days >= WEEK else ():
        game = spend(game, scene, days // WEEK)
    return game


def foresee_money(game: Campaign, scene: Scene, days: int) -> list[Posting]:
    """List the money that the clock's events would move in the coming days."""
    ahead, end = scene.blank(), game.day + days
    while game.day < end:
        dates = [(day, event) for day, event in calendar(game, scene.hooks) if event.moves_money or event.changes_use]
        stop, due = _next_stop(game, dates, end)
        if not due:
            break
        game = replace(game, day=stop)
        for event in due:
            game = event.happen(game, ahead)
    return ahead.postings


def first_to_run_out(game: Campaign, scene: Scene, days: int) -> tuple[int, Supply] | None:
    """Return how many days pass before a supply runs out, and which it is. Return None if all last these `days`."""
    start, end = game.day, game.day + days
    while True:
        dates = [(day, event) for day, event in calendar(game, scene.hooks) if event.changes_use]
        stop, due = _next_stop(game, dates, end)
        lasting = [(left, each) for each in scene.hooks.supplies if (left := each.days_left(game)) is not None]
        if short := [(game.day + left - start, each) for left, each in lasting if game.day + left < stop]:
            return min(short, key=lambda pair: pair[0])
        if stop == end:
            return None
        for supply in scene.hooks.supplies:
            game, _ = supply.use(game, stop - game.day)
        game = replace(game, day=stop)
        for event in due:
            game = event.happen(game, scene.blank())


def _next_stop(game: Campaign, dates: Sequence[tuple[int, Event]], end: int) -> tuple[int, list[Event]]:
    """Return the first of these dates that is to come, or else `end`, with each event of that day once."""
    stop, due = end, []
    for day, event in dates:
        if game.day < day < stop:
            stop, due = day, [event]
        elif day == stop > game.day and event not in due:
            due.append(event)
    return stop, due
