"""Send `/trade market` and `/trade buy` to the kind of market that the edition has."""

from collections.abc import Sequence

from rules.core import editions
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.world import World
from rules.trade import suppliers, weekly_lot


def show(game: Campaign, scene: Scene, nearby: Sequence[World], black: bool = False) -> Campaign:
    """Show a market, throwing it first if need be. `nearby` has the worlds where its goods could be sold next."""
    edition = editions.of(game)
    if edition.has_suppliers:
        return suppliers.show(game, scene, nearby, black)
    if black:
        raise Refusal(
            f"{edition.title} has no black market. The referee can enter such a deal with `/trade buy price:`.",
            code="wrong_edition",
        )
    return weekly_lot.show(game, scene)


def buy(game: Campaign, scene: Scene, goods: str | None, units: int | None) -> Campaign:
    """Buy from the market at its own price. With no `units`, buy as many as the hold and the purse allow."""
    if editions.of(game).has_suppliers:
        return suppliers.buy(game, scene, goods, units)
    if goods is not None:
        raise Refusal(
            "A deal of your own needs both `goods` and `price`. Leave both out to buy from the market.",
            code="missing_option",
        )
    return weekly_lot.buy(game, scene, units)
