"""Take on and put off groups of passengers, riders and animals."""

from dataclasses import replace

from rules.core import formatting, limits, parsing
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Bill
from rules.core.state.vessel import PassengerClass, Passengers
from rules.core.state.world import World
from rules.money import bills, ledger, mortgage, purse
from rules.ship import life_support, low_berths


def count(game: Campaign, travel_class: PassengerClass) -> int:
    """Count the passengers of one class, including tiny pets."""
    return sum(group.count for group in game.passengers if group.travel_class == travel_class)


def berthed(game: Campaign, travel_class: PassengerClass) -> int:
    """Count the passengers of one class who take a berth, which tiny pets do not."""
    return sum(group.count for group in game.passengers if group.travel_class == travel_class and not group.tiny)


def low_berths_used(game: Campaign) -> int:
    """Count the low berths that are in use, by passengers and by the crew."""
    return berthed(game, "low") + len(game.in_cold_sleep)


def describe(game: Campaign, group: Passengers) -> str:
    """Describe a group in one line: its number, class, traits and destination."""
    parts = [f"{group.count:,} {group.travel_class}", *life_support.traits(group)]
    if group.to is not None:
        parts.append(f"for {game.world_name(group.to)}")
    return ", ".join(parts)


def board(game: Campaign, scene: Scene, group: Passengers, fare: int) -> Campaign:
    """Put a group aboard, and collect `fare` from each of them as they board."""
    if fare:
        group = replace(group, fare=mortgage.ships_share(game, fare), boarded=scene.position)
        game = purse.earn(game, scene, group.fare * group.count, ledger.fare_memo(group), "fares")
    return game.with_passengers((*game.passengers, group))


def _with_destination(game: Campaign, group: Passengers, to: World | None) -> tuple[Campaign, Passengers]:
    """Give a group its destination, or refuse if the journey cannot be booked."""
    game.require_books("A destination or a fare")
    if not to:
        raise Refusal("A fare is for a journey, so it needs a destination. Add `to`.", code="destination_needed")
    if to.id == game.here:
        raise Refusal(f"The ship is at {to.label} already. Give another world as `to`.", code="already_there")
    if group.travel_class == "low" and low_berths_used(game) + group.count > limits.THROWS:
        raise Refusal(
            f"Each low passenger throws on arrival, so at most {limits.THROWS:,} can travel at once. Take fewer.",
            code="too_many_low_passengers",
        )
    return game.with_world_name(to), replace(group, to=to.id)


def add(game: Campaign, scene: Scene, group: Passengers, to: World | None = None, fare: str | None = None) -> Campaign:
    """Take on a group that a user has typed in, with a destination and a fare if the books are open."""
    group = replace(group, name=parsing.name(group.name))
    if to or fare is not None:
        game, group = _with_destination(game, group, to)
    if parsing.namesake(game.passengers, group.name):
        raise Refusal(f"{group.name} is aboard already. Give this group another name.", code="name_taken")
    limits.require_room(len(game.passengers) + 1, limits.PASSENGER_GROUPS, "passenger groups", "Use `count`.")
    with_group = game.with_passengers((*game.passengers, group))
    berths = game.ship.low_berths if game.ship else None
    if berths is not None and low_berths_used(with_group) > berths:
        raise Refusal(
            f"The ship has {formatting.count(berths - low_berths_used(game), 'low berth')} free, not {group.count:,}. "
            "Take fewer, or use another class.",
            code="no_berths",
        )
    scene.headline(f"{scene.doer} takes {group.name} aboard")
    if group.travel_class == "low":
        scene.explain(f"Low passengers travel frozen, each at {low_berths.risk_in_words(game)}.")
    scene.say(describe(game, group), group.name)
    game = board(game, scene, group, parsing.price(fare or "0", "A fare", limits.PRICE))
    _report_life_support(game, scene)
    return game


def remove(game: Campaign, scene: Scene, name: str | None, count: int | None) -> Campaign:
    """Put off some or all of one group, or with no `name` every passenger, and refund any fares that are due."""
    if not game.passengers and name is None:
        scene.repost("No passengers are aboard")
        return game
    if name is None and count:
        raise Refusal("A count needs the name of the group that it leaves. Add `name`.", code="missing_option")
    staying = [replace(group, count=0) for group in game.passengers]
    if name is None:
        scene.headline(f"{scene.doer} puts {formatting.count(game.passenger_count, 'passenger')} off the ship")
    else:
        leaving = parsing.find(game.passengers, name, "passenger group", "/passengers list")
        left = leaving.count - (count or leaving.count)
        if left < 0:
            raise Refusal(
                f"{leaving.name} number only {leaving.count:,}. Leave `count` out to remove them all.",
                code="group_too_small",
            )
        scene.headline(f"{scene.doer} puts {f'{count:,} of ' if left else ''}{leaving.name} off the ship")
        staying = [replace(group, count=left) if group is leaving else group for group in game.passengers]
    for before, after in zip(game.passengers, staying, strict=True):
        game = _refund(game, scene, before, before.count - after.count)
    game = game.with_passengers(tuple(group for group in staying if group.count))
    for rule in scene.rulebook.after_unloading:
        game = rule(game, scene)
    _report_life_support(game, scene)
    return game


def _refund(game: Campaign, scene: Scene, group: Passengers, count: int) -> Campaign:
    """Refund the fares of `count` passengers of a group, if they are put off short of their destination."""
    if not game.open_books or group.to == game.here:
        return game
    return bills.charge(game, scene, Bill(f"Refund to {group.name}", count * group.fare, "fares"))


def _report_life_support(game: Campaign, scene: Scene) -> None:
    """Warn of any refugees, and say how long the stores last with those who are now aboard."""
    if not game.ship:
        return
    uses = life_support.uses(game)
    if refugees := sum(use.count for use in uses if use.category == "refugee"):
        limit = life_support.lifeform_limit(game.ship)
        scene.warn(f"{formatting.count(refugees, 'refugee')}: the ship is built for {limit:,} lifeforms.")
    life_support.warn_if_low(game, scene)
    for ruling in life_support.rulings_behind(uses):
        scene.cite(ruling)
