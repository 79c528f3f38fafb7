"""What can go wrong with a jump."""

from dataclasses import replace

from rules.core import clock, formatting
from rules.core.actions import Action, Control, Tap, always
from rules.core.clock import WEEK
from rules.core.decisions import Prompt, Question
from rules.core.refusal import Refusal
from rules.core.rights import REFEREE
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.ship import drives, life_support, tanks
from rules.travel import visits
from rules.worlds import hexes


def go_astray(game: Campaign, scene: Scene) -> Campaign:
    """For a ship that has left its world, and is in deep space."""
    dice = scene.show(scene.throw("Dice of distance", count=1)).total
    parsecs = scene.show(scene.throw("Parsecs", count=dice)).total
    heading = scene.throw("Direction", count=1)
    direction = list(hexes.DIRECTIONS)[heading.total - 1]
    scene.show(heading.meaning(direction))
    weeks = scene.show(scene.throw("Weeks in jump", count=1)).total
    scene.headline(
        f"Misjump: {formatting.count(parsecs, 'parsec')} {direction}, {formatting.count(weeks, 'week')}", "bad"
    )
    game = drives.check_drives(game, scene)
    scene.steps += drives.damage(game)
    game = visits.drift(clock.advance(game, scene, WEEK * weeks), scene, hexes.moved(game, direction, parsecs))
    scene.cite("misjump-hex")
    scene.steps += tanks.gauges(game)
    life_support.report_outlook(game, scene)
    if game.place:
        scene.hint("`/world map` shows what is near.")
    else:
        scene.hint("The referee puts the ship at a world with `/world edit`.")
    return game


class LostShip(Question):
    """A misjump of 16+. Nothing more is thrown until the referee has spoken."""

    kind = "lost-ship"
    holds_clock = True

    @property
    def token(self) -> str:
        return str(self.opened)  # the form that these buttons' ids were released with

    def prompt(self, game: Campaign) -> Prompt:
        return Prompt("Referee, is the ship lost?", game.first_referee)

    def require_clock_free(self, scene: Scene, force: bool) -> None:
        raise Refusal(
            "The referee has yet to say whether the ship is lost. `/status` has the buttons.", code="misjump_undecided"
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
LOSE_THE_SHIP = Action("confirm", "Ship lost", REFEREE, _lose, always(_LOST), LostShip)
SPARE_THE_SHIP = Action("overrule", "Overrule", REFEREE, _spare, always(_SPARED), LostShip)
