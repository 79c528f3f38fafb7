"""Let the crew loot a ship that has struck, take it as a prize, or let it go."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.battles import standoffs
from rules.battles.settlements import Boarded
from rules.engine.actions import Action, Control, Tap, plain
from rules.engine.decisions import Decision, Prompt
from rules.engine.rights import REFEREE
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.fleet import boarding, company, selling
from rules.money import purse
from rules.ship import arms, cargo, fleet
from rules.state.campaign import Campaign
from rules.state.vessel import OtherShip, Ship, Standoff

CASH_A_POINT, TONS_A_POINT, WORTH_A_TON = 10_000, 5, 5_000  # each point is one of 2D


@dataclass(frozen=True)
class Struck(Decision):
    """Ask the crew what they do with a ship that has given up."""

    standoff: Standoff

    risks_the_ship = True

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        standoff = game.visit.standoff
        return [cls(standoff.pause, standoff)] if standoff and standoff.answer == "struck" else []

    def prompt(self, game: Campaign) -> Prompt:
        foe = self.standoff.foe
        lines = [Line(arms.describe(foe.ship), foe.name)] if foe.ship else []
        return Prompt(f"The {foe.name} is at the crew's mercy", standoffs.decider(game), shared=lines)


def strike(game: Campaign, scene: Scene, standoff: Standoff) -> Campaign:
    """Have the foe give up, which holds both ships until the crew decide what becomes of it."""
    scene.headline(f"The {standoff.foe.name} strikes its colours to the {game.name or 'ship'}", "good")
    scene.facts.news.append(scene.title)
    return game.with_standoff(replace(standoff, pause=scene.position, caught=True, answer="struck"))


def _won(game: Campaign, scene: Scene, tap: Tap[Boarded]) -> Campaign:
    """Say that the crew have won a fight, so that the foe strikes."""
    return strike(game, scene, tap.about.standoff)


def _won_button(game: Campaign, boarded: Boarded) -> list[Control]:
    return [Control()] if boarded.standoff.answer == "fight" else []


@dataclass(frozen=True)
class Looting(Terms):
    """State how many tons of plunder the hold has room for."""

    room: float | None
    standoff: Standoff = field(compare=False)

    def require(self, game: Campaign, scene: Scene) -> None:
        cargo.require_room_for_lots(game, 1)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        name, cash, goods = self.standoff.foe.name, scene.throw("Cash"), scene.throw("Cargo")
        found = TONS_A_POINT * goods.total
        scene.show_behind_why(cash.meaning(formatting.credits(CASH_A_POINT * cash.total)))
        scene.show_behind_why(goods.meaning(formatting.tons(found)))
        scene.headline(f"The crew loot the {name}", "good")
        scene.facts.news.append(scene.title)
        tons = found if self.room is None else min(found, self.room)
        left = f" There is no room for {formatting.tons(found - tons)} more." if tons < found else ""
        if tons:
            worth = round(WORTH_A_TON * tons)
            game = cargo.with_a_find(game, scene, "Plunder", tons, worth)
            scene.explain(f"They take {formatting.tons(tons)} of its cargo, worth {formatting.credits(worth)}.{left}")
        else:
            scene.explain("The hold has no room for any of its cargo.")
        memo = formatting.shorten(f"Looted from the {name}", limits.MEMO)
        game = purse.collect(game, scene, CASH_A_POINT * cash.total, memo, "prizes")
        return game.with_standoff(replace(self.standoff, looted=True, pause=scene.position))

    def sums(self) -> Sequence[Sum]:
        return [Sum("Loot", 12 * CASH_A_POINT, least=2 * CASH_A_POINT)]

    def prospect(self, game: Campaign) -> str:
        most = min(12 * TONS_A_POINT, limits.TONS if self.room is None else self.room)
        goods = f"up to {formatting.tons(most)} of cargo" if most else "no cargo, as the hold is full"
        return f"{self.sums()[0].figure}, and {goods}"

    def deed(self, game: Campaign) -> str:
        return f"to loot the {self.standoff.foe.name}"


def _loot(game: Campaign, scene: Scene, tap: Tap[Struck]) -> Terms:
    """Take the cash and cargo of a ship that has struck."""
    room = cargo.room_for_more(game)
    return Looting(None if room is None else max(room, 0), tap.about.standoff)


def _loot_button(game: Campaign, struck: Struck) -> list[Control]:
    return [] if struck.standoff.looted else [Control(style="usual")]


@dataclass(frozen=True)
class TakingAPrize(Terms):
    """State the ship that is to become the crew's."""

    name: str
    ship: Ship

    def require(self, game: Campaign, scene: Scene) -> None:
        fleet.require_room(game)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.headline(f"The crew take the {self.name} as a prize", "good")
        scene.facts.news.append(scene.title)
        scene.explain(f"It is laid up{game.at_this_world()}. In company it can be taken to port A or B, and sold.")
        scene.say(arms.describe(self.ship), self.name)
        scene.offer(company.TAKE_ALONG, boarding.BOARD)
        return game.with_standoff(None).with_other_ship(fleet.laid_up_here(game, OtherShip(self.name, self.ship)))

    def prospect(self, game: Campaign) -> str:
        return f"it would sell for about {formatting.credits(selling.usual_offer(self.ship))}"

    def deed(self, game: Campaign) -> str:
        return f"to take the {self.name} as a prize"


def _take_the_ship(game: Campaign, scene: Scene, tap: Tap[Struck]) -> Terms:
    """Take a ship that has struck as a prize, which ends the meeting."""
    if not (ship := tap.about.standoff.foe.ship):
        raise Refusal("That ship's figures are unknown, so it cannot be a prize.", code="no_ship_figures")
    return TakingAPrize(
        fleet.unused_name(game, ship.design.name), fleet.with_full_supplies(replace(ship, origin="prize"))
    )


def _prize_button(game: Campaign, struck: Struck) -> list[Control]:
    return [Control()] if struck.standoff.foe.ship else []


def _release(game: Campaign, scene: Scene, tap: Tap[Struck]) -> Campaign:
    """Let a ship that has struck go, which ends the meeting."""
    scene.headline(f"The crew let the {tap.about.standoff.foe.name} go")
    scene.facts.news.append(scene.title)
    return game.with_standoff(None)


WON = Action("won", "The foe strikes (referee)", REFEREE, plain(_won), _won_button, Boarded)
LOOT = Action("loot", "Loot", standoffs.ANSWERING, _loot, _loot_button, Struck)
PRIZE = Action("prize", "Take the ship", standoffs.ANSWERING, _take_the_ship, _prize_button, Struck)
RELEASE = Action("release", "Let it go", standoffs.ANSWERING, plain(_release), decision=Struck)
