"""The one game clock. It knows no subject: each brings its own events and supplies, listed in campaign/rulebook.py."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from rules.core import formatting, limits
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign

WEEK = formatting.DAYS_A_WEEK


@dataclass(frozen=True)
class Event:
    """Something that happens on certain days."""

    days: Callable[[Campaign], Iterable[int]]  # when it is due, as things stand
    happen: Callable[[Campaign, Scene], Campaign]  # with the clock on one of those days
    awaits: str = ""  # such as "a trial": `/wait` stops for it, and it stays due until someone acts
    changes_use: bool = False  # of a supply. Only such events are rehearsed, so they must throw no dice


@dataclass(frozen=True)
class Supply:
    """Something that is used up day by day."""

    days_left: Callable[[Campaign], int | None]  # None while none is used
    use: Callable[[Campaign, int], tuple[Campaign, int]]  # for some days; also gives what was lacking
    report_shortfall: Callable[[Campaign, Scene, int], None]
    vital: bool = False  # time stops when it runs out, unless forced


def due_days(game: Campaign, events: Iterable[Event]) -> list[int]:
    return [day for event in events for day in event.days(game)]


def require_calendar(game: Campaign, days: int) -> None:
    if game.day + days >= (limits.YEAR + 1) * formatting.DAYS_A_YEAR:
        raise Refusal(f"The calendar ends with the year {limits.YEAR}. Use a shorter time.", code="calendar_ends")


def advance(game: Campaign, scene: Scene, days: int) -> Campaign:
    """Goes from event to event, so that each finds the state of its own day. It never refuses: check first."""
    events, supplies = scene.rulebook.events, scene.rulebook.supplies
    end = game.day + days
    lacking = [0 for _ in supplies]
    while game.day < end:
        stop, due = _next_stop(game, events, end)
        for index, supply in enumerate(supplies):
            game, short = supply.use(game, stop - game.day)
            lacking[index] += short
        game = replace(game, day=stop)
        for event in due:
            game = event.happen(game, scene)
    for supply, short in zip(supplies, lacking, strict=True):
        if short:
            supply.report_shortfall(game, scene, short)
    return game


def days_supplied(game: Campaign, scene: Scene, days: int) -> int:
    """How many of the next `days` the vital supplies cover. It is a rehearsal, which shows and throws nothing."""
    events = [event for event in scene.rulebook.events if event.changes_use]
    vital = [supply for supply in scene.rulebook.supplies if supply.vital]
    start, end = game.day, game.day + days
    while True:
        stop, due = _next_stop(game, events, end)
        lasts = [game.day + left for supply in vital if (left := supply.days_left(game)) is not None]
        if stop == end or min([stop, *lasts]) < stop:
            return min([stop, *lasts]) - start
        for supply in vital:
            game, _ = supply.use(game, stop - game.day)
        game = replace(game, day=stop)
        for event in due:
            game = event.happen(game, scene.rehearsal())


def _next_stop(game: Campaign, events: Sequence[Event], end: int) -> tuple[int, list[Event]]:
    """The next day on which anything happens, or else `end`; and what happens then."""
    coming = [(day, event) for event in events for day in set(event.days(game)) if game.day < day <= end]
    stop = min((day for day, _ in coming), default=end)
    return stop, [event for day, event in coming if day == stop]
