"""Move the crew, with their cargo and passengers, to another of their ships."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import Item, Viewer
from rules.engine.rights import TRUSTED
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.terms import Terms
from rules.ship import cargo, damage, designs, fleet, life_support, passengers, tanks
from rules.state.campaign import Campaign
from rules.state.vessel import Design, OtherShip
from rules.trouble import repairs


def _require_room(moved: Campaign) -> None:
    """Refuse if the ship that the crew have moved to lacks room for what they brought. The crew can share cabins."""
    design, low = moved.require_ship().design, passengers.low_berths_used(moved)
    sharing = len(moved.aboard) + passengers.berthed(moved, "basic") + passengers.berthed(moved, "rider")
    cabins = passengers.berthed(moved, "high") + passengers.berthed(moved, "middle") + ceil(sharing / 2)
    needs = (
        (cargo.hold_used(moved), design.hold, "tons of hold", "Sell or land some cargo"),
        (cabins, design.staterooms, "staterooms", "Put some passengers or crew ashore"),
        (low, design.low_berths, "low berths", "Empty some of them"),
    )
    for needed, held, what, remedy in needs:
        if held is not None and needed > held:
            raise Refusal(
                f"The move needs {formatting.value(needed)} {what}, and the {moved.name} has {held:,}. {remedy} first.",
                code="ship_too_small",
            )


def _moved(game: Campaign, to: OtherShip) -> Campaign:
    """Swap the crew's ship for another. Each keeps its own time until an overhaul, and its own quotes from the yard."""
    books, visit, overhaul_in = game.books, game.visit, formatting.DAYS_A_YEAR
    if books:
        today = game.day if books.open else books.closed_on
        overhaul_in = books.overhaul - today
        game = game.with_books(replace(books, overhaul=max(today + to.overhaul_in, 0)))
    game = repairs.Quote.withdraw(game.without_other_ship(to.name))
    if game.ship and game.name:
        old = OtherShip(game.name, designs.with_book_figures(game, game.ship), overhaul_in=overhaul_in)
        game = game.with_other_ship(fleet.laid_up_here(game, old))
        visit = replace(visit, other_quotes=visit.other_quotes | {old.name: visit.quotes})
    return (
        game.with_name(to.name)
        .with_ship(to.ship)
        .with_visit(replace(visit, quotes=visit.other_quotes.get(to.name, {})))
    )


@dataclass(frozen=True)
class Boarding(Terms):
    """State the ship that the crew are to move to."""

    name: str
    design: Design

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.headline(f"The crew move to the {self.name}", "good")
        scene.facts.news.append(scene.title)
        if game.ship:
            scene.explain(f"The {game.name} is laid up{game.at_this_world()}, with its own fuel and stores.")
        game = _moved(game, fleet.find(game, self.name))
        scene.say(designs.with_room_in_words(self.design), self.design.name)
        scene.steps += [*life_support.gauges(game), *tanks.gauges(game), *cargo.gauges(game), *damage.warnings(game)]
        return game

    def details(self, game: Campaign) -> Sequence[Line]:
        return [Line(designs.with_room_in_words(self.design), self.design.name)]

    def deed(self, game: Campaign) -> str:
        return f"to move the crew to the {self.name}"


def plan(game: Campaign, scene: Scene, name: str) -> Boarding:
    """Plan to move to a ship that is here."""
    other = fleet.find_here(game, name)
    if game.visit.standoff:
        raise Refusal(
            "The crew cannot change ships while they face another. `/status` has its buttons.", code="ship_held"
        )
    _require_room(_moved(game, other))
    return Boarding(other.name, other.ship.design)


def ships_select(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return a select of the other ships. A card leaves out those that its action would refuse."""
    return [Control.select([Item(other.name, other.name, other.ship.design.name) for other in game.fleet])]


def _board(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Move the crew to a ship that is here."""
    return plan(game, scene, tap.require_pick().value)


BOARD = Action("move", "Move the crew to…", TRUSTED, _board, ships_select, lasting=True)
