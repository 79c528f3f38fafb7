"""Build the card of `/gear shop`."""

from bot.cards import taps
from bot.cards.card import Card, next_step
from rules.basics import formatting
from rules.engine.scene import Scene
from rules.engine.steps import Line, Step, aside
from rules.gear import catalogue, shop
from rules.state.campaign import Campaign
from rules.state.people import Character


def card(game: Campaign, scene: Scene, buyer: Character | None = None) -> Card:
    """Make the card of what this world sells. A pick buys for `buyer`, or else for the character of whoever taps."""
    world = shop.require_world(game)
    catalogue.require_tables(game)
    rows = shop.for_sale(game)
    tech, law = ("unknown" if figure is None else figure for figure in (world.tech, world.law))
    steps: list[Step] = [
        Line(f"At tech level {tech} and law {law}, it sells {formatting.count(len(rows), 'kind')} of gear.")
    ]
    whose = (
        f"{buyer.name}'s wallet, which holds {formatting.credits(buyer.wallet)}" if buyer else "your character's wallet"
    )
    steps.append(Line(f"One pick buys one, from {whose if game.open_books else 'the purse, for which a player asks'}."))
    steps.append(next_step("`/gear buy` takes a count, or the purse's money. A sheet has Give or sell."))
    is_own = any(getattr(game.own_tables, table.field) for table in catalogue.TABLES)
    steps.append(aside("The figures are " + ("the referee's, or else " if is_own else "") + "Cepheus Engine's."))
    return Card(
        f"The shop at {world.label}",
        steps,
        buttons=taps.lasting(game, scene, shop.BUY, about=buyer.id if buyer else ""),
    )
