"""Change the figures of the campaign's ship, as `/ship edit` does."""

from dataclasses import fields
from typing import Any

from rules.basics import formatting, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.money import bills, mortgage
from rules.ship import arms, cargo, damage, designs, fleet, life_support, overhauls, passengers, tanks
from rules.state.campaign import Campaign
from rules.state.vessel import FUEL_PARTS, Design, Ship


def edit(game: Campaign, scene: Scene, name: str | None, design: str | None, changes: dict[str, Any]) -> Campaign:
    """Rename the ship, change it to a standard design, or change single figures.

    `changes` maps fields of Ship and of Design to their new values, with `fuel` in tons. A None changes nothing.
    """
    changes = {field: value for field, value in changes.items() if value is not None}
    if not game.started:
        game.require_ship()
    if not (changes or name or design):
        raise Refusal(
            "Nothing to change was given. Add an option such as staterooms, jump or wanted.", code="nothing_to_change"
        )
    if name and parsing.caseless(name) != parsing.caseless(game.name or ""):
        fleet.require_name_free(game, parsing.name(name))
    before, ship = game, game.ship
    if not ship:
        ship = designs.commission(game, scene, design, changes.get("staterooms"), used=False)
    elif design:
        ship = replace(ship, design=_with_old_turrets(designs.standard(game, design), ship), damage={}, hull_lost=0)
    game = game.with_name(parsing.name(name) if name else game.name).with_ship(ship)
    scene.headline(f"The referee changes the {game.name}'s figures")
    if not ship and not changes:
        return game
    game = replace(game, are_pirates=game.are_pirates and changes.get("wanted", True))
    fuel, armed = changes.pop("fuel", None), changes.pop("armed", None)
    if "plant" in changes:
        changes.setdefault("plant_tons", None)  # so that the new rating counts
    of_the_design = {each.name: changes.pop(each.name) for each in fields(Design) if each.name in changes}
    ship = _with_tanks(game, replace(game.require_ship().refitted(**of_the_design), **changes), fuel)
    if "tons" in of_the_design and len(ship.design.turrets) > 1:
        arms.require_mounts(ship.design, "Take some out first, with `/ship arm free:true`.")
    ship = ship if armed is None else replace(ship, design=arms.switched(ship.design, armed))
    _require_valid_figures(game, ship)
    full = life_support.full_stores(ship)
    if ship.stores > full and life_support.is_counted(game):
        scene.warn(f"{formatting.lsu(ship.stores - full)} LSU no longer fit, and are left behind.")
    game = game.with_ship(replace(ship, stores=min(ship.stores, full)))
    scene.say(designs.describe(ship.design), ship.design.name)
    if before.ship:
        scene.show_changes(_figures(before), _figures(game))
    scene.steps += tanks.gauges(game)
    life_support.warn_if_low(game, scene)
    return game


def _with_old_turrets(design: Design, old: Ship) -> Design:
    """Keep as many of a ship's turrets as its new design can mount, if it had any."""
    return replace(design, turrets=old.design.turrets[: max(arms.mounts(design), 1)] or design.turrets)


def _with_tanks(game: Campaign, ship: Ship, tons: float | None) -> Ship:
    """Return the ship with the typed `tons` of fuel or, if None, with as much of its fuel as still fits."""
    if game.books:
        ship = designs.with_book_figures(game, ship)
    if tons is None:
        return ship if ship.fuel is None else replace(ship, fuel=min(ship.fuel, tanks.capacity(ship)))
    game.require_books("Fuel by the ton")
    if not ship.design.tank or tons > ship.design.tank:
        holds = f"hold {formatting.tons(ship.design.tank)}" if ship.design.tank else "are of unknown size"
        raise Refusal(f"The tanks {holds}. Give less `fuel`, or their size as `tank`.", code="tanks_too_small")
    return replace(ship, fuel=round(tons * FUEL_PARTS), fuel_ran_out=None)


def _figures(game: Campaign) -> dict[str, object]:
    """Return the figures that an edit compares to show what changed."""
    ship = game.require_ship()
    design = {each.name: getattr(ship.design, each.name) for each in fields(ship.design)}
    return {name.replace("_", " ").capitalize(): figure for name, figure in design.items()} | {
        "Design": ship.design.name,
        "Turrets": arms.in_words(ship.design.turrets),
        "Hull points": ship.hull,
        "Modules": ship.modules,
        "Wanted": game.is_wanted,
        "Name": game.name,
        "Value": formatting.credits_if_any(ship.design.value),
        "Mortgage, each month": formatting.credits(bills.total(mortgage.bills_of(game.ship)))
        if game.open_books
        else None,
        "Overhaul": formatting.credits_if_any(overhauls.price(game)) if game.open_books else None,
        "Failed": damage.in_words(damage.failed(game)),
        "Rigged": damage.in_words(damage.rigged(game)),
        "Fuel": None if ship.fuel is None else tanks.in_tons(ship.fuel),
    }


def _require_valid_figures(game: Campaign, ship: Ship) -> None:
    """Refuse figures that leave no room for the cargo or low passengers aboard, or give a negative value."""
    used = cargo.hold_used(game.with_ship(ship))
    if ship.design.hold is not None and used > ship.design.hold:
        raise Refusal(
            f"Cargo and modules take {formatting.tons(used)}, more than that hold. Remove some first.",
            code="hold_too_small",
        )
    if ship.design.low_berths is not None and passengers.low_berths_used(game) > ship.design.low_berths:
        raise Refusal(
            f"{passengers.low_berths_used(game):,} low berths are in use. Empty some of them first.",
            code="berths_in_use",
        )
    if (ship.design.value or 0) < 0:
        raise Refusal("A ship's value cannot be below Cr0. Give it without the minus sign.", code="negative_amount")
