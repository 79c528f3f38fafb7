"""List the standard ship designs, and make a ship from one."""

from dataclasses import replace

from rules.basics import formatting, parsing
from rules.basics.refusal import Refusal
from rules.engine import editions
from rules.engine.editions import Design
from rules.engine.scene import Scene
from rules.ship import life_support, tanks
from rules.state.campaign import Campaign
from rules.state.vessel import Ship

# The ships of the 1981 rules. Encounters use these in every edition.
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
    """Return the code for a typed ship type, such as `a2`, `type A` or `free trader`, or None if it is unknown."""
    typed = parsing.fold(text).removeprefix("type").strip(" -")
    for code, ship in STANDARD.items():
        name = parsing.fold(ship.design)
        if typed in (code.casefold(), name, *name.split("/"), f"{code.casefold()}: {name}"):
            return code
    return "T" if typed == "patrol" else None


def standard(game: Campaign, text: str) -> Ship:
    """Return the edition's ship of a type that a user has named."""
    designs, typed = editions.of(game).designs(game), parsing.fold(text).removeprefix("type").strip(" -")
    names = {code: parsing.fold(design.ship.design) for code, design in designs.items()}
    own = [code for code, name in names.items() if typed in (code.casefold(), name, f"{code.casefold()}: {name}")]
    code = own[0] if own else type_code(text)
    if not code or code not in designs:
        types = formatting.listing((f"{code} ({design.ship.design})" for code, design in designs.items()), "or")
        raise Refusal(f"{parsing.quote(text)} is not a standard ship. Use {types}.", code="unknown_ship_type")
    return designs[code].ship


def _design_of(game: Campaign, ship: Ship) -> Design | None:
    """Return the edition's design that the ship was made from, or None for a custom ship."""
    designs = editions.of(game).designs(game).values()
    return next((design for design in designs if design.ship.design == ship.design), None)


def with_book_figures(game: Campaign, ship: Ship) -> Ship:
    """Fill in the figures that the books need and a standard ship lacks. Tanks that were never counted are full."""
    if design := _design_of(game, ship):
        ship = replace(ship, tank=ship.tank or design.tank, value=design.value if ship.value is None else ship.value)
        if ship.plant is None and ship.plant_tons is None:
            ship = replace(ship, plant=design.plant, plant_tons=design.plant_tons)
    return replace(ship, fuel=tanks.capacity(ship)) if ship.tank and ship.fuel is None else ship


def mortgage_payments(game: Campaign, ship: Ship) -> int:
    """Return how many payments a new mortgage on this ship has, or 0 if it is not a standard design."""
    design = _design_of(game, ship)
    return design.payments if design else 0


def describe(ship: Ship) -> str:
    """Describe a ship's tons, drives and streamlining in one line, leaving out what is unknown."""
    parts = []
    if ship.tons is not None:
        parts.append(formatting.tons(ship.tons))
    if ship.jump is not None:
        parts.append(f"jump {ship.jump}" if ship.jump else "no jump drive")
    if ship.g is not None:
        parts.append(f"{ship.g}G")
    return ", ".join([*parts, "streamlined" if ship.streamlined else "unstreamlined"])


def commission(game: Campaign, scene: Scene, design: str | None, staterooms: int | None, used: bool) -> Ship | None:
    """Make a ship with its starting stores, or return None if neither a design nor staterooms are given.

    A new ship's stores are full. A second-hand (`used`) ship throws for them.
    """
    if design is None and staterooms is None:
        if used:
            raise Refusal(
                "A second-hand ship's stores depend on its staterooms. Add `ship` or `staterooms`.",
                code="missing_option",
            )
        return None
    ship = Ship("Custom ship", None, 1) if design is None else standard(game, design)
    ship = replace(ship, staterooms=staterooms or ship.staterooms)
    units = life_support.capacity(ship)
    if used:
        thrown = scene.throw("Second-hand stores", count=2 * ship.staterooms)
        units = 4 * thrown.total
        scene.show(thrown.meaning(f"times 4 is {units:,} LSU"))
    return replace(ship, stores=life_support.SEVENTHS * units)
