"""List the standard ship designs, and make a ship from one."""

from collections.abc import Mapping

from rules.basics import formatting, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import editions
from rules.engine.edition_parts import ShipType
from rules.engine.scene import Scene
from rules.ship import arms, life_support, tanks
from rules.state.campaign import Campaign
from rules.state.vessel import FUEL_PARTS, Design, Ship

# The ships of the 1981 rules. Encounters use these in every edition.
# fmt: off
_HULLS = {
    #            name                   tons  rooms low  hold jump G  streamlined
    "S":  Design("Scout/Courier",       100,  4,    0,   3,   2,   2, True,  "scout"),
    "A":  Design("Free Trader",         200,  10,   20,  82,  1,   1, True),
    "A2": Design("Far Trader",          200,  10,   4,   61,  2,   1, True),
    "R":  Design("Subsidized Merchant", 400,  13,   9,   200, 1,   1, True),
    "M":  Design("Subsidized Liner",    600,  30,   20,  129, 3,   1, False),
    "Y":  Design("Yacht",               200,  14,   0,   13,  1,   1, False),
    "C":  Design("Mercenary Cruiser",   800,  25,   0,   80,  3,   3, False, "military"),
    "T":  Design("Patrol Cruiser",      400,  12,   4,   50,  3,   4, True,  "naval"),
}
STANDARD = {code: arms.as_built(design, code) for code, design in _HULLS.items()}
# The same ships, with the figures that the books need.
CLASSIC = {
    #                           tank plant value        payments
    "S":  ShipType(STANDARD["S"],  40,  2,  29_430_000,  0),
    "A":  ShipType(STANDARD["A"],  30,  1,  37_080_000,  480),
    "A2": ShipType(STANDARD["A2"], 50,  1,  66_175_000,  480),
    "R":  ShipType(STANDARD["R"],  50,  1,  100_035_000, 480),
    "M":  ShipType(STANDARD["M"],  210, 3,  245_970_000, 480),
    "Y":  ShipType(STANDARD["Y"],  50,  1,  51_057_000,  0),
    "C":  ShipType(STANDARD["C"],  270, 3,  429_804_000, 0),
    "T":  ShipType(STANDARD["T"],  160, 4,  229_590_000, 0),
}
# fmt: on


def type_code(text: str) -> str | None:
    """Return the code for a typed ship type, such as `a2`, `type A` or `free trader`, or None if it is unknown."""
    return _code_among(STANDARD, text) or ("T" if parsing.fold(text) == "patrol" else None)


def _code_among(designs: Mapping[str, Design], text: str) -> str | None:
    typed = parsing.fold(text).removeprefix("type").strip(" -")
    for code, design in designs.items():
        name = parsing.fold(design.name)
        if typed in (code.casefold(), name, *name.split("/"), f"{code.casefold()}: {name}"):
            return code
    return None


def standard(game: Campaign, text: str) -> Design:
    """Return the edition's design of a type that a user has named."""
    designs = {code: each.design for code, each in editions.of(game).upkeep.designs(game).items()}
    code = _code_among(designs, text) or type_code(text)
    if not code or code not in designs:
        types = formatting.listing((f"{code} ({design.name})" for code, design in designs.items()), "or")
        raise Refusal(f"{parsing.quote(text)} is not a standard ship. Use {types}.", code="unknown_ship_type")
    return designs[code]


def _type_of(game: Campaign, ship: Ship) -> ShipType | None:
    """Return the edition's type that the ship was made from, or None for a custom ship."""
    types = editions.of(game).upkeep.designs(game).values()
    return next((each for each in types if each.design.name == ship.design.name), None)


def with_book_figures(game: Campaign, ship: Ship) -> Ship:
    """Fill in the figures that the books need and a standard ship lacks. Tanks that were never counted are full."""
    ship = with_figures_of(usual, ship) if (usual := _type_of(game, ship)) else ship
    return replace(ship, fuel=tanks.capacity(ship)) if ship.design.tank and ship.fuel is None else ship


def with_figures_of(usual: ShipType, ship: Ship) -> Ship:
    """Give a ship its type's tanks, value and power plant, where it has none of its own."""
    own = ship.design
    ship = ship.refitted(tank=own.tank or usual.tank, value=usual.value if own.value is None else own.value)
    has_a_plant = own.plant is not None or own.plant_tons is not None
    return ship if has_a_plant else ship.refitted(plant=usual.plant, plant_tons=usual.plant_tons)


def improvised(name: str, tons: int, jump: int, g: int, streamlined: bool) -> Design:
    """Make up the design of a ship that is of no standard type, from its tons and its drives."""
    tank = 2 * jump * tons * tanks.PARTS_A_PARSEC // FUEL_PARTS
    return Design(name, tons, tons // 40, 0, tons // 4, jump, g, streamlined, value=300_000 * tons, tank=tank)


def mortgage_payments(game: Campaign, ship: Ship) -> int:
    """Return how many payments a new mortgage on this ship has, or 0 if it is not a standard design."""
    usual = _type_of(game, ship)
    return usual.payments if usual else 0


def describe(design: Design) -> str:
    """Describe a ship's tons, drives and streamlining in one line, leaving out what is unknown."""
    parts = []
    if design.tons is not None:
        parts.append(formatting.tons(design.tons))
    if design.jump is not None:
        parts.append(f"jump {design.jump}" if design.jump else "no jump drive")
    if design.g is not None:
        parts.append(f"{design.g}G")
    return ", ".join([*parts, "streamlined" if design.streamlined else "unstreamlined"])


def with_room_in_words(design: Design) -> str:
    """Describe a ship's tons and drives, with its hold and staterooms."""
    hold = [] if design.hold is None else [f"hold {design.hold:,}"]
    return ", ".join(
        [describe(design).rpartition(", ")[0] or design.name, *hold, formatting.count(design.staterooms, "stateroom")]
    )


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
    built = Design("Custom ship", None, 1) if design is None else standard(game, design)
    ship = Ship(built).refitted(staterooms=staterooms or built.staterooms)
    units = life_support.capacity(ship)
    if used:
        thrown = scene.throw("Second-hand stores", count=2 * ship.design.staterooms)
        units = 4 * thrown.total
        scene.show(thrown.meaning(f"times 4 is {units:,} LSU"))
    return replace(ship, stores=life_support.SEVENTHS * units)
