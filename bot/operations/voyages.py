"""Plan routes and draw maps, both of which need the worlds of whole sectors."""

import asyncio
from dataclasses import replace

from bot.cards import buttons, extra_steps
from bot.cards import routes as cards
from bot.cards.card import Card
from bot.dispatch.turn import Turn
from bot.pictures import drawing
from rules.core import formatting
from rules.core.refusal import Refusal
from rules.core.state.world import Place, World
from rules.core.steps import Line
from rules.travel import routes
from rules.travel.routes import Stop
from rules.worlds import hexes


async def stops(turn: Turn, to: Place) -> list[Stop]:
    """Plan a route from the ship to a place, and return its stops."""
    around = hexes.chart_around(turn.game, turn.game.place)
    return await asyncio.to_thread(routes.plan, turn.game, to, await turn.worlds.atlas(around[0]) if around else {})


async def route(turn: Turn, to: Place) -> Card:
    """Make the card of a route to a place, with buttons for its stores chart and its map."""
    card = cards.card(turn.game, routes.summarise(turn.game, await stops(turn, to)))
    token = _destination_token(turn, to)
    return replace(card, buttons=[buttons.STORES_CHART.about(token), buttons.ROUTE_MAP.about(token)])


def _destination_token(turn: Turn, to: Place) -> str:
    """Encode a destination for a button: a world's id, or an empty hex's position relative to the ship's sector.

    A hex's token also names the visit, because it holds only until the ship leaves.
    """
    around = hexes.chart_around(turn.game, turn.game.place)
    if isinstance(to, World):
        return str(to.id)
    point = around[0].point(to) if around else None
    return f"{turn.game.visit.opened}|{point[0]}|{point[1]}" if point else ""


async def destination(turn: Turn, token: str) -> Place:
    """Return the place that a route button's token stands for, or refuse if it is out of date."""
    first, *point = map(int, token.split("|"))
    around = hexes.chart_around(turn.game, turn.game.place)
    if point and around and first == turn.game.visit.opened:
        return around[0].spot((point[0], point[1]))
    if not point and (world := await turn.worlds.get(first)):
        return world
    raise Refusal(
        "That route's world is gone, or the ship has moved. Plan it again with `/lsu plan`.", code="route_outdated"
    )


async def hex_map(turn: Turn, centre: Place, radius: int | None, to: Place | None = None) -> Card:
    """Draw a map around `centre` or, if `to` is given, of the whole route there."""
    game, around = turn.game, hexes.chart_around(turn.game, centre)
    if not around:
        raise Refusal(
            f"{centre.label} has no hex, so it is on no map. The referee gives one with `/world edit`.",
            code="world_has_no_hex",
        )
    chart, middle = around
    jump = (game.ship.jump or 0) if game.ship else 0
    places = [stop.place for stop in await stops(turn, to)] if to else []
    route_points = [point for place in places if (point := chart.point(place))]
    title = f"Around {centre.label}" + (f" ({centre.hex})" if isinstance(centre, World) else "")
    if to and route_points and not radius:
        middle, radius = hexes.enclosing(route_points)
        title = f"{formatting.count(len(route_points) - 1, 'jump')} to {to.label}"
    radius = radius or (max(jump, 3) if jump > 1 else 2)
    picture = await drawing.draw(
        "hex_map", game, chart, middle, radius, await turn.worlds.around(chart, middle, radius), route_points
    )
    legend = Line("On each world are its starport and its law level.")
    return turn.view(
        Card(title, [legend], buttons=extra_steps.neighbours(game) if turn.referee else [], files=[picture])
    )
