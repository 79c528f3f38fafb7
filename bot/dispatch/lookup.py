"""Find the world or the hex that a user means."""

import asyncio
import re

from bot.dispatch.turn import Turn
from rules.basics import formatting, parsing
from rules.basics.refusal import Refusal
from rules.state.world import Place, Spot, World, is_hex
from rules.worlds import hexes, sectors
from rules.worlds.hexes import distance

# "1910", "Regina 1910", "Regina (1910)" or "Regina (1910 Spin)"
_WITH_HEX = re.compile(r"(?P<name>.*?) ?\(?(?P<hex>\d{4})(?: (?P<sector>[^()]*))?\)?")
_EMPTY_HEX = re.compile(r"(?i:hex )?(?P<hex>[0-9]{4})(?: \(?(?P<sector>[^()·]{1,80})\)?)?")  # "1910" or "1910 Spin"
REMARK = " · "  # in an autocomplete label, this parts a world's name from a remark such as its distance


def address(world: World, home: Place | None) -> str:
    """Name a world so that `world` can find it among its namesakes. The sector is left out if `home` is in it."""
    if not world.hex:
        return world.label
    elsewhere = world.sector and (not home or home.sector != world.sector)
    sector = f" {formatting.shorten(re.sub('[()]', '', world.sector), 24)}" if elsewhere else ""
    return f"{formatting.shorten(world.label, 50)} ({world.hex}{sector})"


def _name_matches(typed: str, name: str) -> bool:
    """Tell whether typed text fits a name. Empty text fits any, and text that ends in "..." need only begin it."""
    typed, name = parsing.fold(typed), parsing.fold(name)
    return typed in ("", name) or (typed.endswith("...") and name.startswith(typed[:-3]))


async def _by_hex(turn: Turn, text: str) -> list[World]:
    """Find the worlds that text such as "Regina 1910" could mean, preferring those in the ship's sector."""
    match = _WITH_HEX.fullmatch(parsing.tidy(text))
    if not match:
        return []
    found = [
        world
        for world in await turn.worlds.at(match["hex"])
        if _name_matches(match["name"], world.label)
        and _name_matches(match["sector"] or "", re.sub("[()]", "", world.sector))
    ]
    home = _home_sector(turn)
    return [world for world in found if world.sector == home] or found


def _home_sector(turn: Turn) -> str:
    place = hexes.ship_spot(turn.game) or turn.game.world
    return place.sector if place else ""


async def place(turn: Turn, text: str | None) -> Place:
    """Find the world, or else the empty hex, that `text` names.

    A bare hex is taken to be in the ship's sector, and None means wherever the ship is.
    """
    game, ship_spot = turn.game, hexes.ship_spot(turn.game)
    if text is None:
        return ship_spot if ship_spot and not game.world else await world(turn, None)
    match = _EMPTY_HEX.fullmatch(parsing.tidy(text))
    if not match or not is_hex(match["hex"]):
        return await world(turn, text)
    if match["sector"]:
        known = await turn.worlds.sectors()
        name = sectors.spelling(game, match["sector"], known)
        spot = Spot.at(name, match["hex"]) if name in known or sectors.placed(game, name) else None
    else:
        spot = ship_spot.in_its_sector(match["hex"]) if ship_spot else None
    if not spot:
        return await world(turn, text)
    found = [] if spot.uncharted else await turn.worlds.at(spot.hex)
    in_that_hex = [world for world in found if world.sector == spot.sector]
    if in_that_hex:
        return in_that_hex[0]
    # An unnamed sector holds only hand-typed worlds, so the user may well mean an imported world with that hex.
    return await world(turn, text) if found and not spot.sector else spot


async def world(turn: Turn, text: str | None) -> World:
    """Find one world by its name, its hex or both, or refuse. None means the world that the ship is at."""
    if text is None:
        if not turn.game.world:
            raise Refusal(
                "The ship is at no world. Name one, or place the ship with `/world add` or `/world edit`.",
                code="not_at_a_world",
            )
        return turn.game.world
    # A client may send the whole autocomplete label in place of its value.
    bare = text.rpartition(REMARK)[0] or text
    found = await turn.worlds.named(text) or await turn.worlds.named(bare) or await _by_hex(turn, bare)
    found = parsing.best_fits(found, bare) or found
    if len(found) == 1:
        return found[0]
    if found:
        options = formatting.listing((address(world, None) for world in nearest_first(turn, found)[:5]), "or")
        raise Refusal(
            f"{len(found)} worlds fit {parsing.quote(text)}. Type one with its hex: {options}.", code="ambiguous_world"
        )
    hint = await _did_you_mean(turn, text)
    raise Refusal(
        f"There is no world called {parsing.quote(text)}.{hint} The referee adds worlds with `/world add`.",
        code="unknown_world",
    )


async def optional_world(turn: Turn, text: str | None) -> World | None:
    """Find a world as `world` does, but return None if the option was left out."""
    return None if text is None else await world(turn, text)


async def _did_you_mean(turn: Turn, text: str) -> str:
    """Return a hint that names a world spelt much like `text`, if there is one."""
    close = await asyncio.to_thread(parsing.closest, text, await turn.worlds.folded_names())
    return parsing.did_you_mean(text, [world.label for name in close for world in await turn.worlds.named(name)])


def nearest_first(turn: Turn, worlds: list[World]) -> list[World]:
    """Sort worlds by their distance from the ship and then by name, with those at an unknown distance last."""

    def order(world: World) -> tuple[bool, bool, int, str]:
        away = distance(turn.game, world)
        return world.id != turn.game.here, away is None, away or 0, world.label.casefold()

    return sorted(worlds, key=order)


async def listing(turn: Turn, containing: str, limit: int, offset: int = 0) -> list[World]:
    """List worlds with `containing` in their names: those at a known distance nearest first, then the rest by name."""
    shown: list[World] = []
    charted: list[str] = []
    if around := hexes.chart_around(turn.game, turn.game.place):
        shown, passed = await turn.worlds.nearest(*around, limit, offset, containing)
        charted, offset = list(around[0].offsets), max(offset - passed, 0)
    if len(shown) < limit:
        shown += await turn.worlds.by_name(charted, turn.game.here, containing, limit - len(shown), offset)
    return shown


async def nearest(turn: Turn, limit: int) -> list[World]:
    """List the worlds that are nearest to the ship, or none if its hex is unknown."""
    around = hexes.chart_around(turn.game, turn.game.place)
    return (await turn.worlds.nearest(*around, limit=limit))[0] if around else []


async def region(turn: Turn) -> list[World]:
    """List the worlds that could be within two of the ship's jumps."""
    around, ship = hexes.chart_around(turn.game, turn.game.place), turn.game.ship
    return await turn.worlds.around(*around, 2 * (ship.design.jump or 0)) if around and ship else []


async def navy_base(turn: Turn, naval_arrest: bool = False) -> World | None:
    """Return the nearest naval base if a naval arrest may follow, and the worlds are known well enough to say."""
    here, inspection = turn.game.world, turn.game.inspection
    if not naval_arrest and (not inspection or inspection.stage == "officer_offer"):
        return None
    if here and here.naval:
        return here
    if around := hexes.chart_around(turn.game, turn.game.place):
        nearest, _ = await turn.worlds.nearest(*around, limit=1, naval=True)
        if nearest:
            return nearest[0]
    bases = await turn.worlds.naval_bases(here.sector) if here else []
    return bases[0] if len(bases) == 1 else None
