"""Look up which ship is met, in the referee's own rows or else in the standard encounter table."""

from rules.basics import formatting, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.ship import designs
from rules.state.campaign import Campaign
from rules.state.world import PORTS, Port, TableRow, World

NOTHING, PIRATE, LOCAL, OTHER = "-", "pirate", "local", "other"
ROLLS = range(6, 16)  # the rolls that the standard table covers

# Ship types by roll and starport. P marks a pirate, and * adds a small craft.
_STANDARD = {
    #    A   B   C   D   E   X
    6: "S   A   -   -   -   -",
    7: "A   S   R   -   -   -",
    8: "R   A   A   S   -   -",
    9: "M*  R*  R*  SP  S   T",
    10: "Y   M   TP  A   A   TP",
    11: "T   R   T   R   TP  CP",
    12: "R*  C*  Y   M   CP  C",
    13: "M*  Y*  A   Y   -   -",
    14: "C*  T*  -   -   -   -",
    15: "T*  C*  -   -   -   -",
}
SMALL_CRAFT = ("launch", "ship's boat", "slow boat", "pinnace", "slow pinnace", "cutter", "shuttle", "fighter")


def cell(port: Port, roll: int, *own_tables: tuple[TableRow, ...]) -> TableRow:
    """Return the entry for a port and a roll, from the first of `own_tables` that has it or else the standard table."""
    for row in (row for table in own_tables for row in table):
        if (row.port, row.roll) == (port, roll):
            return row
    return TableRow(port, roll, _STANDARD[roll].split()[PORTS.index(port)] if roll in _STANDARD else NOTHING)


def in_force(game: Campaign, world: World | None) -> list[TableRow]:
    """Return the table with the referee's rows applied: the whole of it, or just the column that a world uses."""
    tables = (world.table if world else (), game.table)
    ports = [port for port in PORTS if not world or world.starport in (None, port)]
    rows = [cell(port, roll, *tables) for port in ports for roll in range(2, ROLLS.stop)]
    return [row for row in rows if row.roll in ROLLS or row.ship != NOTHING]


def parts(ship: str) -> tuple[str, bool, bool]:
    """Split an entry such as `TP*` into its ship type, whether it is a pirate, and whether it has a small craft."""
    code = ship.rstrip("*")
    return code.removesuffix("P"), code == PIRATE or code.endswith("P"), ship.endswith("*")


def read_ship(text: str) -> str:
    """Parse a typed ship into the table's spelling, such as `A`, `TP`, `R*` or `local`."""
    typed = parsing.fold(text)
    if typed in ("", NOTHING, "none", "nothing"):
        return NOTHING
    body, craft = typed.rstrip("* "), "*" if typed.endswith("*") else ""
    if body in (PIRATE, "p", LOCAL, OTHER):
        return (PIRATE if body == "p" else body) + craft
    if code := designs.type_code(body):
        return code + craft
    if code := designs.type_code(body.removeprefix(PIRATE).removesuffix("p")):
        return f"{code}P{craft}"
    raise Refusal(
        f"{parsing.quote(text)} is not a ship. Use a type ({', '.join(designs.STANDARD)}), with P after it for a "
        f"pirate and * for a small craft; or {formatting.listing((PIRATE, LOCAL, OTHER), 'or')}.",
        code="unknown_ship_type",
    )


def adopt(game: Campaign, scene: Scene, rows: list[TableRow], world: World | None) -> Campaign:
    """Replace the column of each port in `rows`, in a world's own table or else the campaign's.

    Empty `rows` reset the table. Only entries that differ from the table underneath are stored.
    """
    beneath = (game.table,) if world else ()
    given = {(row.port, row.roll): row for row in rows}
    ports = sorted({row.port for row in rows})
    column = [given.get((port, roll), TableRow(port, roll, NOTHING)) for port in ports for roll in range(2, ROLLS.stop)]
    kept = [row for row in (world.table if world else game.table) if rows and row.port not in ports]
    table = (*kept, *(row for row in column if row != cell(row.port, row.roll, *beneath)))
    scope = f"for {world.label}" if world else "for the campaign"
    scene.headline(f"Encounter table {'changed' if rows else 'reset'} {scope}")
    if rows:
        scene.say(f"{formatting.listing(ports)}. A roll with no row is no encounter.", "Columns replaced")
        scene.say(str(len(table)), "Rows of your own")
    if not world:
        return replace(game, table=table)
    return scene.put_world(game, world, replace(world, table=table))
