"""Estimate what a jump to each world in range would earn and cost on average, without throwing any dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.core import editions
from rules.core.clock import WEEK
from rules.core.editions import MeanLoad, Room, Selling
from rules.core.refusal import Refusal
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character
from rules.core.state.vessel import Lot
from rules.core.state.world import World
from rules.law import advice
from rules.money import berthing, mortgage
from rules.ship import cargo, fuel, life_support, resupply, tanks
from rules.ship.fuel import Kind
from rules.trade import loading, traffic
from rules.worlds import ports
from rules.worlds.hexes import distance


@dataclass(frozen=True)
class Destination:
    """Describe what a jump to one world would earn, cost and risk. Amounts are in credits."""

    world: World
    load: int  # the fares and freight of the best load
    deliveries: int  # what the freight that is already aboard for it pays
    sales: int  # the average offers for the goods aboard and on this dock, with no broker
    fuel: int
    life_support: int
    berthing: int
    # The chance of trouble at its customs with those goods, or with one lot if there are none.
    trouble: Fraction | None  # None if its law level is unknown
    arrest: Fraction  # the chance of an arrest there
    records: list[str]  # the names of the characters who have a record there
    refuels: Kind | None  # the best kind of fuel that the ship could get there
    unsafe_fuel: bool  # that fuel is unsafe for this ship
    resupplies: bool  # it sells life support for this ship
    can_leave: bool  # the ship could jump on, by refuelling there or on what would be left of full tanks
    supplied: bool  # the stores cover the jump with that load, and another if none are sold there
    can_reach: bool  # the fuel now in the tanks is enough to get there

    @property
    def costs(self) -> int:
        return self.fuel + self.life_support + self.berthing

    @property
    def net(self) -> int:
        return self.load + self.deliveries + self.sales - self.costs


def compare(game: Campaign, worlds: Sequence[World]) -> list[Destination]:
    """Weigh up each of the worlds as a destination, and list them with the most profitable first."""
    game.require_books("Comparing markets")
    ship = game.require_ship()
    ports.require_in_system(game)
    if not game.world or not game.world.hex or not ship.jump:
        raise Refusal(
            "That needs the ship's jump number, and a hex for its world. "
            "The referee gives them with `/ship edit` and `/world edit`.",
            code="no_jump_range",
        )
    space, seller = loading.room(game, loading.LoadCaps()), editions.of(game).best_seller(game)
    found = [_destination(game, game.world, to, space, seller) for to in worlds]
    return sorted(found, key=lambda destination: -destination.net)


def _destination(game: Campaign, here: World, to: World, space: Room, seller: Character | None) -> Destination:
    """Work out the takings, costs and risks of a jump from `here` to one world."""
    ship, load = game.require_ship(), _expected_load(game, here, to, space)
    goods, freight = _goods_for(game, to), [lot for lot in cargo.in_hold(game) if lot.to == to.id]
    fares = sum(
        getattr(load, kind) * mortgage.ships_share(game, loading.fare(game, kind, to)) for kind in loading.CLASSES
    )
    weekly = life_support.weekly_use(game) + sum(
        getattr(load, kind) * life_support.WEEKLY_USE[kind] for kind in loading.CLASSES
    )
    fuel_held, fuel_kinds = tanks.fuel_aboard(game), fuel.kinds_at(game, to)
    burnt = 0 if fuel_held is None else tanks.needed(ship, distance(game, to))
    presented = goods + [lot for lot in freight if cargo.illegal_at([lot], to)]
    prospect = None if to.law is None else advice.best_prospect(game, to, to.law, presented or [Lot(0, "")])[1]
    resupplies = not ports.life_support_obstacle(game, to)
    return Destination(
        world=to,
        load=round(fares) + mortgage.ships_share(game, round(load.tons * loading.freight_rate(game, to))),
        deliveries=sum(mortgage.ships_share(game, lot.pays) for lot in freight),
        sales=round(sum(_mean_offer(game, lot, to, seller) for lot in goods)),
        fuel=fuel.cost(game, fuel_kinds[0] if fuel_kinds else "refined", burnt),
        life_support=round(weekly * resupply.MEAN_PRICE),
        berthing=berthing.fee(game, to, days=0),
        trouble=1 - prospect.all_clear if prospect else None,
        arrest=prospect.arrest if prospect else Fraction(0),
        records=[member.name for member in game.crew if member.record_on(to.id)],
        refuels=fuel_kinds[0] if fuel_kinds else None,
        unsafe_fuel=bool(fuel_kinds) and not fuel.is_safe(game, fuel_kinds[0]),
        resupplies=resupplies,
        can_leave=fuel_held is None or bool(fuel_kinds) or tanks.capacity(ship) - burnt >= tanks.needed(ship, 1),
        supplied=ship.stores >= weekly * WEEK * (1 if resupplies else 2),
        can_reach=fuel_held is None or burnt <= fuel_held,
    )


def _expected_load(game: Campaign, here: World, to: World, space: Room) -> MeanLoad:
    """Return the best load of the traffic that is thrown already, or else an estimate of the average one."""
    if standing := traffic.standing(game, to.id):
        best = loading.best(standing, space)
        return MeanLoad(best.high, best.middle, best.low, sum(best.lots))
    return editions.of(game).mean_load(game, here, to, space)


def _goods_for(game: Campaign, to: World) -> list[Lot]:
    """List the ship's own goods, aboard or on this dock, that could be sold at a world."""
    lots = [lot for lot in cargo.in_hold(game) + cargo.on_the_dock(game) if lot.to is None and lot.value is not None]
    return [lot for lot in lots if to.population != 0 and not (lot.purchase and lot.purchase.world == to.id)]


def _mean_offer(game: Campaign, lot: Lot, to: World, seller: Character | None) -> float:
    """Return the average offer for a lot at a world, in credits, with no broker."""
    return (lot.value or 0) * editions.of(game).mean_offer(game, Selling(lot, to, seller)) / 100
