"""Put the ship at a world with no time passing, as worlds are added, changed or imported."""

from rules.basics.records import replace
from rules.engine import clock
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.state.world import World
from rules.travel import visits
from rules.worlds import editing, merging


def place(game: Campaign, scene: Scene, world: World) -> Campaign:
    """Put the ship at a world, with no time passing."""
    if world.id == game.here:
        return game
    if game.world or game.visit.in_deep_space:
        clock.require_running(game, scene)
        game = visits.depart(game, scene)
    scene.say(f"The ship is at {world.label}.")
    return visits.arrive(game, scene, world)


def add_world(game: Campaign, scene: Scene, world: World, here: bool, similar: list[World], known: int) -> Campaign:
    """Add a world, and put the ship there if `here` is set, or if it is the first world and the ship is nowhere yet.

    `known` is the number of worlds before this one, and `similar` holds those that it might duplicate.
    """
    game, world = editing.add(game, scene, world, similar, known)
    return _place_or_describe(game, scene, world, place_ship=here or (_nowhere_yet(game) and not known))


def edit_world(game: Campaign, scene: Scene, old: World, new: World, here: bool, similar: list[World]) -> Campaign:
    """Save any changes to a world, and put the ship there if `here` is set."""
    if new != old:
        game = editing.edit(game, scene, old, new, similar)
    elif here and old.id != game.here:
        scene.headline(f"The referee places the ship at {new.label}")
    else:
        scene.repost(f"{old.label} is as it was")
        scene.hint("Options such as law, ban and here change it.")
    return _place_or_describe(game, scene, new, place_ship=here)


def import_worlds(game: Campaign, scene: Scene, found: list[World], known: list[World], columns: set[str]) -> Campaign:
    """Merge imported worlds into the known ones. If that makes just one, put a ship that is nowhere yet there."""
    game = merging.merge(game, scene, found, known, columns)
    if not _nowhere_yet(game):
        return game
    if not known and len(found) == 1:
        return place(game, scene, replace(found[0], id=game.serial))
    scene.hint("The ship is at no world yet.")
    return game


def _nowhere_yet(game: Campaign) -> bool:
    """Tell whether the ship has yet to be placed, either at a world or in deep space."""
    return not game.world and not game.visit.in_deep_space


def _place_or_describe(game: Campaign, scene: Scene, world: World, place_ship: bool) -> Campaign:
    if place_ship and world.id != game.here:
        return place(game, scene, world)
    scene.say(visits.summary(game, world), world.label)
    return game
