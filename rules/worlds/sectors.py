"""Keep track of where each sector lies on the map."""

from collections.abc import Collection, Iterable

from rules.basics import limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.state.world import Sector
from rules.worlds import hexes
from rules.worlds.hexes import Chart

NEAR_AN_EDGE = 2  # the fewest parsecs from the ship within which to look for a missing sector


def placed(game: Campaign, name: str) -> Sector | None:
    """Return the sector with this name, or None if it has no place on the map."""
    return next((sector for sector in game.sectors if sector.name == name), None)


def spelling(game: Campaign, typed: str, known: Iterable[str]) -> str:
    """Return a typed sector's name as the campaign spells it. `known` are the sectors that have worlds."""
    typed, names = parsing.name(typed), [*known, *(sector.name for sector in game.sectors)]
    if typed in names:
        return typed
    return next((name for name in names if parsing.fold(name) == parsing.fold(typed)), typed)


def _obstacle(game: Campaign, new: Sector) -> str | None:
    """Return why a sector cannot have this place, or None if it can."""
    others = [sector for sector in game.sectors if sector.name != new.name]
    for other in others:
        if (other.x, other.y) == (new.x, new.y):
            return f"{other.name} is at {new.x}, {new.y} already."
    return f"At most {limits.SECTORS} sectors can have a place." if len(others) >= limits.SECTORS else None


def _put(game: Campaign, name: str, new: Sector | None) -> Campaign:
    """Replace the place of the named sector, or remove it if `new` is None."""
    others = tuple(sector for sector in game.sectors if sector.name != name)
    return replace(game, sectors=(*others, new) if new else others)


def set_place(
    game: Campaign, scene: Scene, name: str, x: int | None, y: int | None, remove: bool, known: Collection[str]
) -> Campaign:
    """Set or remove a sector's place on the map. With no `x`, `y` or `remove`, only show it."""
    name = spelling(game, name, known)
    old = placed(game, name)
    if (x is None) != (y is None) or (remove and x is not None):
        raise Refusal(
            "Give both `x` and `y` to set a place, neither to see it, or `remove` alone.", code="conflicting_options"
        )
    if x is None and not old and name not in known:
        hint = parsing.did_you_mean(name, filter(None, known))
        raise Refusal(
            f"There is no sector called {parsing.quote(name)}.{hint} `/world import` brings one in.",
            code="unknown_sector",
        )
    if remove and old:
        scene.headline(f"{name} has no place now")
        return _put(game, name, None)
    if x is None or y is None:
        scene.repost(f"{name} is at {old.x}, {old.y}" if old else f"{name} has no place among sectors")
        scene.hint("`x` and `y` set it, as Traveller Map counts: x grows to trailing, and y to rimward.")
        return _show_neighbours(game, scene, name)
    new = Sector(name, x, y, old.milieu if old else "")
    if reason := _obstacle(game, new):
        raise Refusal(f"{reason} Give another place, or free one with `remove`.", code="sector_place_taken")
    scene.headline(f"{name} is at {x}, {y}", "good")
    if name not in known:
        scene.warn(f"No world is in a sector of that name yet.{parsing.did_you_mean(name, filter(None, known))}")
    return _show_neighbours(_put(game, name, new), scene, name)


def _show_neighbours(game: Campaign, scene: Scene, name: str) -> Campaign:
    """Add a line to the card for each sector next to this one, and return the campaign unchanged."""
    for other, (across, down) in Chart(game, name).offsets.items():
        if max(abs(across), abs(down)) == 1:
            scene.say(other, _direction(across, down).capitalize())
    return game


def adopt_place(game: Campaign, scene: Scene, new: Sector) -> Campaign:
    """Give a sector the place that came with its import, unless it has one already or the place is not free."""
    old = placed(game, new.name)
    if old and (old.x, old.y) != (new.x, new.y):
        scene.warn(f"The import puts {new.name} at {new.x}, {new.y}, but it stays at {old.x}, {old.y}.")
    elif reason := _obstacle(game, new):
        scene.warn(f"{reason} So {new.name} has no place, until `/world sector` gives it one.")
    else:
        scene.say(f"{new.x}, {new.y}", "Place among sectors")
        if not old:
            scene.kind = "change"
            return _put(game, new.name, new)
    return game


def _direction(across: int, down: int) -> str:
    """Name the direction of a neighbouring sector, such as "coreward-trailing"."""
    return "-".join(filter(None, (("coreward", "", "rimward")[down + 1], ("spinward", "", "trailing")[across + 1])))


def missing_neighbours(game: Campaign) -> dict[str, tuple[int, int]]:
    """Return the x and y, by direction, of each sector that is near the ship but not in the campaign."""
    around = hexes.chart_around(game, game.place)
    home = placed(game, around[0].home) if around else None
    if not around or not home:
        return {}
    chart, (column, half_row) = around
    reach = max((game.ship.design.jump or 0) if game.ship else 0, NEAR_AN_EDGE)
    near = [(column + across, half_row + down) for (across, down), _ in hexes.steps_within(reach)]
    own_x, own_y = chart.offset((column, half_row))
    return {
        _direction(x - own_x, y - own_y) or "here": (home.x + x, home.y + y)
        for x, y in sorted({chart.offset(point) for point in near if not chart.covers(point)})
    }
