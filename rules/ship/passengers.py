"""Passengers, riders and animals, in groups."""

from dataclasses import replace

from rules.core import formatting, limits, parsing
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import Passengers
from rules.ship import life_support


def frozen(game: Campaign) -> int:
    return sum(group.count for group in game.passengers if group.travel_class == "low" and not group.tiny)


def describe(group: Passengers) -> str:
    return ", ".join([f"{group.count:,} {group.travel_class}", *life_support.traits(group)])


def add(game: Campaign, scene: Scene, group: Passengers) -> Campaign:
    group = replace(group, name=parsing.name(group.name))
    if parsing.named(game.passengers, group.name):
        raise Refusal(f"{group.name} is aboard already. Give this group another name.")
    limits.require_room(len(game.passengers) + 1, limits.PASSENGER_GROUPS, "passenger groups", "Use `count`.")
    fuller = game.with_passengers((*game.passengers, group))
    berths = game.ship.low_berths if game.ship else None
    if berths is not None and frozen(fuller) > berths:
        raise Refusal(
            f"The ship has {formatting.count(berths - frozen(game), 'low berth')} free, not {group.count:,}. "
            "Take fewer, or use another class."
        )
    scene.headline(f"Came aboard: {group.name}")
    scene.say(describe(group), group.name)
    _report_use(fuller, scene)
    return fuller


def remove(game: Campaign, scene: Scene, name: str | None, count: int | None) -> Campaign:
    if not game.passengers and name is None:
        scene.repost("No passengers are aboard")
        return game
    if name is None and count:
        raise Refusal("A count needs the name of the group that it leaves. Add `name`.")
    staying: list[Passengers] = []
    if name is None:
        scene.headline(f"All {game.passenger_count:,} passengers left the ship")
    else:
        leaving = parsing.find(game.passengers, name, "passenger group", "/passengers list")
        left = leaving.count - (count or leaving.count)
        if left < 0:
            raise Refusal(f"{leaving.name} number only {leaving.count:,}. Leave `count` out to remove them all.")
        scene.headline(f"Left the ship: {f'{count:,} of ' if left else ''}{leaving.name}")
        staying = [replace(group, count=left) if group is leaving else group for group in game.passengers]
    game = game.with_passengers(tuple(group for group in staying if group.count))
    _report_use(game, scene)
    return game


def _report_use(game: Campaign, scene: Scene) -> None:
    if not game.ship:
        return
    uses = life_support.uses(game)
    if refugees := sum(use.count for use in uses if use.category == "refugee"):
        limit = life_support.lifeform_limit(game.ship)
        scene.warn(f"{formatting.count(refugees, 'refugee')}: the ship is built for {limit:,} lifeforms.")
    life_support.report_outlook(game, scene)
    for ruling in life_support.rulings_behind(uses):
        scene.cite(ruling)
