"""Plan routes and draw maps, both of which need the worlds of whole sectors."""

import asyncio

from bot.cards import buttons
from bot.cards.card import Card, File
from bot.dispatch.turn import Turn
from bot.pictures import drawing
from bot.storage.entries import Log
from bot.views import extra_steps
from bot.views import routes as cards
from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.steps import Line
from rules.state.world import Place, World
from rules.travel import routes
from rules.travel.routes import Stop
from rules.worlds import hexes

LONGEST_TRACK = 1_000  # the most port calls on a map of the voyage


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
    jump = (game.ship.design.jump or 0) if game.ship else 0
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


async def draw_track(turn: Turn, arrivals: list[tuple[int, int]]) -> File | None:
    """Draw the ship's track through these worlds and days, with the date of its latest call at each world.

    Return None if fewer than two of them are on the chart of the last one.
    """
    worlds = {id: await turn.worlds.get(id) for id in dict.fromkeys(id for id, _ in arrivals)}
    around = hexes.chart_around(turn.game, worlds[arrivals[-1][0]]) if arrivals else None
    if not around:
        return None
    chart = around[0]
    calls = [
        (point, world.label, day) for id, day in arrivals if (world := worlds[id]) and (point := chart.point(world))
    ]
    visited = {point for point, _, _ in calls}
    if len(visited) < 2:
        return None
    around_it = await turn.worlds.around(chart, *hexes.enclosing(list(visited)))
    return await drawing.draw("track_map", calls, [point for world in around_it if (point := chart.point(world))])


async def voyage(turn: Turn) -> Card:
    """Draw the ship's track over the whole campaign."""
    async with turn.db.snapshot() as snapshot:
        arrivals = await Log(snapshot, turn.stored.id).arrivals(LONGEST_TRACK)
    picture = await draw_track(turn, arrivals)
    if not picture:
        raise Refusal(
            "The ship has not yet been to two worlds that have hexes. `/world map` shows where it is.", code="no_voyage"
        )
    title = f"The voyage: {formatting.count(len(arrivals), 'port call')} since {formatting.date(arrivals[0][1])}"
    return turn.view(
        Card(title, [Line("Each date is that of the latest call there, and the ring marks the last.")], files=[picture])
    )
