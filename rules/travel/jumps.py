"""Leaving one world and arriving at another."""

from rules.core import clock, formatting
from rules.core.clock import WEEK
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.world import World
from rules.ship import drives, life_support, waiting
from rules.travel import misjumps, visits
from rules.worlds.hexes import distance

JUMP_DAYS = WEEK


def jump(game: Campaign, scene: Scene, to: World, force: bool, inside: int | None) -> Campaign:
    if to.id == game.here:
        raise Refusal(f"The ship is at {to.label} already. Name another world; `/wait` passes time in port.")
    waiting.require_free(game, scene, force)
    parsecs = distance(game.world, to)
    if not force:
        _require_range(game, to, parsecs)
    waiting.require_time(game, scene, JUMP_DAYS, force, "A jump", "add `force:True`")
    if game.inspection:
        scene.warn("The ship runs from an open inspection.")
    origin = f" from {game.world.label}" if game.world else ""
    game = visits.depart(game, scene)
    scene.headline(f"Arrived at {to.label} on {formatting.date(game.day + JUMP_DAYS)}")

    if inside or drives.unsafe_fuel(game):
        check = drives.misjump_check(scene.dice, game, inside)
        if check.total >= drives.LOST:
            scene.show(check.meaning(f"misjump, and on {drives.LOST}+ the ship is lost"))
            scene.headline("Misjump: the ship is lost, if the referee confirms", "bad")
            return misjumps.LostShip.ask(game, scene)
        if scene.show(check).passed:
            return misjumps.go_astray(game, scene)
        game = drives.check_drives(game, scene)
    scene.steps += drives.damage(game)

    scene.say(f"{formatting.count(parsecs, 'parsec') + ', ' if parsecs else ''}{JUMP_DAYS} days{origin}", "Jump")
    game = visits.arrive(clock.advance(game, scene, JUMP_DAYS), scene, to)
    if game.ship:
        scene.steps.append(life_support.gauge("Stores", game.ship))
        life_support.report_outlook(game, scene)
    scene.suggest("encounter", "customs")
    return game


def _require_range(game: Campaign, to: World, parsecs: int | None) -> None:
    drive = game.ship.jump if game.ship else None
    if drive == 0:
        raise Refusal("The ship has no jump drive. Change that with `/ship edit`, or add `force:True`.")
    if drive and parsecs and parsecs > drive:
        raise Refusal(
            f"{to.label} is {parsecs} parsecs away, too far for jump {drive}. "
            "`/lsu plan` with `to` finds a route there; `force:True` goes anyway."
        )
