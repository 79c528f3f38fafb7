"""The drives: which fuel is safe for them, and the checks that a jump puts them through."""

from dataclasses import replace

from rules.core import formatting
from rules.core.chance import chance
from rules.core.dice import Dice
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.steps import Line, Throw, throw, warning

SAFE_TECH = 13
MISJUMP, LOST = 13, 16
DRIVE_FAILURE, FAILS_ON = 13, 7
TOO_CLOSE = {None: 0, 100: 5, 10: 10}
SERVICE = {"naval": -1, "scout": -2}
DRIVES = ("Power plant", "Jump drive", "Manoeuvre drive")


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
    return throw(dice, "Drive check", ("unsafe fuel", 1)).at_least(DRIVE_FAILURE, "failure", "the drives hold")


def risk_in_words(game: Campaign) -> str:
    misjump = chance(lambda dice: misjump_check(dice, game, None).passed)
    failure = chance(lambda dice: failure_check(dice).passed)
    return f"Each jump risks {formatting.percent(misjump)} a misjump and {formatting.percent(failure)} a drive failure."


def check_drives(game: Campaign, scene: Scene) -> Campaign:
    if not unsafe_fuel(game) or not scene.show(failure_check(scene.dice)).passed:
        return game
    failing = [drive for drive in DRIVES if scene.show(scene.throw(drive).at_least(FAILS_ON, "fails", "holds")).passed]
    if not failing:
        return game
    ship = game.require_ship()
    scene.headline(f"{scene.title}; drive failure", "bad")
    return game.with_ship(replace(ship, failed=tuple(drive for drive in DRIVES if drive in (*failing, *ship.failed))))


def damage(game: Campaign) -> list[Line]:
    if not game.ship or not game.ship.failed:
        return []
    failed = formatting.listing(game.ship.failed).lower()
    return [warning(f"Failed: {failed}. The effects are the referee's, until `/ship edit repaired:True`.")]
