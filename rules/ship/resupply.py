"""Buy life support, and fit the extended life support (ELS) modules that store more of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import clock
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.money import delays, purse
from rules.money.delays import Delay
from rules.ship import cargo, life_support, waiting
from rules.ship.life_support import SEVENTHS
from rules.state.campaign import Campaign
from rules.worlds import ports

PRICE_A_PIP = 10  # an LSU costs 2D times this many credits
PRICES = (2 * PRICE_A_PIP, 12 * PRICE_A_PIP)  # the lowest and the highest
EVERY_PRICE = range(PRICES[0], PRICES[1] + 1, PRICE_A_PIP)
MEAN_PRICE = sum(PRICES) // 2
MODULE_PRICE = 62_000


def _require_port(game: Campaign) -> None:
    life_support.require_counted(game)
    ports.require(game, ports.life_support_ports(game.require_ship()), "Life support for this ship")


def _settle_price(game: Campaign, scene: Scene) -> tuple[Campaign, int]:
    """Throw this visit's price for an LSU, unless it is thrown already. Return the campaign and the price."""
    price = game.visit.lsu_price
    if price is None:
        thrown = scene.throw("Price")
        price = thrown.total * PRICE_A_PIP
        scene.show(thrown.meaning(f"{formatting.credits(price)} per LSU"))
    scene.cite("price")
    return game.with_visit(replace(game.visit, lsu_price=price)), price


def room(game: Campaign) -> int:
    """Return how many more whole LSUs fit in the stores."""
    ship = game.require_ship()
    return (life_support.full_stores(ship) - ship.stores) // SEVENTHS


def ask_price(game: Campaign, scene: Scene) -> Campaign:
    """Show this visit's price for an LSU, throwing it if need be, and what filling the stores would cost."""
    _require_port(game)
    priced, price = _settle_price(game, scene)
    title = f"Life support{game.at_this_world()} costs {formatting.credits(price)} per LSU"
    scene.headline(title)
    if priced == game:
        scene.repost(title)
    scene.explain(life_support.WHAT_AN_LSU_IS)
    if fits := room(game):
        scene.say(f"{fits:,} LSU for {formatting.credits(fits * price)}", "To fill up")
    else:
        scene.say("The stores are full.")
    return priced


def buy(game: Campaign, scene: Scene, units: int | None) -> Campaign:
    """Buy `units` LSUs, or with None fill the stores."""
    _require_port(game)
    fits = room(game)
    if not fits:
        raise Refusal("The stores are full. `/lsu module` makes room for more.", code="stores_full")
    if units and units > fits:
        raise Refusal(
            f"There is room for {fits:,} LSU, not {units:,}. Leave `units` out to fill up.", code="too_many_lsu"
        )
    units = units or fits
    rolled_now = game.visit.lsu_price is None
    game, price = _settle_price(game, scene)
    remedy = f"It covers {purse.at_hand(game) // price:,} LSU; ask `/lsu buy` for that many."
    if rolled_now and not purse.covers(game, units * price):
        # Not a refusal, which would discard the dice and so offer a free reroll.
        scene.headline(f"{scene.doer} buys nothing: the purse cannot cover {units:,} LSU", "warning")
        scene.say(f"That would cost {formatting.credits(units * price)}. {remedy}")
        return game
    purse.require(game, units * price, f"Buying {units:,} LSU", remedy if purse.covers(game, price) else "")
    scene.headline(f"{scene.doer} buys {units:,} LSU of life support", "good")
    scene.explain(life_support.WHAT_AN_LSU_IS)
    return _report_stores(game, _buy_units(game, scene, units, price), scene)


def affordable(game: Campaign, price: int) -> int:
    """Return how many LSUs fit in the stores and within the purse."""
    return room(game) if game.cash is None else min(room(game), max(game.cash, 0) // price)


def buy_what_the_purse_covers(game: Campaign, scene: Scene) -> tuple[Campaign, int]:
    """Buy as many LSUs as fit and the purse covers. Return the campaign, and how many were bought."""
    game, price = _settle_price(game, scene)
    units = affordable(game, price)
    return _buy_units(game, scene, units, price), units


def _buy_units(game: Campaign, scene: Scene, units: int, price: int) -> Campaign:
    """Pay for some LSUs, and add them to the stores."""
    game = purse.pay(game, scene, units * price, f"{units:,} LSU at {formatting.credits(price)}", "life support")
    return _with_stores(game, game.require_ship().stores + SEVENTHS * units)


def set_stores(game: Campaign, scene: Scene, units: float) -> Campaign:
    """Correct the stores to `units` LSUs, at no cost."""
    life_support.require_counted(game)
    ship = game.require_ship()
    if units > life_support.capacity(ship):
        raise Refusal(
            f"The ship holds at most {life_support.capacity(ship):,} LSU. Give that many or fewer.", code="too_many_lsu"
        )
    stores = round(SEVENTHS * units)
    scene.headline(f"The referee corrects the stores to {formatting.lsu(stores)} LSU")
    return _report_stores(game, _with_stores(game, stores), scene)


def _with_stores(game: Campaign, stores: int) -> Campaign:
    """Set the stores, in sevenths of an LSU. Any change clears the date on which they ran out."""
    ship = game.require_ship()
    return game.with_ship(replace(ship, stores=stores, ran_out=ship.ran_out if stores == ship.stores else None))


def _report_stores(before: Campaign, after: Campaign, scene: Scene) -> Campaign:
    """Show the stores before and after, and how long they will last. Return `after`."""
    scene.steps += [
        life_support.gauge("Before", before.require_ship()),
        life_support.gauge("After", after.require_ship()),
    ]
    life_support.report_outlook(after, scene)
    return after


@dataclass(frozen=True)
class Fitting(Terms):
    """State how many ELS modules are to be fitted, their price, and what the days of fitting cost."""

    count: int
    price: int
    delay: Delay

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        what = formatting.count(self.count, "ELS module")
        scene.headline(f"{scene.doer} fits {what} in {formatting.count(self.delay.days, 'day')}", "good")
        game = clock.advance(purse.pay(game, scene, self.price, what, "life support"), scene, self.delay.days)
        ship = replace(game.require_ship(), modules=game.require_ship().modules + self.count)
        scene.steps.append(life_support.gauge("Stores", ship))
        scene.say(f"{life_support.lifeform_limit(ship):,}", "Lifeform limit")
        scene.cite("modules")
        game = game.with_ship(ship)
        life_support.report_outlook(game, scene)
        return game

    def sums(self) -> Sequence[Sum]:
        return Sum("Modules", -self.price), *self.delay.sums

    def details(self, game: Campaign) -> Sequence[Line]:
        return self.delay.details(game)

    def deed(self, game: Campaign) -> str:
        return f"to fit {formatting.count(self.count, 'ELS module')}"


def plan_modules(game: Campaign, scene: Scene, count: int, force: bool) -> Fitting:
    """Plan to buy and fit ELS modules. Each takes a ton of hold, and a day to fit."""
    _require_port(game)
    what = formatting.count(count, "ELS module")
    limits.require_room(game.require_ship().modules + count, limits.MODULES, "modules", "Fit fewer.")
    cargo.require_hold(game, count, f"Fitting {what}")
    purse.require(game, count * MODULE_PRICE, f"Fitting {what}")
    waiting.require_time(game, scene, count, force, "The fitting", "the referee can force it")
    return Fitting(count, count * MODULE_PRICE, delays.of(game, scene, count))
