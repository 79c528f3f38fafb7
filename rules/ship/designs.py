"""The standard designs, and making a ship from one."""

from dataclasses import replace

from rules.core import formatting, parsing
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.vessel import Ship
from rules.ship import life_support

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
    parts = []
    if ship.tons is not None:
        parts.append(formatting.tons(ship.tons))
    if ship.jump is not None:
        parts.append(f"jump {ship.jump}" if ship.jump else "no jump drive")
    if ship.g is not None:
        parts.append(f"{ship.g}G")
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
    return replace(ship, stores=life_support.SEVENTHS * units)
