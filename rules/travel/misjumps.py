"""What can go wrong with a jump."""

from rules.core import clock, formatting
from rules.core.clock import WEEK
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.ship import drives, life_support

DIRECTIONS = (
    "coreward",
    "coreward and trailing",
    "rimward and trailing",
    "rimward",
    "rimward and spinward",
    "coreward and spinward",
)


def go_astray(game: Campaign, scene: Scene) -> Campaign:
    """For a ship that has left its world, and is in deep space."""
    dice = scene.show(scene.throw("Dice of distance", count=1)).total
    parsecs = scene.show(scene.throw("Parsecs", count=dice)).total
    heading = scene.throw("Direction", count=1)
    direction = DIRECTIONS[heading.total - 1]
    scene.show(heading.meaning(direction))
    weeks = scene.show(scene.throw("Weeks in jump", count=1)).total
    scene.headline(
        f"Misjump: {formatting.count(parsecs, 'parsec')} {direction}, {formatting.count(weeks, 'week')}", "bad"
    )
    game = drives.check_drives(game, scene)
    scene.steps += drives.damage(game)
    game = clock.advance(game, scene, WEEK * weeks)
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
    return game.with_ship(None)
