"""Resolve a misjump, which throws the ship off course or may destroy it."""

from rules.basics import formatting
from rules.basics.records import replace
from rules.engine import clock
from rules.engine.actions import Action, Control, Tap, always, plain
from rules.engine.clock import WEEK
from rules.engine.decisions import Prompt, Question
from rules.engine.rights import REFEREE
from rules.engine.scene import Scene
from rules.engine.situations import Situation
from rules.ship import damage, drives, life_support, tanks
from rules.state.campaign import Campaign
from rules.travel import visits
from rules.worlds import hexes


def go_astray(game: Campaign, scene: Scene) -> Campaign:
    """Throw a misjump's distance, direction and weeks, and move the ship. It must have left its world already."""
    dice = scene.show_behind_why(scene.throw("Dice of distance", count=1)).total
    parsecs = scene.show_behind_why(scene.throw("Parsecs", count=dice)).total
    heading = scene.throw("Direction", count=1)
    direction = list(hexes.DIRECTIONS)[heading.total - 1]
    scene.show_behind_why(heading.meaning(direction))
    weeks = scene.show_behind_why(scene.throw("Weeks in jump", count=1)).total
    scene.headline(
        f"The ship misjumps {formatting.count(parsecs, 'parsec')} {direction}, in {formatting.count(weeks, 'week')}",
        "bad",
    )
    game = drives.check_drives(game, scene)
    game = visits.drift(clock.advance_idly(game, scene, WEEK * weeks), scene, hexes.moved(game, direction, parsecs))
    game = damage.end_rigs(game, scene)
    scene.steps += damage.warnings(game)
    scene.cite("misjump-hex")
    scene.steps += tanks.gauges(game)
    life_support.warn_if_low(game, scene)
    scene.hint("Home shows how long the ship can last, and the ways out.")
    return game


class LostShip(Question):
    """Ask the referee whether the ship is lost, after a misjump throw of 16+. Nothing more is thrown until then."""

    kind = "lost-ship"

    @property
    def token(self) -> str:
        return str(self.opened)  # no question number, to match the ids of buttons that are already posted

    def prompt(self, game: Campaign) -> Prompt:
        return Prompt("Referee, is the ship lost?", game.first_referee)


LOST_IN_JUMP = Situation(
    "a misjump that may lose the ship",
    lambda game: bool(LostShip.open_in(game)),
    "The referee has yet to say whether the ship is lost.",
    "misjump_undecided",
    "always",
)


def _lose(game: Campaign, scene: Scene, tap: Tap[LostShip]) -> Campaign:
    """Confirm that the ship is lost in its misjump."""
    scene.headline(f"The {game.name or 'ship'} is lost in jump", "bad")
    scene.say("Crew, passengers, cargo and purse stay on the books, for the referee to settle.")
    scene.hint("`/ship edit` gives the campaign a new ship.")
    return game.with_ship(None).with_visit(replace(game.visit, spot=None))


def _spare(game: Campaign, scene: Scene, tap: Tap[LostShip]) -> Campaign:
    """Spare a ship that would be lost, and throw an ordinary misjump."""
    scene.say("The referee spares the ship.")
    return go_astray(game, scene)


_LOST = Control(prospect="the ship is gone; the fate of those aboard is yours to tell", style="grave")
_SPARED = Control(prospect="an ordinary misjump, rolled now")
LOSE_THE_SHIP = Action("confirm", "Ship lost", REFEREE, plain(_lose), always(_LOST), LostShip)
SPARE_THE_SHIP = Action("overrule", "Overrule", REFEREE, plain(_spare), always(_SPARED), LostShip)
