"""Finding the world that a user means."""

import asyncio
import re

from bot.dispatch.turn import Turn
from rules.core import formatting, parsing
from rules.core.refusal import Refusal
from rules.core.state.world import World
from rules.worlds.hexes import distance, parsecs

# "1910", "Regina 1910", "Regina (1910)" or "Regina (1910 Spin)"
_WITH_HEX = re.compile(r"(?P<name>.*?) ?\(?(?P<hex>\d{4})(?: (?P<sector>[^()]*))?\)?")
REMARK = " · "
NEARBY = 4  # parsecs that usually hold a page of worlds, and spare reading the whole sector


def address(world: World, home: World | None) -> str:
    """A name that tells the world from its namesakes, and that `world` reads back."""
    if not world.hex:
        return world.label
    elsewhere = world.sector and (not home or home.sector != world.sector)
    sector = f" {formatting.shorten(re.sub('[()]', '', world.sector), 24)}" if elsewhere else ""
    return f"{formatting.shorten(world.label, 50)} ({world.hex}{sector})"


def _fits(typed: str, name: str) -> bool:
    typed, name = parsing.fold(typed), parsing.fold(name)
    return typed in ("", name) or (typed.endswith("...") and name.startswith(typed[:-3]))


async def _by_hex(turn: Turn, text: str) -> list[World]:
    match = _WITH_HEX.fullmatch(parsing.tidy(text))
    if not match:
        return []
    found = [
        world
        for world in await turn.worlds.at(match["hex"])
        if _fits(match["name"], world.label) and _fits(match["sector"] or "", re.sub("[()]", "", world.sector))
    ]
    home = turn.game.world.sector if turn.game.world else ""
    return [world for world in found if world.sector == home] or found


async def world(turn: Turn, text: str | None) -> World:
    """By name, by hex or by both; the ship's own world if `text` is None."""
    if text is None:
        if not turn.game.world:
            raise Refusal("The ship is at no world. Name one, or place the ship with `/world add` or `/world edit`.")
        return turn.game.world
    # A client may send the whole autocomplete label in place of its value.
    bare = text.rpartition(REMARK)[0] or text
    found = await turn.worlds.named(text) or await turn.worlds.named(bare) or await _by_hex(turn, bare)
    if len(found) == 1:
        return found[0]
    if found:
        options = formatting.listing((address(world, None) for world in nearest_first(turn, found)[:5]), "or")
        raise Refusal(f"{len(found)} worlds fit {parsing.quote(text)}. Type one with its hex: {options}.")
    hint = await _suggestion(turn, text)
    raise Refusal(f"There is no world called {parsing.quote(text)}.{hint} The referee adds worlds with `/world add`.")


async def optional_world(turn: Turn, text: str | None) -> World | None:
    return None if text is None else await world(turn, text)


async def _suggestion(turn: Turn, text: str) -> str:
    close = await asyncio.to_thread(parsing.closest, text, await turn.worlds.folded_names())
    return parsing.nearest(text, [world.label for name in close for world in await turn.worlds.named(name)])


def nearest_first(turn: Turn, worlds: list[World]) -> list[World]:
    def order(world: World) -> tuple[bool, bool, int, str]:
        away = distance(turn.game.world, world)
        return world.id != turn.game.here, away is None, away or 0, world.label.casefold()

    return sorted(worlds, key=order)


async def listing(turn: Turn, containing: str, limit: int, offset: int = 0) -> list[World]:
    """Worlds with `containing` in their names: those of the ship's sector by distance, then the rest by name."""
    here = turn.game.world
    sector, near = here.sector if here else None, []
    if here and here.hex and not containing:
        near = [world for world in await turn.worlds.around(here, NEARBY) if parsecs(here.hex, world.hex) <= NEARBY]
    if here and len(near) < offset + limit:
        near = await turn.worlds.in_sector(here.sector, containing)
    near = nearest_first(turn, near)
    shown = near[offset : offset + limit]
    if len(shown) < limit:
        shown += await turn.worlds.outside_sector(sector, containing, limit - len(shown), max(offset - len(near), 0))
    return shown


async def in_range(turn: Turn) -> list[World]:
    """The worlds that one jump reaches, nearest first."""
    here, drive = turn.game.world, turn.game.ship.jump if turn.game.ship else None
    if not here or not here.hex or not drive:
        return []
    return nearest_first(
        turn, [world for world in await turn.worlds.around(here, drive) if 0 < parsecs(here.hex, world.hex) <= drive]
    )


async def navy_base(turn: Turn, naval_arrest: bool = False) -> World | None:
    """The closest one, if a naval arrest is at hand and the worlds are known well enough to say."""
    here, inspection = turn.game.world, turn.game.inspection
    if not naval_arrest and (not inspection or inspection.stage == "officer_offer"):
        return None
    if not here or here.naval:
        return here
    bases = nearest_first(turn, await turn.worlds.naval_bases(here.sector))
    return bases[0] if len(bases) == 1 or (bases and distance(here, bases[0])) else None
