"""Decide which fuel is safe for the drives, and throw a jump's checks for misjump and drive failure."""

from fractions import Fraction

from rules.basics import formatting
from rules.basics.records import remembered
from rules.dice.chance import chance
from rules.dice.sources import Dice
from rules.dice.throws import Throw, throw
from rules.engine import editions
from rules.engine.scene import Scene
from rules.ship import damage
from rules.state.campaign import Campaign
from rules.state.vessel import Ship

SAFE_TECH = 13  # drives of this tech level or more are safe on unrefined fuel
MISJUMP, LOST = 13, 16  # the totals of the misjump check from which the ship misjumps, and is lost
DRIVE_FAILURE, FAILS_ON = 13, 7  # the totals from which the drive check fails, and then each drive does
TOO_CLOSE = {None: 0, 100: 5, 10: 10}  # misjump modifiers for jumping from inside so many diameters of a world
SERVICE = {"naval": -1, "scout": -2}  # misjump modifiers


def takes_unrefined(game: Campaign, ship: Ship) -> bool:
    """Return whether the ship can safely burn unrefined fuel."""
    built_for_it = ship.design.service != "civilian" or ship.design.refiner or (ship.design.tech or 0) >= SAFE_TECH
    return built_for_it or (game.house.safe_fuel == "streamlined" and ship.design.streamlined)


def unsafe_fuel(game: Campaign) -> bool:
    """Return whether the tanks hold unrefined fuel that is unsafe for this ship."""
    return game.ship is not None and game.ship.unrefined and not takes_unrefined(game, game.ship)


def misjump_check(dice: Dice, game: Campaign, inside: int | None) -> Throw:
    """Throw for a misjump, which happens if the throw has `passed`. `inside` is 100 or 10 diameters, or None."""
    service = game.ship.design.service if game.ship else "civilian"
    modifiers = (
        ("unsafe fuel", int(unsafe_fuel(game))),
        (f"inside {inside} diameters", TOO_CLOSE[inside]),
        (f"{service} ship", SERVICE.get(service, 0)),
    )
    return throw(dice, "Misjump check", *modifiers).risking(MISJUMP, "misjump", "on course")


def need_overhauls(game: Campaign) -> bool:
    """Tell whether the edition has overhauls, and the ship has the value that one is priced by."""
    return game.ship is not None and game.ship.design.value is not None and bool(editions.of(game).upkeep.overhaul_part)


def months_overdue(game: Campaign) -> int:
    """Count the full months since the overhaul was due."""
    books = game.open_books
    if not books or not need_overhauls(game):
        return 0
    return max(game.day - books.overhaul, 0) // game.month


def drives_at_risk(game: Campaign) -> bool:
    """Return whether a jump needs a drive check, because of unsafe fuel or an overdue overhaul."""
    return unsafe_fuel(game) or months_overdue(game) > 0


def failure_check(dice: Dice, game: Campaign) -> Throw:
    """Throw for a drive failure. If the throw has `passed`, each drive must then throw for itself."""
    modifiers = ("unsafe fuel", 1 if unsafe_fuel(game) else 0), ("overdue overhaul", months_overdue(game))
    return throw(dice, "Drive check", *modifiers).risking(DRIVE_FAILURE, "failure", "the drives hold")


@remembered
def chance_of_a_misjump(game: Campaign, inside: int | None) -> Fraction:
    return chance(lambda dice: misjump_check(dice, game, inside).passed) if inside or unsafe_fuel(game) else Fraction()


@remembered
def chance_of_a_failure(game: Campaign) -> Fraction:
    return chance(lambda dice: failure_check(dice, game).passed) if drives_at_risk(game) else Fraction()


def risk_in_words(game: Campaign) -> str:
    """State each jump's chance of a drive failure and, on unsafe fuel, of a misjump."""
    misjump, failure = (
        formatting.percent(chance_of_a_misjump(game, None)),
        formatting.percent(chance_of_a_failure(game)),
    )
    return f"Each jump risks {f'{misjump} a misjump and ' if unsafe_fuel(game) else ''}{failure} a drive failure."


def check_drives(game: Campaign, scene: Scene) -> Campaign:
    """Throw a jump's drive check if the drives are at risk, and record any drives that fail."""
    if months_overdue(game):
        scene.cite("overdue")
    if not drives_at_risk(game) or not scene.show_behind_why(failure_check(scene.dice, game)).passed:
        return game
    failing = [
        drive
        for drive in damage.DRIVES
        if scene.show_behind_why(scene.throw(damage.NAMES[drive]).risking(FAILS_ON, "fails", "holds")).passed
    ]
    if not failing:
        return game
    scene.headline(f"{scene.title}, with a drive failure", "bad")
    return damage.with_failures(game, failing)
