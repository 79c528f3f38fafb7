"""Take on and put off groups of passengers, riders and animals."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Repost, Terms
from rules.money import bills, ledger, mortgage, purse
from rules.ship import life_support, low_berths
from rules.state.campaign import Campaign
from rules.state.money import Bill
from rules.state.vessel import PassengerClass, Passengers
from rules.state.world import World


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


def _with_destination(game: Campaign, group: Passengers, to: World | None) -> Passengers:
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
    return replace(group, to=to.id)


@dataclass(frozen=True)
class Embarking(Terms):
    """State a group that a user has typed in, and the fares that they pay as they board."""

    group: Passengers
    fare: int  # each
    takings: int  # the ship's share of them all
    to: World | None = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        game, group = game.with_world_name(self.to) if self.to else game, self.group
        scene.headline(f"{scene.doer} takes {group.name} aboard")
        if group.travel_class == "low":
            scene.explain(f"Low passengers travel frozen, each at {low_berths.risk_in_words(game)}.")
        scene.say(describe(game, group), group.name)
        game = board(game, scene, group, self.fare)
        _report_life_support(game, scene)
        return game

    def sums(self) -> Sequence[Sum]:
        return [Sum("Fares", self.takings)]

    def deed(self, game: Campaign) -> str:
        return f"to take {self.group.name} aboard"


def plan_to_add(
    game: Campaign, scene: Scene, group: Passengers, to: World | None = None, fare: str | None = None
) -> Embarking:
    """Plan to take on a group that a user has typed in, with a destination and a fare if the books are open."""
    group = replace(group, name=parsing.name(group.name))
    if to or fare is not None:
        group = _with_destination(game, group, to)
    if parsing.namesake(game.passengers, group.name):
        raise Refusal(f"{group.name} is aboard already. Give this group another name.", code="name_taken")
    limits.require_room(len(game.passengers) + 1, limits.PASSENGER_GROUPS, "passenger groups", "Use `count`.")
    with_group = game.with_passengers((*game.passengers, group))
    berths = game.ship.design.low_berths if game.ship else None
    if berths is not None and low_berths_used(with_group) > berths:
        raise Refusal(
            f"The ship has {formatting.count(berths - low_berths_used(game), 'low berth')} free, not {group.count:,}. "
            "Take fewer, or use another class.",
            code="no_berths",
        )
    each = parsing.price(fare or "0", "A fare", limits.PRICE)
    return Embarking(group, each, group.count * mortgage.ships_share(game, each) if each else 0, to)


@dataclass(frozen=True)
class PuttingOff(Terms):
    """State who is to be put off the ship, the fares that are refunded, and any advance that is then returned."""

    leaving: tuple[Passengers, ...]  # each group, with the count of those who leave
    due: tuple[Sum, ...]
    refunds: tuple[Bill, ...] = field(compare=False)
    named: str = field(compare=False)

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.headline(f"{scene.doer} puts {self.named} off the ship")
        for refund in self.refunds:
            game = bills.charge(game, scene, refund)
        game = _without(game, self.leaving)
        for rule in scene.hooks.after_unloading:
            game = rule(game, scene)
        _report_life_support(game, scene)
        return game

    def sums(self) -> Sequence[Sum]:
        return *(Sum(refund.memo, -refund.amount) for refund in self.refunds), *self.due

    def details(self, game: Campaign) -> Sequence[Line]:
        return [Line(f"{describe(game, group)} → gone", group.name) for group in self.leaving]

    def deed(self, game: Campaign) -> str:
        return f"to put {self.named} off the ship"


def plan_to_remove(game: Campaign, scene: Scene, name: str | None, count: int | None) -> Terms:
    """Plan to put off some or all of one group, or with no `name` every passenger.

    Those who are put off short of their destination get their fares back.
    """
    if not game.passengers and name is None:
        return Repost("No passengers are aboard")
    if name is None and count:
        raise Refusal("A count needs the name of the group that it leaves. Add `name`.", code="missing_option")
    leaving, named = game.passengers, formatting.count(game.passenger_count, "passenger")
    if name is not None:
        group = parsing.find(game.passengers, name, "passenger group", "/passengers list")
        count = count or group.count
        if count > group.count:
            raise Refusal(
                f"{group.name} number only {group.count:,}. Leave `count` out to remove them all.",
                code="group_too_small",
            )
        leaving = (replace(group, count=count),)
        named = f"{count:,} of {group.name}" if count < group.count else group.name
    refunded = [each for each in leaving if each.fare and game.open_books and each.to != game.here]
    refunds = tuple(Bill(f"Refund to {each.name}", each.count * each.fare, "fares") for each in refunded)
    return PuttingOff(leaving, scene.hooks.due_after_unloading(_without(game, leaving)), refunds, named)


def _without(game: Campaign, leaving: Sequence[Passengers]) -> Campaign:
    counts = {group.name: group.count for group in leaving}
    staying = [replace(group, count=group.count - counts.get(group.name, 0)) for group in game.passengers]
    return game.with_passengers(tuple(group for group in staying if group.count))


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
