"""Build the card of `/ship list`."""

from bot.cards import taps
from bot.cards.card import Card
from rules.basics import formatting
from rules.engine.scene import Scene
from rules.engine.steps import Line, aside
from rules.fleet import arming, boarding, buying, company, selling
from rules.money import mortgage
from rules.ship import arms, fleet
from rules.state.campaign import Campaign
from rules.state.vessel import Ship
from rules.state.world import ROWS

_ACTIONS = (buying.BUY, boarding.BOARD, company.TAKE_ALONG, company.LAY_UP, selling.ASK_A_BUYER, arming.ARM)


def card(game: Campaign, scene: Scene) -> Card:
    """Make the card that lists every ship, with what can be done with them here."""
    steps = [Line(_about(game, game.ship, "home to the crew"), game.name or "")] if game.ship else []
    steps += [Line(_about(game, other.ship, fleet.whereabouts(game, other)), other.name) for other in game.fleet]
    if not game.fleet:
        game.require_ship()
        steps.append(aside("Port A sells ships, and ports A and B buy and arm them."))
    controls = taps.lasting(game, scene, *_ACTIONS)
    selects = [each for each in controls if each.items][: ROWS - 1]  # which leaves a row for the buttons
    title = formatting.count(len(game.fleet) + bool(game.ship), "ship")
    return Card(title, steps, buttons=[*(each for each in controls if not each.items), *selects])


def _about(game: Campaign, ship: Ship, where: str) -> str:
    kind = f"{ship.design.name}{' (a prize)' if ship.origin == 'prize' else ''}, {where}"
    owed = f"mortgage {mortgage.in_words(ship)}" if game.books and mortgage.bills_of(ship) else ""
    return "; ".join(filter(None, (kind, arms.describe(ship), owed)))
