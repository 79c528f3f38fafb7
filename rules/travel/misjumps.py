"""What can go wrong with a jump."""

from dataclasses import replace

from rules.core import formatting
from rules.core.chance import chance
from rules.core.dice import Dice
from rules.core.scene import Scene
from rules.core.state import Campaign
from rules.core.steps import Line, Throw, throw, warning
from rules.ship import life_support, waiting

SAFE_TECH = 13
MISJUMP, LOST = 13, 16
TOO_CLOSE = {None: 0, 100: 5, 10: 10}
SERVICE = {"naval": -1, "scout": -2}
DRIVES = ("Power plant", "Jump drive", "Manoeuvre drive")
DIRECTIONS = (
    "coreward",
    "coreward and trailing",
    "rimward and trailing",
    "rimward",
    "rimward and spinward",
    "coreward and spinward",
)


def unsafe_fuel(game: Campaign) -> bool:
    ship = game.ship
    if not ship or not ship.unrefined:
        return False
    built_for_it = ship.service != "civilian" or ship.refiner or (ship.tech or 0) >= SAFE_TECH
    return not built_for_it and not (game.house.safe_fuel == "streamlined" and ship.streamlined)


def misjump_check(dice: Dice, game: Campaign, inside: int | None) -> Throw:
    service = game.ship.service if game.ship else "civilian"
    modifiers = (
        ("unsafe fuel", int(unsafe_fuel(game))),
        (f"inside {inside} diameters", TOO_CLOSE[inside]),
        (f"{service} ship", SERVICE.get(service, 0)),
    )
    return throw(dice, "Misjump check", *modifiers).at_least(MISJUMP, "misjump", "on course")


def failure_check(dice: Dice) -> Throw:
    return throw(dice, "Drive check", ("unsafe fuel", 1)).at_least(13, "failure", "the drives hold")


def risk_in_words(game: Campaign) -> str:
    misjump = chance(lambda dice: misjump_check(dice, game, None).passed)
    failure = chance(lambda dice: failure_check(dice).passed)
    return f"Each jump risks {formatting.percent(misjump)} a misjump and {formatting.percent(failure)} a drive failure."


def check_drives(game: Campaign, scene: Scene) -> Campaign:
    if not unsafe_fuel(game) or not scene.show(failure_check(scene.dice)).passed:
        return game
    checks = [scene.show(scene.throw(drive).at_least(7, "fails", "holds")) for drive in DRIVES]
    if not any(check.passed for check in checks):
        return game
    ship = game.require_ship()
    failed = tuple(check.label for check in checks if check.passed or check.label in ship.failed)
    scene.headline(f"{scene.title}; drive failure", "bad")
    return replace(game, ship=replace(ship, failed=failed))


def damage(game: Campaign) -> list[Line]:
    if not game.ship or not game.ship.failed:
        return []
    drives = formatting.listing(game.ship.failed).lower()
    return [warning(f"Failed: {drives}. The effects are the referee's, until `/ship edit repaired:True`.")]


def go_astray(game: Campaign, scene: Scene) -> Campaign:
    """For a ship that has left its world, and is in deep space."""
    dice = scene.show(scene.throw("Dice of distance", count=1)).total
    parsecs = scene.show(scene.throw("Parsecs", count=dice)).total
    heading = scene.throw("Direction", count=1)
    direction = scene.show(heading.meaning(DIRECTIONS[heading.total - 1])).verdict
    weeks = scene.show(scene.throw("Weeks in jump", count=1)).total
    scene.headline(
        f"Misjump: {formatting.count(parsecs, 'parsec')} {direction}, {formatting.count(weeks, 'week')}", "bad"
    )
    game = check_drives(game, scene)
    scene.steps += damage(game)
    game = waiting.advance(game, scene, 7 * weeks)
    scene.say(f"The ship is in deep space on {formatting.date(game.day)}.")
    life_support.report_outlook(game, scene)
    scene.hint("The referee places the ship with `/world edit name:World here:True`.")
    return game


def spare_ship(game: Campaign, scene: Scene) -> Campaign:
    scene.say("The referee spares the ship.")
    return go_astray(game, scene)


def lose_ship(game: Campaign, scene: Scene) -> Campaign:
    scene.headline(f"The {game.name or 'ship'} is lost in jump", "bad")
    scene.say("Crew, passengers, cargo and purse stay on the books, for the referee to settle.")
    scene.hint("`/ship edit type:A` gives the campaign a new ship.")
    return replace(game, ship=None)
