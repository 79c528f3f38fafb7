"""The standard designs, and the campaign's own ship."""

from dataclasses import replace
from typing import Any

from rules.core import formatting, parsing
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state import Campaign, Ship
from rules.ship import cargo, life_support, passengers

# fmt: off
STANDARD: dict[str, Ship] = {
    #          design                 tons  rooms low  hold jump G  streamlined
    "S":  Ship("Scout/Courier",       100,  4,    0,   3,   2,   2, True,  "scout"),
    "A":  Ship("Free Trader",         200,  10,   20,  82,  1,   1, True),
    "A2": Ship("Far Trader",          200,  10,   4,   61,  2,   1, True),
    "R":  Ship("Subsidized Merchant", 400,  13,   9,   200, 1,   1, True),
    "M":  Ship("Subsidized Liner",    600,  30,   20,  129, 3,   1, False),
    "Y":  Ship("Yacht",               200,  14,   0,   13,  1,   1, False),
    "C":  Ship("Mercenary Cruiser",   800,  25,   0,   80,  3,   3, False, "military"),
    "T":  Ship("Patrol Cruiser",      400,  12,   4,   50,  3,   4, True,  "naval"),
}
# fmt: on


def type_code(text: str) -> str | None:
    """From a code such as `a2` or `type A`, or a name such as `free trader`."""
    typed = parsing.fold(text).removeprefix("type").strip(" -")
    for code, ship in STANDARD.items():
        name = parsing.fold(ship.design)
        if typed in (code.casefold(), name, *name.split("/"), f"{code.casefold()}: {name}"):
            return code
    return "T" if typed == "patrol" else None


def standard(text: str) -> Ship:
    code = type_code(text)
    if not code:
        types = formatting.listing((f"{code} ({ship.design})" for code, ship in STANDARD.items()), "or")
        raise Refusal(f"{parsing.quote(text)} is not a standard ship. Use {types}.")
    return STANDARD[code]


def figures(ship: Ship) -> str:
    parts = [formatting.tons(ship.tons)] if ship.tons is not None else []
    parts += [f"jump {ship.jump}" if ship.jump else "no jump drive"] if ship.jump is not None else []
    parts += [f"{ship.g}G"] if ship.g is not None else []
    return ", ".join([*parts, "streamlined" if ship.streamlined else "unstreamlined"])


def commission(scene: Scene, design: str | None, staterooms: int | None, used: bool) -> Ship | None:
    """A ship with its starting stores, if there are figures to make one from."""
    if design is None and staterooms is None:
        if used:
            raise Refusal("A second-hand ship's stores depend on its staterooms. Add `ship` or `staterooms`.")
        return None
    ship = Ship("Custom ship", None, 1) if design is None else standard(design)
    ship = replace(ship, staterooms=staterooms or ship.staterooms)
    units = life_support.capacity(ship)
    if used:
        thrown = scene.throw("Second-hand stores", count=2 * ship.staterooms)
        units = 4 * thrown.total
        scene.show(thrown.meaning(f"times 4 is {units:,} LSU"))
    return replace(ship, stores=7 * units)


def edit(game: Campaign, scene: Scene, name: str | None, design: str | None, changes: dict[str, Any]) -> Campaign:
    """`changes` holds fields of Ship; None leaves one as it is."""
    changes = {field: value for field, value in changes.items() if value is not None}
    if not game.name:
        game.require_ship()
    if not (changes or name or design):
        raise Refusal("Nothing to change was given. Add an option such as staterooms, jump or wanted.")
    ship = game.ship
    if not ship:
        ship = commission(scene, design, changes.get("staterooms"), used=False)
    elif design:
        ship = replace(
            standard(design), modules=ship.modules, stores=ship.stores, unrefined=ship.unrefined, wanted=ship.wanted
        )
    game = replace(game, name=parsing.name(name) if name else game.name, ship=ship)
    scene.headline(f"Changed the {game.name}")
    if not ship and not changes:
        return game
    ship = replace(game.require_ship(), **changes)
    _require_room(game, ship)
    full = life_support.full_stores(ship)
    if ship.stores > full:
        scene.warn(f"{formatting.lsu(ship.stores - full)} LSU no longer fit, and are left behind.")
    game = replace(game, ship=replace(ship, stores=min(ship.stores, full)))
    scene.say(figures(ship), ship.design)
    for field, value in changes.items():
        scene.say(_in_words(field, value), field.replace("_", " ").capitalize())
    life_support.report_outlook(game, scene)
    return game


def _in_words(field: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return formatting.credits(value) if field == "value" else "nothing now" if field == "failed" else str(value)


def _require_room(game: Campaign, ship: Ship) -> None:
    used = cargo.hold_used(replace(game, ship=ship))
    if ship.hold is not None and used > ship.hold:
        raise Refusal(f"Cargo and modules take {formatting.tons(used)}, more than that hold. Remove some first.")
    if ship.low_berths is not None and passengers.frozen(game) > ship.low_berths:
        raise Refusal(f"{passengers.frozen(game):,} low berths are in use. Remove those passengers first.")
    if (ship.value or 0) < 0:
        raise Refusal("A ship's value cannot be below Cr0. Give it without the minus sign.")
