"""Have a yard fit turrets, or set a ship's arms on the referee's word."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import clock
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import Item, Viewer
from rules.engine.rights import CLOCK, REFEREE, switched_on
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.money import delays, mortgage, purse
from rules.money.delays import Delay
from rules.ship import arms, designs, life_support, waiting
from rules.state.campaign import Campaign
from rules.state.vessel import Turret
from rules.worlds import ports

DAYS = 7


@dataclass(frozen=True)
class Arming(Terms):
    """State the turrets that a yard is to add, their price, and what its days cost."""

    turrets: tuple[Turret, ...]
    price: int
    delay: Delay

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        named, until = arms.in_words(self.turrets), formatting.date(game.day + DAYS)
        scene.headline(f"{scene.doer} has the {game.name} armed, which takes until {until}", "good")
        game = purse.pay(game, scene, self.price, formatting.shorten(f"Turrets: {named}", limits.MEMO), "capital")
        ship = designs.with_book_figures(game, game.require_ship())
        # The usual payment is a share of the value, so it is written down before that grows.
        ship = replace(ship, mortgage=replace(ship.mortgage, payment=mortgage.payment(ship)))
        value = None if ship.design.value is None else ship.design.value + self.price
        ship = ship.refitted(turrets=(*ship.design.turrets, *self.turrets), value=value)
        scene.say(arms.describe(ship), "Arms")
        game = clock.advance(game.with_ship(ship), scene, DAYS)
        _say_who_mans_them(game, scene)
        scene.reach("repair")
        life_support.warn_if_low(game, scene)
        return game

    def sums(self) -> Sequence[Sum]:
        return Sum("Turrets", -self.price), *self.delay.sums

    def details(self, game: Campaign) -> Sequence[Line]:
        return [Line(arms.in_words(self.turrets), "Turrets to add"), *self.delay.details(game)]

    def deed(self, game: Campaign) -> str:
        return "to have the ship armed"


def _say_who_mans_them(game: Campaign, scene: Scene) -> None:
    firing = sum(turret.weapon != "sand" for turret in game.require_ship().design.turrets)
    if firing > len(game.hands):
        scene.warn(f"Each turret needs someone aboard to fire it, so {firing - len(game.hands)} would be silent.")


def plan(game: Campaign, scene: Scene, typed: str | None, armour: int | None) -> Arming:
    """Plan to have turrets added at a yard."""
    design = game.require_ship().design
    if armour is not None:
        raise Refusal("No yard sells armour. The referee sets it with `free:true`.", code="conflicting_options")
    if not (turrets := arms.read(typed or "")):
        raise Refusal("Say which `turrets` to add, like 2 pulse, 1 sand.", code="missing_option")
    free = formatting.count(max(arms.mounts(design) - len(design.turrets), 0), "more turret")
    arms.require_mounts(replace(design, turrets=(*design.turrets, *turrets)), f"It has room for {free}.")
    ports.require(game, ports.MAIN_PORTS, "Fitting a turret")
    purse.require(game, arms.price(turrets), "That")
    waiting.require_time(game, scene, DAYS, False, "Fitting a turret", "the referee can use `free`")
    return Arming(turrets, arms.price(turrets), delays.of(game, scene, DAYS))


def set_freely(game: Campaign, scene: Scene, typed: str | None, armour: int | None) -> Campaign:
    """Set all the turrets, or the armour, at once and at no cost."""
    ship = game.require_ship()
    if typed is None and armour is None:
        raise Refusal("Nothing to change was given. Add `turrets` or `armour`.", code="nothing_to_change")
    if typed is not None:
        ship = ship.refitted(turrets=arms.read(typed))
        arms.require_mounts(ship.design, "Give fewer.")
    ship = ship if armour is None else ship.refitted(armour=armour)
    scene.headline(f"The referee sets the {game.name}'s arms")
    scene.say(arms.describe(ship), "Arms")
    _say_who_mans_them(game.with_ship(ship), scene)
    return game.with_ship(ship)


def _turrets_select(game: Campaign, viewer: Viewer) -> list[Control]:
    items = []
    for (weapon, figures), count in product(arms.WEAPONS.items(), arms.MOUNTS):
        extra = f"+{figures.dice * (count - 1)}" if count > 1 else ""
        does = f"{figures.to_hit:+} to hit, {figures.dice}D{extra}" if figures.dice else f"+{count} against lasers"
        named = arms.in_words([Turret(weapon, count)])
        items.append(Item(named, named, f"{does}; {DAYS} days"))
    return [Control.select(items)]


def _arm(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Have a yard add one turret."""
    return plan(game, scene, tap.require_pick().value, None)


ARM = Action("arm", "Add a turret…", CLOCK.but(switched_on(REFEREE, "free")), _arm, _turrets_select, lasting=True)
