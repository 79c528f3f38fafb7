"""Put a ship in company under a pilot, or lay it up again."""

from dataclasses import dataclass
from functools import partial

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import Item, Viewer
from rules.engine.rights import TRUSTED
from rules.engine.scene import Scene
from rules.engine.terms import Plain, Terms
from rules.fleet import boarding, selling
from rules.people import characters
from rules.ship import fleet
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.vessel import OtherShip


def _level(member: Character) -> int | None:
    return member.level_in("Pilot")


def _free_pilots(game: Campaign, other: OtherShip) -> list[Character]:
    """List those aboard who have Pilot and fly no other ship, with the least skilled first."""
    busy = {each.pilot for each in game.fleet if each.name != other.name}
    free = [member for member in game.hands if member.id not in busy and _level(member) is not None]
    return sorted(free, key=lambda member: _level(member) or 0)


def _pilot_for(game: Campaign, other: OtherShip, who: str | None) -> Character:
    """Choose the named pilot, or else the least skilled. Someone with as much skill must stay with the crew's ship."""
    free = _free_pilots(game, other)
    able = [each for each in free if any(one is not each and (_level(one) or 0) >= (_level(each) or 0) for one in free)]
    named = characters.find(game, who) if who else None
    if pilot := next((each for each in able if not named or each.id == named.id), None):
        return pilot
    others = formatting.listing((each.name for each in able), "or")
    raise Refusal(
        "A ship in company needs one of the crew who has Pilot, while another with at least as much stays aboard.",
        f"{others} could take it." if able else "Nobody can be spared, so hire another pilot.",
        code="no_pilot",
    )


@dataclass(frozen=True)
class Company(Terms):
    """State the ship that is to sail in company, its pilot, and what its fuel costs for one parsec."""

    name: str
    pilot: int
    fuel: int

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        other = replace(fleet.find(game, self.name), pilot=self.pilot, world=None, in_deep_space=False, spot=None)
        scene.headline(f"{game.character(self.pilot).name} takes the {self.name} in company")
        scene.facts.news.append(scene.title)
        scene.explain(f"It jumps when the crew do{self._cost}.")
        if reason := fleet.why_it_cannot_jump(game, other, 1):
            scene.warn(f"It {reason}, so it cannot follow yet. The crew can board it to have it repaired.")
        return game.with_other_ship(other)

    @property
    def _cost(self) -> str:
        return f", for {formatting.credits(self.fuel)} of fuel at one parsec" if self.fuel else ""

    def prospect(self, game: Campaign) -> str:
        return f"{game.character(self.pilot).name} flies it{self._cost}"

    def deed(self, game: Campaign) -> str:
        return f"to take the {self.name} in company"


def plan(game: Campaign, scene: Scene, name: str, who: str | None) -> Company:
    """Plan to put a ship that is here in company."""
    other = fleet.find_here(game, name)
    return Company(other.name, _pilot_for(game, other, who).id, fleet.fuel_bill(game, other, 1))


def plan_to_leave(game: Campaign, scene: Scene, name: str) -> Terms:
    """Plan to lay up a ship that is in company."""
    other = fleet.find(game, name)
    if not other.in_company:
        raise Refusal(
            f"The {other.name} is {fleet.whereabouts(game, other)} already. `/ship list` shows all.",
            code="ship_laid_up",
        )
    return Plain(partial(_lay_up, other=other))


def _lay_up(game: Campaign, scene: Scene, other: OtherShip) -> Campaign:
    other = fleet.laid_up_here(game, other)
    scene.headline(f"The {other.name} is {fleet.whereabouts(game, other)}")
    scene.facts.news.append(scene.title)
    scene.offer(selling.ASK_A_BUYER)
    return game.with_other_ship(other)


def _laid_up_select(game: Campaign, viewer: Viewer) -> list[Control]:
    return [Control.select([Item(other.name, other.name) for other in game.fleet if not other.in_company])]


def _take_along(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Put a ship in company, under the pilot who can best be spared."""
    return plan(game, scene, tap.require_pick().value, None)


def _leave(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Lay up a ship that is in company."""
    return plan_to_leave(game, scene, tap.require_pick().value)


TAKE_ALONG = Action("company", "Take in company…", TRUSTED, _take_along, _laid_up_select, lasting=True)
LAY_UP = Action("leave", "Lay up here…", TRUSTED, _leave, boarding.ships_select, lasting=True)
