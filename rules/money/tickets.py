"""Buy, cash and use passage tickets, which are a way to carry wealth between worlds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.money import purse, rates
from rules.state.campaign import Campaign
from rules.state.money import Passage

Deal = Literal["buy", "cash", "use"]
KINDS: tuple[Passage, ...] = ("high", "middle", "low")
CASHED_PERCENT = 90


def price(game: Campaign, kind: Passage) -> int:
    """Return the price of a ticket, which is the edition's own fare for one parsec, whatever a referee's rates say."""
    return rates.standard_price(game, f"{kind.capitalize()} passage", parsecs=1)


def cash_value(worth: int) -> int:
    """Return what tickets of this face value fetch when they are cashed."""
    return worth * CASHED_PERCENT // 100


@dataclass(frozen=True)
class TicketDeal(Terms):
    """State how many tickets of one kind are to be bought, cashed or used, and what that adds to the purse."""

    action: Deal
    kind: Passage
    count: int
    cash: int

    lists_options = False

    @property
    def _passages(self) -> str:
        return formatting.count(self.count, f"{self.kind} passage")

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        if self.action == "buy":
            scene.headline(f"{scene.doer} buys {self._passages}")
            game = purse.pay(game, scene, -self.cash, f"Bought {self._passages}", "transfer")
        elif self.action == "cash":
            scene.headline(f"{scene.doer} cashes in {self._passages}")
            if game.cash is not None:
                game = purse.receive(game, scene, self.cash, f"Cashed {self._passages}", "transfer")
        else:
            worth = formatting.credits(self.count * price(game, self.kind))
            scene.headline(f"{scene.doer} uses {self._passages}, worth {worth}")
        held = game.passages.get(self.kind, 0) + (self.count if self.action == "buy" else -self.count)
        game = replace(game, passages=game.passages | {self.kind: held})
        scene.say(holdings(game), "Passages")
        return game

    def sums(self) -> Sequence[Sum]:
        return [Sum("Purse", self.cash)]

    def deed(self, game: Campaign) -> str:
        return f"to {self.action} {self._passages}"


def plan(game: Campaign, scene: Scene, action: Deal, kind: Passage, count: int) -> TicketDeal:
    """Plan to buy, cash or use some tickets of one kind."""
    held, worth = game.passages.get(kind, 0), count * price(game, kind)
    if action == "buy":
        limits.require_room(held + count, limits.HEADS, f"{kind} passages", "Buy fewer.")
        purse.require(game, worth, f"Buying {formatting.count(count, f'{kind} passage')}")
    elif count > held:
        raise Refusal(
            f"The ship holds {formatting.count(held, f'{kind} passage')}. `/money show` lists them all.",
            code="not_enough_passages",
        )
    return TicketDeal(action, kind, count, {"buy": -worth, "cash": cash_value(worth), "use": 0}[action])


def holdings(game: Campaign) -> str:
    """Describe the tickets that the ship holds and their face value, or return "" if it holds none."""
    held = {kind: count for kind, count in game.passages.items() if count}
    worth = sum(count * price(game, kind) for kind, count in held.items())
    listed = formatting.listing(f"{count:,} {kind}" for kind, count in held.items())
    return f"{listed}, worth {formatting.credits(worth)}" if held else listed
