"""What a jump to each world in range would bring in, on average. It rolls nothing."""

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
    world: World
    load: int  # fares and freight of a best load
    deliveries: int  # freight that is aboard for it already
    sales: int  # of the goods aboard and on this dock, with no broker
    fuel: int
    life_support: int
    berthing: int
    trouble: Fraction | None  # at its customs, with those goods or any one lot; None where the law is unknown
    arrest: Fraction
    records: list[str]
    refuels: Kind | None  # the best that the ship could get there
    unsafe_fuel: bool
    resupplies: bool  # life support
    can_leave: bool  # by refuelling, or on what would be left
    supplied: bool  # the stores cover the jump with that load, and another if none are sold there
    can_reach: bool  # on the fuel that it has now

    @property
    def costs(self) -> int:
        return self.fuel + self.life_support + self.berthing

    @property
    def net(self) -> int:
        return self.load + self.deliveries + self.sales - self.costs


def compare(game: Campaign, worlds: Sequence[World]) -> list[Destination]:
    """Best first."""
    game.require_books("Comparing markets")
    ship = game.require_ship()
    ports.require_in_system(game)
    if not game.world or not game.world.hex or not ship.jump:
        raise Refusal(
            "That needs the ship's jump number, and a hex for its world. "
            "The referee gives them with `/ship edit` and `/world edit`.",
            code="no_jump_range",
        )
    space, seller = loading.room(game, loading.Limits()), editions.of(game).best_seller(game)
    found = [_destination(game, game.world, to, space, seller) for to in worlds]
    return sorted(found, key=lambda destination: -destination.net)


def _destination(game: Campaign, here: World, to: World, space: Room, seller: Character | None) -> Destination:
    ship, load = game.require_ship(), _load(game, here, to, space)
    goods, freight = _goods_for(game, to), [lot for lot in cargo.in_hold(game) if lot.to == to.id]
    fares = sum(getattr(load, kind) * mortgage.kept(game, loading.fare(game, kind, to)) for kind in loading.CLASSES)
    weekly = life_support.weekly_use(game) + sum(
        getattr(load, kind) * life_support.WEEKLY_USE[kind] for kind in loading.CLASSES
    )
    held, kinds = tanks.held(game), fuel.kinds_at(game, to)
    burnt = 0 if held is None else tanks.needed(ship, distance(game, to))
    presented = goods + [lot for lot in freight if cargo.illegal_at([lot], to)]
    prospect = None if to.law is None else advice.best_prospect(game, to, to.law, presented or [Lot(0, "")])[1]
    resupplies = not ports.life_support_obstacle(game, to)
    return Destination(
        world=to,
        load=round(fares) + mortgage.kept(game, round(load.tons * loading.freight_rate(game, to))),
        deliveries=sum(mortgage.kept(game, lot.pays) for lot in freight),
        sales=round(sum(_mean_offer(game, lot, to, seller) for lot in goods)),
        fuel=fuel.cost(game, kinds[0] if kinds else "refined", burnt),
        life_support=round(weekly * resupply.MEAN_PRICE),
        berthing=berthing.fee(game, to, days=0),
        trouble=1 - prospect.all_clear if prospect else None,
        arrest=prospect.arrest if prospect else Fraction(0),
        records=[member.name for member in game.crew if member.record_on(to.id)],
        refuels=kinds[0] if kinds else None,
        unsafe_fuel=bool(kinds) and not fuel.is_safe(game, kinds[0]),
        resupplies=resupplies,
        can_leave=held is None or bool(kinds) or tanks.capacity(ship) - burnt >= tanks.needed(ship, 1),
        supplied=ship.stores >= weekly * WEEK * (1 if resupplies else 2),
        can_reach=held is None or burnt <= held,
    )


def _load(game: Campaign, here: World, to: World, space: Room) -> MeanLoad:
    """Traffic that stands is known, not guessed."""
    if standing := traffic.standing(game, to.id):
        best = loading.best(standing, space)
        return MeanLoad(best.high, best.middle, best.low, sum(best.lots))
    return editions.of(game).mean_load(game, here, to, space)


def _goods_for(game: Campaign, to: World) -> list[Lot]:
    lots = [lot for lot in cargo.in_hold(game) + cargo.on_the_dock(game) if lot.to is None and lot.value is not None]
    return [lot for lot in lots if to.population != 0 and not (lot.purchase and lot.purchase.world == to.id)]


def _mean_offer(game: Campaign, lot: Lot, to: World, seller: Character | None) -> float:
    return (lot.value or 0) * editions.of(game).mean_offer(game, Selling(lot, to, seller)) / 100
